"""The hours of each day in which a person is not to be pinged."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.text import normalised
from bot.times.times_of_day import Clock, read_clock, shifted

_MINUTE = timedelta(minutes=1)
_MOST_LIKELY_HOURS = 14


@dataclass(frozen=True)
class QuietHours:
    """From `start` up to `end` on the clocks of `zone`, every day. Equal times are never quiet."""

    start: time
    end: time
    zone: tzinfo

    @classmethod
    def read(cls, text: str, zone: tzinfo) -> "QuietHours":
        """`22:00-08:00`, `10pm to 8am`, `11-7`."""
        start, end = _clocks(text)
        literal = cls(start.literal, end.literal, zone)
        on_24_hours = start.on_24_hours or end.on_24_hours
        if on_24_hours and literal.is_likely:
            return literal
        readings = [cls(first, last, zone) for first in start.readings for last in end.readings]
        likely = [each for each in readings if each.is_likely]
        if on_24_hours or not likely:
            slips = [cls(shifted(start.literal, 12 * 60), end.literal, zone), literal.opposite]
            offered = [*(likely or [each for each in slips if each.is_night]), literal]
            hours = f"{literal.length / timedelta(hours=1):.3g}"
            raise AmbiguousTime(f"That is {hours} quiet hours a day. Which do you mean?", offered)
        nights = [each for each in likely if each.is_night]
        if len(likely) > 1 and (len(nights) != 1 or any(each.is_working_day for each in likely)):
            raise AmbiguousTime("Is that by day or by night?", likely)
        return (nights or likely)[0]

    @property
    def length(self) -> timedelta:
        start, end = (datetime.combine(date.min, each) for each in (self.start, self.end))
        return (end - start) % timedelta(days=1)

    @property
    def opposite(self) -> "QuietHours":
        return QuietHours(self.end, self.start, self.zone)

    @property
    def is_likely(self) -> bool:
        return timedelta() < self.length <= timedelta(hours=_MOST_LIKELY_HOURS)

    @property
    def is_night(self) -> bool:
        return time(6) <= self.end <= time(11) and not time(4) < self.start < time(19)

    @property
    def is_working_day(self) -> bool:
        return time(7) <= self.start < time(10) and time(15) <= self.end <= time(18, 30)

    def __str__(self) -> str:
        return f"{self.start:%H:%M}–{self.end:%H:%M}"

    def is_quiet(self, moment: datetime) -> bool:
        clock = moment.astimezone(self.zone).time()
        if self.start <= self.end:
            return self.start <= clock < self.end
        return clock >= self.start or clock < self.end

    def ends(self, moment: datetime) -> datetime:
        """The first moment from this one on that is not quiet, in UTC."""
        moment = moment.astimezone(UTC)
        while self.is_quiet(moment):
            local = moment.astimezone(self.zone)
            left = datetime.combine(local.date(), self.end) - local.replace(tzinfo=None)
            end = moment + left % timedelta(days=1)
            # Where the clocks change on the way, the end may come sooner, later or twice.
            steady = end.astimezone(self.zone).utcoffset() == local.utcoffset()
            moment = end if steady else moment.replace(second=0, microsecond=0) + _MINUTE
        return moment


def _clocks(text: str) -> tuple[Clock, Clock]:
    plain = re.sub(r"^(?:from|between)", "", normalised(text))
    times = re.split(r"-|\b(?:to|until|till|til|through|and)\b", plain)
    if len(times) != 2:
        raise UnreadableTime("Give a start and an end, such as 22:00-08:00 or 10pm to 8am.")
    start, end = map(read_clock, times)
    if start.readings == end.readings:
        raise UnreadableTime("Quiet hours must end at another time than they start.")
    return start, end
