"""Time zones found by city, country, name or offset."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.text import LONGEST_TEXT, normalised
from bot.times.zone_names import Place, names, offsets, searchable
from rules.record import listed

_OFFSET = re.compile(r"\(?(etc/gmt|utc|gmt)? ?([+-]) ?(\d{1,2}?)(?::?(00|30|45)|[.,](5|75))?h?\)?")
_MOST_ASKED = 10


def zone_named(key: str) -> tzinfo:
    """The zone of a stored key: `Europe/Berlin` or `UTC+02:00`."""
    offset = _offset(key)
    return ZoneInfo(key) if offset is None else timezone(offset)


def is_fixed_offset(key: str) -> bool:
    return _offset(key) is not None


def place_label(place: Place, now: datetime) -> str:
    """`Berlin, Germany (14:05 now)`: the clock lets people check their choice."""
    fixed = "; a city would follow summer time" if is_fixed_offset(place.key) else ""
    return f"{place.name} ({now.astimezone(zone_named(place.key)):%H:%M} now{fixed})"


def find_zones(text: str, limit: int = 25) -> list[Place]:
    """The zones to suggest while one is being typed, likeliest first."""
    text = text[:LONGEST_TEXT]
    typed, known = searchable(text), names()
    if exact := _named(text):
        if is_fixed_offset(exact[0].key):
            return exact
    elif re.search(r"[+-] ?\d", text):
        return []
    starting = [name for name in known if name.startswith(typed)]
    near = starting + [name for name in known if f" {typed}" in name]
    if not near and not exact:
        close = process.extract(typed, list(known), scorer=fuzz.ratio, limit=limit, score_cutoff=75)
        near = [name for name, _, _ in close]
    return list(dict.fromkeys([*exact, *(place for name in near for place in known[name])]))[:limit]


def read_zone(text: str) -> Place:
    """The zone of a suggestion's key, or of a name that means only one time."""
    text = text[:LONGEST_TEXT]
    named = _named(text)
    if not named:
        near = " or ".join(place.key for place in find_zones(text, 3) if searchable(text))
        hint = f"Did you mean {near}?" if near else "Try the nearest large city."
        raise UnreadableTime(f"That does not name one time zone. {hint}")
    if len(named) > 1:
        likeliest = listed([place.key for place in named[:3]], "or")
        raise AmbiguousTime(f"That could be {likeliest}. Which is nearest?", named[:_MOST_ASKED])
    return named[0]


def _named(text: str) -> list[Place]:
    """One place for each different time that the name could mean."""
    if (offset := _offset(text)) is not None:
        key = timezone(offset).tzname(None)
        return [Place(key, key)]
    # A suggestion's own label is sent when someone edits the command after picking it.
    name = searchable(re.sub(r"\(\d\d:\d\d now.*", "", text))
    short = re.sub(r" (?:time ?zone|time)$", "", name)
    places = names().get(name) or names().get(f"{short} time") or names().get(short, [])
    by_time: dict[object, Place] = {}
    for place in places:
        by_time.setdefault(offsets(place.key), place)
    return list(by_time.values())


def _offset(text: str) -> timedelta | None:
    found = _OFFSET.fullmatch(re.sub(r" \(\d\d:\d\d now.*", "", normalised(text)))
    if not found:
        return None
    minutes = int(found[4] or 0) + {"5": 30, "75": 45, None: 0}[found[5]]
    # The zone database's own `Etc/GMT+5` is five hours behind.
    behind = (found[2] == "-") != (found[1] == "etc/gmt")
    offset = timedelta(hours=int(found[3]), minutes=minutes) * (-1 if behind else 1)
    return offset if timedelta(hours=-12) <= offset <= timedelta(hours=14) else None
