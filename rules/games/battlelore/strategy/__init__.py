"""How the computer plays: it plans a turn's orders for VP first, and then for the fighting."""

from collections.abc import Sequence

from rules.games.battlelore.state import At
from rules.games.battlelore.strategy import rating
from rules.games.battlelore.strategy.worths import BEGINNER, SEASONED


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    return rating.rate(SEASONED, at, seat, moves)


def rate_at_a_glance(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    return rating.rate(BEGINNER, at, seat, moves)
