"""The values in `data/border_reivers`, checked as they are read."""

from typing import Annotated, Literal

import msgspec

from data import Entry, Source


class Map(Entry, frozen=True):
    source: Source
    rows: tuple[tuple[int, int], ...]
    starts: tuple[str, ...]
    mine: str
    forests: tuple[str, ...]
    mountains: tuple[str, ...]
    # What each seat starts with under `gold=fair`, in turn order.
    fair_gold: tuple[Annotated[int, msgspec.Meta(ge=0, le=99)], ...] = ()


class Stock(Entry, frozen=True):
    source: Source
    armies: int
    towns: int
    cities: int
    towers: int
    castles: int


class Figures(Entry, frozen=True):
    source: Source
    starting_armies: int
    allowance: int
    winning_gold: int
    town_tax: int
    city_tax: int
    market_tax: int
    mine_yield: int
    town_loot: int
    city_loot: int


class Terrain(Entry, frozen=True):
    source: Source
    kind: Literal["plains", "forest", "hills"]
    cost: int
    becomes: str = ""


class Deck(Entry, frozen=True):
    source: Source
    copies: int


class Card(Entry, frozen=True):
    source: Source
    brief: str
    text: str
    building: bool = False


class Box(Entry, frozen=True):
    maps: dict[str, Map]
    stock: Stock
    figures: Figures
    terrain: dict[str, Terrain]
    deck: Deck
    cards: dict[str, Card]
