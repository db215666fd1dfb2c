"""The ways in which a few more palisades would split a territory, for the computer player.

Palisades run between posts, the corners of the squares. Posts that palisades or the rim join count
as one, so a split is a loop of unbuilt lines. Each line across a column has the squares below it
as its shadow, and a loop encloses the squares that lie in an odd number of its shadows.
Sets of squares and of lines are held as the bits of a number, which makes them quick to weigh.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import combinations

from rules.games.armadora import grid
from rules.games.armadora.data import Layout

Area = int
Lines = int
# An unbuilt line: its posts, the lower number first; its shadow; and its bit.
Line = tuple[int, int, Area, Lines]
# Palisades on all these lines would split the last area into the other two.
Cut = tuple[Lines, Area, Area, Area]

_RIM = 0


@cache
def bits(layout: Layout) -> dict[str, Area]:
    return {square: 1 << index for index, square in enumerate(grid.squares(layout))}


def area_of(layout: Layout, squares: Iterable[str]) -> Area:
    return sum(map(bits(layout).__getitem__, squares))


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


@cache
def line_bits(layout: Layout) -> dict[str, Lines]:
    return {line: 1 << index for index, line in enumerate(grid.lines(layout))}


def line_names(layout: Layout, lines: Lines) -> list[str]:
    return [grid.lines(layout)[bit.bit_length() - 1] for bit in each_bit(lines)]


class Fences:
    """One arrangement of palisades. `left` are those still in the pool."""

    def __init__(
        self, layout: Layout, lines: list[Line], areas: tuple[Area, ...], walls: Lines
    ) -> None:
        self.layout, self.lines, self.areas, self.walls = layout, lines, areas, walls
        self.left = layout.palisades - walls.bit_count()

    @cached_property
    def short_cuts(self) -> list[Cut]:
        """Every legal split by one or two palisades."""
        loops: list[tuple[Lines, Area]] = []
        alike: dict[tuple[int, int], list[tuple[Lines, Area]]] = {}
        for one, other, shadow, bit in self.lines:
            if one == other:
                loops.append((bit, shadow))
            elif earlier := alike.get((one, other)):
                loops += [(bit | second, shadow ^ its) for second, its in earlier]
                earlier.append((bit, shadow))
            else:
                alike[one, other] = [(bit, shadow)]
        return self._legal(loops)

    @cached_property
    def long_cuts(self) -> list[Cut]:
        """Every legal split by three or four: two turns of building."""
        onward: dict[int, list[tuple[int, Area, Lines]]] = defaultdict(list)
        for one, other, shadow, bit in self.lines if self.left > 2 else ():
            if one != other:
                onward[one].append((other, shadow, bit))
                onward[other].append((one, shadow, bit))
        loops = []
        for start, firsts in onward.items():
            paths: dict[int, list[tuple[int, Area, Lines]]] = defaultdict(list)
            for middle, shadow, bit in firsts:
                for end, more, second in onward[middle] if middle > start else ():
                    if end > start:
                        paths[end].append((middle, shadow ^ more, bit | second))
            for end, shadow, bit in firsts:
                loops += [(bit | b, shadow ^ s) for mid, s, b in paths.get(end, ()) if mid < end]
            for ways in paths.values():
                pairs = combinations(ways, 2)
                loops += [(a[2] | b[2], a[1] ^ b[1]) for a, b in pairs if a[0] != b[0]]
        return self._legal(loops)

    def _legal(self, loops: list[tuple[Lines, Area]]) -> list[Cut]:
        least, found = self.layout.least_territory, []
        for whole in self.areas:
            if (most := whole.bit_count() - least) >= least:
                found += [
                    (lines, part, whole ^ part, whole)
                    for lines, shadow in loops
                    if least <= (part := shadow & whole).bit_count() <= most
                    and lines.bit_count() <= self.left
                ]
        return found


@lru_cache(maxsize=1024)
def built(fences: Fences, lines: Lines) -> Fences:
    """The fences with more palisades."""
    unbuilt, areas = fences.lines, fences.areas
    for bit in each_bit(lines):
        kept, gone, cast, _ = next(line for line in unbuilt if line[3] == bit)
        unbuilt = [line for line in unbuilt if line[3] != bit]
        if kept == gone:
            parts = (part for area in areas for part in (area & cast, area & ~cast))
            areas = tuple(filter(None, parts))
            continue
        for index, (one, other, shadow, its) in enumerate(unbuilt):
            if (one == gone) != (other == gone):
                far = one + other - gone
                unbuilt[index] = (min(far, kept), max(far, kept), shadow ^ cast, its)
            elif one == gone:
                unbuilt[index] = (kept, kept, shadow, its)
    return Fences(fences.layout, unbuilt, areas, fences.walls | lines)


def fences_of(layout: Layout, palisades: Iterable[str]) -> Fences:
    fences, bit_of = _open_board(layout), line_bits(layout)
    for line in palisades:
        fences = built(fences, bit_of[line])
    return fences


@cache
def _open_board(layout: Layout) -> Fences:
    rows = layout.rows

    def post(column: int, row: int) -> int:
        return column * rows + row if 0 < column < layout.columns and 0 < row < rows else _RIM

    lines = []
    for line, bit in line_bits(layout).items():
        first, second = sorted(bits(layout)[each].bit_length() - 1 for each in line.split("-"))
        column, row = divmod(second, rows)
        if first // rows == column:
            ends, shadow = (post(column, row), post(column + 1, row)), (1 << rows - row) - 1
        else:
            ends, shadow = (post(column, row), post(column, row + 1)), 0
        if not shadow and not row:
            # The top rim from the left edge to here shades every column on the left.
            shadow, second = (1 << column * rows) - 1, 0
        lines.append((min(ends), max(ends), shadow << second, bit))
    return Fences(layout, lines, ((1 << layout.columns * rows) - 1,), 0)
