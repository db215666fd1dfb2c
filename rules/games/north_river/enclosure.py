"""Which tiles are closed in, and which would be after one or two more roads.

Take the unlocked tiles and the outside as the nodes of a graph, and each side without a road, a
gap, as an edge. Span it with a tree from the outside; every gap left over completes one loop.
Gaps close something in exactly when each loop crosses them an even number of times, so one pass
over the table answers for every road, and for every pair of roads.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.games.north_river.grid import FACING, SIDES, Side, Table, table_of
from rules.games.north_river.state import Tile

_OUTSIDE = 0

# A set of tiles as the bits of a number, since the computer weighs thousands of them.
TileBits = int


def numbers_in(bits: TileBits) -> list[int]:
    return [number for number in range(bits.bit_length()) if bits >> number & 1]


class Gap(NamedTuple):
    """The loops through a gap, as bits, and the tiles that hang from it in the tree."""

    loops: int
    behind: TileBits


def together(gaps: Iterable[Gap]) -> Gap:
    """Several gaps taken as one. If no loop is left, roads on them all close in `behind`."""
    loops = behind = 0
    for gap in gaps:
        loops ^= gap.loops
        behind ^= gap.behind
    return Gap(loops, behind)


class Enclosure:
    """`roads` holds the road sides of each unlocked tile."""

    def __init__(self, table: Table, roads: Sequence[tuple[int, str]]) -> None:
        self._leads_to = {
            Side(number, side): table.neighbours[number].get(side, _OUTSIDE)
            for number, built in roads
            for side in SIDES
            if side not in built
        }
        way_out = self._ways_out(table)
        self.closed = [number for number, _ in roads if number not in way_out]
        self.gaps: dict[Side, Gap] = {}
        self._trace_loops(way_out)
        self.on_loops: dict[int, set[TileBits]] = {}
        for gap in self.gaps.values():
            self.on_loops.setdefault(gap.loops, set()).add(gap.behind)

    def closes(self, road: Side) -> TileBits:
        """The tiles that this road would close in."""
        gap = self.gaps[road]
        return 0 if gap.loops else gap.behind

    def closable(self) -> set[TileBits]:
        """The areas that are one road from closed."""
        return self.on_loops.get(0, set())

    def exposes(self, road: Side) -> list[TileBits]:
        """The areas that this road would bring to one road from closed."""
        gap = self.gaps[road]
        alike = self.on_loops[gap.loops] if gap.loops else ()
        return [gap.behind ^ behind for behind in alike if behind != gap.behind]

    def _ways_out(self, table: Table) -> dict[int, Side]:
        """The tree: each open tile's first step towards the outside, outermost tiles first."""
        way_out = {gap.tile: gap for gap, other in self._leads_to.items() if other == _OUTSIDE}
        reached = list(way_out)
        for number in reached:
            for side, other in table.neighbours[number].items():
                if other not in way_out and (number, side) in self._leads_to:
                    way_out[other] = Side(other, FACING[side])
                    reached.append(other)
        return way_out

    def _trace_loops(self, way_out: Mapping[int, Side]) -> None:
        loops = dict.fromkeys([_OUTSIDE, *way_out], 0)
        behind = {number: 1 << number for number in loops}
        loop = 1
        for side, other in self._leads_to.items():
            if side.tile < other or side.tile not in way_out or way_out[side.tile] == side:
                continue
            if way_out.get(other) != (side_opposite := (other, FACING[side.side])):
                self._note(side, side_opposite, Gap(loop, 0))
                loops[side.tile] ^= loop
                loops[other] ^= loop
                loop <<= 1
        for number, side in reversed(list(way_out.items())):
            other = self._leads_to[side]
            self._note(side, (other, FACING[side.side]), Gap(loops[number], behind[number]))
            loops[other] ^= loops[number]
            behind[other] |= behind[number]

    def _note(self, side: Side, opposite: tuple[int, str], gap: Gap) -> None:
        self.gaps[side] = gap
        if opposite[0] != _OUTSIDE:
            self.gaps[Side(*opposite)] = gap


def enclosure_of(tiles: Mapping[int, Tile]) -> Enclosure:
    roads = tuple([(number, tile.roads) for number, tile in tiles.items() if not tile.locked])
    return _enclosure(table_of(tiles), roads)


_enclosure = lru_cache(maxsize=32)(Enclosure)
