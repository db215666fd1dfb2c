"""What one stage of choosing shows."""

from dataclasses import dataclass
from typing import Literal

from rules.picker.picks import Pick, key_of_picks, key_of_run
from rules.steps import Field, Words

MOST_OFFERS = 25

# Which moves that cannot be undone get a page with `Confirm`: all of them; those picked in a menu,
# where no green button named them; or only those with a warning.
Confirming = Literal["always", "menus", "warnings"]


@dataclass(frozen=True)
class Offer:
    """A button or a menu entry. One with a `run` is its own `Confirm`, and plays those moves."""

    label: str
    detail: str
    pick: Pick
    run: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return key_of_picks([key_of_run(self.run), *self.pick.later]) if self.run else self.pick.key


@dataclass(frozen=True)
class Section:
    """A menu, which has a title and takes up to `most` picks, or else some buttons."""

    offers: tuple[Offer, ...]
    menu: str = ""
    most: int = 1
    # What stands above buttons that belong together.
    heading: str = ""


@dataclass(frozen=True)
class Page:
    """`move` is set where the words so far make a whole move, and `move_name` then names it."""

    pick: Pick
    trail: tuple[str, ...]
    question: str
    sections: tuple[Section, ...]
    next_words: Words
    move: str | None
    back: Pick | None
    move_name: str = ""
    # For the picture to mark, with `next_words`. A whole move's are in the order of its notation.
    picked: Words = ()

    @property
    def offers(self) -> tuple[Offer, ...]:
        return tuple(offer for section in self.sections for offer in section.offers)

    @property
    def confirmation(self) -> Offer | None:
        """The control that plays `move`."""
        return Offer(self.move_name, "", self.pick, (self.move,)) if self.move else None


@dataclass(frozen=True)
class Preview:
    """What a move will do, as far as its player can know."""

    lines: tuple[str, ...]
    # It ends the go, draws or reveals, so it cannot be undone.
    final: bool
    # There is something to read or to fill in first.
    needs_page: bool
    field: Field | None

    @property
    def needs_confirming(self) -> bool:
        return self.final or self.needs_page
