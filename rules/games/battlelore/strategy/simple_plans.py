"""Single-minded ways to play, which the computer must beat. All attack whenever they can."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rules.games.battlelore import orders, tactics
from rules.games.battlelore.board.hexes import DISTANCE, POINTS, on_side
from rules.games.battlelore.combat import attacks
from rules.games.battlelore.state import At, Unit
from rules.games.battlelore.strategy import rating
from rules.games.battlelore.strategy.ground import Goal
from rules.games.battlelore.strategy.worths import HASTY
from rules.games.battlelore.turn import Command, Further, Move
from rules.games.battlelore.upkeep import LoreStep
from rules.strategy import Rater

# The hexes that a unit would like to be on.
Aims = Callable[[At, Unit], Sequence[str]]

_OPPOSITE = dict(zip(POINTS, reversed(POINTS), strict=True))


def _scoring(at: At, unit: Unit) -> list[str]:
    goal = Goal(at, unit.seat)
    others = [other.place for other in at.state.army(unit.seat) if other is not unit]
    lacking = goal.lacking(others)
    sites = [*at.state.banners, *at.state.exits, *(p for p in POINTS if goal.ground(p) in lacking)]
    return [place for place in sites if place not in others]


def _at_home(at: At, unit: Unit) -> list[str]:
    free = (p for p in _scoring(at, unit) if p == unit.place or p not in at.state.units)
    return [place for place in free if on_side(place, unit.seat)]


def _enemies(at: At, unit: Unit) -> list[str]:
    return [enemy.place for enemy in at.state.army(1 - unit.seat)]


def _mirrored(at: At, unit: Unit) -> list[str]:
    wanted = (_OPPOSITE[place] for place in _enemies(at, unit))
    return [place for place in wanted if place == unit.place or place not in at.state.units]


def _follow(aims: Aims, hoards: bool, at: At, seat: int, moves: Sequence[str]) -> list[float]:
    step, units = at.steps[-1], at.state.units
    if hoards and isinstance(step, LoreStep):
        return [move == "tokens" for move in moves]
    if not isinstance(step, Command | Move | Further):
        return rating.rate(HASTY, at, seat, moves)
    wanted = {unit.place: aims(at, unit) or [unit.place] for unit in at.state.army(seat)}

    def gap(start: str, place: str) -> int:
        return min(DISTANCE[place][aim] for aim in wanted[start])

    def keenness(unit: Unit) -> float:
        away = gap(unit.place, unit.place)
        return (2 / away if away else 0) + 0.5 * bool(attacks.targets(at, unit))

    def worth(words: list[str]) -> float:
        match words:
            case ["card", key]:
                card = at.data.commands[orders.resolved(at, seat, key)]
                keen = sorted(map(keenness, orders.eligible(at, seat, card)), reverse=True)
                return sum(keen[: sum(card.orders.values())])
            case ["move", start, end]:
                before, after = gap(start, start), gap(start, end)
                nearer = 3 / (after + 0.5) - 3 / (before + 0.5)
                return nearer + 0.3 * tactics.best_attack(at, units[start], end) - 0.01
            case ["hold", place]:
                return 0.3 * tactics.best_attack(at, units[place], place) - 0.005
            case ["lore", *_]:
                return -9 if hoards else 9 * ("portal" not in words)
        return 0

    return [worth(move.split()) for move in moves]


SIMPLE_PLANS: Mapping[str, Rater] = {
    "hoard": partial(_follow, _scoring, True),
    "rush": partial(_follow, _enemies, False),
    "turtle": partial(_follow, _at_home, False),
    "copy": partial(_follow, _mirrored, False),
}
