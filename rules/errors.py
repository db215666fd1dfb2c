"""What the engine refuses, and why."""

from collections.abc import Sequence


class IllegalMove(ValueError):
    """The rules do not allow this now. Nothing has changed; `near` holds legal moves like it."""

    def __init__(self, reason: str, near: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.near = tuple(near)


class OutOfTurn(IllegalMove):
    """The game is not waiting for this seat."""


class MalformedMove(IllegalMove):
    """The text, or a move's free field, cannot be read at all."""


class AmbiguousMove(IllegalMove):
    """The text fits more than one legal move."""


class UnreadableMatch(ValueError):
    """Saved bytes that are damaged, or that a newer release wrote."""


class UnusableData(UnreadableMatch):
    """A game's stored maps and cards are missing or damaged. No data file is at fault."""
