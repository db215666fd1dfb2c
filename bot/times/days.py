"""Days as people name them, each as the dates that it could fall on."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bot.times.durations import duration_in
from bot.times.errors import UnreadableTime

_DAY = timedelta(days=1)
# A range such as `Jun 8-15` may have begun already.
_RECENT = 20 * _DAY
_SUNDAY = 6
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_DAYS_AHEAD = {
    "yesterday": -1,
    "today": 0,
    "day after tomorrow": 2,
    "next week": 7,
} | dict.fromkeys(("tomorrow", "tommorow", "tomorow", "tommorrow", "tmrw", "tmr"), 1)
_FIXED_DAYS = {
    "christmas": "25 dec",
    "xmas": "25 dec",
    "christmas eve": "24 dec",
    "new year": "1 jan",
    "new year's eve": "31 dec",
}


@dataclass(frozen=True)
class Day:
    """One way to read a day. `dates` are in order, and the first may have passed."""

    dates: Sequence[date]
    # It names a stretch, such as the weekend, so it lasts to the end of its last date.
    whole: bool = False
    # Whether a date in figures was read with the day first. A range reads both its ends alike.
    day_first: bool | None = None
    is_weekday: bool = False


def days_in(plain: str, today: date) -> list[Day]:
    """Each way to read the whole of this normalised text as a day; none if it is not one."""
    text = re.sub(r"^(?:(?:on|this|the|coming) )+", "", plain)
    text = _FIXED_DAYS.get(text, text)
    if text in _DAYS_AHEAD:
        return [Day([today + _DAYS_AHEAD[text] * _DAY])]
    return (
        _weekdays(text, today)
        or _stretches(text, today)
        or _counted_days(text, today)
        or _dates(text, today)
    )


def _weekdays(text: str, today: date) -> list[Day]:
    name = re.sub(r"^next (?:week )?| next week$", "", text)
    weekday = _named(name.replace("weds", "wed").rstrip("."), _WEEKDAYS)
    if weekday is None:
        return []
    coming = today + (weekday - today.weekday()) % 7 * _DAY
    if name == text:
        return [Day([coming + 7 * week * _DAY for week in range(60)], is_weekday=True)]
    in_next_week = today + (weekday - today.weekday() + 7) * _DAY
    # People disagree on whether `next friday` can fall in this week.
    disputed = weekday > today.weekday() and "week" not in text
    return [Day([each]) for each in ([coming] if disputed else []) + [in_next_week]]


def _stretches(text: str, today: date) -> list[Day]:
    sunday = today + (_SUNDAY - today.weekday()) * _DAY
    name = re.sub(r"^(?:(?:end|rest) of|all(?: of)?) (?:the |this )?", "", text)
    month = _named(name, _MONTHS)
    firsts = [date(today.year + n, month + 1, 1) for n in (0, 1)] if month is not None else []
    if name == text == "next month":
        return [Day([_last_of_month(today) + _DAY])]
    if name == text and firsts and month != today.month - 1:
        return [Day(firsts)]
    if name == "next weekend":
        weeks = (0, 1) if today.weekday() < _SUNDAY - 1 else (1,)
        return [Day([sunday + 7 * week * _DAY], whole=True) for week in weeks]
    last = {
        "day": today,
        "week": sunday,
        "weekend": sunday,
        "next week": sunday + 7 * _DAY,
        "month": _last_of_month(today),
        "next month": _last_of_month(_last_of_month(today) + _DAY),
        "year": date(today.year, 12, 31),
    }
    ends = [last[name]] if name in last else [_last_of_month(first) for first in firsts]
    return [Day(ends, whole=True)] if ends else []


def _counted_days(text: str, today: date) -> list[Day]:
    """`in 2 days`, `a week from friday`."""
    found = re.fullmatch(r"in (.+)|(.+?) (?:from|after|on) (.+)", text)
    length = found and duration_in(found[1] or found[2])
    if not found or not length or length % _DAY:
        return []
    starts = days_in(found[3] or "today", today)
    return [
        Day([min(d for d in s.dates if d >= today) + length])
        for s in starts
        if s.dates[-1] >= today
    ]


def _dates(text: str, today: date) -> list[Day]:
    if not re.fullmatch(r"[a-z\d ,./'-]+", text):
        return []
    words = [w for w in re.findall(r"\d+|[a-z]+", text) if w not in ("of", "the")]
    weekday = _named(words[0], _WEEKDAYS) if words else None
    written = _written_dates(text, words[weekday is not None :])
    if weekday is not None and "." in text:
        # Dates with full stops put the day first, so `friday 10.30` is a time.
        written = [each for each in written if each.day_first is not False]
    days = [Day(_calendar(each, today), day_first=each.day_first) for each in written]
    possible = [day for day in days if day.dates]
    if written and not possible:
        raise UnreadableTime("The calendar has no such date.")
    if weekday is None or not possible:
        return possible
    coming = [min((d for d in day.dates if d >= today), default=day.dates[-1]) for day in possible]
    if fitting := [d for d, on in zip(possible, coming, strict=True) if on.weekday() == weekday]:
        return fitting
    raise UnreadableTime(
        f"{coming[0].day} {coming[0]:%B %Y} is a {coming[0]:%A}. Which day do you mean?"
    )


@dataclass(frozen=True)
class _Written:
    day: int
    month: int | None = None
    year: int | None = None
    day_first: bool | None = None


def _written_dates(text: str, words: list[str]) -> list[_Written]:
    suffixes = [word for word in words if word in ("st", "nd", "rd", "th")]
    months = [month + 1 for word in words if (month := _named(word, _MONTHS)) is not None]
    figures = [int(word) for word in words if word.isdecimal()]
    if len(months) + len(figures) + len(suffixes) != len(words):
        return []
    # In `Jun 20-27` and `Jun 20 10.30` the last figure is no year.
    joined = re.search(r"\d(?:st|nd|rd|th)? ?[-/.] ?\d", text)
    match months, figures:
        case [], [day] if suffixes:
            return [_Written(day)]
        case [month], [day]:
            return [_Written(day, month)]
        case [month], [first, second] if not joined:
            day, year = (second, first) if first > 31 else (first, second)
            return [_Written(day, month, year)]
        case [], _ if re.fullmatch(r"(?:[a-z]+,? )?\d+([-/. ])\d+(?:\1\d+)?\.?", text):
            if len(figures) == 3 and figures[0] > 31:
                return [_Written(figures[2], figures[1], figures[0])]
            first, second, given = figures[0], figures[1], figures[2] if figures[2:] else None
            return [_Written(first, second, given, True), _Written(second, first, given, False)]
    return []


def _calendar(written: _Written, today: date) -> list[date]:
    if written.year is None:
        # 29 February can be 8 years away.
        years = range(today.year - 1, today.year + (3 if written.month is None else 9))
        earliest = today - _RECENT
    else:
        year = written.year + 2000 if written.year < 100 else written.year
        years, earliest = range(year, year + 1), date.min
    dates = (
        date(year, month, written.day)
        for year in years
        for month in range(1, 13)
        if written.month in (None, month) and year < date.max.year - 20
        if 1 <= written.day <= calendar.monthrange(year, month)[1]
    )
    return [each for each in dates if each >= earliest]


def _last_of_month(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _named(word: str, names: Sequence[str]) -> int | None:
    fits = (index for index, name in enumerate(names) if len(word) >= 3 and name.startswith(word))
    return next(fits, None)
