"""The syntax tree, which feeds the roll, the reading and the odds."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

Number = int | Fraction

COMPARISONS: Mapping[str, Callable[[Number | float, Number | float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def whole_if_possible(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def _passes(sign: str) -> Callable[[Number, Number], Number]:
    return lambda left, right: int(COMPARISONS[sign](left, right))


OPERATIONS: Mapping[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    **{sign: _passes(sign) for sign in COMPARISONS},
}
FUNCTIONS: Mapping[str, Callable[[Number], Number]] = {
    "": lambda number: number,
    "-": lambda number: -number,
    "floor": math.floor,
    "ceil": math.ceil,
}


class Condition(Struct, frozen=True):
    sign: str
    number: int

    def holds(self, value: float) -> bool:
        return COMPARISONS[self.sign](value, self.number)


class Die(Struct, frozen=True):
    """`faces` are what each side is worth; `words` what it shows, if that is not a number."""

    name: str
    faces: Sequence[int]
    words: tuple[str, ...] = ()

    @property
    def lowest(self) -> int:
        return self.faces[0] if isinstance(self.faces, range) else min(self.faces)

    @property
    def highest(self) -> int:
        return self.faces[-1] if isinstance(self.faces, range) else max(self.faces)

    def share(self, condition: Condition) -> Fraction:
        """The chance that a fresh die meets the condition."""
        sides = len(self.faces)
        if not isinstance(self.faces, range):
            return Fraction(sum(map(condition.holds, self.faces)), sides)
        number = condition.number
        below = min(max(number - self.lowest, 0), sides)
        equal = int(number in self.faces)
        runs = ((below, number - 1), (equal, number), (sides - below - equal, number + 1))
        return Fraction(sum(size for size, face in runs if condition.holds(face)), sides)

    def counting(self, word: str) -> "Die":
        """The same die, worth 1 where it shows the word and 0 elsewhere."""
        return Die(self.name, tuple(int(shown == word) for shown in self.words), self.words)


class Keep(Struct, frozen=True):
    """Keep, or else drop, the highest or lowest `count` dice."""

    keeps: bool
    highest: bool
    count: int

    def kept(self, dice: int) -> slice:
        """Which of so many dice stay, sorted from the lowest."""
        cut = max(dice - self.count, 0) if self.highest else min(self.count, dice)
        return slice(cut, dice) if self.keeps == self.highest else slice(0, cut)


class Reroll(Struct, frozen=True):
    when: Condition
    once: bool


class Explode(Struct, frozen=True):
    when: Condition
    style: Literal["repeatedly", "once", "compounding"]


class Clamp(Struct, frozen=True):
    """A floor under each die, or else a cap on it."""

    floor: bool
    number: int

    def applied(self, value: int) -> int:
        return max(value, self.number) if self.floor else min(value, self.number)


Modifier = Keep | Reroll | Explode | Clamp


class Pool(Struct, frozen=True):
    """Like dice, rolled together, modified in order, and then summed, counted or tallied."""

    count: int
    die: Die
    modifiers: tuple[Modifier, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None
    label: str = ""

    @property
    def tallied(self) -> bool:
        return bool(self.die.words) and self.success is None

    def score(self, value: int) -> int:
        """What one die adds to the total."""
        if self.success is None:
            return value
        return self.success.holds(value) - (self.failure is not None and self.failure.holds(value))


class Constant(Struct, frozen=True):
    value: Number
    label: str = ""


class Group(Struct, frozen=True):
    """Brackets, a minus sign or a rounding around `inner`. A saved roll is labelled by its name."""

    function: str
    inner: "Node"
    label: str = ""


class Operation(Struct, frozen=True):
    """Arithmetic, or a test of a total, which is worth 1 if it passes and 0 if it fails."""

    sign: str
    left: "Node"
    right: "Node"


Node = Pool | Constant | Group | Operation


def evaluate(node: Node, worth: Callable[[Pool], Number]) -> Number:
    """The tree's value, asking for each pool's worth from left to right."""
    if isinstance(node, Pool):
        return worth(node)
    if isinstance(node, Constant):
        return node.value
    if isinstance(node, Group):
        return FUNCTIONS[node.function](evaluate(node.inner, worth))
    return OPERATIONS[node.sign](evaluate(node.left, worth), evaluate(node.right, worth))


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Group):
            waiting.append(node.inner)
        elif isinstance(node, Operation):
            waiting += (node.right, node.left)


def pools(node: Node) -> list[Pool]:
    """From left to right."""
    if isinstance(node, Operation):
        return pools(node.left) + pools(node.right)
    if isinstance(node, Group):
        return pools(node.inner)
    return [node] if isinstance(node, Pool) else []


def terms(node: Node) -> list[Node]:
    """The parts that are simply added together."""
    if isinstance(node, Operation) and node.sign == "+":
        return terms(node.left) + terms(node.right)
    if isinstance(node, Operation) and node.sign == "-":
        return [*terms(node.left), Group("-", node.right)]
    if isinstance(node, Group) and not node.function:
        return terms(node.inner)
    return [node]


def final_test(node: Node) -> Operation | None:
    """The comparison that makes the whole roll a pass or a fail, if there is one."""
    while isinstance(node, Group) and not node.function:
        node = node.inner
    return node if isinstance(node, Operation) and node.sign in COMPARISONS else None
