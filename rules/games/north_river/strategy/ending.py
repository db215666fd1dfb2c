"""The game once the last tile is laid, much like dots and boxes, in a form that plays out fast.

Each gap is one number. From the top, its bits are the loops through it and the tiles behind it, as
in `enclosure`, and then the tiles at its two ends. A road on a gap is one step of Gaussian
elimination on the others, so the table never has to be traced again.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from rules.games.north_river import scoring
from rules.games.north_river.enclosure import TileBits, enclosure_of, numbers_in
from rules.games.north_river.grid import Side, table_of
from rules.games.north_river.state import At

Gaps = tuple[int, ...]
# In place of a gap: pay to move an item, and so leave the next road to another player.
WAIT = 0
# With no more open tiles than this, areas are scored by the rules and not estimated.
_FEW_TILES = 10
# What it is worth to get part of an offered area, and so pass on the duty to offer the next.
_HANDING_ON = 14
# With more safe roads than this, nobody gives an area away.
_FEW_SAFE_ROADS = 8


class Moment(NamedTuple):
    """Players are counted from the one who was to move at the start."""

    gaps: Gaps
    coins: tuple[int, ...]
    mover: int


class Ending:
    def __init__(self, at: At, seat: int) -> None:
        tiles, self._box = at.state.tiles, at.data
        self._tiles, self._width = tiles, len(tiles) + 1
        self._ends, self._first_loop = (1 << self._width) - 1, 1 << 2 * self._width
        self._reward, self._step = (
            min(at.data.prices.area_reward, at.state.bank),
            at.data.prices.step,
        )
        neighbours = table_of(tiles).neighbours
        self.gap_of: dict[Side, int] = {}
        for side, gap in enclosure_of(tiles).gaps.items():
            ends = 1 << side.tile | 1 << neighbours[side.tile].get(side.side, side.tile)
            self.gap_of[side] = (gap.loops << self._width | gap.behind) << self._width | ends
        open_tiles = [number for number, tile in tiles.items() if not tile.locked]
        self._pairs = {
            1 << one | 1 << other for one in open_tiles for other in neighbours[one].values()
        }
        self._items = {number: sum(tiles[number].items.values()) for number in open_tiles}
        self._exact = len(open_tiles) <= _FEW_TILES
        recipes = at.data.recipes.values()
        self._product = sum(r.points for r in recipes) / max(
            1, sum(sum(r.needs.values()) for r in recipes)
        )
        self._worths: dict[TileBits, float] = {0: 0.0}
        self.seats = [seat, *at.seats_after(seat)[:-1]]
        coins = tuple(at.state.players[each].coins for each in self.seats)
        self.start = Moment(tuple(dict.fromkeys(self.gap_of.values())), coins, 0)

    def key(self, moment: Moment) -> int:
        """The same for moments that play alike. A hash, since a search keeps very many."""
        least = min(moment.coins)
        ends = sorted([gap & self._ends for gap in moment.gaps])
        return hash((moment.mover, *[coins - least for coins in moment.coins], *ends))

    def ends(self, gap: int) -> TileBits:
        return gap & self._ends

    def behind(self, gap: int) -> TileBits:
        return gap >> self._width & self._ends

    def after(self, moment: Moment, gap: int) -> tuple[Moment, float]:
        """The next moment, and the mover's points."""
        gaps, coins, mover = moment
        points = 0.0
        if gap >= self._first_loop:
            pivot, change = 1 << gap.bit_length() - 1, gap & ~self._ends
            gaps = tuple([each ^ change if each & pivot else each for each in gaps if each != gap])
        else:
            income = -self._step
            points = income * self._box.points.coin
            if area := gap >> self._width:
                rest = ~(area << self._width)
                gaps = tuple([each & rest for each in gaps if not each & area])
                income, points = self._reward, self.worth(area)
            coins = (*coins[:mover], coins[mover] + income, *coins[mover + 1 :])
        return Moment(gaps, coins, (mover + 1) % len(coins)), points

    def closing(self, moment: Moment) -> list[int]:
        """The gaps on which a road closes an area, the best area first."""
        first_loop = self._first_loop
        return sorted([g for g in moment.gaps if g < first_loop], key=self._closes, reverse=True)

    def open_tiles(self, moment: Moment) -> TileBits:
        return reduce(or_, moment.gaps, 0) & self._ends

    def can_move_an_item(self, moment: Moment) -> bool:
        unlocked = self.open_tiles(moment)
        return any(pair & unlocked == pair for pair in self._pairs)

    def options(self, moment: Moment) -> list[int]:
        """The sensible moves, likeliest first, with only one of the gaps between the same tiles."""
        chains = self.chains(moment.gaps)
        closing = self.closing(moment) if chains.pop(0, None) else []
        safe = [chain[0] for chain in chains.values() if len(chain) == 1]
        offers = []
        if not closing and len(safe) <= _FEW_SAFE_ROADS:
            offers = [gap for _, gap in sorted(self._offers(chains), reverse=True)]
        waits = [WAIT] * (not closing and len(safe) <= _FEW_SAFE_ROADS and self.may_wait(moment))
        moves = [*closing, *safe[: 2 if closing else None], *waits, *offers]
        return list({gap & self._ends: gap for gap in reversed(moves)}.values())[::-1]

    def play_out(self, moment: Moment, luck: int) -> list[float]:
        """Each player's points, if all take the most, build safely, and offer the least."""
        points = [0.0] * len(moment.coins)
        while gaps := moment.gaps:
            if min(gaps) < self._first_loop:
                gap = max([each for each in gaps if each < self._first_loop], key=self._closes)
            else:
                chains = self.chains(gaps)
                if safe := [chain[0] for chain in chains.values() if len(chain) == 1]:
                    luck = (luck * 1103515245 + 12345) % (1 << 31)
                    gap = safe[(luck >> 8) % len(safe)]
                else:
                    gap = WAIT if self.may_wait(moment) else max(self._offers(chains))[1]
            mover = moment.mover
            moment, gained = self.after(moment, gap)
            points[mover] += gained
        return points

    def worth(self, area: TileBits) -> float:
        """An area's points, with its coins."""
        if (worth := self._worths.get(area)) is None:
            numbers, points = numbers_in(area), self._box.points
            if self._exact:
                ends = (gap & self._ends for gap in self.start.gaps)
                rim = sum(bool(e & area) and (e.bit_count() == 1 or bool(e & ~area)) for e in ends)
                worth = scoring.tally(self._box, [self._tiles[n] for n in numbers], rim).points
            else:
                size, items = len(numbers), sum([self._items[number] for number in numbers])
                worth = size * points.tile + (2 * size + 2) * points.road + items * points.item
                worth += 1.25 * self._product * max(0, items - 2)
            worth = self._worths[area] = worth + self._reward * points.coin
        return worth

    def _closes(self, gap: int) -> float:
        return self.worth(gap >> self._width)

    def chains(self, gaps: Gaps) -> dict[int, list[int]]:
        """The gaps by their loops. A road on one brings the others of its chain within reach."""
        chains: dict[int, list[int]] = {}
        shift = 2 * self._width
        for gap in gaps:
            if (loops := gap >> shift) in chains:
                chains[loops].append(gap)
            else:
                chains[loops] = [gap]
        return chains

    def _offers(self, chains: dict[int, list[int]]) -> Iterator[tuple[float, int]]:
        """Roads that give an area away, with a guess at each one's gain."""
        width, worth, duel = self._width, self.worth, len(self.seats) == 2
        for chain in chains.values():
            if len(chain) == 2:
                yield -worth((chain[0] ^ chain[1]) >> width), chain[0]
            elif len(chain) > 2:
                whole = 0
                for gap in chain:
                    whole |= (gap ^ chain[0]) >> width
                for gap in chain:
                    taken = max([(gap ^ other) >> width for other in chain], key=int.bit_count)
                    left = whole ^ taken
                    share = worth(left) + _HANDING_ON if left else 0
                    yield (share if duel else -worth(left)) - worth(taken), gap

    def may_wait(self, moment: Moment) -> bool:
        """Waiting helps only if coins outlast a rival's, and needs a tile to move an item to."""
        richer = moment.coins[moment.mover] - min(moment.coins)
        return 0 < self._step <= richer and self.can_move_an_item(moment)
