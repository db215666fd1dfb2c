"""Why a roll is refused."""

from collections.abc import Sequence

from rules.record import listed

# A stretch of the typed text: where it starts, and where it ends.
Span = tuple[int, int]


class DiceError(ValueError):
    """A roll that is ambiguous, impossible, endless or past a limit.

    Whoever raises it offers `fixes`, replacements for `span`. `parse` then fills in `text`, and
    `spellings` with whole rolls that it has tried and found to work.
    """

    def __init__(self, cause: str, span: Span = (0, 0), fixes: Sequence[str] = ()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.span = span
        self.fixes = tuple(fixes)
        self.text = ""
        self.spellings: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        """Such as `At character 4, “kj3”`; empty where the fault is the whole roll's."""
        start, end = self.span
        piece = self.text[start:end].strip()
        if not piece:
            return ""
        return f"At character {start + 1}, “{piece if len(piece) <= 40 else piece[:39] + '…'}”"

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        spellings = listed((f"“{spelling}”" for spelling in self.spellings), "or")
        return place + self.cause + (f" Try {spellings}." if spellings else "")
