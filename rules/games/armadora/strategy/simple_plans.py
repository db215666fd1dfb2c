"""Single-minded ways to play."""

from collections.abc import Sequence

from rules.games.armadora.state import At
from rules.games.armadora.strategy.rating import rate_moves

_FIRST = 1000


def _rush(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """Place every warrior, strongest first, and only then build."""
    return [
        rating + (_FIRST * int(move.split()[1]) if move.startswith("warrior") else 0)
        for move, rating in zip(moves, rate_moves(at, seat, moves), strict=True)
    ]


def _hoard(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """Build while the pool lasts, and keep the warriors for the territories that result."""
    rated = zip(moves, rate_moves(at, seat, moves), strict=True)
    return [rating + _FIRST * move.startswith("palisade") for move, rating in rated]


def _turtle(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """Keep to one half of the board, while anything can be done there."""
    middle = chr(ord("a") + at.data.board.columns // 2)
    return [
        rating - _FIRST * (move.startswith("warrior") and (move.split()[2] < middle) == seat % 2)
        for move, rating in zip(moves, rate_moves(at, seat, moves), strict=True)
    ]


def _copy(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """Answer the last player's squares and lines with their mirror images."""
    board = at.data.board

    def opposite(square: str) -> str:
        column = chr(2 * ord("a") + board.columns - 1 - ord(square[0]))
        return f"{column}{board.rows + 1 - int(square[1:])}"

    marks = at.state.camps[seat - 1].marks
    images = {"-".join(sorted(map(opposite, mark.split("-")))) for mark in marks}
    rated = zip(moves, rate_moves(at, seat, moves), strict=True)
    return [rating + _FIRST * (move.split()[-1] in images) for move, rating in rated]


SIMPLE_PLANS = {"rush": _rush, "hoard": _hoard, "turtle": _turtle, "copy": _copy}
