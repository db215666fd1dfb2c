"""Fitting a table of any size into the picture: whole, in strips, or in part."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from rules.games.north_river.grid import Cell

# Few sizes, so that sprites are painted once and the table does not jump at every tile.
_SIZES = (200, 168, 144, 128, 116, 104, 96, 88, 80, 72, 64, 60, 56, 52, 48, 40, 32, 24, 20)
# Below this size, a long table is cut into strips if that makes its tiles much larger.
_FOLD_BELOW, _FOLD_GAIN = 64, 1.3
# From a tile to the edge of the closer look that is centred on it.
_REACH_ACROSS, _REACH_DOWN = 4, 3
_MOST_LOOKS = 24
GUTTER = 20


@dataclass(frozen=True)
class Window:
    """A rectangle of cells. It includes all four of its bounds."""

    west: int
    north: int
    east: int
    south: int

    @property
    def across(self) -> int:
        return self.east - self.west + 1

    @property
    def down(self) -> int:
        return self.south - self.north + 1

    def __contains__(self, cell: Cell) -> bool:
        return self.west <= cell[0] <= self.east and self.north <= cell[1] <= self.south


@dataclass(frozen=True)
class Framing:
    """The windows that show a table: one above another, or side by side."""

    size: int
    windows: tuple[Window, ...]
    stacked: bool = True

    def extent(self, window: Window) -> tuple[int, int]:
        return window.across * self.size + 2 * GUTTER, window.down * self.size + 2 * GUTTER

    @property
    def width(self) -> int:
        widths = [self.extent(window)[0] for window in self.windows]
        return max(widths) if self.stacked else sum(widths)

    @property
    def height(self) -> int:
        heights = [self.extent(window)[1] for window in self.windows]
        return sum(heights) if self.stacked else max(heights)


def around(cells: Collection[Cell]) -> Window:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return Window(min(xs), min(ys), max(xs), max(ys))


def fit(cells: Collection[Cell], width: int, height: int) -> Framing:
    window = around(cells)
    whole = sized((window,), width, height)
    if whole.size >= _FOLD_BELOW:
        return whole
    stacked = window.across > window.down
    folds = (sized(_strips(cells, n, stacked), width, height, stacked) for n in range(2, 7))
    folded = max(folds, key=lambda framing: framing.size)
    return folded if folded.size >= whole.size * _FOLD_GAIN else whole


def sized(windows: tuple[Window, ...], width: int, height: int, stacked: bool = True) -> Framing:
    """The largest tiles at which the windows fit."""
    for size in _SIZES:
        framing = Framing(size, windows, stacked)
        if framing.width <= width and framing.height <= height:
            break
    return framing


def close_up(cell: Cell, whole: Window) -> Window:
    """The window around a cell, slid so as to show as little bare table as it can."""

    def span(middle: int, reach: int, least: int, most: int) -> tuple[int, int]:
        start = max(least, min(middle - reach, most - 2 * reach))
        return start, min(most, start + 2 * reach)

    west, east = span(cell[0], _REACH_ACROSS, whole.west, whole.east)
    north, south = span(cell[1], _REACH_DOWN, whole.north, whole.south)
    return Window(west, north, east, south)


def covering(cells: Collection[Cell], whole: Window) -> list[Cell]:
    """The cells, and the corners of a close-up on them, so that a few are not shown alone."""
    part = around(cells)
    window = close_up(((part.west + part.east) // 2, (part.north + part.south) // 2), whole)
    return [*cells, (window.west, window.north), (window.east, window.south)]


def closer_looks(numbers: Mapping[Cell, int], whole: Window) -> Iterator[tuple[int, str]]:
    """Tiles whose close-ups cover the table between them, and where each lies."""
    windows = {cell: close_up(cell, whole) for cell in numbers}
    shown = {cell: {other for other in numbers if other in windows[cell]} for cell in numbers}
    unseen = set(numbers)
    for _ in range(_MOST_LOOKS):
        if not unseen:
            return
        first = min(unseen, key=lambda cell: cell[::-1])
        centre = max(
            (cell for cell in numbers if first in shown[cell]),
            key=lambda cell: len(shown[cell] & unseen),
        )
        unseen -= shown[centre]
        yield numbers[centre], _bearing(windows[centre], whole)


def _bearing(part: Window, whole: Window) -> str:
    def lean(before: int, after: int, names: tuple[str, str]) -> str:
        return names[0] if 2 * before < after else names[1] if 2 * after < before else ""

    down = lean(part.north - whole.north, whole.south - part.south, ("north", "south"))
    across = lean(part.west - whole.west, whole.east - part.east, ("west", "east"))
    return "-".join(filter(None, (down, across))).capitalize() or "Middle"


def _strips(cells: Collection[Cell], count: int, stacked: bool) -> tuple[Window, ...]:
    """Each strip starts with the cells that ended the one before, so the joins can be followed."""
    axis = 0 if stacked else 1
    first, last = min(cell[axis] for cell in cells), max(cell[axis] for cell in cells)
    step = math.ceil((last - first) / count)
    return tuple(
        around([cell for cell in cells if start <= cell[axis] <= start + step])
        for start in range(first, last, step)
    )
