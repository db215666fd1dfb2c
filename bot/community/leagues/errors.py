"""Why a league refuses."""

from dataclasses import dataclass
from enum import auto

from bot.tables.errors import Reason, Refused


class Why(Reason):
    NOT_STORED = auto()
    NO_RULES = auto()
    TOO_MANY_HERE = auto()
    TOO_MANY_OF_YOURS = auto()
    SIGN_UP_CLOSED = auto()
    FULL = auto()
    ALREADY_IN = auto()
    THEY_ARE_IN = auto()
    NOT_IN = auto()
    ALREADY_OUT = auto()
    NOT_RUNNING = auto()
    NOT_FINISHED = auto()
    SEASON_OPENED = auto()
    ORGANISER_ONLY = auto()
    PAIRING_CHANGED = auto()
    NEXT_ROUND_DECIDED = auto()


@dataclass
class TooFewPlayers(Refused):
    least: int
