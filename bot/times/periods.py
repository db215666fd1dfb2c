"""When something ends, and perhaps when it starts: `friday`, `2 weeks`, `Jun 20-27`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo

from bot.times.durations import LONGEST, duration_in, minutes_or_months
from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.moments import MORNING, Edge, MomentReader, Moments
from bot.times.text import normalised
from bot.times.zones import read_zone, zone_named

# Beyond these a slip is likelier than a plan, so the person is asked.
_LONGEST_LIKELY, _FURTHEST_LIKELY_START = timedelta(days=62), timedelta(days=270)
_MOST_READINGS = 5

_LEAD = re.compile(r"^(?:(?:i'm|i am|away|back|until|untill|till|til|to|by|for|over) )+")
_THROUGH = re.compile(
    r"^(?:through|thru|after|all(?: day)?|(?:the )?end of) (?!the |this |next |day)"
)
_FROM = re.compile(r"^(?:from|between|starting(?: on| from)?) ")
_BETWEEN = re.compile(r" ?- ?| (?:to|through|thru|and|until|till|til|for) ")


@dataclass(frozen=True)
class Period:
    """Both are in UTC. `start` is None for a period that begins at once."""

    end: datetime
    start: datetime | None = None

    def label(self, zone: tzinfo) -> str:
        """Words that `read_period` reads back as this period."""
        end = self.end.astimezone(zone)
        whole = end.time() == time()
        last = _day(end - timedelta(days=1)) if whole else _day_and_time(end, MORNING)
        if self.start is None:
            return f"Through {last}" if whole else last
        first = _day_and_time(self.start.astimezone(zone), time())
        return f"{first} {'through' if whole else 'until'} {last}"


def read_period(text: str, now: datetime, zone: tzinfo) -> Period:
    """A time away, where even `2m` may be months."""
    return _likely_one(readings(text, now, zone, months="mM"), now)


def read_end(text: str, now: datetime, zone: tzinfo) -> Period:
    """A period that begins at once, whatever start the text gives."""
    ends = dict.fromkeys(Period(each.end) for each in readings(text, now, zone))
    return _likely_one(list(ends), now)


def _likely_one(periods: list[Period], now: datetime) -> Period:
    if len(periods) > 1:
        raise AmbiguousTime("That can be read in more than one way. Which do you mean?", periods)
    start, end = periods[0].start or now, periods[0].end
    if end - start > _LONGEST_LIKELY or start - now > _FURTHEST_LIKELY_START:
        raise AmbiguousTime("That is months away. Is it what you mean?", periods)
    return periods[0]


def readings(text: str, now: datetime, zone: tzinfo, months: str = "M") -> list[Period]:
    """All that the text could mean, soonest first: at least one, and each ends after `now`."""
    now = now.astimezone(UTC)
    if lengths := minutes_or_months(text, months):
        return [Period(now + each) for each in lengths]
    plain, reader = _LEAD.sub("", normalised(text)), MomentReader(now, zone)
    found = set(_found(plain, reader))
    if not found and (named := _with_zone(plain)):
        found = set(_found(named[0], MomentReader(reader.now, named[1])))
    if not found:
        raise _why_not(plain, reader)
    ahead = {
        Period(each.end, each.start if each.start and each.start > now else None)
        for each in found
        if each.end > now
    }
    if not ahead:
        raise UnreadableTime("That time has already passed.")
    if min(each.end for each in ahead) - now > LONGEST:
        raise UnreadableTime("That is more than 10 years away.")
    return sorted(ahead, key=lambda each: (each.end, each.start or now))[:_MOST_READINGS]


def _found(plain: str, reader: MomentReader) -> Iterator[Period]:
    now = reader.now
    if (length := duration_in(plain)) is not None:
        yield Period(now + length)
        return
    single = reader.readings(plain, "until") or reader.readings(_THROUGH.sub("", plain), "through")
    for reading in single:
        yield Period(next((at for at in reading.times if at > now), now))
    # An ISO date is full of dashes, but is no range.
    if single and re.match(r"\d{4}-|\d+-\d+-\d+$", plain):
        return
    ranged = _FROM.sub("", re.sub(r"^(.+) starting (?:on |from )?(.+)", r"\2 for \1", plain))
    for gap in list(_BETWEEN.finditer(ranged))[:6]:
        yield from _ranges(ranged[: gap.start()], gap[0].strip(), ranged[gap.end() :], reader)


def _ranges(first: str, between: str, last: str, reader: MomentReader) -> Iterator[Period]:
    now = reader.now
    if re.fullmatch(r"\d{1,2}", first) and re.fullmatch(r"[\d:.]+ ?[ap]m", last):
        first = f"at {first}"
    elif re.fullmatch(r"\d{1,2}\.?", first):
        first = f"{first.rstrip('.')}th"
    starts = [Moments([now])] if first == "now" else reader.readings(first, "from")
    if between == "for":
        if starts and (length := duration_in(last)):
            for start in starts:
                at = next((at for at in start.times if at + length > now), start.times[-1])
                yield Period(at + length, at)
        return
    # In `Jun 20-27, 2027` the year is the month's, and the last day's month is the first's.
    if starts and (dated := re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th)?,? (\d{4})", last)):
        starts, last = reader.readings(f"{first} {dated[2]}", "from"), dated[1]
    if re.fullmatch(r"\d{1,2}", last):
        timed = re.search(r"[ap]m$|:\d\d$|^\D+(?:day|rrow) \d+$", first)
        last = f"at {last}" if timed else f"{last}th"
    edge: Edge = "until" if between in ("until", "till", "til") else "through"
    for end in reader.readings(last, edge) if starts else ():
        for start in starts:
            alike = None in (start.day_first, end.day_first) or start.day_first == end.day_first
            if alike and (period := _first_period(start, end, now)):
                yield period


def _first_period(starts: Moments, ends: Moments, now: datetime) -> Period | None:
    """The first start and end that are next to each other and not over; else the last that were."""
    period = None
    for end in ends.times:
        if before := bisect_left(starts.times, end):
            start = starts.times[before - 1]
            if ends.times[bisect_right(ends.times, start)] == end:
                period = Period(end, start)
                if end > now:
                    break
    return period


def _with_zone(plain: str) -> tuple[str, tzinfo] | None:
    """`6pm EST`: the time, and the zone that it names."""
    if found := re.fullmatch(
        r"(.*(?:\d|[ap]m|noon)) \(?([a-z]{1,4}t|utc|(?:utc|gmt)[+-][\d:]+)\)?", plain
    ):
        with suppress(UnreadableTime):
            return found[1], zone_named(read_zone(found[2]).key)
    return None


def _why_not(plain: str, reader: MomentReader) -> UnreadableTime:
    if reader.problems:
        return reader.problems[0]
    if _FROM.match(plain) and reader.readings(_FROM.sub("", plain), "from"):
        return UnreadableTime("Say when it ends too, as in: from friday to monday.")
    return UnreadableTime("That is not a date or a length of time. Try friday, 3 Jan or 2d 4h.")


def _day(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%B %Y}"


def _day_and_time(moment: datetime, usual: time) -> str:
    if moment.time() == usual:
        return _day(moment)
    # With am or pm, so that it cannot be read in the other half of the day.
    return (
        f"{_day(moment)}, {moment.hour % 12 or 12}:{moment:%M} {'am' if moment.hour < 12 else 'pm'}"
    )
