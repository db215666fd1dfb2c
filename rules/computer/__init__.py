"""The computer player. It is given a view and nothing else, so it cannot cheat."""

import hashlib

import msgspec

from rules.chance import Chance
from rules.referee import AnyPlay, Referee
from rules.view import AnyView
from rules.worlds import fork, imagine

__all__ = ["choose"]


def choose(view: AnyView, seconds: float = 1.0) -> str:
    """One of the view's legal moves. With no time, the same view always gives the same move."""
    if view.seat is None or not view.moves:
        raise ValueError("This view has no move to choose.")
    chance = Chance(hashlib.sha256(msgspec.json.encode(view)).digest())
    at = imagine(view, chance)
    ratings = at.game.rate_moves(at, view.seat, view.moves)
    if ratings is None:
        ratings = [_tried(at, view.seat, move, chance) for move in view.moves]
    best = max(ratings)
    return chance.pick(
        [move for move, rating in zip(view.moves, ratings, strict=True) if rating == best]
    )


def _tried(at: AnyPlay, seat: int, move: str, chance: Chance) -> float:
    play = fork(at, chance)
    Referee(play, orders=[{}] * play.players).move(seat, move)
    if play.outcome:
        return (seat in play.outcome.winners) / max(1, len(play.outcome.winners))
    return play.game.evaluate(play, seat)
