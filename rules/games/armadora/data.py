"""The values in `data/armadora`, checked as they are read."""

from data import Entry, Source


class Layout(Entry, frozen=True):
    source: Source
    columns: int
    rows: int
    mines: tuple[str, ...]
    piles: tuple[int, ...]
    palisades: int
    least_territory: int


class Armies(Entry, frozen=True):
    source: Source
    values: dict[str, tuple[int, ...]]


class Faction(Entry, frozen=True):
    source: Source
    tokens: int
    power: str


class Box(Entry, frozen=True):
    board: Layout
    armies: Armies
    factions: dict[str, Faction]
