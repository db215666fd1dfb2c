"""Where everything lies during a game."""

import msgspec

from rules.games.border_reivers.data import Box
from rules.position import Play, Position
from rules.steps import Auto, SeatDecision

TOWER, CASTLE = 1, 2
FORTS = {TOWER: "tower", CASTLE: "castle"}


class Army(msgspec.Struct, omit_defaults=True):
    """`card` names the card that raised it, if one did. A `spent` army has had its action."""

    seat: int
    tile: str
    card: str = ""
    spent: bool = False


class Settlement(msgspec.Struct, omit_defaults=True):
    seat: int
    city: bool = False
    buildings: list[str] = []

    @property
    def kind(self) -> str:
        return "city" if self.city else "town"


class March(msgspec.Struct, frozen=True, omit_defaults=True):
    seat: int
    path: tuple[str, ...]
    retreat: bool = False


class Deeds(msgspec.Struct, omit_defaults=True):
    """What happened in a clan's latest turn, and on which tiles."""

    marches: list[March] = []
    battles: list[str] = []
    works: list[str] = []


class Clan(msgspec.Struct, omit_defaults=True):
    """One player. `known` has, for each rival, the cards that it is sure this hand holds.

    On a `Board`, a card that the viewer does not know is an empty string.
    """

    start: str = ""
    gold: int = 0
    hand: list[str] = []
    known: dict[int, list[str]] = {}
    last_stakes: dict[str, int] = {}
    deeds: Deeds = msgspec.field(default_factory=Deeds)


class Turn(msgspec.Struct, omit_defaults=True):
    """What the rules must remember until the turn ends. Round 0 is the set-up."""

    seat: int = 0
    round: int = 0
    cities_at_start: list[str] = []
    stakes: dict[str, int] = {}
    spies_kept: int = 0
    taxed: bool = False
    # The face that each cultivated tile showed when the turn began.
    old_faces: dict[str, str] = {}
    new_towers: list[str] = []
    new_towns: list[str] = []


class Battle(msgspec.Struct, omit_defaults=True):
    """The attacker fights on unasked while they have more than `limit` armies."""

    tile: str
    attacker: int
    defender: int
    round: int = 0
    limit: int = 0


class State(msgspec.Struct):
    """The deck is not here: it is every card that is not somewhere else."""

    land: dict[str, str]
    mountains: list[str]
    forts: dict[str, int]
    settlements: dict[str, Settlement]
    armies: list[Army]
    clans: list[Clan]
    turn: Turn
    battle: Battle | None = None
    # The card that a spy is looking at.
    glimpse: str = ""


class Board(State):
    """What one seat sees. While it chooses a card, `exhausted` has the designs that ran out."""

    exhausted: list[str] | None = None


At = Position[State, Box]
Acting = Play[State, Box]
Automatic = Auto[State, Box]
Choice = SeatDecision[State, Box]
