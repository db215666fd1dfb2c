"""What is in the box, and where it lies during a game."""

from collections import Counter
from typing import Literal

import msgspec

from data import Entry, Source
from rules.position import Play, Position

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

    def sources(self, ingredient: Ingredient) -> list[str]:
        """The items that can supply an ingredient. Every animal is meat."""
        terrains = self.terrains.values()
        if ingredient == "herb":
            return [terrain.herb for terrain in terrains]
        return [terrain.animal for terrain in terrains if ingredient in ("meat", terrain.gives)]


def is_herb(item: str) -> bool:
    return item.endswith("-herb")


def spoken(word: str) -> str:
    return word.replace("-", " ")


class Product(msgspec.Struct, frozen=True):
    name: str
    items: tuple[str, ...]

    @property
    def words(self) -> str:
        """As a move names it: `cheese goat-pig`."""
        return f"{self.name} {'-'.join(self.items)}"


class Tile(msgspec.Struct, omit_defaults=True):
    """A tile on the table. `x` runs east and `y` south from the first tile."""

    terrain: str
    x: int
    y: int
    # Every animal and herb here, those in `products` too.
    items: dict[str, int]
    # The initials of the sides that have a road. A road between two tiles is noted on both.
    roads: str = ""
    products: list[Product] = []
    locked: bool = False

    @property
    def loose(self) -> dict[str, int]:
        """The items that are in no product."""
        if not self.products:
            return self.items
        grouped = Counter(item for product in self.products for item in product.items)
        return Counter(self.items) - grouped

    @property
    def breeding(self) -> list[str]:
        """The species that have a young one when the next turn starts."""
        if self.locked:
            return []
        return [item for item, count in self.items.items() if count == 2 and not is_herb(item)]


class Area(msgspec.Struct, frozen=True):
    """An area that has been closed and scored."""

    seat: int
    tiles: tuple[int, ...]
    points: int
    products: dict[str, int]


class LastTurn(msgspec.Struct, omit_defaults=True):
    """What a player has done since their latest turn began."""

    laid: int | None = None
    road: tuple[int, str] | None = None
    # The tile where a product was made, or the tiles that an item left and reached.
    worked: tuple[int, ...] = ()


class Player(msgspec.Struct):
    coins: int
    held: list[str] = []
    last: LastTurn = msgspec.field(default_factory=LastTurn)


class State(msgspec.Struct):
    """Nothing here is secret. Tiles go by their numbers, from 1 in the order of laying."""

    stack: dict[str, int]
    roads_left: int
    bank: int
    players: list[Player]
    tiles: dict[int, Tile] = {}
    areas: list[Area] = []
    # False after the round in which the last tile was drawn.
    laying: bool = True

    @property
    def tiles_left(self) -> int:
        return sum(self.stack.values())


At = Position[State, Box]
Acting = Play[State, Box]
