"""Training a game's network by self-play. This alone needs numpy: a bot that only plays does not.

It is TD(λ) in rounds. The network plays some games, and is then fitted to the latest few thousand,
where each position's target is a blend of its judgements of the later ones and of the result.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.chance import Chance
from rules.computer import evaluation
from rules.game import AnyGame
from rules.match import Match
from rules.network import BIAS, OUTPUT, Network, Training
from rules.referee import legal_moves, waiting
from rules.sampling import fork
from rules.strategy import Fit, Rater

Array = NDArray[np.float64]

ROUND, _WINDOW = 50, 5000
# How much of a target comes from beyond the next position.
_LAMBDA = 0.6
# What a lead keeps of its worth for each turn that it is put off, so that a winner presses on.
_HASTE = 0.99
# Most games open with up to this many turns of simple plans, which are not learnt from.
_OPENING, _MOST_TURNS = 10, 34
_STEPS, _BATCH, _REFRESH = 300, 512, 100
_RATE = 0.004
# How hard the plain sum is pulled to the weights set by hand, and hidden units to nothing.
_PLAIN_PULL, _HIDDEN_PULL = 4.0, 4.0
# The weights that play are an average over the latest steps.
_SMOOTHING = 0.99


class Episode(NamedTuple):
    """The features as each turn began, 1 or -1 for whose it was, and the first seat's result."""

    features: Array
    signs: Array
    result: float | None  # None if the game was cut short


def train(game: AnyGame, games: int, seed: str, command: str = "") -> Iterator[Fit]:
    """The weights after each round. The loss is on the latest games, before they were learnt."""
    assert game.training
    training, network = game.training, game.training.by_hand
    learner = _Learner(training, np.random.default_rng(list(seed.encode())))
    episodes: list[Episode] = []
    losses: list[float] = []
    for first in range(0, games, ROUND):
        numbers = range(first, min(games, first + ROUND))
        played = (_episode(game, training, network, seed, number) for number in numbers)
        fresh = [episode for episode in played if len(episode.signs)]
        losses += [loss for episode in fresh for loss in learner.losses(episode)]
        episodes += fresh
        learner.fit(episodes[-min(_WINDOW, max(6 * ROUND, len(episodes) * 3 // 4)) :])
        network = Network(network.names, learner.weights())
        loss = round(float(np.mean(losses[len(losses) * 4 // 5 :])), 4)
        yield Fit(dict(network.values), command, len(losses), loss, round(math.log(2), 4))


def _episode(
    game: AnyGame, training: Training, network: Network, seed: str, number: int
) -> Episode:
    secret, options = f"{seed} {number}".encode(), training.modes[number % len(training.modes)]
    chance = Chance(secret, "training")
    play = fork(Match.start(game.key, 2, options, seed=secret).position, chance)
    learnt: Rater = partial(training.rate, network)
    raters = [chance.pick([learnt, learnt, *game.simple_plans.values()]) for _ in range(2)]
    opening = chance.below(_OPENING + 1) * bool(chance.below(4))
    rows, signs, turns, last = [], [], 0, None
    while not play.outcome and turns <= _MOST_TURNS:
        seat = waiting(play)[0]
        if seat != last and (row := training.features(play, seat)):
            turns += 1
            if turns == opening + 1:
                raters = [learnt, learnt]
                training.shake_up(play)
                row = training.features(play, seat) or row
            if turns > opening:
                rows.append(row)
                signs.append(1 - 2 * seat)
        moves, last = legal_moves(play, seat), seat
        move = evaluation.best(moves, raters[seat](play, seat, moves), chance)
        evaluation.advance(play, seat, move)
    result = evaluation.share_of_win(play, play.outcome, 0) if play.outcome else None
    return Episode(np.array(rows, dtype=float), np.array(signs, dtype=float), result)


class _Learner:
    """The network as one array, fitted by Adam. A column is a unit; the first is the plain sum."""

    def __init__(self, training: Training, rng: np.random.Generator) -> None:
        self._rng, self._names = rng, [*training.by_hand.names, BIAS]
        inputs = rng.normal(0, 0.15, (len(self._names), training.hidden_units + 1))
        inputs[:, 0] = [training.by_hand.values.get(name, 0) for name in self._names]
        outputs = rng.normal(0, 0.05, training.hidden_units + 1)
        outputs[0] = 1
        self._now = np.vstack([inputs, outputs])
        self._prior = np.zeros_like(self._now)
        self._prior[:, 0] = self._now[:, 0]
        self._pulls = np.array([_PLAIN_PULL, *[_HIDDEN_PULL] * training.hidden_units])
        self._mean = self._now.copy()
        self._momentum, self._spread = np.zeros_like(self._now), np.full_like(self._now, 1e-4)

    def weights(self) -> Mapping[str, float]:
        found: dict[str, float] = {}
        for unit, column in enumerate(self._mean.T):
            names = [f"{unit}: {name}" for name in (*self._names, OUTPUT)] if unit else self._names
            found |= {name: round(float(w), 4) for name, w in zip(names, column, strict=False)}
        return found

    def losses(self, episode: Episode) -> list[float]:
        if episode.result is None:
            return []
        chances = np.clip(_forward(self._mean, episode.features)[0], 1e-6, 1 - 1e-6)
        won = 0.5 + episode.signs * (episode.result - 0.5)
        return list(-won * np.log(chances) - (1 - won) * np.log(1 - chances))

    def fit(self, episodes: Sequence[Episode]) -> None:
        rows = np.vstack([episode.features for episode in episodes])
        for _ in range(_STEPS // _REFRESH):
            targets = _targets(episodes, _forward(self._mean, rows)[0])
            for batch in self._rng.integers(len(rows), size=(_REFRESH, _BATCH)):
                self._step(rows[batch], targets[batch], len(rows))

    def _step(self, rows: Array, targets: Array, positions: int) -> None:
        chances, levels = _forward(self._now, rows)
        errors = (chances - targets) / len(rows)
        passed = (levels != 0) * self._now[-1] * errors[:, None]
        slope = np.vstack([rows.T @ passed, passed.sum(axis=0), errors @ levels])
        slope += self._pulls / positions * (self._now - self._prior)
        slope[-1, 0] = 0
        self._momentum += 0.1 * (slope - self._momentum)
        self._spread += 0.01 * (slope**2 - self._spread)
        self._now -= _RATE * self._momentum / (np.sqrt(self._spread) + 1e-8)
        self._now[self._now * self._prior < 0] = 0
        self._mean += (1 - _SMOOTHING) * (self._now - self._mean)


def _forward(weights: Array, rows: Array) -> tuple[Array, Array]:
    """Each row's chance, and the level of each unit."""
    levels = rows @ weights[:-2] + weights[-2]
    levels[:, 1:] = np.maximum(0, levels[:, 1:])
    return 0.5 + 0.5 * np.tanh(levels @ weights[-1] / 2), levels


def _targets(episodes: Sequence[Episode], chances: Array) -> Array:
    judged, targets = chances.tolist(), []
    for episode in reversed(episodes):
        unfinished = episode.signs[-1] * (judged[-1] - 0.5)
        lead = unfinished if episode.result is None else episode.result - 0.5
        for sign in reversed(episode.signs.tolist()):
            targets.append(0.5 + sign * lead)
            lead = _HASTE * (_LAMBDA * lead + (1 - _LAMBDA) * sign * (judged.pop() - 0.5))
    return np.array(targets[::-1])
