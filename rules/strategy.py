"""What a game's strategy is handed by the computer player, and what it hands back."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import msgspec

from rules.position import Play, Position

Clock = Callable[[], float]
# A rating for each of the moves, higher for better: the shape of `Game.rate_moves`.
Rater = Callable[[Position[Any, Any], int, Sequence[str]], Sequence[float]]


class Candidate(NamedTuple):
    """A move, the chance of winning that it gives its seat, and how the go would continue."""

    move: str
    value: float
    then: tuple[str, ...] = ()


class OutOfTime(Exception):
    """Raised by `Thought.check_time`."""


@dataclass(frozen=True)
class Thought:
    """One decision to think about. `moves` are those to choose among, best-rated first."""

    seat: int
    moves: Sequence[str]
    # A fresh position that fits the view. The same number gives the same secrets and dice.
    sample: Callable[[int], Play[Any, Any]]
    clock: Clock
    deadline: float

    @property
    def seconds_left(self) -> float:
        return self.deadline - self.clock()

    def check_time(self) -> None:
        if self.clock() >= self.deadline:
            raise OutOfTime


class Habits(NamedTuple):
    """Of 100 decisions, how many a weaker computer takes at a glance, and how many it searches."""

    glances: int = 0
    searches: int = 0


class Fit(msgspec.Struct, frozen=True, omit_defaults=True):
    """A file of weights. The losses are on games that the fit did not see."""

    weights: dict[str, float]
    command: str = ""
    positions: int = 0
    loss: float = 0.0
    loss_of_guessing: float = 0.0


class Weights:
    """A file of numbers in a strategy package, which `turnkeeper fit` or `tune` writes.

    It lies beside the code, not in `data/`, so fitting again changes no game's hash.
    """

    def __init__(self, package: str, name: str = "weights") -> None:
        self._package, self._name = package, name

    @property
    def file(self) -> Traversable:
        return files(self._package) / f"{self._name}.json"

    @cached_property
    def values(self) -> Mapping[str, float]:
        return msgspec.json.decode(self.file.read_bytes(), type=Fit).weights

    def total(self, measures: Mapping[str, float]) -> float:
        """The weighted sum, in log-odds. A measure without a weight counts for nothing."""
        weight = self.values.get
        return sum([weight(name, 0.0) * amount for name, amount in measures.items()])


def softmax(totals: Sequence[float]) -> list[float]:
    """Chances that add up to 1, from log-odds."""
    top = max(totals)
    odds = [math.exp(total - top) for total in totals]
    whole = sum(odds)
    return [each / whole for each in odds]


def candidates_from(points: Mapping[str, float], chance: float, scale: float) -> list[Candidate]:
    """Moves by their points, best first. The best keeps the seat's `chance` of winning, and
    each `scale` points less divide the odds by e."""
    chance, best = min(max(chance, 0.001), 0.999), max(points.values())
    odds = {move: chance * math.exp((each - best) / scale) for move, each in points.items()}
    ranked = sorted(points, key=points.__getitem__, reverse=True)
    return [Candidate(move, odds[move] / (odds[move] + 1 - chance)) for move in ranked]
