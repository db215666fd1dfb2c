"""The rules of every game, and the engine that runs them. Pure and synchronous."""

from rules.catalogue import GAMES, register
from rules.chance import Chance
from rules.errors import IllegalMove
from rules.games.armadora import Armadora
from rules.games.battlelore import BattleLore
from rules.games.border_reivers import BorderReivers
from rules.games.fifty_first_state import FiftyFirstState
from rules.games.freeform import Freeform
from rules.games.north_river import NorthRiver
from rules.match import Match

__all__ = ["GAMES", "Chance", "IllegalMove", "Match"]

register(Armadora())
register(BattleLore())
register(BorderReivers())
register(FiftyFirstState())
register(Freeform())
register(NorthRiver())
