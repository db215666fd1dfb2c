"""Alpha-beta search of the ending for two players, which is a fight for the last road.

Once safe roads run out, a chain with an odd number of gaps can be split fairly, which hands the
turn on. Any other gives the rival an area, and leaves the same player to offer the next. Whoever
moves with an odd number of gaps on the table always has such a chain, so takes the last areas.
That count changes sides only if an area is closed with gaps inside it, or a player pays to wait.
"""

import math
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from rules.games.north_river.enclosure import TileBits
from rules.games.north_river.state import At
from rules.games.north_river.strategy.ending import Ending, Moment
from rules.games.north_river.turn import Work
from rules.strategy import OutOfTime, Thought

# What the last road is worth, in points for each open tile.
_FOR_EACH_TILE = 2.5
# The share of that which is counted on with level coins, since the count can still change sides.
_BY_COUNT_ALONE = 0.6
_MOST_KNOWN = 100_000


class _Known(NamedTuple):
    """Bounds on the mover's gain. `depth` is infinite where no line was cut short."""

    depth: float
    least: float
    most: float
    # The tiles at the ends of the best gap.
    best: TileBits | None

    def settles(self, floor: float, ceiling: float) -> bool:
        return self.least >= ceiling or self.most <= floor or self.least == self.most


class Duel:
    def __init__(self, ending: Ending, thought: Thought) -> None:
        self._ending, self._check_time = ending, thought.check_time
        self._known: dict[int, _Known] = {}
        # While this count stands still, the values found are exact.
        self._guesses = 0

    def gains(self, gaps: Sequence[int]) -> dict[int, float]:
        """The mover's gain on the rival after the two best of these moves, and perhaps others."""
        gains: dict[int, float] = {}
        for depth in count():
            found: dict[int, float] = {}
            guesses, likeliest = self._guesses, sorted(gains, key=gains.__getitem__, reverse=True)
            try:
                for gap in dict.fromkeys([*likeliest, *gaps]):
                    floor = sorted(found.values())[-2] if len(found) > 1 else -math.inf
                    gain = self._after(self._ending.start, gap, depth, floor, math.inf)
                    if gain > floor:
                        found[gap] = gain
            except OutOfTime:
                return found if len(found) > 1 else gains
            gains = found
            if guesses == self._guesses or len(gaps) == 1:
                break
        return gains

    def _after(self, moment: Moment, gap: int, depth: int, floor: float, ceiling: float) -> float:
        after, points = self._ending.after(moment, gap)
        return points - self._gain(after, depth, points - ceiling, points - floor)

    def _gain(self, moment: Moment, depth: int, floor: float, ceiling: float) -> float:
        """The mover's gain from here on. Closing areas uses up no depth."""
        if not moment.gaps:
            return 0.0
        ending = self._ending
        closing = ending.closing(moment)
        if not closing and not depth:
            self._guesses += 1
            return _guess(ending, moment)
        self._check_time()
        known = self._known.get(key := ending.key(moment))
        if known and known.depth >= depth and known.settles(floor, ceiling):
            self._guesses += known.depth < math.inf
            return known.least if known.least >= ceiling else known.most
        options = closing or ending.options(moment)
        if known:
            options.sort(key=lambda gap: ending.ends(gap) != known.best)
        guesses, gain, best = self._guesses, -math.inf, None
        for gap in options:
            tried = self._after(moment, gap, depth - (not closing), max(floor, gain), ceiling)
            if tried > gain:
                gain, best = tried, ending.ends(gap)
                if gain >= ceiling:
                    break
        if len(self._known) >= _MOST_KNOWN:
            self._known.clear()
        self._known[key] = _Known(
            math.inf if guesses == self._guesses else depth,
            gain if gain > floor else -math.inf,
            gain if gain < ceiling else math.inf,
            best,
        )
        return gain


def last_road(at: At, seat: int) -> float:
    """What the last road is worth to the seat, once the areas on offer have been taken.

    It is 0 with more than two players, and until the last tile is laid.
    """
    step = at.steps[-1] if at.steps else None
    if at.state.tiles_left or len(at.seats) != 2 or not isinstance(step, Work):
        return 0
    ending = Ending(at, step.seat)
    moment = ending.start
    while closing := ending.closing(moment):
        moment, _ = ending.after(moment, closing[0])
    return _guess(ending, moment) * (1 if ending.seats[moment.mover] == seat else -1)


def _guess(ending: Ending, moment: Moment) -> float:
    """The worth of the last road to the mover. The richer player can wait, and so have it."""
    stake = _FOR_EACH_TILE * ending.open_tiles(moment).bit_count()
    richer = moment.coins[moment.mover] - moment.coins[1 - moment.mover]
    if richer and ending.can_move_an_item(moment):
        return math.copysign(stake, richer)
    return _BY_COUNT_ALONE * (stake if len(moment.gaps) % 2 else -stake)
