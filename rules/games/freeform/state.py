"""Who sits at the table, in what order, and what they have sealed."""

import msgspec

from rules.games.freeform.data import Box
from rules.position import Play, Position
from rules.record import who


class Figure(msgspec.Struct):
    """A place in the turn order: a player, or a named monster whose `seat` is the game master's.

    `key` is its word in moves: `3` for the third seat, `m1` for a monster.
    """

    key: str
    seat: int
    monster: str = ""
    acted: bool = False
    sitting_out: bool = False
    bonus: int = 0
    initiative: int | None = None
    note: str = ""

    @property
    def name(self) -> str:
        return self.monster or who(self.seat)


class Table(msgspec.Struct):
    """All that is public. `current` is the key of whoever is up; empty if all play at once."""

    order: list[Figure]
    scores: list[int]
    master: int | None
    current: str = ""
    round: int = 1
    sealed: list[int] = []
    agreed: list[int] = []

    @property
    def active(self) -> list[Figure]:
        return [figure for figure in self.order if not figure.sitting_out]

    @property
    def monsters(self) -> list[Figure]:
        return [figure for figure in self.order if figure.monster]

    def figure(self, key: str) -> Figure:
        return next(figure for figure in self.order if figure.key == key)

    def player(self, seat: int) -> Figure:
        return self.figure(player_key(seat))


class State(msgspec.Struct):
    table: Table
    orders: dict[int, str]


class Board(msgspec.Struct):
    """The table, and those sealed orders that the viewer may read."""

    table: Table
    orders: dict[int, str]


At = Position[State, Box]
Acting = Play[State, Box]


def player_key(seat: int) -> str:
    return str(seat + 1)
