"""What a road gains on the average rival, if each player in turn takes the best area left."""

from collections.abc import Callable, Collection
from functools import reduce
from operator import and_, or_

from rules.games.north_river.enclosure import TileBits

# A gain on a later turn is less sure than a loss on the next.
_LATER = 0.8
# The smallest area is offered first, and larger ones follow it.
_OFFERED = 1.5


class Sharing:
    """Each of the `chains` holds the tiles behind gaps that lie on the same loops."""

    def __init__(
        self,
        worth: Callable[[TileBits], float],
        players: int,
        closable: Collection[TileBits],
        chains: Collection[Collection[TileBits]],
    ) -> None:
        self._worth, self._players, self._closable = worth, players, closable
        # What the next area offered may be worth; 0 while a road can be built that offers none.
        self._next_offer = 0.0
        if len(chains) > 1 and all(len(chain) > 1 for chain in chains):
            areas = (reduce(or_, chain) ^ reduce(and_, chain) for chain in chains)
            self._next_offer = _OFFERED * min(map(worth, areas))

    def closing(self, closed: TileBits) -> float:
        return self._worth(closed) + self._shared_out([area & ~closed for area in self._closable])

    def exposing(self, areas: Collection[TileBits]) -> float:
        """For a road that closes nothing, and brings these areas within reach."""
        exposed = [*self._closable, *areas]
        return self._shared_out(exposed) if exposed else 0

    def _shared_out(self, areas: Collection[TileBits]) -> float:
        gain, turn = 0.0, 1
        while areas := [area for area in areas if area]:
            taken = max(areas, key=int.bit_count)
            gain += self._share(turn) * self._worth(taken)
            areas, turn = [area & ~taken for area in areas], turn + 1
        # Whoever finds nothing left must offer the next area to the player after.
        return gain + self._share(turn + 1) * self._next_offer

    def _share(self, turn: int) -> float:
        return -1 / (self._players - 1) if turn % self._players else _LATER
