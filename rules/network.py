"""A small fitted network that turns a position's features into log-odds, in plain Python."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul
from typing import Any

from rules.position import Play, Position
from rules.strategy import Weights

# The input that is always 1, and the name of a hidden unit's weight in the result.
BIAS, OUTPUT = "bias", "output"


class Network:
    """A weighted sum of the features and of some rectified hidden units.

    A feature's own weight has its name. Hidden unit 3 has `3: name`, `3: bias` and `3: output`.
    """

    def __init__(self, names: Sequence[str], weights: Weights | Mapping[str, float]) -> None:
        self.names, self._weights = names, weights

    @property
    def values(self) -> Mapping[str, float]:
        return self._weights.values if isinstance(self._weights, Weights) else self._weights

    @cached_property
    def units(self) -> list[tuple[list[float], float, float]]:
        """The weights, bias and output of the plain sum, and then of each hidden unit."""
        weight = self.values.get
        hidden = [key.removesuffix(OUTPUT) for key in self.values if key.endswith(f": {OUTPUT}")]
        return [
            (
                [weight(unit + name, 0.0) for name in self.names],
                weight(unit + BIAS, 0.0),
                weight(unit + OUTPUT, 1.0),
            )
            for unit in ("", *hidden)
        ]

    def blended(self, plain: "Network", share: float) -> "Network":
        """This network, with a share of its say given to one that has no hidden units."""
        values = {
            key: weight * (1 - share) if ": " not in key or key.endswith(OUTPUT) else weight
            for key, weight in self.values.items()
        }
        for key, weight in plain.values.items():
            values[key] = values.get(key, 0) + share * weight
        return Network(self.names, values)

    def log_odds(self, features: Sequence[float]) -> float:
        (weights, bias, _), *hidden = self.units
        total: float = sum(map(mul, weights, features), bias)
        for weights, bias, output in hidden:
            if (level := sum(map(mul, weights, features), bias)) > 0:
                total += level * output
        return total


@dataclass(frozen=True)
class Training:
    """What `turnkeeper fit` needs of a game to train its network, in games for two."""

    # It plays the first games. The fit keeps near its weights, and never turns their signs.
    by_hand: Network
    # The game's `rate_moves`, by any network.
    rate: Callable[[Network, Position[Any, Any], int, Sequence[str]], Sequence[float]]
    # As a seat's turn begins, the features that give its log-odds; None at any other time.
    features: Callable[[Position[Any, Any], int], Sequence[float] | None]
    # Changes a position at random, so that the fit also sees what good play would seldom reach.
    shake_up: Callable[[Play[Any, Any]], None]
    # The options of the games, in rotation.
    modes: Sequence[Mapping[str, str]] = ({},)
    hidden_units: int = 8
