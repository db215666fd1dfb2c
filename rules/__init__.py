"""The rules of every game, and the engine that runs them. Pure and synchronous."""

from rules.armadora import Armadora
from rules.battlelore import BattleLore
from rules.border_reivers import BorderReivers
from rules.catalogue import GAMES, register
from rules.chance import Chance
from rules.errors import IllegalMove
from rules.fifty_first_state import FiftyFirstState
from rules.freeform import Freeform
from rules.match import Match
from rules.north_river import NorthRiver

__all__ = ["GAMES", "Chance", "IllegalMove", "Match"]

register(Armadora())
register(BattleLore())
register(BorderReivers())
register(FiftyFirstState())
register(Freeform())
register(NorthRiver())
