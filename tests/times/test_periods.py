from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.periods import Period, read_end, read_period, readings

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2026, 6, 10, 14, tzinfo=ZONE)  # a Wednesday


def shown(period):
    moments = filter(None, (period.start, period.end))
    text = " > ".join(f"{each.astimezone(ZONE):%Y-%m-%d %H:%M}" for each in moments)
    return text.replace("2026-", "").replace(" 00:00", "")


@pytest.mark.parametrize(
    ("text", "period"),
    {
        "today": "06-11",
        "Jun 10": "06-11",
        "this weekend": "06-15",
        "through friday": "06-13",
        "end of the month": "07-01",
        "friday midnight": "06-13",
        "friday 10.30": "06-12 10:30",
        "jun 20 10.30": "06-20 10:30",
        "6:30 pm": "06-10 18:30",
        "at 5": "06-10 17:00",
        "at 8": "06-10 20:00",
        "friday 5": "06-12 17:00",
        "half past 6": "06-10 18:30",
        "tonight at 8": "06-10 20:00",
        "tonight at 1": "06-11 01:00",
        "tomorrow morning": "06-11 09:00",
        "monday at 8 in the evening": "06-15 20:00",
        "wednesday 6pm": "06-10 18:00",
        "the 15th": "06-15 09:00",
        "the 3rd": "07-03 09:00",
        "a week from friday": "06-19 09:00",
        "in 2 days at 5pm": "06-12 17:00",
        "6pm PT": "06-10 21:00",
        "<t:1781884800:F>": "06-19 12:00",
        "2026-06-19T12:00:00-04:00": "06-19 12:00",
        "2026-06-19T16:00Z": "06-19 12:00",
        **dict.fromkeys(
            ["Jun 20-27", "20–27 June", "20.-27.6.", "6/20-6/27", "2026-06-20 to 2026-06-27"],
            "06-20 > 06-28",
        ),
        "Dec 23-30": "12-23 > 12-31",
        "Dec 28 - Jan 3": "12-28 > 2027-01-04",
        "Jun 28-3": "06-28 > 07-04",
        "Jun 8-15": "06-16",
        "fri-sun": "06-12 > 06-15",
        "from friday until monday": "06-12 > 06-15 09:00",
        "2 weeks starting monday": "06-15 > 06-29",
        "tomorrow 2-5pm": "06-11 14:00 > 06-11 17:00",
    }.items(),
)
def test_a_time_away_is_read_as_meant(text, period):
    assert shown(read_period(text, NOW, ZONE)) == period


@pytest.mark.parametrize(
    ("text", "offered"),
    {
        "Jun 9": ["2027-06-09 09:00"],
        "Jun 1-5": ["2027-06-01 > 2027-06-06"],
        "1 year": ["2027-06-10 14:00"],
        "2M": ["06-10 14:02", "08-09 14:00"],
        "2m": ["06-10 14:02", "08-09 14:00"],
        "8:30": ["06-10 20:30", "06-11 08:30"],
        "friday 10.07": ["06-12 10:07", "07-10 09:00"],
        "7/1-7/8": ["07-01 > 07-09", "2027-01-07 > 2027-08-08"],
    }.items(),
)
def test_an_unlikely_or_ambiguous_one_is_asked_about(text, offered):
    with pytest.raises(AmbiguousTime) as asked:
        read_period(text, NOW, ZONE)
    assert list(map(shown, asked.value.readings)) == offered


@pytest.mark.parametrize(
    ("text", "reason"),
    {
        "yesterday": "passed",
        "Mon 12 June": "is a Friday",
        "from friday": "when it ends",
        "2-3 days": "not a date",
        "1-" * 5000: "too long",
    }.items(),
    ids=lambda value: value[:20],
)
def test_a_bad_one_is_refused_with_the_cause(text, reason):
    with pytest.raises(UnreadableTime, match=reason):
        read_period(text, NOW, ZONE)


def test_a_range_that_is_just_over_does_not_run_on_into_this_month():
    assert shown(readings("May 25-27", NOW, ZONE)[0]) == "2027-05-25 > 2027-05-28"


def test_a_snooze_of_5m_is_minutes():
    assert shown(read_end("5m", NOW, ZONE)) == "06-10 14:05"


# In steps of half an hour, and over before the clocks go back and an hour comes twice.
LENGTHS = st.integers(1, 48 * 60).map(lambda steps: timedelta(minutes=30 * steps))


@given(st.none() | LENGTHS, LENGTHS)
def test_a_suggestion_reads_back_as_itself(wait, length):
    now = NOW.astimezone(UTC)
    period = Period(now + (wait or timedelta()) + length, wait and now + wait)
    assert readings(period.label(ZONE), now, ZONE) == [period]
