"""How likely each total is: exactly where that is quick, otherwise by simulation."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import limits
from rules.dice.bounds import Bound, bounds
from rules.dice.chances.exact import Calculator, TooHard
from rules.dice.chances.simulation import simulate
from rules.dice.chances.system_odds import measured_weights
from rules.dice.errors import DiceError
from rules.dice.reading import figure
from rules.dice.tree import (
    Condition,
    Constant,
    Node,
    Number,
    Operation,
    Pool,
    SystemTest,
    final_test,
    pools,
    system_test,
    terms,
    whole_if_possible,
)

_MEAN_BUDGET = 200_000
_MOST_OUTCOMES = 10


class FaceOdds(Struct, frozen=True):
    word: str
    mean: float
    at_least_one: float
    certain: bool


class Odds(Struct, frozen=True):
    """`chances` pairs each total with its chance, from the lowest. An open end is None.

    `rolls` is the size of the simulation, or 0 if the chances are exact. Where dice are only
    tallied, the totals count the first face, which `subject` names.
    """

    mean: float
    minimum: Number | None
    maximum: Number | None
    chances: tuple[tuple[Number, float], ...]
    rolls: int = 0
    mean_is_exact: bool = True
    is_test: bool = False
    subject: str = ""
    faces: tuple[FaceOdds, ...] = ()
    # A game system's named outcomes, each with its chance. Several may hold at once.
    outcomes: tuple[tuple[str, float], ...] = ()

    @property
    def exact(self) -> bool:
        return not self.rolls

    def at_least(self, target: Number | float) -> float:
        """The chance of the target or more, from 0 to 1."""
        if target <= self.chances[0][0]:
            return 1.0
        return min(math.fsum(chance for total, chance in self.chances if total >= target), 1.0)

    @property
    def method(self) -> str:
        if self.exact:
            return "Exact odds"
        error = 100 / math.sqrt(self.rolls)
        return f"Simulated with {self.rolls:,} rolls: chances are good to about ±{error:.1f} points"

    def summary(self, target: Number | None = None) -> list[tuple[str, str]]:
        """The figures that answer the question, each with its name."""
        if self.is_test:
            return [("Chance to pass", self.chance_in_words(1))]
        mean = f"{self.mean:z.{3 if self.mean_is_exact else 1}f}".rstrip("0").rstrip(".")
        name = f"Mean number of {self.subject}" if self.subject else "Mean"
        lines = [(name, mean if self.mean_is_exact else f"about {mean}"), ("Range", self._range)]
        if target is not None:
            lines.append((f"At least {figure(target)}", self.chance_in_words(target)))
        return lines

    def chance_in_words(self, target: Number) -> str:
        """The chance of at least the target. Only what is certain reads 0% or 100%."""
        if self.maximum is not None and target > self.maximum:
            return "0%"
        if self.minimum is not None and target <= self.minimum:
            return "100%"
        chance = self.at_least(target)
        if self.exact:
            return percent(chance)
        unseen = min(max(3 / self.rolls, 0.0001), 0.5)
        if chance < unseen:
            return f"under about {percent(unseen)}"
        return f"over about {percent(1 - unseen)}" if chance > 1 - unseen else f"about {chance:.1%}"

    @property
    def _range(self) -> str:
        if self.minimum is None:
            return "no limit" if self.maximum is None else f"{figure(self.maximum)} or less"
        if self.maximum is None:
            return f"{figure(self.minimum)} or more"
        return f"{figure(self.minimum)} to {figure(self.maximum)}"


def percent(chance: float) -> str:
    """An uncertain thing's chance, never rounded to 0% or 100%."""
    if chance < 0.0001:
        return "under 0.01%"
    if chance > 0.9999:
        return "over 99.99%"
    return f"{100 * chance:.2f}".rstrip("0").rstrip(".") + "%"


def outcome_in_words(chance: float) -> str:
    return "100%" if chance == 1 else percent(chance)


def face_in_words(face: FaceOdds) -> str:
    chance = "100%" if face.certain else percent(face.at_least_one)
    return f"mean {round(face.mean, 2):g}, at least one {chance}"


def target_from(typed: float | None) -> Number | None:
    """A total to reach, as the decimal that was typed and not the float nearest to it."""
    if typed is None:
        return None
    if not abs(typed) <= limits.MAGNITUDE:
        raise DiceError(f"The limit for a target is {limits.MAGNITUDE:,}.")
    return whole_if_possible(Fraction(str(typed)))


def odds_of(tree: Node) -> Odds:
    tallied = [pool for pool in pools(tree) if pool.tallied]
    if tested := system_test(tree):
        return replace(_odds(tree), outcomes=_outcomes(tested))
    if not tallied:
        return _odds(tree)
    words = dict.fromkeys(word for pool in tallied for word in pool.die.words)
    faces = tuple(_face_odds(word, tallied) for word in words)
    if len(tallied) < len(terms(tree)):
        return replace(_odds(tree), faces=faces)
    subject = faces[0].word
    counting: list[Node] = [
        replace(pool, die=pool.die.counting(subject), success=Condition("=", 1)) for pool in tallied
    ]
    total = reduce(lambda left, right: Operation("+", left, right), counting)
    return replace(_odds(total), subject=subject, faces=faces)


def _outcomes(tested: SystemTest) -> tuple[tuple[str, float], ...]:
    """The likeliest outcomes, from the lowest totals up. Empty if they would take too long."""
    system, calculator = tested.system, Calculator()
    nothing: Node = Constant(0)
    added = reduce(lambda left, right: Operation("+", left, right), tested.added, nothing)
    weights, totals, whole = Counter[str](), Counter[str](), 0
    try:
        extras = calculator.spread(added)
        for measured, weight in measured_weights(system, calculator.spread, calculator.pay):
            calculator.pay(len(extras) * 3, steps=0)
            for extra, ways in extras.items():
                total, whole = system.total(measured) + extra, whole + weight * ways
                for name in system.outcomes(measured, total, tested.target):
                    weights[name] += weight * ways
                    totals[name] += int(total) * weight * ways
    except TooHard:
        return ()
    likeliest = [name for name, _ in weights.most_common(_MOST_OUTCOMES)]
    ordered = sorted(likeliest, key=lambda name: totals[name] / weights[name])
    return tuple((name, weights[name] / whole) for name in ordered)


def _face_odds(word: str, tallied: list[Pool]) -> FaceOdds:
    shares = [(pool.count, pool.die.words.count(word) / len(pool.die.words)) for pool in tallied]
    none = math.prod((1 - share) ** count for count, share in shares)
    mean = sum(count * share for count, share in shares)
    return FaceOdds(word, mean, 1 - none, any(share == 1 for _, share in shares))


def _odds(tree: Node) -> Odds:
    low, high = bounds(tree)
    weights: Mapping[Number, int]
    try:
        weights, rolls = dict(Calculator().spread(tree).items()), 0
    except TooHard:
        weights = simulate(tree)
        rolls = sum(weights.values())
    whole = sum(weights.values())
    chances = tuple((whole_if_possible(total), weights[total] / whole) for total in sorted(weights))
    mean, mean_is_exact = math.fsum(total * chance for total, chance in chances), not rolls
    if rolls:
        with suppress(TooHard):
            mean, mean_is_exact = float(Calculator(_MEAN_BUDGET).mean(tree)), True
    elif all(isinstance(total, int) for total in weights):
        mean = float(sum(total * weight for total, weight in weights.items()) / whole)
    if not rolls and not any(map(_is_open, pools(tree))):
        low, high = chances[0][0], chances[-1][0]
    is_test = final_test(tree) is not None
    return Odds(mean, _end(low), _end(high), chances, rolls, mean_is_exact, is_test)


def _is_open(pool: Pool) -> bool:
    """Whether exact odds leave out the pool's most unlikely explosions."""
    return any(isinstance(end, float) for end in bounds(pool))


def _end(bound: Bound) -> Number | None:
    return None if isinstance(bound, float) else whole_if_possible(bound)
