"""What cards, counters, the map and rolls have in common: each thing to do is an `Action`."""

from collections.abc import Iterable
from typing import ClassVar

from rules.games.freeform.state import Acting, At
from rules.steps import Field, Word, Words

# For the actions that begin with two words: the first one's label, and the question after it.
FAMILIES = {
    "add": ("Add to the table", "Add what?"),
    "drop": ("Take away", "Take what away?"),
    "hide": ("Hide", "Hide what?"),
    "show": ("Show", "Show what?"),
    "roll": ("Roll", "Which kind of roll?"),
}


class Action:
    """The moves that begin with `name`. Its methods are given `rest`, the words after that."""

    name: ClassVar[str]
    label: ClassVar[str]
    question: ClassVar[str] = ""
    # Where it goes when there are too many actions for one menu.
    group: ClassVar[str]
    # What it takes to do this, for whoever cannot.
    needs: ClassVar[str]
    stands_alone: ClassVar[bool] = False

    def offers(self, at: At, seat: int) -> Iterable[str]:
        """What may follow the name; an empty string where the name is a move by itself."""
        return [""] if self.is_open(at, seat) else []

    def is_open(self, at: At, seat: int) -> bool:
        return True

    def word(self, at: At, rest: Words) -> Word:
        """How to offer the last of these words."""
        return Word(at.state.name_of(rest[-1]))

    def field(self, at: At, seat: int, rest: Words) -> Field | None:
        return None

    def preview(self, at: At, seat: int, rest: Words) -> str:
        return ""

    def refusal(self, at: At, seat: int, rest: Words) -> str:
        return self.needs

    def play(self, play: Acting, seat: int, rest: Words) -> None:
        raise NotImplementedError

    def moves(self, at: At, seat: int) -> list[str]:
        return [f"{self.name} {rest}".rstrip() for rest in self.offers(at, seat)]


def log(play: Acting, text: str, *, hidden: bool) -> None:
    """What happens to hidden things is told to the game master alone."""
    if hidden:
        assert play.state.table.master is not None
        play.tell(play.state.table.master, f"Hidden: {text}")
    else:
        play.say(text)
