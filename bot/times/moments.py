"""A day and a time of day together, as the moments that they could mean."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal

from bot.times.days import Day, days_in
from bot.times.errors import UnreadableTime
from bot.times.times_of_day import Clock, clock_in, read_clock

# When a day begins for someone who names no time.
MORNING = time(9)
# What a day without a time stands for: its start, its morning or its end.
Edge = Literal["from", "until", "through"]

_DAY = timedelta(days=1)
_PARTS = {"morning": MORNING, "afternoon": time(15), "evening": time(19), "night": time(20)}
_PART = re.compile(rf"(?:\b(?:in the|this|at) )?\b({'|'.join(_PARTS)})\b")
# Without am or pm, nobody means an hour before this.
_EARLIEST = time(7)


@dataclass(frozen=True)
class Moments:
    """One way to read a text. `times` are in UTC and in order, and the first may have passed."""

    times: Sequence[datetime]
    day_first: bool | None = None


@dataclass
class MomentReader:
    now: datetime
    zone: tzinfo
    # Why a text that looked like a time was not one, for when nothing else fits either.
    problems: list[UnreadableTime] = field(default_factory=list)

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    def readings(self, plain: str, edge: Edge) -> list[Moments]:
        """Every way to read the whole of this normalised text."""
        if (exact := self._exact(plain)) is not None:
            return [Moments([exact])]
        text = re.sub(r"\btoni(?:ght|te)\b", "today night", plain)
        part = found[1] if (found := _PART.search(text)) else ""
        text = _PART.sub("today" if found and found[0].startswith("this") else "", text, count=1)
        readings: list[Moments] = []
        for day_text, clock_text in _splits(text.replace("@", " at ").split()):
            try:
                readings += self._read(day_text, clock_text, part, edge)
            except UnreadableTime as problem:
                self.problems.append(problem)
        return readings

    def _exact(self, plain: str) -> datetime | None:
        """A pasted Discord timestamp, or an ISO time."""
        with suppress(ValueError, OverflowError, OSError):
            if found := re.fullmatch(r"<t:(\d{1,11})(?::[a-z])?>|(\d{10})", plain):
                return datetime.fromtimestamp(int(found[1] or found[2]), UTC)
            if re.fullmatch(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::[\d.]+)?(?:z|[+-][\d:]+)?", plain):
                given = datetime.fromisoformat(plain.upper())
                return given.replace(tzinfo=given.tzinfo or self.zone).astimezone(UTC)
        return None

    def _read(self, day_text: str, clock_text: str, part: str, edge: Edge) -> list[Moments]:
        bare = re.sub(r"^(?:at|around|by) ", "", clock_text)
        clock = clock_in(bare)
        if clock_text and clock is None:
            if re.fullmatch(r"\d+:\d+|\d+ ?[ap]m", bare):
                read_clock(bare)  # says why not
            return []
        # A lone figure is an hour only beside a word for a day: `friday 5`, but not `jun 5`.
        if clock_text.isdecimal() and not (part or _is_day_word(day_text, self.today)):
            return []
        if day_text:
            days = days_in(day_text, self.today)
        else:
            days = [Day([self.today + n * _DAY for n in range(400)])] if clock or part else []
        if clock is None and not part:
            return [self._whole_days(day, edge) for day in days]
        near = not day_text or any(day.dates == [self.today] for day in days)
        return [
            Moments(sorted(self._at(on, at) for on in day.dates for at in clocks), day.day_first)
            for day in days
            for clocks in _times_meant(clock, part, near, bool(re.search(r"\d[:.]\d", bare)))
        ]

    def _whole_days(self, day: Day, edge: Edge) -> Moments:
        def moment(on: date) -> datetime:
            if edge == "from":
                return self._at(on, timedelta())
            is_today = on == self.today and not day.is_weekday
            return self._at(
                on, _DAY if edge == "through" or day.whole or is_today else _since(MORNING)
            )

        # `until friday` on a Friday is a week away.
        dates = [
            on for on in day.dates if not (day.is_weekday and edge == "until" and on == self.today)
        ]
        return Moments([moment(on) for on in dates], day.day_first)

    def _at(self, on: date, since_midnight: timedelta) -> datetime:
        return (datetime.combine(on, time(), self.zone) + since_midnight).astimezone(UTC)


def _splits(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to cut the words into a day and a time of day, in either order."""
    pairs = ((words[:cut], words[cut:]) for cut in range(len(words) + 1))
    texts = [(" ".join(left).strip(", "), " ".join(right).strip(", ")) for left, right in pairs]
    yield from dict.fromkeys([*texts, *((right, left) for left, right in texts)])


def _is_day_word(text: str, today: date) -> bool:
    if re.search(r"\d", text):
        return False
    return any(day.is_weekday or len(day.dates) == 1 for day in days_in(text, today))


def _times_meant(
    clock: Clock | None, part: str, near: bool, minutes: bool
) -> list[list[timedelta]]:
    """Each reading, as times since the day's start of which the next to come is meant."""
    if clock is None:
        return [[_since(_PARTS[part])]]
    first, last = clock.readings[0], clock.readings[-1]
    if part == "night" and first < time(5):
        return [[_since(first) + _DAY]]
    if part:
        return [[_since(first if part == "morning" else last)]]
    if first == last == time() and not clock.on_24_hours:
        return [[_DAY]]  # midnight ends the day that is named
    if first == last or first < _EARLIEST:
        return [[_since(last)]]
    if not near:
        return [[_since(first)]]
    # `at 8` is the next 8 o'clock, but `8:30` may be on the 24-hour clock.
    return [[_since(first), _since(last)], *([[_since(first)]] if minutes else [])]


def _since(clock: time) -> timedelta:
    return timedelta(hours=clock.hour, minutes=clock.minute)
