"""Time zones found by city, and quiet hours."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from bot.times.reading import UnreadableTime, read_clock

_MINUTE = timedelta(minutes=1)

# Offered first, with large cities and common names that the zone database does not use.
_WELL_KNOWN = {
    "UTC": "GMT",
    "America/New_York": "Eastern, EST, EDT, Boston, Washington, Philadelphia, Atlanta, Miami",
    "America/Chicago": "Central, CST, CDT, Houston, Dallas, Austin, Minneapolis",
    "America/Denver": "Mountain, MST, MDT, Salt Lake City",
    "America/Los_Angeles": "Pacific, PST, PDT, San Francisco, Seattle, San Diego, Las Vegas",
    "America/Toronto": "Montreal, Ottawa",
    "America/Edmonton": "Calgary",
    "America/Sao_Paulo": "Rio de Janeiro, Brasília",
    "Europe/London": "UK, England, Scotland, Wales, Manchester, Birmingham, Edinburgh, Glasgow",
    "Europe/Paris": "Lyon, Marseille",
    "Europe/Berlin": "CET, CEST, Munich, München, Hamburg, Cologne, Köln, Frankfurt, Essen",
    "Europe/Madrid": "Barcelona, Valencia",
    "Europe/Rome": "Milan, Naples",
    "Europe/Zurich": "Geneva, Bern",
    "Europe/Kyiv": "Kiev",
    "Europe/Moscow": "Saint Petersburg",
    "Africa/Johannesburg": "Cape Town",
    "Asia/Kolkata": "Delhi, New Delhi, Mumbai, Bengaluru, Bangalore, Chennai, Hyderabad",
    "Asia/Shanghai": "Beijing, Shenzhen, Guangzhou",
    "Asia/Tokyo": "Osaka, Kyoto",
    "Australia/Sydney": "Canberra",
    "Pacific/Auckland": "Wellington, Christchurch",
}


@dataclass(frozen=True)
class Place:
    """A time zone as it is offered. `key` is what to store, and what `ZoneInfo` takes."""

    key: str
    name: str

    def label(self, now: datetime) -> str:
        """`Berlin, Germany (14:05 now)`: the clock lets people check their choice."""
        return f"{self.name} ({now.astimezone(ZoneInfo(self.key)):%H:%M} now)"


def find_zones(text: str, limit: int = 25) -> list[Place]:
    """The zones to suggest while a city or country is being typed, likeliest first."""
    typed, names = _plain(text[:100]), _names()
    found = [
        *(place for name, place in names if name == typed),
        *(place for name, place in names if name.startswith(typed)),
        *(place for name, place in names if f" {typed}" in name),
    ]
    if not found:
        spellings = [name for name, _ in names]
        near = process.extract(typed, spellings, scorer=fuzz.ratio, limit=limit, score_cutoff=75)
        found = [names[index][1] for _, _, index in near]
    return list(dict.fromkeys(found))[:limit]


def read_zone(text: str) -> ZoneInfo:
    """The zone of a suggestion's key, or of a name that only one zone has."""
    typed = _plain(text[:100])
    named = list(dict.fromkeys(place for name, place in _names() if name == typed))
    if len(named) == 1:
        return ZoneInfo(named[0].key)
    near = " or ".join(place.key for place in find_zones(text, 3))
    hint = f"Did you mean {near}?" if near and typed else "Try the nearest large city."
    raise UnreadableTime(f"That does not name one time zone. {hint}")


@dataclass(frozen=True)
class QuietHours:
    """From `start` up to `end` on the clocks of `zone`, every day. Equal times are never quiet."""

    start: time
    end: time
    zone: tzinfo

    @classmethod
    def read(cls, text: str, zone: tzinfo) -> "QuietHours":
        """`22:00-08:00`, `10pm to 8am`."""
        times = re.split(r"[-–—]|\b(?:to|until)\b", text.casefold().strip().removeprefix("from"))
        if len(times) != 2:
            raise UnreadableTime("Give a start and an end, such as 22:00-08:00 or 10pm to 8am.")
        start, end = map(read_clock, times)
        if start == end:
            raise UnreadableTime("Quiet hours must end at another time than they start.")
        return cls(start, end, zone)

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


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def _table(name: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


@cache
def _names() -> list[tuple[str, Place]]:
    """Every name of every place, with the well-known places first."""
    countries = {row[0]: row[1] for row in _table("iso3166.tab")}
    country_of = {"UTC": ""} | {row[2]: countries[row[0]] for row in _table("zone.tab")}
    names = []
    for key in dict.fromkeys([*_WELL_KNOWN, *sorted(country_of)]):
        city, country = key.rpartition("/")[2].replace("_", " "), country_of.get(key, "")
        place = Place(key, f"{city}, {country}" if country else city)
        known_as = (city, place.name, key, country, *_WELL_KNOWN.get(key, "").split(", "))
        names += [(_plain(name), place) for name in known_as if name]
    return names
