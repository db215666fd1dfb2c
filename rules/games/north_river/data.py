"""The values in `data/north_river`, checked as they are read."""

from typing import Literal

from data import Entry, Source

Ingredient = Literal["milk", "egg", "meat", "herb"]


class Supply(Entry, frozen=True):
    source: Source
    roads: int
    coins: int
    starting_coins: int
    most_of_a_kind: int


class Prices(Entry, frozen=True):
    source: Source
    mate: int
    step: int
    area_reward: int


class Points(Entry, frozen=True):
    source: Source
    tile: int
    road: int
    item: int
    coin: int
    held_tile: int


class Stack(Entry, frozen=True):
    source: Source
    of_each_terrain: dict[str, int]


class Terrain(Entry, frozen=True):
    source: Source
    colour: str
    opposite: str
    animal: str
    gives: Literal["milk", "egg"]
    herb: str


class Recipe(Entry, frozen=True):
    source: Source
    points: int
    needs: dict[Ingredient, int]


class Box(Entry, frozen=True):
    supply: Supply
    prices: Prices
    points: Points
    stack: Stack
    terrains: dict[str, Terrain]
    recipes: dict[str, Recipe]

    def __post_init__(self) -> None:
        # The search for the best products knows each of these by name.
        for name in ("cheese", "pickled-eggs", "bread", "sausage", "alcohol"):
            if name not in self.recipes:
                raise ValueError(f"The recipe `{name}` is missing - at `$.recipes`")

    def sources(self, ingredient: Ingredient) -> list[str]:
        """The items that can supply an ingredient. Every animal is meat."""
        terrains = self.terrains.values()
        if ingredient == "herb":
            return [terrain.herb for terrain in terrains]
        return [terrain.animal for terrain in terrains if ingredient in ("meat", terrain.gives)]
