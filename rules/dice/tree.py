"""The syntax tree, which feeds the roll, the reading and the odds."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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
    # What each side shows in a game system, which reads the dice in its own way.
    symbols: tuple[str, ...] = ()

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


class Selection(Struct, frozen=True):
    """Several rolls, of which some totals are kept and summed: `{d8,d6}kh1`, `max(d8,d6)`."""

    members: tuple["Node", ...]
    keeps: tuple[Keep, ...]
    label: str = ""

    def kept(self, totals: Sequence[Number | float]) -> Sequence[int]:
        """The places of the members that count."""
        places = sorted(range(len(totals)), key=totals.__getitem__)
        for keep in self.keeps:
            places = places[keep.kept(len(places))]
        return places


class RolledCount(Struct, frozen=True):
    """`(1d4)d6`. The pool has the most dice that `count` can give."""

    count: "Node"
    pool: Pool
    label: str = ""

    def with_dice(self, count: Number | float) -> Pool:
        return replace(self.pool, count=int(count))


class Measure(Struct, frozen=True):
    """A number that a game system reads off some of its pools, such as how many 1s there are.

    `worth` is given each die's value, or the total of a pool that has modifiers. The odds do not
    tell apart sums beyond `matters_up_to`.
    """

    pools: Sequence[int]
    worth: Callable[[int], int] = int
    combine: Callable[[int, int], int] = operator.add
    matters_up_to: int | None = None


Measured = Mapping[str, int]


class SystemRoll(Struct, frozen=True):
    """A roll of a game system: its dice, what is read off them, and what that is called.

    `outcomes` names all that hold. It is given the measures, the total with any modifier, and the
    number to reach if one was typed. `details` replaces those names in a reply.
    """

    reading: str
    pools: Sequence[Pool]
    measures: Mapping[str, Measure]
    total: Callable[[Measured], int]
    bounds: tuple[int, int | float]
    outcomes: Callable[[Measured, Number, Number | None], Sequence[str]]
    unit: tuple[str, str] | None = None
    details: Callable[[Measured, Number], Sequence[str]] | None = None
    title: str = ""
    label: str = ""


Node = Pool | Constant | Group | Operation | Selection | RolledCount | SystemRoll


def evaluate(node: Node, worth: Callable[[Pool | SystemRoll], Number]) -> Number:
    """The tree's value, asking what its dice are worth from left to right."""
    if isinstance(node, Pool | SystemRoll):
        return worth(node)
    if isinstance(node, Constant):
        return node.value
    if isinstance(node, Operation):
        return OPERATIONS[node.sign](evaluate(node.left, worth), evaluate(node.right, worth))
    if isinstance(node, Group):
        return FUNCTIONS[node.function](evaluate(node.inner, worth))
    if isinstance(node, RolledCount):
        return worth(node.with_dice(evaluate(node.count, worth)))
    totals = [evaluate(member, worth) for member in node.members]
    return sum(totals[place] for place in node.kept(totals))


def children(node: Node) -> Sequence[Node]:
    if isinstance(node, Operation):
        return node.left, node.right
    if isinstance(node, Group):
        return (node.inner,)
    if isinstance(node, Selection):
        return node.members
    if isinstance(node, RolledCount):
        return node.count, node.pool
    return node.pools if isinstance(node, SystemRoll) else ()


def walk(node: Node) -> Iterator[Node]:
    """From left to right."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def pools(node: Node) -> list[Pool]:
    """From left to right."""
    if isinstance(node, Pool):
        return [node]
    if isinstance(node, Operation):
        return pools(node.left) + pools(node.right)
    return [] if isinstance(node, Constant) else [e for e in walk(node) if isinstance(e, Pool)]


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


class SystemTest(Struct, frozen=True):
    """A system's roll, what is added to it, and the number to reach if one was typed."""

    system: SystemRoll
    added: Sequence[Node]
    target: Number | None


def system_test(tree: Node) -> SystemTest | None:
    """None where the roll is not one system's with something added, and so has no named outcome."""
    target, test = None, final_test(tree)
    if test:
        if test.sign not in (">=", ">") or not isinstance(test.right, Constant):
            return None
        tree, target = test.left, test.right.value + (test.sign == ">")
    added = terms(tree)
    systems = [node for node in walk(tree) if isinstance(node, SystemRoll)]
    others = [term for term in added if not isinstance(term, SystemRoll)]
    alone = len(systems) == len(added) - len(others) == 1
    return SystemTest(systems[0], others, target) if alone else None
