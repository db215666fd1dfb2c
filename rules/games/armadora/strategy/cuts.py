"""The ways in which a few more palisades would split a territory, for the computer player.

An area is a set of squares held as the bits of a number, which makes it quick to weigh.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from rules.games.armadora import grid
from rules.games.armadora.data import Layout

Area = int

# Two turns of building: enough to fence off a corner of the open board.
_LONGEST_PLAN = 4


class Cut(NamedTuple):
    """Palisades on all of `lines` would fence `part` off from the rest of `whole`."""

    lines: tuple[str, ...]
    part: Area
    whole: Area


@cache
def bits(layout: Layout) -> dict[str, Area]:
    return {square: 1 << index for index, square in enumerate(grid.squares(layout))}


def area_of(layout: Layout, squares: Iterable[str]) -> Area:
    return sum(map(bits(layout).__getitem__, squares))


@lru_cache(maxsize=1024)
def areas(layout: Layout, walls: frozenset[str]) -> tuple[Area, ...]:
    return tuple(area_of(layout, squares) for squares in grid.territories(layout, walls))


@lru_cache(maxsize=1024)
def cuts(layout: Layout, walls: frozenset[str]) -> tuple[Cut, ...]:
    """Every legal split by one or two palisades, and the rectangles that need a few more."""
    least, left = layout.least_territory, layout.palisades - len(walls)
    free = set(grid.free_lines(layout, walls))
    found = []
    for squares in grid.territories(layout, walls):
        if len(squares) >= 2 * least:
            whole = area_of(layout, squares)
            ways = [*_short_cuts(layout, walls, squares[0]), *_rectangles(layout, walls, whole)]
            found += [
                Cut(lines, part, whole)
                for lines, part in dict(ways).items()
                if least <= part.bit_count() <= len(squares) - least
                and len(lines) <= left
                and free.issuperset(lines)
            ]
    return tuple(found)


def _short_cuts(
    layout: Layout, walls: frozenset[str], root: str
) -> Iterator[tuple[tuple[str, ...], Area]]:
    """A line splits a territory if no loop crosses it, and two do if the same loops cross both."""
    exits, order, way_in = grid.exits(layout), [root], {root: (root, "")}
    # Each line outside a spanning tree closes one loop, which gets a bit of its own.
    loops: dict[str, int] = {}
    loose_ends: dict[str, int] = defaultdict(int)
    for square in order:
        for other, line in exits[square].items():
            if line in walls or line == way_in[square][1]:
                continue
            if other in way_in:
                loose_ends[square] ^= loops.setdefault(line, 1 << len(loops))
            else:
                way_in[other] = (square, line)
                order.append(other)

    branch, beyond = dict(bits(layout)), dict.fromkeys(loops, 0)
    for square in reversed(order[1:]):
        parent, line = way_in[square]
        loops[line], beyond[line] = loose_ends[square], branch[square]
        loose_ends[parent] ^= loose_ends[square]
        branch[parent] |= branch[square]

    crossed_by: dict[int, list[str]] = defaultdict(list)
    for line, crossing in loops.items():
        crossed_by[crossing].append(line)
    for line in crossed_by.pop(0, ()):
        yield (line,), beyond[line]
    for lines in crossed_by.values():
        for one, other in combinations(lines, 2):
            yield (one, other), beyond[one] ^ beyond[other]


def _rectangles(
    layout: Layout, walls: frozenset[str], whole: Area
) -> Iterator[tuple[tuple[str, ...], Area]]:
    ends = _ends(layout)
    unbuilt = sum(
        1 << index for index, line in enumerate(ends) if ends[line] & whole and line not in walls
    )
    for inside, rim_bits, rim in _frames(layout):
        if 2 < (missing := rim_bits & unbuilt).bit_count() <= _LONGEST_PLAN:
            yield tuple(line for bit, line in rim if bit & missing), inside & whole


@cache
def _ends(layout: Layout) -> dict[str, Area]:
    return {line: area_of(layout, line.split("-")) for line in grid.lines(layout)}


@cache
def _frames(layout: Layout) -> list[tuple[Area, int, list[tuple[int, str]]]]:
    """Each rectangle round a mine: its area, and its rim as bits and as lines with their bits."""
    frames, mines = [], area_of(layout, layout.mines)
    for left, right in combinations_with_replacement(range(layout.columns), 2):
        for top, bottom in combinations_with_replacement(range(layout.rows), 2):
            inside = sum(
                1 << column * layout.rows + row
                for column in range(left, right + 1)
                for row in range(top, bottom + 1)
            )
            rim = [
                (1 << index, line)
                for index, (line, ends) in enumerate(_ends(layout).items())
                if (ends & inside).bit_count() == 1
            ]
            if inside & mines and inside.bit_count() >= layout.least_territory:
                frames.append((inside, sum(bit for bit, _ in rim), rim))
    return frames
