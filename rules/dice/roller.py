"""Rolls a tree with the randomness that it is handed."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from rules.dice import limits
from rules.dice.errors import DiceError
from rules.dice.tree import (
    Clamp,
    Die,
    Explode,
    Keep,
    Node,
    Number,
    Pool,
    Reroll,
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


class Result(Struct, frozen=True):
    """One repeat of a roll, with its pools from left to right."""

    total: Number
    handfuls: list[Handful]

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

    def result(self, tree: Node) -> Result:
        handfuls: list[Handful] = []

        def worth(pool: Pool) -> int:
            handfuls.append(self.handful(pool))
            return handfuls[-1].total

        return Result(whole_if_possible(evaluate(tree, worth)), handfuls)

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
        return Thrown(die.faces[side], die.words[side] if die.words else "")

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
