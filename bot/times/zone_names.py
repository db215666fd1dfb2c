"""Every name that a time zone goes by, from tzdata and Babel, with the few that both lack."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

# Offered first, with large cities and common names that the zone database does not use.
_WELL_KNOWN = {
    "UTC": "GMT, Z, Zulu",
    "America/New_York": "Eastern, EST, EDT, Boston, Washington, Philadelphia, Atlanta, Miami",
    "America/Chicago": "Central, CST, CDT, Houston, Dallas, Austin, Minneapolis",
    "America/Denver": "Mountain, MST, MDT, Salt Lake City",
    "America/Los_Angeles": "Pacific, PST, PDT, San Francisco, Seattle, San Diego, Las Vegas",
    "America/Toronto": "Montreal, Ottawa",
    "America/Vancouver": "British Columbia",
    "America/Winnipeg": "Manitoba",
    "America/Halifax": "Nova Scotia",
    "America/Edmonton": "Calgary",
    "America/Sao_Paulo": "Rio de Janeiro, Brasília",
    "Europe/London": "UK, England, Scotland, Wales, Manchester, Birmingham, Edinburgh, Glasgow",
    "Europe/Paris": "Lyon, Marseille",
    "Europe/Berlin": "CET, CEST, Munich, München, Hamburg, Cologne, Köln, Frankfurt, Essen",
    "Europe/Lisbon": "Porto",
    "Europe/Madrid": "Barcelona, Valencia",
    "Europe/Rome": "Milan, Naples",
    "Europe/Zurich": "Geneva, Bern",
    "Europe/Kyiv": "Kiev",
    "Europe/Moscow": "Saint Petersburg",
    "Europe/Athens": "Thessaloniki",
    "Africa/Johannesburg": "Cape Town",
    "Asia/Kolkata": "Delhi, New Delhi, Mumbai, Bengaluru, Bangalore, Chennai, Hyderabad",
    "Asia/Shanghai": "CST, Beijing, Shenzhen, Guangzhou",
    "Asia/Tokyo": "Osaka, Kyoto",
    "Australia/Sydney": "Canberra",
    "Pacific/Auckland": "Wellington, Christchurch",
}
# An American state that is split between zones is listed under each.
_STATES = {
    "America/New_York": "Connecticut, Delaware, Florida, Georgia, Indiana, Kentucky, Maine, "
    "Maryland, Massachusetts, Michigan, New Hampshire, New Jersey, North Carolina, Ohio, "
    "Pennsylvania, Rhode Island, South Carolina, Tennessee, Vermont, Virginia, West Virginia, NYC",
    "America/Chicago": "Alabama, Arkansas, Florida, Illinois, Iowa, Kansas, Kentucky, Louisiana, "
    "Minnesota, Mississippi, Missouri, Nebraska, North Dakota, Oklahoma, South Dakota, Tennessee, "
    "Texas, Wisconsin",
    "America/Denver": "Colorado, Idaho, Montana, New Mexico, South Dakota, Utah, Wyoming",
    "America/Los_Angeles": "California, Idaho, Nevada, Oregon, Washington",
    "America/Phoenix": "Arizona",
    "America/Anchorage": "Alaska",
    "Pacific/Honolulu": "Hawaii",
}
_COUNTRIES = {"US": ("USA", "US", "America")}
# A winter and a summer day, late enough that only a zone's standing rule applies.
_SEASONS = ((2036, 1, 15), (2036, 7, 15))


@dataclass(frozen=True)
class Place:
    """A time zone as it is offered. `key` is what to store, and what `zone_named` takes."""

    key: str
    name: str


def searchable(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def offsets(key: str) -> tuple[timedelta | None, ...]:
    """Zones with the same offsets in winter and summer are as good as each other."""
    return tuple(datetime(*day, tzinfo=ZoneInfo(key)).utcoffset() for day in _SEASONS)


@cache
def names() -> dict[str, list[Place]]:
    """The places that each name could mean, with the well-known ones first."""
    countries = {row[0]: row[1] for row in _table("iso3166.tab")}
    code_of = {"UTC": ""} | {row[2]: row[0] for row in _table("zone.tab")}
    places: dict[str, Place] = {}
    found: dict[str, list[Place]] = {}
    for key in dict.fromkeys([*_WELL_KNOWN, *_STATES, *sorted(code_of)]):
        city, country = key.rpartition("/")[2].replace("_", " "), countries.get(code_of[key], "")
        places[key] = place = Place(key, f"{city}, {country}" if country else city)
        others = f"{_WELL_KNOWN.get(key, '')}, {_STATES.get(key, '')}".split(", ")
        for name in (city, place.name, key, country, *others, *_COUNTRIES.get(code_of[key], ())):
            if name and place not in found.setdefault(searchable(name), []):
                found[searchable(name)].append(place)
    # A name from a later source counts only where no earlier one has it.
    for source in (_standard_names(places), _abbreviations(places), _old_keys(places)):
        added: dict[str, list[Place]] = {}
        for name, place in source:
            added.setdefault(searchable(name), []).append(place)
        found |= {name: each for name, each in added.items() if name not in found}
    return found


def _standard_names(places: dict[str, Place]) -> Iterator[tuple[str, Place]]:
    """`Eastern Time`, `ET`, `South Korea`. Of zones that share a name, a well-known one wins."""
    # Imported here, as its tables take 10 MB and few people ever type a zone.
    from babel import Locale
    from babel.core import get_global

    family_of, aliases = get_global("meta_zones"), get_global("zone_aliases")
    families = Locale("en").meta_zones
    settled: set[str] = set()
    for row in _table("zone.tab"):
        yield Locale("en").territories.get(row[0], row[2]), places[row[2]]
    for key, place in places.items():
        family = family_of.get(aliases.get(key, key), "")
        if family in families and family not in settled:
            if key in _WELL_KNOWN:
                settled.add(family)
            for forms in families[family].values():
                for name in forms.values():
                    yield from ((each, place) for each in {name, name.removesuffix(" Time")})
                    yield name.replace(" Standard", ""), place


def _abbreviations(places: dict[str, Place]) -> Iterator[tuple[str, Place]]:
    for key, place in places.items():
        for day in _SEASONS:
            if (name := datetime(*day, tzinfo=ZoneInfo(key)).tzname() or "").isalpha():
                yield name, place


def _old_keys(places: dict[str, Place]) -> Iterator[tuple[str, Place]]:
    """`US/Eastern`, `Asia/Calcutta`, and `Calcutta` too."""
    for row in _table("tzdata.zi", " "):
        if row[0] == "L" and (place := places.get(row[1].removeprefix("Etc/"))):
            yield from ((name, place) for name in {row[2], row[2].rpartition("/")[2]})
    yield "Etc/UTC", places["UTC"]


def _table(name: str, separator: str = "\t") -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8").splitlines()
    return [line.split(separator) for line in lines if line and not line.startswith("#")]
