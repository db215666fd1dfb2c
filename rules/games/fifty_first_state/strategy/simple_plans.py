"""Single-minded ways to play, and a beginner's."""

from collections.abc import Sequence

from rules.games.fifty_first_state.state import At
from rules.games.fifty_first_state.strategy.rating import rate_moves, rate_with
from rules.games.fifty_first_state.strategy.worth import Worth, rounds_left
from rules.strategy import Rater

_FIRST = 20


def rate_at_a_glance(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """As if the next round were the last, so it takes quick points and builds little income."""
    return rate_with(at, seat, moves, Worth(at, seat, min(0.3, rounds_left(at))))


def _favouring(*verbs: str, never: Sequence[str] = ()) -> Rater:
    def rate(at: At, seat: int, moves: Sequence[str]) -> list[float]:
        bias = dict.fromkeys(verbs, _FIRST) | dict.fromkeys(never, -_FIRST)
        rated = zip(moves, rate_moves(at, seat, moves), strict=True)
        return [rating + bias.get(move.split()[0], 0) for move, rating in rated]

    return rate


SIMPLE_PLANS = {
    "rush": _favouring("redevelop", "use"),
    "build": _favouring("incorporate", never=("cooperate", "conquer")),
    "hoard": _favouring("cooperate", "conquer", "store"),
    "turtle": _favouring("defend", never=("visit", "attack", "deal", "conquer")),
}
