"""How the computer player rates moves: close areas, and leave rivals little."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.games.north_river import actions
from rules.games.north_river.enclosure import Enclosure, TileBits, enclosure_of, together
from rules.games.north_river.grid import Side, Space, table_of
from rules.games.north_river.state import At, Tile
from rules.games.north_river.strategy.sharing import Sharing
from rules.games.north_river.turn import Carry, Place, Work

# What a tile and an item add to an area, with their share of its roads and products.
_TILE_WORTH, _ITEM_WORTH = 4, 2.5
# A notch is a threat only to a player whose tile fits there.
_TILE_FITS = 0.6
_SLIGHTLY = 0.01


class Outlook:
    """What the open areas are roughly worth, to the seat that is about to move."""

    def __init__(self, at: At, tiles: Mapping[int, Tile]) -> None:
        self.enclosure = enclosure_of(tiles)
        self._players = len(at.seats)
        self._reward = min(at.data.prices.area_reward, at.state.bank)
        self._by_items: dict[int, TileBits] = {}
        for number, tile in tiles.items():
            items = sum(tile.items.values())
            self._by_items[items] = self._by_items.get(items, 0) | 1 << number
        self._notches = _notches(self.enclosure, tiles) if at.state.tiles_left else {}

    def worth(self, area: TileBits) -> float:
        return self._reward + sum(
            (_TILE_WORTH + _ITEM_WORTH * items) * (area & tiles).bit_count()
            for items, tiles in self._by_items.items()
        )

    def best_closing(self) -> float:
        return max(map(self.worth, self.enclosure.closable()), default=0)

    def road(self, road: Side) -> float:
        gap, enclosure = self.enclosure.gaps[road], self.enclosure
        if closed := enclosure.closes(road):
            return self._sharing.closing(closed)
        rating = self._sharing.exposing(enclosure.exposes(road))
        for behind in self._notches.get(gap.loops, ()):
            rating -= _TILE_FITS * self.worth(behind ^ gap.behind) / (self._players - 1)
        return rating

    @cached_property
    def _sharing(self) -> Sharing:
        chains = [ends for loop, ends in self.enclosure.on_loops.items() if loop]
        return Sharing(self.worth, self._players, self.enclosure.closable(), chains)


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """In points, roughly."""
    step = at.steps[-1]
    if isinstance(step, Work):
        return _rate_work(at, seat, moves)
    if isinstance(step, Place):
        return _rate_placings(at, step.terrain, moves)
    if isinstance(step, Carry):
        costs = step.costs(at)
        return [-costs[int(move.split()[1])] for move in moves]
    return [move.startswith("use") for move in moves]


def road_of(move: str) -> Side | None:
    words = move.split()
    return Side(int(words[1]), words[3][0]) if "road" in words else None


def best_closing(at: At) -> float:
    return Outlook(at, at.state.tiles).best_closing()


def _rate_work(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    outlook, players = Outlook(at, at.state.tiles), at.state.players
    waiting = -outlook.best_closing() - _SLIGHTLY
    # Paying to put off a bad road helps only if a rival's coins run out first.
    outlasts = any(players[other].coins < players[seat].coins for other in at.seats)
    stalling = waiting - (at.data.prices.step if outlasts else outlook.worth(_every_tile(at)))
    ratings = []
    for move in moves:
        _, number, verb, what = move.split(maxsplit=3)
        if verb == "road":
            ratings.append(outlook.road(Side(int(number), what[0])))
        else:
            ratings.append(stalling if verb == "move" else waiting)
    return ratings


def _rate_placings(at: At, terrain: str, moves: Sequence[str]) -> list[float]:
    spaces, outlook = table_of(at.state.tiles).spaces, Outlook(at, at.state.tiles)
    as_it_is, gaps = outlook.best_closing(), outlook.enclosure.gaps
    ratings = []
    for move in moves:
        if move == "keep":
            ratings.append(as_it_is + at.data.points.held_tile)
            continue
        space, mate = spaces[move.split()[1]], move.endswith("mate")
        covered = [gaps[side] for side in space.borders if side in gaps]
        # Elsewhere a tile adds two ways out or more, and changes nothing that can be closed.
        matters = len(space.borders) > 2 or (as_it_is and any(not gap.loops for gap in covered))
        gain = gain_by_placing(at, terrain, space, mate) if matters else as_it_is
        straying = _distance_outside(space, len(at.state.tiles))
        ratings.append(gain - mate * at.data.prices.mate - _SLIGHTLY * straying)
    return ratings


def gain_by_placing(at: At, terrain: str, space: Space, mate: bool) -> float:
    """What the tile closes at once, and the best that the road after it can."""
    after = Outlook(at, actions.with_tile(at, terrain, space, mate))
    closed = sum(1 << number for number in after.enclosure.closed)
    return after.best_closing() + (after.worth(closed) if closed else 0)


def _distance_outside(space: Space, tiles: int) -> float:
    """How far a space lies beyond an oval a little larger than the table.

    Within it all spaces are alike. Tables packed tight leave the same number of safe roads game
    after game, and so hand the first area to the same seat.
    """
    x, y = space.cell
    return max(0, math.hypot(x, 1.25 * y) - math.sqrt(tiles / 2.5) - 1.5)


def _notches(enclosure: Enclosure, tiles: Mapping[int, Tile]) -> dict[int, list[TileBits]]:
    """Spaces where a tile would draw all the gaps around it into one, by their loops."""
    found: dict[int, list[TileBits]] = {}
    for space in table_of(tiles).spaces.values():
        if len(space.borders) > 2:
            gap = together(enclosure.gaps[s] for s in space.borders if s in enclosure.gaps)
            found.setdefault(gap.loops, []).append(gap.behind)
    return found


def _every_tile(at: At) -> TileBits:
    return (2 << len(at.state.tiles)) - 1
