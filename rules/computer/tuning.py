"""Tuning the numbers in a game's `rate_moves` by self-play.

All the numbers are nudged up or down at once, the two versions play each other from both seats,
and the numbers take a small step towards the version that scored more (SPSA). Steps are factors,
so a number keeps its sign, and its units do not matter.
"""

import math
from collections.abc import Iterable, Mapping

from rules.catalogue import GAMES
from rules.chance import Chance
from rules.computer import evaluation
from rules.computer.selfplay import Series
from rules.match import Match
from rules.referee import legal_moves, waiting
from rules.sampling import fork
from rules.strategy import Weights

_NUDGE, _STEP = 0.3, 0.008


def tune(numbers: Weights, series: Series, pairs: Iterable[int]) -> dict[str, float]:
    """The numbers after a pair of games for each of `pairs`, starting from today's."""
    start = numbers.values
    logs, mean = dict.fromkeys(start, 0.0), dict.fromkeys(start, 0.0)
    squares = 0.0
    try:
        for count, pair in enumerate(pairs, start=1):
            seed = f"{series.seed} {pair}".encode()
            chance = Chance(seed, "nudges")
            signs = {name: chance.pick((-1, 1)) for name in start}
            up, down = (
                {name: start[name] * math.exp(logs[name] + way * signs[name]) for name in start}
                for way in (_NUDGE, -_NUDGE)
            )
            gain = _lead(numbers, series, seed, up, down) - _lead(numbers, series, seed, down, up)
            squares += gain**2
            step = _STEP * gain / (math.sqrt(squares / count) or 1)
            for name in start:
                logs[name] += step * signs[name]
                # An average that favours the later steps smooths out their luck.
                mean[name] += (logs[name] - mean[name]) * 4 / (count + 3)
    finally:
        numbers.values = start
    return {name: float(f"{start[name] * math.exp(mean[name]):.3g}") for name in start}


def _lead(numbers: Weights, series: Series, seed: bytes, *versions: Mapping[str, float]) -> float:
    """The mean score of the even seats, which use the first version, less that of the odd."""
    match = Match.start(series.game, series.players, series.options, seed=seed)
    play, ties = fork(match.position, Chance(seed, "game")), Chance(seed, "ties")
    for _ in range(series.most_moves):
        if play.outcome:
            break
        seat = waiting(play)[0]
        numbers.values = versions[seat % 2]
        moves = legal_moves(play, seat)
        rated = evaluation.ratings(play, seat, moves, ties)
        evaluation.advance(play, seat, evaluation.best(moves, rated, ties))
    scores = GAMES[series.game].scores(play)
    return sum(scores[::2]) / len(scores[::2]) - sum(scores[1::2]) / len(scores[1::2])
