"""Requests that change nothing."""


class Refused(Exception):
    """The message is markdown for the person who asked, with names escaped already."""


class Stale(Refused):
    """A click on controls that the game has moved past."""

    def __init__(self) -> None:
        super().__init__("Those buttons were out of date, so nothing changed.")


class ChannelTaken(Refused):
    def __init__(self) -> None:
        super().__init__("That channel already has a game.")
