"""Exact odds, through icepool.

icepool cannot be interrupted, so each step is paid for beforehand from a fixed budget. The unit
is about one pair of outcomes combined.
"""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce

import icepool

from rules.dice.chances.system_odds import measured_weights
from rules.dice.tree import (
    FUNCTIONS,
    OPERATIONS,
    Clamp,
    Condition,
    Constant,
    Explode,
    Group,
    Keep,
    Modifier,
    Node,
    Number,
    Operation,
    Pool,
    Reroll,
    RolledCount,
    Selection,
    SystemRoll,
)

Spread = icepool.Die[Number]

_BUDGET = 1_500_000
_OUTCOME = 12
_STEP = 150
_FRACTION = 15
# Explosions are followed until going on is less likely than this.
_NEGLIGIBLE = 1e-13
# icepool recurses once for each different outcome in a pool.
_MOST_RANKED = 250


class TooHard(Exception):
    """Exact odds would take too long."""


class Calculator:
    def __init__(self, budget: int = _BUDGET) -> None:
        self._left: float = budget

    def spread(self, node: Node) -> Spread:
        """Every total with its weight."""
        if isinstance(node, Constant):
            return self._die({node.value: 1})
        if isinstance(node, Pool):
            return self._pool(node)
        if isinstance(node, Group):
            return self._map(self.spread(node.inner), FUNCTIONS[node.function])
        if isinstance(node, SystemRoll):
            totals = Counter[Number]()
            for measured, weight in measured_weights(node, self.spread, self.pay):
                totals[node.total(measured)] += weight
            return self._die(dict(totals))
        if isinstance(node, RolledCount):
            return self._mix(
                (self._pool(node.with_dice(count)) if count else self._die({0: 1}), weight)
                for count, weight in self.spread(node.count).items()
            )
        if isinstance(node, Selection):
            return self._selection(node)
        left, right = self.spread(node.left), self.spread(node.right)
        return self._combine(left, right, OPERATIONS[node.sign])

    def mean(self, node: Node) -> Fraction:
        """The mean alone, which for sums and products needs no more than each die's own."""
        if isinstance(node, Pool) and not any(isinstance(step, Keep) for step in node.modifiers):
            return node.count * self._mean_of_one(node)
        if isinstance(node, Group) and node.function in ("", "-"):
            return Fraction(FUNCTIONS[node.function](self.mean(node.inner)))
        if isinstance(node, Operation) and (
            node.sign in ("+", "-", "*") or (node.sign == "/" and isinstance(node.right, Constant))
        ):
            return Fraction(OPERATIONS[node.sign](self.mean(node.left), self.mean(node.right)))
        return _mean(self.spread(node))

    def in_blocks(self, pool: Pool) -> list[tuple[Spread, int]]:
        """The pool as a few smaller ones, each with how often to add it, to sample it quickly."""
        if any(isinstance(step, Keep) for step in pool.modifiers):
            raise TooHard
        block = self._scored(self._fresh(pool), pool, pool.modifiers).simplify()
        blocks, times = [], pool.count
        with suppress(TooHard):
            while times > 1:
                double = self._combine(block, block, operator.add)
                blocks += [(block, 1)] * (times % 2)
                block, times = double, times // 2
        return [*blocks, (block, times)]

    def _mean_of_one(self, pool: Pool) -> Fraction:
        if pool.modifiers:
            return _mean(self._scored(self._fresh(pool), pool, pool.modifiers))
        die = pool.die
        if pool.success:
            return die.share(pool.success) - (die.share(pool.failure) if pool.failure else 0)
        if isinstance(die.faces, range):
            return Fraction(die.lowest + die.highest, 2)
        return Fraction(sum(die.faces), len(die.faces))

    def pay(self, cost: float, steps: int = 1) -> None:
        self._left -= cost + steps * _STEP
        if self._left < 0:
            raise TooHard

    def _die(self, weights: dict[Number, int]) -> Spread:
        self.pay(len(weights) * _OUTCOME)
        return icepool.Die(weights)

    def _map(self, die: Spread, function: Callable[[Number], Number]) -> Spread:
        self.pay(len(die) * _OUTCOME * (_FRACTION / 3 if _has_fractions(die) else 1))
        return die.unary_operator(function)

    def _combine(
        self, left: Spread, right: Spread, operation: Callable[[Number, Number], Number]
    ) -> Spread:
        pairs = len(left) * len(right)
        slow = operation is Fraction or _has_fractions(left) or _has_fractions(right)
        digits = _weight(left).bit_length() * _weight(right).bit_length() / 150_000
        dense = operation in (operator.add, operator.sub) and _is_dense(left) and _is_dense(right)
        outcomes = len(left) + len(right) if dense else pairs
        self.pay((pairs * (1 + digits) + outcomes * _OUTCOME / 2) * (_FRACTION if slow else 1))
        return left.binary_operator(right, operation)

    def _sum(self, count: int, die: Spread) -> Spread:
        if count <= 1:
            return die if count else self._die({0: 1})
        half = self._sum(count // 2, die)
        double = self._combine(half, half, operator.add)
        return self._combine(double, die, operator.add) if count % 2 else double

    def _mix(self, parts: Iterable[tuple[Spread, int]]) -> Spread:
        """One of the spreads, chosen by weight."""
        weighted = [(die, weight) for die, weight in parts if weight]
        self.pay(sum(len(die) * _OUTCOME + _STEP for die, _ in weighted))
        return icepool.Die([die for die, _ in weighted], times=[weight for _, weight in weighted])

    def _fresh(self, pool: Pool) -> Spread:
        self.pay(len(pool.die.faces))
        return self._die(dict(Counter(pool.die.faces)))

    def _split(self, die: Spread, when: Condition) -> tuple[Spread, Spread]:
        met = {value: weight for value, weight in die.items() if when.holds(int(value))}
        unmet = {value: weight for value, weight in die.items() if value not in met}
        return self._die(met), self._die(unmet)

    def _selection(self, node: Selection) -> Spread:
        members = [self.spread(member) for member in node.members]
        ranks = node.kept(range(len(members)))
        if len(ranks) == len(members):
            return self._total(members)
        if list(ranks) in ([0], [len(members) - 1]):
            return reduce(partial(self._combine, operation=max if ranks[0] else min), members)
        self.pay(math.prod(map(len, members)) * _OUTCOME)
        totals = Counter[Number]()
        for throw in itertools.product(*(member.items() for member in members)):
            ranked = sorted(total for total, _ in throw)
            totals[sum(ranked[at] for at in ranks)] += math.prod(weight for _, weight in throw)
        return self._die(dict(totals))

    def _pool(self, pool: Pool) -> Spread:
        steps = pool.modifiers
        keeps = [at for at, step in enumerate(steps) if isinstance(step, Keep)]
        if not keeps:
            return self._sum(pool.count, self._scored(self._fresh(pool), pool, steps).simplify())
        before, after = steps[: keeps[0]], steps[keeps[-1] + 1 :]
        ranking = [step for step in steps if isinstance(step, Keep)]
        if len(before) + len(ranking) + len(after) != len(steps):
            raise TooHard
        die = self._fresh(pool)
        if len(before) == 1 and isinstance(first := before[0], Explode) and _adds_dice(first):
            return self._mix(
                (self._kept(dice, ranking, pool, after), weight)
                for dice, weight in self._exploded_pools(pool, first)
            )
        for step in before:
            if isinstance(step, Explode) and _adds_dice(step):
                raise TooHard
            die = self._changed(die, pool, step)
        return self._kept([die] * pool.count, ranking, pool, after)

    def _exploded_pools(self, pool: Pool, step: Explode) -> Iterable[tuple[list[Spread], int]]:
        """Each number of explosions, as the dice that it leaves and its weight."""
        fresh, count = self._fresh(pool), pool.count
        met, unmet = self._split(fresh, step.when)
        hits, misses, sides = _weight(met), _weight(unmet), _weight(fresh)
        if step.style == "once":
            for more in range(count + 1):
                weight = math.comb(count, more) * hits**more * misses ** (count - more)
                if weight:
                    yield [met, fresh] * more + [unmet] * (count - more), weight
            return
        chances, unseen = list[Fraction](), Fraction(1)
        while unseen > _NEGLIGIBLE:
            more = len(chances)
            self.pay((count + more) * _OUTCOME)
            ways = math.comb(count + more - 1, more) * hits**more * misses**count
            chances.append(Fraction(ways, sides ** (count + more)))
            unseen -= chances[-1]
        for more, chance in enumerate(chances):
            yield [met] * more + [unmet] * count, int(chance * sides ** (count + len(chances)))

    def _kept(
        self, dice: list[Spread], ranking: list[Keep], pool: Pool, after: Sequence[Modifier]
    ) -> Spread:
        """The total of the dice that stay, each then modified by what was typed `after`."""
        ranks = range(len(dice))
        for step in ranking:
            ranks = ranks[step.kept(len(ranks))]
        kinds = list({id(die): die for die in dice}.values())
        values = {value for die in kinds for value in die}
        if len(ranks) == 1 and len(kinds) == 1 and ranks[0] in (0, len(dice) - 1):
            bits = len(dice) * _weight(dice[0]).bit_length()
            self.pay(len(values) * (3 * _OUTCOME + (bits / 300) ** 2))
            best = dice[0].highest(len(dice)) if ranks[0] else dice[0].lowest(len(dice))
            return self._scored(best, pool, after)
        if len(values) > _MOST_RANKED:
            raise TooHard
        plain = not after and pool.success is None
        hands = math.comb(len(values) + len(ranks) - 1, len(ranks))
        totals = min(hands, len(ranks) * (max(values) - min(values)) + 1) if plain else hands
        depth = min(ranks.stop, len(dice) - ranks.start) + 1
        bits = len(dice) * max(_weight(die) for die in kinds).bit_length()
        splits = len(values) * depth**2 * len(kinds) ** 2
        self.pay(splits * (min(totals, _BUDGET) / 6 * (1 + bits / 2000) + 60 + len(dice) / 3))
        self.pay(0 if plain else min(hands, _BUDGET) * _STEP)
        staying = icepool.Pool(dice)[ranks.start : ranks.stop]
        try:
            if plain:
                summed = icepool.evaluator.SumEvaluator().evaluate(staying)
                assert isinstance(summed, icepool.Die)
                return summed
            each = {value: self._scored(self._die({value: 1}), pool, after) for value in values}
            expanded = icepool.evaluator.ExpandEvaluator().evaluate(staying)
            assert isinstance(expanded, icepool.Die)
            return self._mix(
                (self._total(map(each.__getitem__, hand)), weight)
                for hand, weight in expanded.items()
            )
        finally:
            # A bot runs for months, and icepool would remember every pool that it ever saw.
            icepool.Pool.clear_cache()  # type: ignore[no-untyped-call]

    def _total(self, dice: Iterable[Spread]) -> Spread:
        total, *rest = dice
        for die in rest:
            total = self._combine(total, die, operator.add)
        return total

    def _scored(self, die: Spread, pool: Pool, steps: Sequence[Modifier]) -> Spread:
        """What one die adds to the total, with all the dice that it explodes into."""
        for at, step in enumerate(steps):
            if isinstance(step, Explode) and _adds_dice(step):
                worth = partial(self._scored, pool=pool, steps=steps[at + 1 :])
                return self._chain(die, pool, step, worth)
            die = self._changed(die, pool, step)
        return self._map(die, lambda value: pool.score(int(value))) if pool.success else die

    def _changed(self, die: Spread, pool: Pool, step: Modifier) -> Spread:
        """One die after a modifier that leaves it one die."""
        if isinstance(step, Clamp):
            return self._map(die, lambda value: step.applied(int(value)))
        if isinstance(step, Reroll):
            met, unmet = self._split(die, step.when)
            fresh = self._fresh(pool)
            again = fresh if step.once else self._split(fresh, step.when)[1]
            return self._mix([(unmet, _weight(unmet)), (again, _weight(met))])
        assert isinstance(step, Explode)
        return self._chain(die, pool, step, lambda part: part)

    def _chain(
        self, first: Spread, pool: Pool, step: Explode, worth: Callable[[Spread], Spread]
    ) -> Spread:
        """The worth of a die and of those that follow from its explosions."""

        def link(die: Spread) -> Callable[[Spread], Spread]:
            met, unmet = self._split(die, step.when)
            going, stopping = (worth(part) if len(part) else part for part in (met, unmet))
            return lambda tail: self._mix(
                [
                    (stopping, _weight(unmet)),
                    (self._combine(going, tail, operator.add), _weight(met)),
                ]
            )

        fresh = self._fresh(pool)
        if step.style == "once":
            return link(first)(worth(fresh))
        share = pool.die.share(step.when)
        tail, lengthen = worth(self._split(fresh, step.when)[1]), link(fresh)
        for _ in range(math.ceil(math.log(_NEGLIGIBLE, share)) if share else 0):
            tail = lengthen(tail)
        return link(first)(tail)


def _adds_dice(step: Explode) -> bool:
    return step.style != "compounding"


def _mean(die: Spread) -> Fraction:
    return Fraction(sum(value * weight for value, weight in die.items())) / _weight(die)


def _weight(die: Spread) -> int:
    return die.denominator()


def _has_fractions(die: Spread) -> bool:
    return any(not isinstance(value, int) for value in die.outcomes())


def _is_dense(die: Spread) -> bool:
    return len(die) < 2 or die.max_outcome() - die.min_outcome() < 3 * len(die)
