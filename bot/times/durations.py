"""Lengths of time as people type them, and back into words."""

import re
from datetime import timedelta

from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.text import normalised
from rules.record import counted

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
        ("mo mos mth mths month months", 30 * _DAY),
        ("y yr yrs year years", 365 * _DAY),
    )
    for name in names.split()
}
_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_COUNTS = {"a couple of": 2, "a couple": 2, "half an": 0.5, "half a": 0.5, "an": 1, "a": 1} | {
    word: number for number, word in enumerate(_NUMBER_WORDS, start=1)
}
_NUMBER = r"\d+(?:[.,]\d+)?|\.\d+"
_AMOUNT = re.compile(rf"({_NUMBER}) ?([a-z]+),? ?(?:and )?")


def read_duration(text: str) -> timedelta:
    """`90m`, `1 day`, `2d 4h`, `1,5 h`, `1h30`, `half an hour`. A month is 30 days."""
    plain = normalised(text)
    if re.fullmatch(_NUMBER, plain):
        lengths = [_checked(_number(plain) * unit.total_seconds()) for unit in (_MINUTE, _HOUR)]
        if lengths[-1] * 24 <= LONGEST:
            lengths.append(lengths[-1] * 24)
        raise AmbiguousTime("Is that minutes, hours or days?", lengths)
    if lengths := minutes_or_months(text, "M"):
        raise AmbiguousTime("Is that minutes or months?", lengths)
    length = duration_in(plain)
    if length is None:
        raise UnreadableTime("That is not a length of time. Try 90m, 1 day or 2d 4h.")
    return length


def minutes_or_months(text: str, letters: str) -> list[timedelta]:
    """Both readings of `2M`, where the text is a small number and one of these letters."""
    found = re.fullmatch(rf"(?i:in |for )?([1-9]|1[0-2]) ?[{letters}]\.?", text.strip())
    return [int(found[1]) * _UNITS[unit] for unit in ("minute", "month")] if found else []


def in_words(length: timedelta) -> str:
    """`2 days 4 hours`: the largest unit and the one after it, rounded down."""
    days, rest = divmod(max(length, timedelta()), _DAY)
    hours, rest = divmod(rest, _HOUR)
    parts = [(days, "day"), (hours, "hour")]
    if not days:
        parts.append((rest // _MINUTE, "minute"))
    return " ".join(counted(*part) for part in parts if part[0]) or "less than a minute"


def _number(text: str) -> float:
    """A comma is a decimal point, unless it marks thousands as in `1,440`."""
    return float(text.replace(",", "" if re.fullmatch(r"[1-9]\d*,\d{3}", text) else "."))


def duration_in(plain: str) -> timedelta | None:
    """The length that the whole of this normalised text gives, if it is one."""
    plain = re.sub(r"^(?:(?:in|for|after|about|the next|the) )+| from now$", "", plain)
    spelt = rf"\b({'|'.join(_COUNTS)}) "
    plain = re.sub(spelt, lambda count: f"{_COUNTS[count[1]]} ", plain)
    plain = re.sub(r"(\d+) (?:([a-z]+) and 1 half|and 1 half ([a-z]+))", r"\1.5 \2\3", plain)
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
