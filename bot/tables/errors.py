"""Requests that change nothing."""

from enum import Enum


class Reason(Enum):
    """The base of each feature's reasons for refusing. `bot.messages.wording` words them."""


class Refused(Exception):
    """Raised with a `Reason`, or as a subclass that holds facts. A command may give markdown."""


class Stale(Refused):
    """A click on controls that the game has moved past."""

    def __init__(self) -> None:
        super().__init__("Those buttons were out of date, so nothing changed.")


class ChannelTaken(Refused):
    def __init__(self) -> None:
        super().__init__("That channel already has a game.")
