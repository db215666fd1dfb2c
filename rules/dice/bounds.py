"""The least and the most that a roll can come to, worked out without rolling.

No roll falls outside these bounds. An open end is infinite.
"""

import math
from collections.abc import Iterable
from fractions import Fraction

from rules.dice.tree import (
    COMPARISONS,
    FUNCTIONS,
    Clamp,
    Condition,
    Constant,
    Explode,
    Group,
    Keep,
    Node,
    Number,
    Operation,
    Pool,
    Reroll,
    RolledCount,
    Selection,
    SystemRoll,
    children,
)

Bound = Number | float
Bounds = tuple[Bound, Bound]

# Stands for a die that has compounded without end: past any number that a modifier may name.
_ENDLESS = 10**30


def bounds(node: Node) -> Bounds:
    if isinstance(node, Constant):
        return node.value, node.value
    if isinstance(node, Pool):
        return _Reach(node).bounds()
    if isinstance(node, Group):
        return _ends(_through(node.function, end) for end in bounds(node.inner))
    if isinstance(node, SystemRoll):
        return node.bounds
    if isinstance(node, RolledCount):
        # The fewest dice need not give the least: a die can be worth less than none.
        reaches = (bounds(node.with_dice(n)) if n else (0, 0) for n in bounds(node.count))
        return _ends(end for reach in reaches for end in reach)
    if isinstance(node, Selection):
        lows, highs = zip(*map(bounds, node.members), strict=True)
        return sum(lows[at] for at in node.kept(lows)), sum(highs[at] for at in node.kept(highs))
    return _combine(node.sign, bounds(node.left), bounds(node.right))


def size(node: Node) -> float:
    """Roughly how large a value can get, explosions aside."""
    if isinstance(node, Constant):
        return float(node.value)
    if isinstance(node, Pool):
        floors = [step.number for step in node.modifiers if isinstance(step, Clamp) and step.floor]
        return node.count * max(-node.die.lowest, node.die.highest, *floors, 1)
    if isinstance(node, Group):
        return size(node.inner) + (node.function == "ceil")
    if isinstance(node, RolledCount):
        return size(node.pool)
    if isinstance(node, Selection | SystemRoll):
        return sum(map(size, children(node)))
    return _size_of(node)


def _size_of(node: Operation) -> float:
    if node.sign in ("/", "//"):
        low, high = bounds(node.right)
        least = low if low > 0 else -high
        return size(node.left) / max(float(least), 1e-100)
    if node.sign in COMPARISONS:
        return 1
    left, right = size(node.left), size(node.right)
    return left * right if node.sign == "*" else left + right


def _ends(values: Iterable[Bound]) -> Bounds:
    ordered = sorted(values)
    return ordered[0], ordered[-1]


def _through(function: str, end: Bound) -> Bound:
    if isinstance(end, float):
        return -end if function == "-" else end
    return FUNCTIONS[function](end)


def _times(left: Bound, right: Bound) -> Bound:
    if not left or not right:
        return 0
    if isinstance(left, float) or isinstance(right, float):
        return math.inf if (left > 0) == (right > 0) else -math.inf
    return left * right


def _combine(sign: str, left: Bounds, right: Bounds) -> Bounds:
    if sign == "+":
        return left[0] + right[0], left[1] + right[1]
    if sign == "-":
        return left[0] - right[1], left[1] - right[0]
    if sign == "*":
        return _ends(_times(a, b) for a in left for b in right)
    if sign in COMPARISONS:
        low, high = _combine("-", left, right)
        gaps = (low, high, 0) if low <= 0 <= high else (low, high)
        return _ends(int(COMPARISONS[sign](gap, 0)) for gap in gaps)
    inverse = _ends(0 if isinstance(end, float) else 1 / Fraction(end) for end in right)
    quotient = _combine("*", left, inverse)
    return quotient if sign == "/" else _ends(_through("floor", end) for end in quotient)


class _Reach:
    """What a pool can hold after each modifier.

    It always has `count` dice with values from `sure`, and up to `spare` more, which exploded,
    with values from `extra`. Of a numbered die, only its ends and the faces around each number
    that a modifier names can matter.
    """

    def __init__(self, pool: Pool) -> None:
        self.pool, self.count = pool, pool.count
        self.spare: Bound = 0
        steps = pool.modifiers
        conditions = [step.when for step in steps if isinstance(step, Reroll | Explode)]
        conditions += filter(None, (pool.success, pool.failure))
        self.named = {when.number + offset for when in conditions for offset in (-1, 0, 1)}
        faces = pool.die.faces
        if isinstance(faces, range):
            faces = [faces[0], faces[-1], *(face for face in self.named if face in faces)]
        self.faces = set(faces)
        self.sure, self.extra = set(faces), set[int]()
        for step in steps:
            if isinstance(step, Keep):
                self._keep(step)
            elif isinstance(step, Explode):
                self._explode(step)
            else:
                self.sure, self.extra = self._after(step, self.sure), self._after(step, self.extra)

    def bounds(self) -> Bounds:
        low, high = self._scores(self.sure)
        least, most = self._scores(self.extra) if self.extra else (0, 0)
        return (
            _times(self.count, low) + _times(self.spare, min(least, 0)),
            _times(self.count, high) + _times(self.spare, max(most, 0)),
        )

    def _scores(self, values: set[int]) -> Bounds:
        scores = map(self.pool.score, values)
        return _ends(math.copysign(math.inf, n) if abs(n) == _ENDLESS else n for n in scores)

    def _after(self, step: Reroll | Clamp, values: set[int]) -> set[int]:
        if isinstance(step, Clamp):
            return set(map(step.applied, values))
        met, unmet = _split(step.when, values)
        fresh = self.faces if step.once else _split(step.when, self.faces)[1]
        return unmet | fresh if met else unmet

    def _explode(self, step: Explode) -> None:
        met, unmet = _split(step.when, self.sure)
        again, last = _split(step.when, self.faces)
        if not met:
            return
        if step.style == "once":
            self.sure, self.extra, self.spare = unmet | self.faces, met, self.count
        elif step.style == "repeatedly":
            self.sure, self.extra = unmet | last, met | again
            self.spare = math.inf if again else self.count
        else:
            self.sure = unmet | {first + face for first in met for face in last}
            self.sure |= {_ENDLESS if face > 0 else -_ENDLESS for face in again if face}
            self.sure |= {n for n in self.named if min(self.sure) < n < max(self.sure)}

    def _keep(self, step: Keep) -> None:
        if not step.keeps:
            self.count -= step.count
        elif self.extra and step.count <= self.count:
            beyond = (
                max(self.extra) < min(self.sure)
                if step.highest
                else min(self.extra) > max(self.sure)
            )
            self.sure |= set() if beyond else self.extra
            self.count, self.spare, self.extra = step.count, 0, set()
            return
        else:
            self.count = min(self.count, step.count)
            self.spare = min(self.spare, step.count - self.count)
        self.sure |= self.extra


def _split(when: Condition, values: set[int]) -> tuple[set[int], set[int]]:
    met = set(filter(when.holds, values))
    return met, values - met
