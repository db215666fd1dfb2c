"""Where everything lies during a game."""

from typing import Literal

import msgspec

from rules.games.battlelore.board.hexes import Section
from rules.games.battlelore.cards.effects import Terrain
from rules.games.battlelore.data import Box
from rules.position import Play, Position
from rules.steps import Auto, SeatDecision

# Stands on a `Board` for a card that its viewer cannot see.
HIDDEN = "?"
TENT = "tent"


class Unit(msgspec.Struct, omit_defaults=True):
    number: int
    seat: int
    kind: str
    place: str
    health: int
    poisoned: bool = False
    stunned: bool = False


class Order(msgspec.Struct, omit_defaults=True):
    """What an ordered unit has done. `sections` are where it stood when it was ordered."""

    sections: tuple[Section, ...]
    may_move: bool = False
    moved: bool = False
    attacks: int = 0
    pursued: bool = False


class Mark(msgspec.Struct, frozen=True):
    """Something for the picture to show of the latest turn."""

    kind: Literal["move", "attack", "retreat", "fall"]
    seat: int
    start: str
    end: str


class Turn(msgspec.Struct, omit_defaults=True):
    """`command` is the card in force: empty before one is played, or if it orders one unit."""

    seat: int
    command: str = ""
    quota: dict[Section, int] = {}
    orders: dict[int, Order] = {}
    # Each unit's hex as the Move step began.
    lined_up: dict[int, str] = {}
    # The lore card that each seat has played in this turn.
    lore: dict[int, str] = {}
    fought: bool = False
    # The unit that has just pursued, and may attack again.
    pursuer: int = 0
    # A seat for each unit eliminated in the present combat.
    losses: list[int] = []


class Draft(msgspec.Struct, omit_defaults=True):
    """A secret army. `places` has its units and tent by hex, once deployment has begun."""

    units: list[str] = []
    tent: bool = False
    places: dict[str, str] = {}


class Camp(msgspec.Struct, omit_defaults=True):
    """One player's side of the table. Decks are sorted: a card is picked when it is drawn."""

    points: int = 0
    lore: int = 0
    hand: list[str] = []
    lore_hand: list[str] = []
    lore_deck: list[str] = []
    lore_discards: list[str] = []
    last_command: str = ""
    scenario: str = ""
    # The scenario cards on offer; only the one kept, once it is chosen.
    offers: list[str] = []
    razorwings: int = 0
    draft: Draft | None = None
    ready: bool = False
    tent: str = ""


class State(msgspec.Struct, omit_defaults=True):
    camps: list[Camp]
    turn: Turn
    deck: list[str]
    discards: list[str] = []
    terrain: dict[str, Terrain] = {}
    banners: dict[str, int] = {}
    exits: list[str] = []
    units: dict[str, Unit] = {}
    mustered: int = 0
    first: int = 0
    round: int = 0
    night: bool = False
    marks: list[Mark] = []

    def unit(self, number: int) -> Unit:
        unit = self.survivor(number)
        assert unit
        return unit

    def survivor(self, number: int) -> Unit | None:
        """None once the unit has left the board."""
        for unit in self.units.values():
            if unit.number == number:
                return unit
        return None

    def army(self, seat: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.seat == seat]

    def terrain_at(self, place: str) -> Terrain:
        return self.terrain.get(place, "plains")


class Board(State):
    """The state as one seat sees it."""


At = Position[State, Box]
Acting = Play[State, Box]
Automatic = Auto[State, Box]
Choice = SeatDecision[State, Box]


def is_dash(at: At) -> bool:
    return at.options["scenario"] == "dash"
