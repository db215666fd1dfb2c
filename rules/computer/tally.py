"""What a series of games adds up to."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.computer.selfplay import Played, Series

_Z = 1.96  # 95% of a normal distribution lies within this many deviations


@dataclass
class WinRate:
    """`fair` is the wins that even chances would have given."""

    games: int = 0
    wins: float = 0.0
    fair: float = 0.0

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def fair_rate(self) -> float:
        return self.fair / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate."""
        rate, weight = self.rate, _Z**2 / self.games
        middle = rate + weight / 2
        reach = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4)
        return max(0.0, (middle - reach) / (1 + weight)), min(1.0, (middle + reach) / (1 + weight))


def wins_by_seat(games: Sequence[Played]) -> dict[str, WinRate]:
    return _rates((str(seat), game, seat) for game in games for seat in range(len(game.wins)))


def wins_by_trait(games: Sequence[Played]) -> dict[str, dict[str, WinRate]]:
    """For each of the game's traits, the wins of each of its values."""
    return {
        trait: _rates(
            (value, game, seat)
            for game in games
            for seat, value in enumerate(game.traits.get(trait, ()))
            if value
        )
        for trait in dict.fromkeys(trait for game in games for trait in game.traits)
    }


def wins_of_contender(series: Series, games: Sequence[Played]) -> dict[str, WinRate]:
    """How the one computer fared against its rivals, in all and from each seat."""
    seated = [(game, series.contender(game.number)) for game in games]
    overall = _rates(("all seats", game, seat) for game, seat in seated)
    return overall | _rates((f"seat {seat}", game, seat) for game, seat in seated)


def never_used(series: Series, games: Sequence[Played]) -> list[str]:
    used = {feature for game in games for feature in game.used}
    features = series.rules.features(series.players, series.options)
    return [feature for feature in features if feature not in used]


def _rates(entries: Iterable[tuple[str, Played, int]]) -> dict[str, WinRate]:
    rates: dict[str, WinRate] = defaultdict(WinRate)
    for name, game, seat in entries:
        rates[name].games += 1
        rates[name].wins += game.wins[seat]
        rates[name].fair += game.fair_share
    return dict(sorted(rates.items(), key=lambda item: (len(item[0]) * item[0].isdigit(), item[0])))
