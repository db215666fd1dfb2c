"""What a pack changes, in words."""

from collections.abc import Sequence

from rules.game import AnyGame
from rules.packs.merging import Change
from rules.packs.packing import Place
from rules.record import counted, listed, title

_MOST_NAMED = 3
_LONGEST_VALUE = 40


def summary(changes: Sequence[Change]) -> str:
    """Such as "Adds Lighthouse. Changes Quarry and 4 more." """
    sentences = []
    for verb in ("Adds", "Changes", "Removes"):
        names = [_name(change) for change in changes if _verb(change) == verb]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
        sentences += [f"{verb} {listed(names)}."] * bool(names)
    return " ".join(sentences)


def line(game: AnyGame, change: Change) -> str:
    """Such as "Changes Obscene: dice 4 (usually 3)." """
    head = f"{_verb(change)} {_name(change)}"
    if not change.old or not change.new:
        return f"{head}."
    text_map = game.packing.maps.get(change.place[0]) if game.packing else None
    drawn = text_map.fields if text_map else ()
    parts = ["a new map"] * any(key in drawn for key in change.fields)
    for key in (key for key in change.fields if key not in drawn):
        new, old = worded(change.new[key]), worded(change.old.get(key))
        shown = max(len(new), len(old)) <= _LONGEST_VALUE
        parts.append(f"{key} {new or 'none'} (usually {old or 'none'})" if shown else f"new {key}")
    return f"{head}: {'; '.join(parts).replace('_', ' ')}."


def worded(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {worded(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(worded, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _verb(change: Change) -> str:
    return "Adds" if change.old is None else "Removes" if change.new is None else "Changes"


def _name(change: Change) -> str:
    entry = change.new or change.old or {}
    if "name" in entry:
        return str(entry["name"])
    return _place_name(change.place)


def _place_name(place: Place) -> str:
    section = place[0].replace("_", " ")
    if len(place) == 1:
        return f"the {section}"
    if place[1].isdigit():
        return f"the {section.removesuffix('s')} for {counted(int(place[1]), 'player')}"
    return title(place[1])
