"""Single-minded ways to play, and a beginner's."""

from collections.abc import Sequence

from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import Side
from rules.games.north_river.state import At
from rules.games.north_river.strategy.rating import rate_moves, road_of
from rules.games.north_river.turn import Work
from rules.strategy import Rater

_FIRST = 10_000
# A beginner notices that a road offers an area only up to this many tiles.
_NOTICED = 2


def rate_at_a_glance(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """Close the largest area, and avoid offering a small one. Long chains go unseen."""
    if not isinstance(at.steps[-1], Work):
        return rate_moves(at, seat, moves)
    enclosure = enclosure_of(at.state.tiles)

    def rate(road: Side | None) -> float:
        if road is None:
            return -_FIRST
        offered = (area.bit_count() for area in enclosure.exposes(road))
        seen = max((size for size in offered if size <= _NOTICED), default=0)
        return enclosure.closes(road).bit_count() - seen

    return [rate(road_of(move)) for move in moves]


def _rush(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """Close whatever can be closed, or else fence the tile that is nearest to it."""
    if not isinstance(at.steps[-1], Work):
        return rate_moves(at, seat, moves)
    enclosure, tiles = enclosure_of(at.state.tiles), at.state.tiles
    return [
        _FIRST * enclosure.closes(road).bit_count() + len(tiles[road.tile].roads) if road else -1
        for road in map(road_of, moves)
    ]


def _copy(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """Close whatever can be closed, or else build safely on the same side as the last player."""
    last = at.state.players[seat - 1].last.road
    return [
        rating + 0.5 * bool(last and (road := road_of(move)) and road.side == last[1])
        for move, rating in zip(moves, rate_at_a_glance(at, seat, moves), strict=True)
    ]


def _favouring(*words: str) -> Rater:
    """Do these things whenever no area can be closed."""

    def rate(at: At, seat: int, moves: Sequence[str]) -> list[float]:
        bonus = 0 if enclosure_of(at.state.tiles).closable() else _FIRST
        rated = zip(moves, rate_moves(at, seat, moves), strict=True)
        return [rating + bonus * any(w in words for w in move.split()) for move, rating in rated]

    return rate


SIMPLE_PLANS = {
    "rush": _rush,
    "copy": _copy,
    "hoard": _favouring("keep", "draw", "skip"),
    "breed": _favouring("mate"),
    "turtle": _favouring("move", "make"),
}
