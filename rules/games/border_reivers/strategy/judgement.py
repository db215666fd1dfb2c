"""A clan's chance of winning, from a position between two turns."""

from functools import cache, lru_cache
from math import asinh, exp

from rules.games.border_reivers.strategy import features
from rules.games.border_reivers.strategy.drafts import Draft, Outcomes, outcomes
from rules.games.border_reivers.strategy.sketch import Sketch
from rules.network import Network
from rules.strategy import Weights

WEIGHTS = Weights("rules.games.border_reivers.strategy")
FITTED = Network(features.NAMES, WEIGHTS)

# Weights set by hand: for the race, for what a clan has, and for what the clan that moves first
# and the other could do.
_RACE = {
    "lead with growth": 1.4,
    "lead": 0.1,
    "is ahead": 0.4,
    "gold when close": 0.5,
    "pieces to come": 0.5,
    "armies to come": 0.15,
    "income to come": 0.5,
    "cards to come": 0.1,
}
_HAS = {
    "gold": 1.0,
    "armies": 0.6,
    "cities": 0.7,
    "has a city": 0.6,
    "towns": 0.5,
    "next city": 0.3,
    "halls": 0.3,
    "mining": 0.4,
    "nearest miner": 0.4,
    "miners": 0.2,
    "bare cities": -0.1,
    "frailty": -1.0,
    "insurrection": 0.2,
    "reiving_party": 0.2,
    "ambush": 0.2,
    "militia": 0.2,
    "spies": 0.1,
    "siege_engines": 0.03,
    "has enough": 0.5,
    "margin": 0.2,
}
_THREATENS = {
    "attack now": (0.45, 0.15),
    "attack in 2": (0.25, 0.25),
    "attack in 3": (0.15, 0.15),
    "bought attack": (0.15, 0.1),
    "safe raid": (0.6, 0.8),
    "risky raid": (0.1, 0.2),
    "knockout": (1.0, 0.4),
    "denial": (2.0, 0.2),
    "pressure": (0.2, 0.2),
    "overrun": (1.5, 1.4),
    "field": (0.5, 0.4),
    "host": (0.1, 0.1),
}
_BLIND = {
    **_RACE,
    **{f"first {name}": weight for name, weight in _HAS.items()},
    **{f"second {name}": -weight for name, weight in _HAS.items()},
}
# A beginner counts gold, income and pieces, and sees no threat coming.
BEGINNER = Network(features.NAMES, _BLIND)
BY_HAND = Network(
    features.NAMES,
    {
        **_BLIND,
        **{f"first {name}": weights[0] for name, weights in _THREATENS.items()},
        **{f"second {name}": -weights[1] for name, weights in _THREATENS.items()},
    },
)

# Log-odds beyond about this count for less and less, so that a lost or won game is still played.
_CERTAIN = 6


@cache
def seasoned() -> Network:
    """What the computer plays by. The hand-set weights steady it where self-play seldom went."""
    return FITTED.blended(BY_HAND, 0.15)


def in_turn_order(sketch: Sketch) -> list[int]:
    """The clans that are still in the game, from the mover on."""
    seats = len(sketch.clans)
    around = [(sketch.mover + step) % seats for step in range(seats)]
    return [seat for seat in around if not sketch.clans[seat].is_out]


@lru_cache(maxsize=4096)
def chance(judge: Network, sketch: Sketch, seat: int) -> float:
    """The network judges two clans at a time. Among more, the odds of each rival add up."""
    order = in_turn_order(sketch)
    if seat not in order:
        return 0.0 if order else 0.5
    if sketch.clans[order[0]].gold >= sketch.ground.figures.winning_gold:
        return float(order[0] == seat)
    standings = {each: features.standing(sketch, each) for each in order}
    against, sign = 0.0, 1
    for rival in order:
        if rival == seat:
            sign = -1
        else:
            pair = (rival, seat) if sign > 0 else (seat, rival)
            log_odds = judge.log_odds(features.contest(sketch, pair, standings))
            against += exp(sign * _CERTAIN * asinh(log_odds / _CERTAIN))
    return 1 / (1 + against)


def expected(judge: Network, ends: Outcomes, seat: int) -> float:
    return sum([share * chance(judge, sketch, seat) for share, sketch in ends])


@lru_cache(maxsize=2048)
def worth(judge: Network, draft: Draft) -> float:
    """The mover's chance if it orders nothing more."""
    return expected(judge, outcomes(draft), draft.sketch.mover)


def is_better(value: float, than: float) -> bool:
    """Whether a gain is large enough to be worth a move, however decided the game."""
    return value - than > 0.02 * than * (1 - than) + 1e-12
