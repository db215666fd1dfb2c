"""Durations, dates and clock times as people type them, and durations back into words."""

import calendar
import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from rules.record import counted

# When a day begins for someone who names no time.
MORNING = time(9)
LONGEST = timedelta(days=3660)

_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
_UNITS = {
    name: length
    for names, length in (
        ("s sec secs second seconds", timedelta(seconds=1)),
        ("m min mins minute minutes", _MINUTE),
        ("h hr hrs hour hours", _HOUR),
        ("d day days", _DAY),
        ("w wk wks week weeks", 7 * _DAY),
        ("fortnight fortnights", 14 * _DAY),
        ("mo month months", 30 * _DAY),
        ("y yr yrs year years", 365 * _DAY),
    )
    for name in names.split()
}
_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_COUNTS = {"half an": 0.5, "half a": 0.5, "an": 1, "a": 1} | {
    word: number for number, word in enumerate(_NUMBER_WORDS, start=1)
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "next week": 7}
_LONGEST_TEXT = 100

_NUMBER = r"\d+(?:[.,]\d+)?|\.\d+"
_AMOUNT = re.compile(rf"({_NUMBER}) ?([a-z]+),? ?(?:and )?")
_CLOCK = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?(?:m\.?)?|h)?")
# After a date only these forms are a time: a bare `10` or `10.30` may belong to the date.
_TIME = r"\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m|\d{1,2}:\d\d|noon|midday|midnight"
_DAY_THEN_TIME = re.compile(rf"(?:(.*?),? )??(?:at (.+)|({_TIME}))")
_TIME_THEN_DAY = re.compile(rf"(?:at )?({_TIME}),? (?:on )?(.+)")


class UnreadableTime(ValueError):
    """Text that gives no usable time. The message is for the person who typed it."""


class AmbiguousTime(UnreadableTime):
    """Text that can be read in several ways. Ask which of `readings` was meant."""

    def __init__(self, reason: str, readings: Sequence[datetime] | Sequence[timedelta]) -> None:
        super().__init__(reason)
        self.readings: tuple[datetime | timedelta, ...] = tuple(readings)


def read_duration(text: str) -> timedelta:
    """`90m`, `1 day`, `2d 4h`, `1,5 h`, `1h30`, `half an hour`. A month is 30 days."""
    plain = _plain(text)
    if re.fullmatch(_NUMBER, plain):
        lengths = [_checked(_number(plain) * unit.total_seconds()) for unit in (_MINUTE, _HOUR)]
        if lengths[-1] * 24 <= LONGEST:
            lengths.append(lengths[-1] * 24)
        raise AmbiguousTime("Is that minutes, hours or days?", lengths)
    length = _duration(plain)
    if length is None:
        raise UnreadableTime("That is not a length of time. Try 90m, 1 day or 2d 4h.")
    return length


def read_clock(text: str) -> time:
    """`22:00`, `10pm`, `7.30 am`, `noon`. Without am or pm it is the 24-hour clock."""
    plain = _plain(text)
    named = {"noon": "12", "midday": "12", "midnight": "0", "24": "0", "24:00": "0"}
    if found := _CLOCK.fullmatch(named.get(plain, plain)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise UnreadableTime("That is not a time of day. Try 22:00 or 10pm.")


def read_moment(text: str, now: datetime, zone: tzinfo) -> datetime:
    """A moment after `now`, in UTC: `2d`, `friday`, `3 Jan`, `tomorrow 6pm`, `2027-01-03`."""
    plain, now = _plain(text), now.astimezone(UTC)
    if (length := _duration(plain)) is not None:
        return now + length
    day, clock = _day_and_clock(plain)
    today = now.astimezone(zone).date()
    moments = (
        [datetime.combine(each, clock, zone).astimezone(UTC) for each in reading]
        for reading in _readings(day, today)
    )
    ahead = sorted({min(later) for each in moments if (later := [m for m in each if m > now])})
    if not ahead:
        raise UnreadableTime("That time has already passed.")
    if ahead[0] - now > LONGEST:
        raise UnreadableTime("That is more than 10 years away.")
    if len(ahead) > 1:
        raise AmbiguousTime("That could be either of two dates. Which do you mean?", ahead)
    return ahead[0]


def in_words(length: timedelta) -> str:
    """`2 days 4 hours`: the largest unit and the one after it, rounded down."""
    days, rest = divmod(max(length, timedelta()), _DAY)
    hours, rest = divmod(rest, _HOUR)
    parts = [(days, "day"), (hours, "hour")]
    if not days:
        parts.append((rest // _MINUTE, "minute"))
    return " ".join(counted(*part) for part in parts if part[0]) or "less than a minute"


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".!")
    if len(plain) > _LONGEST_TEXT:
        raise UnreadableTime("That is too long to be a time.")
    return re.sub(r"^(?:(?:in|for|after|until|till|on|this|the) )+", "", plain)


def _number(text: str) -> float:
    """A comma is a decimal point, unless it marks thousands as in `1,440`."""
    return float(text.replace(",", "" if re.fullmatch(r"[1-9]\d*,\d{3}", text) else "."))


def _duration(plain: str) -> timedelta | None:
    spelt = rf"\b({'|'.join(_COUNTS)}) "
    plain = re.sub(spelt, lambda count: f"{_COUNTS[count[1]]} ", plain)
    plain = re.sub(r"(?<=\d)( ?h ?[0-5]\d)$", r"\1m", plain)
    seconds, place = 0.0, 0
    while (amount := _AMOUNT.match(plain, place)) and amount[2] in _UNITS:
        seconds += _number(amount[1]) * _UNITS[amount[2]].total_seconds()
        place = amount.end()
    return _checked(seconds) if plain and place == len(plain) else None


def _checked(seconds: float) -> timedelta:
    if seconds < 1:
        raise UnreadableTime("That is no time at all.")
    if seconds > LONGEST.total_seconds():
        raise UnreadableTime("That is more than 10 years.")
    return timedelta(seconds=round(seconds))


def _day_and_clock(plain: str) -> tuple[str, time]:
    if found := _TIME_THEN_DAY.fullmatch(plain):
        return found[2], read_clock(found[1])
    if found := _DAY_THEN_TIME.fullmatch(plain):
        return found[1] or "", read_clock(found[2] or found[3])
    return plain or "?", time(20) if plain == "tonight" else MORNING


def _readings(day: str, today: date) -> list[list[date]]:
    """Each way to read a day, as the dates that it could fall on."""
    if not day:
        return [[today, today + _DAY]]
    if day in _DAYS_AHEAD:
        return [[today + _DAYS_AHEAD[day] * _DAY]]
    if (weekday := _named(day.removeprefix("next "), _WEEKDAYS)) is not None:
        coming = today + ((weekday - today.weekday() - 1) % 7 + 1) * _DAY
        # People disagree on whether `next friday` can fall in this week.
        disputed = day.startswith("next ") and weekday > today.weekday()
        return [[coming], [coming + 7 * _DAY]] if disputed else [[coming]]
    readings = [dates for parts in _written_dates(day) if (dates := _dates(*parts, today))]
    if not readings:
        raise UnreadableTime("The calendar has no such date.")
    return readings


def _written_dates(day: str) -> list[tuple[int | None, int, int]]:
    """The years, months and days that a date in figures or with a month's name could be."""
    words = [w for w in re.findall(r"\d+|[a-z]+", day) if w not in ("st", "nd", "rd", "th", "of")]
    if words and _named(words[0], _WEEKDAYS) is not None:
        del words[0]
    months = [month + 1 for word in words if (month := _named(word, _MONTHS)) is not None]
    figures = [int(word) for word in words if word.isdecimal()]
    if len(months) + len(figures) == len(words):
        match months, figures:
            case [month], [number]:
                return [(None, month, number)]
            case [month], [number, year]:
                return [(year, month, number)]
            case [], [year, month, number] if year > 31:
                return [(year, month, number)]
            case [], [first, second, *years] if len(years) < 2:
                given = years[0] if years else None
                return [(given, second, first), (given, first, second)]
    raise UnreadableTime("That is not a date or a length of time. Try friday, 3 Jan or 2d 4h.")


def _dates(year: int | None, month: int, day: int, today: date) -> list[date]:
    if year is None:
        years = list(range(today.year, today.year + 9))  # 29 February can be 8 years away
    else:
        years = [year + 2000 if year < 100 else year]
    return [
        date(each, month, day)
        for each in years
        if each < date.max.year and 1 <= month <= 12
        if 1 <= day <= calendar.monthrange(each, month)[1]
    ]


def _named(word: str, names: Sequence[str]) -> int | None:
    fits = (index for index, name in enumerate(names) if len(word) >= 3 and name.startswith(word))
    return next(fits, None)
