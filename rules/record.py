"""The log of a match: its inputs, events and outcome, and helpers for wording them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import msgspec

from rules.chance import Draw
from rules.typed.writing import one_line, unmarked

AGREED_DRAW = "agreed draw"

_SEAT = re.compile(r"⟦(\d+)⟧")


def who(seat: int) -> str:
    """Stands for a seat in any text. Rules never learn the players' names."""
    return f"⟦{seat}⟧"


def with_names(text: str, names: Sequence[str]) -> str:
    return _SEAT.sub(lambda seat: names[int(seat[1])], text)


def as_typed(text: str) -> str:
    """Typed text, made unable to pass for a seat."""
    return text.replace("⟦", "[").replace("⟧", "]")


def spoken(key: str) -> str:
    """`siege-engines` as `siege engines`."""
    return key.replace("-", " ")


def title(key: str) -> str:
    """`siege-engines` as `Siege Engines`."""
    return spoken(key).title()


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, final = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, one: str, many: str = "") -> str:
    """`1 army`, `2 armies`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def with_copies(copies: Mapping[str, int]) -> str:
    """Each name, with its number where there is more than one."""
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in copies.items())


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < round(chance, 9) < 1 else f"{chance:.0%}"


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """One plain sentence of the log.

    Seats in `private` read their own version. Everyone else reads `text`, or nothing if that is
    empty. `order` names the reader's standing order that the event is about.
    """

    text: str = ""
    private: dict[int, str] = {}
    order: str = ""
    # What a player wrote, to follow `text` and a colon. `rules.typed.writing` has its marks.
    quote: str = ""
    # The key of an uploaded picture that goes with it.
    picture: str = ""
    # It gets a post of its own at once, whole, in place of a line in the next turn's.
    posted: bool = False
    # The seats to notify of it, although they are not awaited.
    calls: tuple[int, ...] = ()
    # It tells its reader why their queue stopped.
    stops_queue: bool = False

    def seen_by(self, seat: int | None) -> str:
        if seat in self.private:
            return self.private[seat]
        return f"{self.text}: “{one_line(self.quote)}”" if self.quote else self.text

    @property
    def at_a_glance(self) -> str:
        """The public sentence, for where neither emphasis nor a spoiler can be shown."""
        return f"{self.text}: “{unmarked(self.quote)}”" if self.quote else self.text


class Outcome(msgspec.Struct, frozen=True):
    """How a game ended. `ending` is a short fixed phrase; `lines` explain the score."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    ending: str = ""
    lines: tuple[str, ...] = ()


InputKind = Literal[
    "start",
    "move",
    "aside",
    "undo",
    "rewind",
    "order",
    "queue",
    "unqueue",
    "admit",
    "resign",
    "draw",
    "abandon",
]


class Input(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that people did to a match. The seed and the inputs give the whole game.

    For an order, `move` is its key and `text` the choice. For a rewind, `move` is the number of
    the last input that stands.
    """

    kind: InputKind
    seat: int | None = None
    move: str = ""
    text: str | None = None
    # The key of an uploaded picture. The picture itself is no part of a match.
    picture: str = ""


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """An input and all that followed from it, automatic moves included."""

    number: int
    input: Input
    events: tuple[Event, ...] = ()
    roll: int | None = None
    draws: tuple[Draw, ...] = ()
    used: tuple[str, ...] = ()
    withdraws: tuple[int, ...] = ()
    handed_over: bool = False
    # The seats that face a new question, whether or not they were awaited before.
    newly_awaited: tuple[int, ...] = ()
    # Whether it showed someone a secret.
    revealed: bool = False
