from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.quiet_hours import QuietHours
from bot.times.zones import find_zones, place_label, read_zone, zone_named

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
    assert (
        place_label(find_zones("berlin")[0], utc("2027-07-01 12:05"))
        == "Berlin, Germany (14:05 now)"
    )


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


def asked(read, *given):
    with pytest.raises(AmbiguousTime) as question:
        read(*given)
    return question.value.readings


@pytest.mark.parametrize(
    ("text", "key"),
    {
        "ET": "America/New_York",
        "Eastern Time": "America/New_York",
        "eastern standard time": "America/New_York",
        "US/Eastern": "America/New_York",
        "PT": "America/Los_Angeles",
        "Texas": "America/Chicago",
        "Asia/Calcutta": "Asia/Kolkata",
        "Europe/Kiev": "Europe/Kyiv",
        "BST": "Europe/London",
        "JST": "Asia/Tokyo",
        "South Korea": "Asia/Seoul",
        "Germany": "Europe/Berlin",
        "Berlin, Germany (14:05 now)": "Europe/Berlin",
        "UTC+2": "UTC+02:00",
        "gmt \u22123": "UTC-03:00",
        "+0530": "UTC+05:30",
        "UTC+5.75": "UTC+05:45",
        "Etc/GMT+5": "UTC-05:00",
        "UTC+0": "UTC",
    }.items(),
)
def test_a_zone_is_read_and_offered_by_any_of_its_names(text, key):
    assert read_zone(text).key == find_zones(text)[0].key == key


def test_an_offset_stays_the_same_all_year_and_an_impossible_one_is_not_utc():
    zone = zone_named(read_zone("UTC+2").key)
    assert {utc(f"2027-{month}-01 12:00").astimezone(zone).hour for month in ("01", "07")} == {14}
    assert find_zones("UTC+20") == []


@pytest.mark.parametrize(
    ("text", "keys"),
    {
        "Georgia": {"Asia/Tbilisi", "America/New_York"},
        "IST": {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"},
        "CST": {"America/Chicago", "Asia/Shanghai"},
        "Portugal": {"Europe/Lisbon", "Atlantic/Azores"},
    }.items(),
)
def test_a_name_of_several_zones_is_asked_about(text, keys):
    assert {place.key for place in asked(read_zone, text)} == keys


@pytest.mark.parametrize(
    ("text", "hours"),
    {
        "11-7": "23:00–07:00",
        "11:00-7:00": "23:00–07:00",
        "10-8am": "22:00–08:00",
        "12-8": "00:00–08:00",
        "9-5pm": "09:00–17:00",
        "6:30 pm - 7 am": "18:30–07:00",
        "between 10 p.m. and 7": "22:00–07:00",
        "2300-0700": "23:00–07:00",
    }.items(),
)
def test_quiet_hours_are_the_night_where_they_can_be(text, hours):
    assert str(QuietHours.read(text, BERLIN)) == hours


@pytest.mark.parametrize(
    ("text", "offered"),
    {
        "9-5": ["09:00–17:00", "21:00–05:00"],
        "9-6": ["09:00–18:00", "21:00–06:00"],
        "10:00-08:00": ["22:00–08:00", "10:00–08:00"],
        "8am-11pm": ["23:00–08:00", "08:00–23:00"],
    }.items(),
)
def test_unsure_or_very_long_quiet_hours_are_asked_about(text, offered):
    assert list(map(str, asked(QuietHours.read, text, BERLIN))) == offered
