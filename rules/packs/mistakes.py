"""What is wrong in a pack, and where."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from rules.record import listed

_MOST_LISTED = 16


@dataclass(frozen=True, order=True)
class Mistake:
    """`line` counts from 1, and is 0 for the file as a whole. `text` may quote the file."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text


class BadPack(ValueError):
    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(set(mistakes))
        super().__init__("\n".join(map(str, self.mistakes)))


def quoted(value: object) -> str:
    """Safe to print: it can neither flood a terminal nor steer it."""
    text = "".join(letter if letter.isprintable() else "?" for letter in str(value)[:41])
    return f"`{text[:40]}…`" if len(text) > 40 else f"`{text}`"


def nearest(typed: str, known: Iterable[str], likeness: int = 60) -> str | None:
    found = process.extractOne(typed.lower(), list(known), scorer=fuzz.ratio, score_cutoff=likeness)
    return found[0] if found else None


def suggestion(typed: object, known: Iterable[str]) -> str:
    """The nearest right spelling, or else the choices."""
    choices = list(filter(None, known))
    if near := nearest(str(typed), choices):
        return f"Did you mean `{near}`?"
    more = ["others"] * (len(choices) > _MOST_LISTED)
    return f"It can be {listed([*choices[:_MOST_LISTED], *more], 'or')}."
