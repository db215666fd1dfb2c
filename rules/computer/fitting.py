"""Fitting a game's `weights` to the results of self-play.

A side's chance is the softmax of the weighted sums of each side's `measures`: a conditional logit,
which is convex, so Newton's method finds the best weights in a few steps.
"""

import math
from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from rules.catalogue import GAMES
from rules.chance import Chance
from rules.computer.evaluation import share_of_win
from rules.computer.player import decide
from rules.computer.selfplay import Series
from rules.match import Match
from rules.strategy import Fit, softmax

# One game's positions are much alike, so a few of them say nearly as much as all.
_POSITIONS_A_GAME = 24
# One game in this many is kept out of a first fit, to measure the loss on.
_HELD_OUT = 5
# How hard weights are pulled towards 0, against the pull of one game.
_RIDGE = 1.0
_MOST_STEPS, _SETTLED = 12, 1e-3


class Example(NamedTuple):
    """A position, with an entry for each side: its measures, and its share of the win."""

    measures: Sequence[Mapping[str, float]]
    wins: Sequence[float]


def examples(series: Series, number: int) -> list[Example]:
    """Positions from one game of self-play, each just after a hand-over; none if nobody won."""
    seed = f"{series.seed} {number}".encode()
    match = Match.start(series.game, series.players, series.options, seed=seed)
    game = GAMES[series.game]
    seen: list[list[Mapping[str, float]]] = []
    seats = [side[0] for side in game.sides(match.position)]
    for count in range(series.most_moves):
        seat = match.waiting()[0]
        move = decide(match.view(seat), series.skill, seed + count.to_bytes(4))
        handed_over = match.play(seat, move).handed_over
        if outcome := match.outcome():
            wins = [share_of_win(match.position, outcome, seat) for seat in seats]
            kept = Chance(seed).shuffled(seen)[:_POSITIONS_A_GAME] if any(wins) else []
            return [Example(measures, wins) for measures in kept]
        if handed_over:
            seen.append([game.measures(match.position, seat) for seat in seats])
    return []


def fit(games: Sequence[Sequence[Example]], command: str = "") -> Fit:
    """The weights that best foretell the games' results, and how well such weights do."""
    everything = [example for game in games for example in game]
    held_out = [example for game in games[::_HELD_OUT] for example in game]
    rest = [example for n, game in enumerate(games) if n % _HELD_OUT for example in game]
    if not (held_out and rest):
        raise ValueError("Too few games were won to fit anything.")
    first = _solve(rest, {})
    weights = {name: float(f"{weight:.4g}") for name, weight in _solve(everything, first).items()}
    losses = (round(loss(held_out, each), 4) for each in (first, {}))
    return Fit(weights, command, len(everything), *losses)


def loss(positions: Sequence[Example], weights: Mapping[str, float]) -> float:
    """The mean log loss of the chances that these weights give."""
    total = 0.0
    for measures, wins in positions:
        totals = [sum(weights.get(name, 0) * x for name, x in side.items()) for side in measures]
        chances = softmax(totals)
        total -= sum(win * math.log(max(p, 1e-12)) for win, p in zip(wins, chances, strict=True))
    return total / len(positions)


def _solve(positions: Sequence[Example], start: Mapping[str, float]) -> dict[str, float]:
    names = sorted({name for each in positions for side in each.measures for name in side})
    table = [
        ([[side.get(name, 0.0) for name in names] for side in each.measures], each.wins)
        for each in positions
    ]
    # The pull on a weight grows with its measure's spread, so that units do not matter.
    gaps = zip(*([a - b for a, b in zip(*rows[:2], strict=True)] for rows, _ in table), strict=True)
    pulls = [_RIDGE * _POSITIONS_A_GAME * sum(map(mul, g, g)) / len(g) / 4 + 1e-6 for g in gaps]
    weights = [start.get(name, 0.0) for name in names]
    for _ in range(_MOST_STEPS):
        slope, curvature = _derivatives(table, weights)
        for index, pull in enumerate(pulls):
            slope[index] -= pull * weights[index]
            curvature[index][index] += pull
        step = _linear_solution(curvature, slope)
        weights = [weight + change for weight, change in zip(weights, step, strict=True)]
        if sum(map(mul, step, slope)) < _SETTLED * len(names):
            break
    return dict(zip(names, weights, strict=True))


def _derivatives(
    table: Sequence[tuple[list[list[float]], Sequence[float]]], weights: Sequence[float]
) -> tuple[list[float], list[list[float]]]:
    """The log likelihood's gradient, and its Hessian with the sign turned."""
    errors, spreads = [], []
    for rows, wins in table:
        chances = softmax([sum(map(mul, row, weights)) for row in rows])
        if len(rows) == 2:  # the two rows below would be multiples of each other
            root = math.sqrt(chances[0] * chances[1]) + 1e-9
            spreads.append([(a - b) * root for a, b in zip(*rows, strict=True)])
            errors.append((wins[0] - chances[0]) / root)
            continue
        mean = [sum(map(mul, column, chances)) for column in zip(*rows, strict=True)]
        for row, chance, win in zip(rows, chances, wins, strict=True):
            root = math.sqrt(chance) + 1e-9
            spreads.append([(x - middle) * root for x, middle in zip(row, mean, strict=True)])
            errors.append((win - chance) / root)
    columns = list(zip(*spreads, strict=True))
    half = [[sum(map(mul, a, b)) for b in columns[: n + 1]] for n, a in enumerate(columns)]
    whole = [[half[max(i, j)][min(i, j)] for j in range(len(half))] for i in range(len(half))]
    return [sum(map(mul, column, errors)) for column in columns], whole


def _linear_solution(matrix: Sequence[Sequence[float]], right: Sequence[float]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]
