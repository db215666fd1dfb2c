"""Typed times that cannot take effect as they are."""

from collections.abc import Iterable


class UnreadableTime(ValueError):
    """Text that gives no usable time. The message is for the person who typed it."""


class AmbiguousTime(UnreadableTime):
    """Text with several readings, or one that is unlikely. Ask before using any of them."""

    def __init__(self, question: str, readings: Iterable[object]) -> None:
        super().__init__(question)
        self.readings = tuple(readings)
