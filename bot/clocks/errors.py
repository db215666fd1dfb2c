"""Why a request about clocks is refused."""

from dataclasses import dataclass
from enum import auto

from bot.tables.errors import Reason, Refused


class Why(Reason):
    TIME_PASSED = auto()
    NOT_AWAY = auto()
    ALREADY_PAUSED = auto()
    LEAGUE_WAITS = auto()
    NOT_PAUSED = auto()
    TOO_ACTIVE_TO_SHELVE = auto()
    NOT_SHELVED = auto()
    MAY_NOT_TAKE_UP = auto()
    CHANNEL_REUSED = auto()
    VOTE_SETTLED = auto()
    NOT_A_VOTER = auto()
    REMEDY_IMPOSSIBLE = auto()
    PAUSED = auto()
    UNREACHABLE = auto()
    YOUR_OWN_TURN = auto()
    NOBODY_TO_NUDGE = auto()


@dataclass
class JustNudged(Refused):
    again_at: float
