"""A position cut down to what the computer weighs: small, unchanging and quick to vary."""

import heapq
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

import msgspec

from rules.games.border_reivers import island
from rules.games.border_reivers.data import Figures, Map, Stock
from rules.games.border_reivers.state import At

# More marches or turns of work than any plan looks at.
FAR = 9
_MARCHES_TO_THE_MINE = 3


class Hand(NamedTuple):
    """How many of each card a clan has. One that has not been seen counts as a part of several."""

    insurrection: float = 0
    reiving_party: float = 0
    ambush: float = 0
    militia: float = 0
    spies: float = 0
    siege_engines: float = 0

    def plus(self, card: str, copies: float = 1) -> "Hand":
        name = card.replace("-", "_")
        if name not in self._fields:
            return self
        return self._replace(**{name: max(0, getattr(self, name) + copies)})


_UNSEEN = Hand(insurrection=0.45, reiving_party=0.1, ambush=0.25, militia=0.2)


class Ground:
    """The island as it lies, with the length of each march worked out when first wanted."""

    def __init__(
        self, links: island.Links, costs: dict[str, int], figures: Figures, stock: Stock
    ) -> None:
        self.links, self.costs, self.figures, self.stock = links, costs, figures, stock
        self.mine = ""
        # How often each tile must be cultivated before it can take a town.
        self.toil: dict[str, int] = {}
        # How many times larger the island is, in marches, than those that the network knows.
        self.scale = 1.0
        self._marches: dict[str, dict[str, float]] = {}

    def marches(self, start: str) -> dict[str, float]:
        """The turns to each tile with nobody in the way; the last counts by the points used."""
        if start not in self._marches:
            allowance, found = self.figures.allowance, dict[str, float]()
            frontier = [(0, 0, start)]
            while frontier:
                turns, paid, tile = heapq.heappop(frontier)
                if tile in found:
                    continue
                found[tile] = turns + paid / allowance
                for other in self.links[tile]:
                    cost = self.costs[other]
                    if other not in found and cost <= allowance:
                        late = paid + cost > allowance
                        heapq.heappush(
                            frontier, (turns + late, cost if late else paid + cost, other)
                        )
            self._marches[start] = dict.fromkeys(self.costs, float(FAR)) | found
        return self._marches[start]

    def reach(self, start: str, stops: Container[str]) -> list[str]:
        """Where one march can end. None goes through a stop."""
        spent, walked = {start: 0}, [start]
        for tile in walked:
            for other in self.links[tile]:
                paid = spent[tile] + self.costs[other]
                if paid < spent.get(other, self.figures.allowance + 1):
                    spent[other] = paid
                    if other not in stops:
                        walked.append(other)
        return list(spent)[1:]


class Holdings(msgspec.Struct, frozen=True, cache_hash=True):
    """One clan. Pieces are given by their tiles, once for each piece."""

    gold: int = 0
    armies: tuple[str, ...] = ()
    cities: tuple[str, ...] = ()
    towns: tuple[str, ...] = ()
    markets: tuple[str, ...] = ()
    # Training Camps and Guildhouses.
    halls: tuple[str, ...] = ()
    hand: Hand = Hand()

    @property
    def is_out(self) -> bool:
        return not self.armies and not self.cities


class Sketch(msgspec.Struct, frozen=True, cache_hash=True):
    """`mover` is in its turn, or about to begin it. A castle's tile is in `forts` twice."""

    ground: Ground
    clans: tuple[Holdings, ...]
    mover: int
    forts: tuple[str, ...] = ()
    # Tiles that have been cultivated since `ground` was surveyed.
    cultivated: tuple[str, ...] = ()

    def with_clan(self, seat: int, clan: Holdings) -> "Sketch":
        clans = (*self.clans[:seat], clan, *self.clans[seat + 1 :])
        return Sketch(self.ground, clans, self.mover, self.forts, self.cultivated)


def without(tiles: tuple[str, ...], tile: str, number: int = 99) -> tuple[str, ...]:
    """Sorted tiles, less so many of one."""
    if tile not in tiles:
        return tiles
    first = tiles.index(tile)
    return tiles[:first] + tiles[first + min(number, tiles.count(tile)) :]


def joined(tiles: tuple[str, ...], tile: str, number: int = 1) -> tuple[str, ...]:
    return tuple(sorted(tiles + (tile,) * number))


def sketch_of(at: At, viewer: int | None) -> Sketch:
    """As the viewer knows it, or with every card face up. One whose army is out counts as held."""
    state, terrain = at.state, at.data.terrain
    faces = tuple((name, each.kind, each.cost, each.becomes) for name, each in terrain.items())
    ground = _ground(
        island.map_of(at),
        tuple(state.mountains),
        tuple(state.turn.old_faces.get(tile, face) for tile, face in state.land.items()),
        faces,
        at.data.figures,
        at.data.stock,
    )
    clans = tuple(_holdings(at, seat, viewer) for seat in range(at.players))
    forts = tuple(sorted(tile for tile, height in state.forts.items() for _ in range(height)))
    return Sketch(ground, clans, state.turn.seat, forts, tuple(sorted(state.turn.old_faces)))


def _holdings(at: At, seat: int, viewer: int | None) -> Holdings:
    state, clan = at.state, at.state.clans[seat]
    known = clan.hand if viewer is None or viewer == seat else clan.known.get(viewer, [])
    hand = Hand(*(share * (len(clan.hand) - len(known)) for share in _UNSEEN))
    own = [army for army in state.armies if army.seat == seat]
    for card in (*known, *(army.card for army in own if army.card)):
        hand = hand.plus(card)
    homes = sorted((tile, held) for tile, held in state.settlements.items() if held.seat == seat)
    built = [(tile, building) for tile, held in homes for building in held.buildings]
    return Holdings(
        gold=clan.gold,
        armies=tuple(sorted(army.tile for army in own if not army.card)),
        cities=tuple(tile for tile, held in homes if held.city),
        towns=tuple(tile for tile, held in homes if not held.city),
        markets=tuple(tile for tile, building in built if building == "market"),
        halls=tuple(tile for tile, building in built if building != "market"),
        hand=hand,
    )


@lru_cache(maxsize=48)
def _ground(
    layout: Map,
    mountains: tuple[str, ...],
    land: tuple[str, ...],
    faces: tuple[tuple[str, str, int, str], ...],
    figures: Figures,
    stock: Stock,
) -> Ground:
    shown = dict(zip(island.tiles(layout), land, strict=True))
    kinds, costs, nexts = ({face[0]: face[part] for face in faces} for part in (1, 2, 3))

    def toil(face: object) -> int:
        for times in range(FAR):
            if face == "plains-1":
                return times
            face = nexts.get(str(face))
        return FAR

    entry = {tile: int(costs[face]) for tile, face in shown.items()}
    ground = Ground(island.links_on(layout, mountains), entry, figures, stock)
    toils = {face: toil(face) for face in kinds}
    ground.toil = {tile: toils[face] for tile, face in shown.items()}
    ground.mine = next((tile for tile, face in shown.items() if kinds[face] == "hills"), "")
    inland = [ground.marches(start).get(ground.mine, 0) for start in layout.starts]
    ground.scale = max(1, max(inland) / _MARCHES_TO_THE_MINE)
    return ground
