from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.times.reading import UnreadableTime
from bot.times.zones import QuietHours, find_zones, read_zone

BERLIN = ZoneInfo("Europe/Berlin")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "key"),
    {
        "berl": "Europe/Berlin",
        "new york": "America/New_York",
        "york": "America/New_York",
        "São Paulo": "America/Sao_Paulo",
        "mumbai": "Asia/Kolkata",
        "Norway": "Europe/Oslo",
        "europe/amsterdam": "Europe/Amsterdam",
        "stokholm": "Europe/Stockholm",
        "": "UTC",
    }.items(),
)
def test_the_likeliest_zone_comes_first(text, key):
    assert find_zones(text)[0].key == key


def test_suggestions_fit_a_menu_and_show_the_local_time():
    assert len(find_zones("a")) == 25
    assert find_zones("qqqqq") == []
    assert find_zones("berlin")[0].label(utc("2027-07-01 12:05")) == "Berlin, Germany (14:05 now)"


def test_every_suggestion_can_be_read_back():
    places = find_zones("", limit=1000)
    assert len(places) > 400
    assert all(read_zone(place.key).key == place.key for place in places)


@pytest.mark.parametrize(
    ("text", "hint"),
    [("Australia", "Australia/Sydney"), ("berln", "Europe/Berlin"), ("../..", "large city")],
)
def test_a_name_that_is_not_one_zone_gets_a_hint(text, hint):
    with pytest.raises(UnreadableTime, match=hint):
        read_zone(text)


@pytest.mark.parametrize("text", ["22:00-08:00", "From 10pm to 8am", "22 – 8"])
def test_quiet_hours_are_read_as_typed(text):
    assert QuietHours.read(text, BERLIN) == QuietHours(time(22), time(8), BERLIN)
    assert str(QuietHours.read(text, BERLIN)) == "22:00–08:00"


@pytest.mark.parametrize(
    ("text", "reason"), [("22:00", "start and an end"), ("8-8", "another time"), ("8-x", "of day")]
)
def test_bad_quiet_hours_are_explained(text, reason):
    with pytest.raises(UnreadableTime, match=reason):
        QuietHours.read(text, BERLIN)


@pytest.mark.parametrize(
    ("hours", "moment", "end"),
    [
        ("22-8", "2027-01-10 20:59", "2027-01-10 20:59"),
        ("22-8", "2027-01-10 21:00", "2027-01-11 07:00"),
        ("22-8", "2027-01-11 06:59:30", "2027-01-11 07:00"),
        ("22-8", "2027-01-11 07:00", "2027-01-11 07:00"),
        ("9-17", "2027-01-11 12:00", "2027-01-11 16:00"),
        pytest.param("22-8", "2027-03-27 21:00", "2027-03-28 06:00", id="a short night"),
        pytest.param("22-8", "2027-10-30 20:00", "2027-10-31 07:00", id="a long night"),
        pytest.param("22-2:30", "2027-03-27 22:00", "2027-03-28 01:00", id="the end is skipped"),
        pytest.param("22-2:30", "2027-10-30 22:00", "2027-10-31 00:30", id="the first 2:30"),
        pytest.param("22-2:30", "2027-10-31 01:10", "2027-10-31 01:30", id="the second 2:30"),
    ],
)
def test_when_the_quiet_ends(hours, moment, end):
    quiet = QuietHours.read(hours, BERLIN)
    assert quiet.ends(utc(moment)) == utc(end)
    assert quiet.is_quiet(utc(moment)) == (moment != end)


def test_clocks_that_change_by_half_an_hour():
    quiet = QuietHours.read("22-8", ZoneInfo("Australia/Lord_Howe"))
    start = utc("2027-10-02 11:30")
    assert quiet.ends(start) - start == timedelta(hours=9.5)


def test_equal_times_are_never_quiet():
    assert not QuietHours(time(8), time(8), UTC).is_quiet(utc("2027-01-11 08:00"))
