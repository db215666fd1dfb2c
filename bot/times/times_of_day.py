"""Times of day as people type them."""

import re
from dataclasses import dataclass
from datetime import time

from bot.times.errors import UnreadableTime
from bot.times.text import normalised

_NAMED = {"noon": "12pm", "12 noon": "12pm", "midday": "12pm", "lunchtime": "12pm"} | dict.fromkeys(
    ("midnight", "12 midnight", "24", "24:00"), "12am"
)
_FIGURES = re.compile(r"(\d{1,2})(?:([:.h]?)(\d\d)(?::\d\d)?)? ?(?:([ap])m?|(h|hrs)|o'?clock)?")
_PAST_OR_TO = re.compile(r"(?:a )?(half|quarter) (past|to) (.+)")


@dataclass(frozen=True)
class Clock:
    """`literal` is the time as written. Without am or pm, `other` is twelve hours from it."""

    literal: time
    other: time | None = None
    on_24_hours: bool = False

    @property
    def readings(self) -> list[time]:
        return sorted(each for each in (self.literal, self.other) if each is not None)


def read_clock(text: str) -> Clock:
    """`22:00`, `10pm`, `7.30 am`, `noon`, `half past 6`."""
    if clock := clock_in(normalised(text)):
        return clock
    raise UnreadableTime("That is not a time of day. Try 22:00 or 10pm.")


def clock_in(plain: str) -> Clock | None:
    if (spoken := _PAST_OR_TO.fullmatch(plain)) and (hour := clock_in(spoken[3])):
        minutes = (30 if spoken[1] == "half" else 15) * (1 if spoken[2] == "past" else -1)
        other = None if hour.other is None else shifted(hour.other, minutes)
        return Clock(shifted(hour.literal, minutes), other)
    found = _FIGURES.fullmatch(_NAMED.get(plain, plain))
    return _from_figures(found) if found else None


def shifted(clock: time, minutes: int) -> time:
    return time(*divmod((clock.hour * 60 + clock.minute + minutes) % (24 * 60), 60))


def _from_figures(found: re.Match[str]) -> Clock | None:
    hour, minute, half = int(found[1]), int(found[3] or 0), found[4]
    if minute >= 60 or not (1 <= hour <= 12 if half else hour < 24):
        return None
    if half:
        return Clock(time(hour % 12 + 12 * (half == "p"), minute))
    literal = time(hour, minute)
    if found[1].startswith("0") or hour > 12 or found[2] == "h" or found[5]:
        return Clock(literal, on_24_hours=True)
    return Clock(literal, shifted(literal, 12 * 60))
