"""What a game says about its data, so that packs can change it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

# The keys that lead to a value, such as ("units", "obscene", "dice").
Place = tuple[str, ...]
Table = dict[str, Any]


class BadRow(ValueError):
    """A fault in a map. `row` counts from 0, and is None where no one row is at fault."""

    def __init__(self, reason: str, row: int | None = None) -> None:
        super().__init__(reason)
        self.row = row


@dataclass(frozen=True)
class Trial:
    """A mode in which computers play a pack."""

    players: int
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class TextMap:
    """Turns an entry's values into rows of text, and rows into the values that they stand for."""

    legend: str
    fields: tuple[str, ...]
    write: Callable[[Table], list[str]]
    read: Callable[[list[str], Table], Table]
    # The mode that uses the map with this key, and the verb of a first move that must pick it.
    shown_in: Callable[[str], Trial] = lambda key: Trial(2)
    chosen_by: str = ""


@dataclass(frozen=True)
class Packing:
    """A pattern is a place with dots between its keys, and `*` for any one key."""

    # Between them, these modes use all of the data.
    trials: tuple[Trial, ...] = ()
    # Patterns of the tables whose keys the rules know by name, so that none may come or go.
    fixed: tuple[str, ...] = ()
    # The least and the most of a number, by its pattern. Others may be from 0 to twice the usual.
    ranges: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    # The sections that make up each spreadsheet, by its name.
    sheets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # By section.
    maps: Mapping[str, TextMap] = field(default_factory=dict)
    # By section: the key that an entry must have, given its name. A renamed entry moves to it.
    keys: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    # What cannot be played in data of the right types, with its place.
    faults: Callable[[Any], Iterable[tuple[Place, str]]] = lambda data: ()


def matches(pattern: str, place: Place) -> bool:
    keys = pattern.split(".")
    return len(keys) == len(place) and all(k in ("*", p) for k, p in zip(keys, place, strict=True))


def signs(rows: list[str], allowed: str) -> list[str]:
    """The rows of a map that has one sign to a space, without the blanks between them."""
    tight = ["".join(row.split()).upper() for row in rows]
    for number, row in enumerate(tight):
        if wrong := next((sign for sign in row if sign not in allowed), None):
            raise BadRow(f"`{wrong}` is none of this map's signs: {' '.join(allowed)}", number)
    return tight
