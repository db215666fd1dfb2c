"""Who sits at the table, in what order, and what lies on it."""

import msgspec

from rules.games.freeform.campaign.grid import Grid
from rules.games.freeform.cards.state import Cards
from rules.games.freeform.data import Box
from rules.position import Play, Position
from rules.record import who

# The table's own key, as an owner of counters and conditions.
TABLE = "table"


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
    # Its initiative was entered after the last sort.
    unsorted: bool = False

    @property
    def name(self) -> str:
        return self.monster or who(self.seat)


class Counter(msgspec.Struct, omit_defaults=True):
    name: str
    value: int
    maximum: int | None = None
    hidden: bool = False

    @property
    def reading(self) -> str:
        return str(self.value) if self.maximum is None else f"{self.value}/{self.maximum}"


class Condition(msgspec.Struct):
    """`rounds` is how many are left, with the present one; 0 lasts until it is taken away."""

    name: str
    rounds: int


class Token(msgspec.Struct, omit_defaults=True):
    """A figure's token, or a named `marker`. It has no `cell` while it is off the map.

    Only the last to move has a `came_from`, and the last of those that are hidden.
    """

    cell: str = ""
    marker: str = ""
    hidden: bool = False
    came_from: str = ""


class Map(msgspec.Struct):
    """`picture` is the key of an upload. One step is `scale` of `unit`, if there is a unit."""

    grid: Grid
    tokens: dict[str, Token]
    picture: str = ""
    scale: int = 1
    unit: str = ""


class Table(msgspec.Struct):
    """All that is public. `current` is the key of whoever is up; empty if all play at once."""

    order: list[Figure]
    scores: list[int]
    master: int | None
    current: str = ""
    round: int = 1
    sealed: list[int] = []
    agreed: list[int] = []
    scored: list[int] = []
    # By the owner's key, and then by their own.
    conditions: dict[str, dict[str, Condition]] = {}
    rolls: dict[str, str] = {}
    # Who has yet to make the roll that was asked for.
    asked: list[int] = []
    # Until something is added or rolled, players are offered nothing but turns and scores.
    furnished: bool = False

    @property
    def active(self) -> list[Figure]:
        return [figure for figure in self.order if not figure.sitting_out]

    @property
    def monsters(self) -> list[Figure]:
        return [figure for figure in self.order if figure.monster]

    @property
    def owners(self) -> list[str]:
        return [*(figure.key for figure in self.order), TABLE]

    def figure(self, key: str) -> Figure:
        return next(figure for figure in self.order if figure.key == key)

    def player(self, seat: int) -> Figure:
        return self.figure(player_key(seat))

    def runs(self, seat: int) -> bool:
        """Without a game master, everyone looks after the table."""
        return self.master in (None, seat)

    def competes(self, seat: int) -> bool:
        return seat != self.master or seat in self.scored or bool(self.scores[seat])


class State(msgspec.Struct):
    table: Table
    orders: dict[int, str]
    cards: Cards = msgspec.field(default_factory=Cards)
    # By the owner's key, and then by their own.
    counters: dict[str, dict[str, Counter]] = {}
    map: Map | None = None

    @property
    def tokens(self) -> dict[str, Token]:
        return self.map.tokens if self.map else {}

    def name_of(self, key: str) -> str:
        """Of a figure, a marker or the table."""
        marker = self.tokens[key].marker if key in self.tokens else ""
        return marker or ("The table" if key == TABLE else self.table.figure(key).name)


class Board(State):
    """The state without what is hidden from the viewer. A card that they cannot see is blank."""


At = Position[State, Box]
Acting = Play[State, Box]


def player_key(seat: int) -> str:
    return str(seat + 1)
