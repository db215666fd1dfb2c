"""The ending for three players or more: each move is played out, with all going by the ratings.

A tree search that expects every rival's best reply does worse than none. Its large offers pay only
if the others answer as it would, and with several rivals nothing makes them.
"""

import math
from collections.abc import Sequence
from functools import cache

from rules.chance import Chance
from rules.games.north_river.state import At
from rules.games.north_river.strategy.ending import WAIT, Ending, Gaps
from rules.games.north_river.strategy.rating import Outlook
from rules.games.north_river.strategy.sharing import Sharing
from rules.strategy import Thought, softmax

_MOST_PLAYOUTS = 100
# The final points that multiply a player's odds by e. Wide, since rivals may play otherwise.
_SCALE = 30
# How far one playout's chance is distrusted, for any move but the best-rated.
_LUCK = 0.1
# The worse half of the moves drops out after every other playout, down to this many.
_FINALISTS = 4


def search(at: At, ending: Ending, thought: Thought, gaps: Sequence[int]) -> dict[int, float]:
    """The mover's chance of winning after each move tried. The first move is the best-rated."""
    playouts, tried = _Playouts(at, ending), {gap: list[float]() for gap in gaps}

    def chance(gap: int) -> float:
        doubt = (gap != gaps[0]) * _LUCK / math.sqrt(len(tried[gap]))
        return max(0.0, sum(tried[gap]) / len(tried[gap]) - doubt)

    running = list(gaps)
    for luck in range(_MOST_PLAYOUTS):
        for gap in running:
            if thought.seconds_left <= 0:
                return {gap: chance(gap) for gap in running if tried[gap]}
            tried[gap].append(playouts.chance_after(gap, Chance(b"", number=luck)))
        if luck % 2:
            others = sorted(running[1:], key=chance, reverse=True)
            running[1:] = others[: max(_FINALISTS, len(others) // 2)]
    return {gap: chance(gap) for gap in running}


class _Playouts:
    def __init__(self, at: At, ending: Ending) -> None:
        self._ending, self._step = ending, at.data.prices.step
        scores = at.game.scores(at)
        self._scores = [float(scores[seat]) for seat in ending.seats]
        self._worth = cache(Outlook(at, at.state.tiles).worth)
        self._best_roads = cache(self._rate_roads)

    def chance_after(self, gap: int, luck: Chance) -> float:
        moment, scores = self._ending.start, list(self._scores)
        while True:
            mover = moment.mover
            moment, points = self._ending.after(moment, gap)
            scores[mover] += points
            if not moment.gaps:
                return softmax([score / _SCALE for score in scores])[0]
            roads, is_costly = self._best_roads(moment.gaps)
            gap = WAIT if is_costly and self._ending.may_wait(moment) else luck.pick(roads)

    def _rate_roads(self, gaps: Gaps) -> tuple[list[int], bool]:
        """The best-rated, and whether paying to wait would be better."""
        chains = self._ending.chains(gaps)
        closable = {gap: self._ending.behind(gap) for gap in chains.pop(0, ())}
        safe = [chain[0] for chain in chains.values() if len(chain) == 1]
        if safe and not closable:
            return safe, False
        behinds = [[self._ending.behind(gap) for gap in chain] for chain in chains.values()]
        sharing = Sharing(self._worth, len(self._scores), list(closable.values()), behinds)
        rated = {gap: sharing.closing(area) for gap, area in closable.items()}
        for chain, areas in zip(chains.values(), behinds, strict=True):
            for gap, behind in zip(chain, areas, strict=True):
                rated[gap] = sharing.exposing([behind ^ area for area in areas if area != behind])
        best, waiting = max(rated.values()), -max(map(self._worth, closable.values()), default=0)
        return [gap for gap in rated if rated[gap] == best], best < waiting - self._step
