from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.times.durations import in_words, read_duration
from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.periods import readings
from bot.times.times_of_day import read_clock

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 12, 23, 15, 0, tzinfo=BERLIN)  # a Wednesday


def read_moment(text, now, zone):
    (period,) = readings(text, now, zone)
    return period.end


def shown(moment):
    return f"{moment.astimezone(BERLIN):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("text", "minutes"),
    {
        "90m": 90,
        "1 day": 1440,
        "2d 4h": 3120,
        "2d4h": 3120,
        "1,5 h": 90,
        "1.5 Hours.": 90,
        "1,440 min": 1440,
        "1h30": 90,
        "in 2 days, 3 hours and 5 minutes": 3065,
        "half an hour": 30,
        "a week": 10080,
        "an hour and a half": 90,
        "two days": 2880,
        "９０ｍ": 90,
    }.items(),
)
def test_durations(text, minutes):
    assert read_duration(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "not a length") for text in ("", "soon", "-2h", "2 parsecs", "2d or so", "h")),
        ("0m", "no time at all"),
        ("9" * 90 + "d", "10 years"),
        ("1d " * 2000, "too long"),
    ],
)
def test_a_bad_duration_is_explained(text, reason):
    with pytest.raises(UnreadableTime, match=reason):
        read_duration(text)


def test_a_bare_number_is_asked_about():
    with pytest.raises(AmbiguousTime) as asked:
        read_duration("12")
    assert list(map(in_words, asked.value.readings)) == ["12 minutes", "12 hours", "12 days"]


@pytest.mark.parametrize(
    ("text", "clock"),
    {
        "22:00": time(22),
        "10pm": time(22),
        "7.30 A.M.": time(7, 30),
        "12am": time(0),
        "12 pm": time(12),
        "8": time(8),
        "0730": time(7, 30),
        "22h30": time(22, 30),
        "24:00": time(0),
        "noon": time(12),
    }.items(),
)
def test_clock_times(text, clock):
    assert read_clock(text).literal == clock


@pytest.mark.parametrize("text", ["", "25:00", "13pm", "0am", "7:60", "late"])
def test_a_bad_clock_time_is_refused(text):
    with pytest.raises(UnreadableTime, match="time of day"):
        read_clock(text)


@pytest.mark.parametrize(
    ("text", "moment"),
    {
        "2d 4h": "2026-12-25 19:00",
        "friday": "2026-12-25 09:00",
        "until Fri.": "2026-12-25 09:00",
        "wednesday": "2026-12-30 09:00",
        "next monday": "2026-12-28 09:00",
        "tomorrow 6pm": "2026-12-24 18:00",
        "6pm tomorrow": "2026-12-24 18:00",
        "friday at 7": "2026-12-25 07:00",
        "tonight": "2026-12-23 20:00",
        "22:00": "2026-12-23 22:00",
        "at 10am": "2026-12-24 10:00",
        "3 Jan": "2027-01-03 09:00",
        "January 3rd, 2028": "2028-01-03 09:00",
        "Sun 3 Jan, 18:30": "2027-01-03 18:30",
        "the 1st of August": "2027-08-01 09:00",
        "29 feb": "2028-02-29 09:00",
        "2027-04-03": "2027-04-03 09:00",
        "25/12": "2026-12-25 09:00",
        "12/25": "2026-12-25 09:00",
        "4/4": "2027-04-04 09:00",
        "13.1.27": "2027-01-13 09:00",
    }.items(),
)
def test_moments(text, moment):
    assert shown(read_moment(text, NOW, BERLIN)) == moment


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("3/4", ["2027-03-04 09:00", "2027-04-03 09:00"]),
        ("next friday", ["2026-12-25 09:00", "2027-01-01 09:00"]),
    ],
)
def test_an_ambiguous_date_carries_its_readings(text, ends):
    assert [shown(period.end) for period in readings(text, NOW, BERLIN)] == ends


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("31 feb", "no such date"),
        ("13/13", "no such date"),
        ("3 Jan 2020", "passed"),
        ("today 9am", "passed"),
        ("3 Jan 2999", "10 years"),
        ("friday 25:00", "time of day"),
        *((text, "not a date") for text in ("", "whenever", "3", "3 jan or so")),
    ],
)
def test_a_bad_date_is_explained(text, reason):
    with pytest.raises(UnreadableTime, match=reason):
        read_moment(text, NOW, BERLIN)


def test_tomorrow_is_the_readers_own():
    auckland = ZoneInfo("Pacific/Auckland")  # where it is Thursday already
    assert read_moment("tomorrow", NOW, auckland) == datetime(2026, 12, 25, 9, tzinfo=auckland)


def test_a_duration_is_real_time_when_the_clocks_change():
    eve = datetime(2027, 3, 27, 12, tzinfo=BERLIN)
    assert shown(read_moment("24h", eve, BERLIN)) == "2027-03-28 13:00"
    assert read_moment("tomorrow noon", eve, BERLIN) == datetime(2027, 3, 28, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("minutes", "words"),
    {
        -5: "less than a minute",
        1: "1 minute",
        90: "1 hour 30 minutes",
        1445: "1 day",
        3125: "2 days 4 hours",
    }.items(),
)
def test_durations_in_words(minutes, words):
    assert in_words(timedelta(minutes=minutes)) == words


PIECES = ["0", "3", "31", "9999", "٣", "²", " ", "/", ".", ",", ":", "jan", "fri", "pm", "at ", "h"]
PIECES += [
    "-",
    " to ",
    "th",
    "night",
    "in 9 years",
    " from ",
    " for ",
    "1d",
    "end of ",
    "0000",
    "t",
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text())
def test_any_text_is_a_later_moment_or_is_refused(text):
    try:
        periods = readings(text, NOW, BERLIN)
    except UnreadableTime:
        return
    assert periods
    assert all(NOW <= (period.start or NOW) < period.end for period in periods)
