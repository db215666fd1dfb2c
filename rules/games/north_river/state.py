"""Where everything lies during a game."""

from collections import Counter

import msgspec

from rules.games.north_river.data import Box
from rules.position import Play, Position
from rules.steps import Auto, SeatDecision


def is_herb(item: str) -> bool:
    return item.endswith("-herb")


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
Automatic = Auto[State, Box]
Choice = SeatDecision[State, Box]
