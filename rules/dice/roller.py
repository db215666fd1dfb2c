"""Rolls a tree with the randomness that it is handed."""

from collections import Counter
from collections.abc import Callable
from functools import reduce

from msgspec import Struct

from rules.dice import limits
from rules.dice.errors import DiceError
from rules.dice.tree import (
    Clamp,
    Die,
    Explode,
    Keep,
    Measured,
    Node,
    Number,
    Pool,
    Reroll,
    SystemRoll,
    evaluate,
    whole_if_possible,
)


class Thrown(Struct):
    """One die on the table. `parts` are the faces that made its value, if it has changed."""

    value: int
    word: str = ""
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False
    parts: tuple[int, ...] = ()

    @property
    def counts(self) -> bool:
        return not (self.dropped or self.rerolled)


class Handful(Struct, frozen=True):
    """A pool, rolled."""

    pool: Pool
    dice: list[Thrown]
    total: int


class SystemHandful(Struct, frozen=True):
    """A game system's pools, rolled and read."""

    handfuls: list[Handful]
    measured: Measured
    total: int


class Result(Struct, frozen=True):
    """One repeat of a roll, with its dice from left to right."""

    tree: Node
    total: Number
    thrown: list[Handful | SystemHandful]
    comment: str = ""

    @property
    def handfuls(self) -> list[Handful]:
        return [each for each in self.thrown if isinstance(each, Handful)]

    @property
    def tally(self) -> dict[str, int]:
        """How often each word came up, in the order of the dice's faces."""
        tallied = [handful for handful in self.handfuls if handful.pool.tallied]
        seen = Counter(die.word for handful in tallied for die in handful.dice)
        words = (word for handful in tallied for word in handful.pool.die.words)
        return {word: seen[word] for word in words if seen[word]}


class Roller:
    """`draw` gives a face from 1 to the number of sides, as `Chance.die` does."""

    def __init__(self, draw: Callable[[int], int], most_draws: int = limits.DRAWS) -> None:
        self._draw = draw
        self.draws_left = most_draws

    def result(self, tree: Node, comment: str = "") -> Result:
        thrown: list[Handful | SystemHandful] = []

        def worth(dice: Pool | SystemRoll) -> int:
            thrown.append(self.handful(dice) if isinstance(dice, Pool) else self.system(dice))
            return thrown[-1].total

        return Result(tree, whole_if_possible(evaluate(tree, worth)), thrown, comment)

    def system(self, system: SystemRoll) -> SystemHandful:
        handfuls = [self.handful(pool) for pool in system.pools]
        values = [[h.total] if h.pool.modifiers else [d.value for d in h.dice] for h in handfuls]
        measured = {}
        for name, measure in system.measures.items():
            worths = [measure.worth(value) for place in measure.pools for value in values[place]]
            measured[name] = reduce(measure.combine, worths or [0])
        return SystemHandful(handfuls, measured, system.total(measured))

    def handful(self, pool: Pool) -> Handful:
        dice = [self._throw(pool.die) for _ in range(pool.count)]
        for step in pool.modifiers:
            if isinstance(step, Keep):
                _keep(dice, step)
            elif isinstance(step, Clamp):
                _clamp(dice, step)
            elif isinstance(step, Reroll):
                dice = [each for die in dice for each in self._reroll(die, pool.die, step)]
            else:
                dice = [each for die in dice for each in self._explode(die, pool.die, step)]
        return Handful(pool, dice, sum([pool.score(die.value) for die in dice if die.counts]))

    def _throw(self, die: Die) -> Thrown:
        if not self.draws_left:
            raise DiceError(f"The dice kept going past the limit of {limits.DRAWS:,} draws.")
        self.draws_left -= 1
        side = self._draw(len(die.faces)) - 1
        shows = die.words or die.symbols
        return Thrown(die.faces[side], shows[side] if shows else "")

    def _reroll(self, first: Thrown, die: Die, step: Reroll) -> list[Thrown]:
        chain = [first]
        while chain[-1].counts and step.when.holds(chain[-1].value):
            chain[-1].rerolled = True
            chain.append(self._throw(die))
            if step.once:
                break
        return chain

    def _explode(self, first: Thrown, die: Die, step: Explode) -> list[Thrown]:
        chain = [first]
        while chain[-1].counts and step.when.holds(chain[-1].value):
            chain[-1].exploded = True
            chain.append(self._throw(die))
            if step.style == "once":
                break
        if step.style != "compounding" or len(chain) == 1:
            return chain
        parts = tuple(each.value for each in chain)
        return [Thrown(sum(parts), exploded=True, parts=parts)]


def _keep(dice: list[Thrown], step: Keep) -> None:
    ranked = sorted([die for die in dice if die.counts], key=lambda die: die.value)
    del ranked[step.kept(len(ranked))]
    for die in ranked:
        die.dropped = True


def _clamp(dice: list[Thrown], step: Clamp) -> None:
    for die in dice:
        if die.counts and (value := step.applied(die.value)) != die.value:
            die.parts, die.value = die.parts or (die.value,), value


def expected_draws(pool: Pool) -> float:
    """About how many dice a pool throws, rerolls and explosions included."""
    draws = dice = float(pool.count)
    for step in pool.modifiers:
        if isinstance(step, Keep):
            dice = min(dice, step.count) if step.keeps else dice - step.count
        elif not isinstance(step, Clamp):
            share = float(pool.die.share(step.when))
            once = step.once if isinstance(step, Reroll) else step.style == "once"
            more = dice * (share if once else share / (1 - share))
            draws += more
            if isinstance(step, Explode) and step.style != "compounding":
                dice += more
    return draws
