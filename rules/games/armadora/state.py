"""Where everything lies during a game."""

import msgspec

from rules.games.armadora.data import Box
from rules.position import Play, Position
from rules.steps import Auto, SeatDecision


class Warrior(msgspec.Struct, omit_defaults=True):
    """A warrior on the board. On a `Board`, `value` is 0 where the viewer does not know it."""

    seat: int
    value: int
    face_up: bool = False
    arrows: int = 0
    reinforced: bool = False
    seen_by: list[int] = []

    @property
    def strength(self) -> int:
        """Its value, less arrows, plus a reinforcement. Only that sum stops at 0."""
        return max(0, self.value - self.arrows + self.reinforced)


class Camp(msgspec.Struct):
    """One player's side of the table. On a `Board`, others' `reserve` holds zeros."""

    faction: str
    reserve: list[int]
    powers: int = 0
    reinforcement: bool = False
    passed: bool = False
    # The squares and lines of this player's turn, until their next one begins.
    marks: list[str] = []


class State(msgspec.Struct):
    gold: dict[str, int]
    palisades: list[str]
    warriors: dict[str, Warrior]
    camps: list[Camp]


class Board(State):
    """The state as one seat sees it."""


At = Position[State, Box]
Acting = Play[State, Box]
Automatic = Auto[State, Box]
Choice = SeatDecision[State, Box]
