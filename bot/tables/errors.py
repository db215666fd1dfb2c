"""Requests that change nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from rules.game import AnyGame

OpenerAction = Literal["remove", "computer", "options", "start"]


class Reason(Enum):
    """The base of each feature's reasons for refusing. `bot.messages.wording` words them."""


class Why(Reason):
    NOT_STARTED = auto()
    NOT_PLAYING = auto()
    OUT_OF_GAME = auto()
    NO_GAME_HERE = auto()
    GAME_NOT_STORED = auto()
    NOT_YOUR_REMATCH = auto()
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    ALREADY_LEFT = auto()
    NO_RULES_FOR_COMPUTER = auto()
    CHOICE_NOT_OFFERED = auto()
    MAY_NOT_RELOCATE = auto()
    OVER_CANNOT_RELOCATE = auto()
    OTHER_SERVER = auto()
    NOT_YOUR_ROLL = auto()
    ROLL_SHOWN = auto()
    ROLL_BEING_SHOWN = auto()
    ROLL_NOT_STORED = auto()
    SECRET_NOT_STORED = auto()
    SHELVED = auto()
    FINISHED = auto()
    CANCELLED = auto()
    LOBBY_CLOSED = auto()
    ALREADY_STARTED = auto()
    STALE = auto()
    CHANNEL_TAKEN = auto()


class Refused(Exception):
    """Raised with a `Reason`, or as a subclass that holds facts. A command may give markdown."""


class Stale(Refused):
    """A click on controls that the game has moved past."""

    def __init__(self) -> None:
        super().__init__(Why.STALE)


class ChannelTaken(Refused):
    def __init__(self) -> None:
        super().__init__(Why.CHANNEL_TAKEN)


@dataclass
class AgainstRules(Refused):
    """The game's own plain text, the names of the seats in it, and legal moves that are close."""

    text: str
    names: Sequence[str]
    near: Sequence[str] = ()


@dataclass
class NoRoom(Refused):
    game: AnyGame


@dataclass
class StillReserved(Refused):
    names: Sequence[str]


@dataclass
class OpenerOnly(Refused):
    opener: str | None
    action: OpenerAction
