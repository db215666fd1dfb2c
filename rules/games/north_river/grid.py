"""Which tiles are neighbours, and the empty spaces around them.

The table has no edge, so places are named from tiles. A space is named from its oldest
neighbour, as `7e` for east of tile 7. Later tiles have higher numbers, so no name ever changes.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.games.north_river.state import Tile

Cell = tuple[int, int]

SIDES = {"n": "north", "e": "east", "s": "south", "w": "west"}
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
FACING = {"n": "s", "e": "w", "s": "n", "w": "e"}
FIRST_SPACE = "centre"


class Side(NamedTuple):
    tile: int
    side: str


class Space(NamedTuple):
    """An empty cell, and the sides of tiles that face it, oldest first."""

    cell: Cell
    borders: list[Side]


def beyond(cell: Cell, side: str) -> Cell:
    across, down = STEPS[side]
    return cell[0] + across, cell[1] + down


class Table:
    def __init__(self, cells: tuple[Cell, ...]) -> None:
        self.numbers = {cell: number for number, cell in enumerate(cells, start=1)}
        self.neighbours: dict[int, dict[str, int]] = {}
        empty: dict[Cell, list[Side]] = {}
        for cell, number in self.numbers.items():
            self.neighbours[number] = {}
            for side in SIDES:
                if (next_door := beyond(cell, side)) in self.numbers:
                    self.neighbours[number][side] = self.numbers[next_door]
                else:
                    empty.setdefault(next_door, []).append(Side(number, side))
        self.spaces = {
            f"{borders[0].tile}{borders[0].side}": Space(cell, borders)
            for cell, borders in empty.items()
        } or {FIRST_SPACE: Space((0, 0), [])}

    def once_each(self, roads: Iterable[Side]) -> list[Side]:
        """A road between two tiles can be built from either. This keeps the older tile's side."""
        return [
            road
            for road in roads
            if self.neighbours[road.tile].get(road.side, road.tile) >= road.tile
        ]


def table_of(tiles: Mapping[int, Tile]) -> Table:
    return _table(tuple([(tile.x, tile.y) for tile in tiles.values()]))


_table = lru_cache(maxsize=32)(Table)


def walk(tiles: Mapping[int, Tile], table: Table, start: int) -> Iterator[tuple[int, int]]:
    """The tiles that an item can reach and the steps to each, nearest first. Roads do not block."""
    steps, reached = {start: 0}, [start]
    for number in reached:
        for other in table.neighbours[number].values():
            if other not in steps and not tiles[other].locked:
                steps[other] = steps[number] + 1
                reached.append(other)
                yield other, steps[other]
