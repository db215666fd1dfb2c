"""Odds by rolling many times, where working them out would take too long."""

import hashlib
import itertools
import struct
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from rules.dice import limits
from rules.dice.chances.exact import Calculator, Spread, TooHard
from rules.dice.errors import DiceError
from rules.dice.roller import Roller
from rules.dice.tree import (
    Constant,
    Node,
    Number,
    Operation,
    Pool,
    SystemRoll,
    evaluate,
    pools,
    walk,
)

_MOST_ROLLS = 100_000
# Work is counted in dice summed without modifiers, the cheapest thing that a roll does.
_BUDGET = 3_500_000
_NODE = 10
_FRACTION = 40
_THROW = 8
_LARGE = 10
_BLOCK_BUDGET = 300_000
_CHUNK = struct.Struct("<4096Q")


def _numbers() -> Iterator[int]:
    """A fixed stream, so that a question always gets the same answer. Faster than `Chance`."""
    chunks = (hashlib.shake_128(n.to_bytes(8)).digest(_CHUNK.size) for n in itertools.count())
    return itertools.chain.from_iterable(map(_CHUNK.unpack, chunks))


class _Block(Struct, frozen=True):
    """Some of a pool's dice as a table: a number from the stream picks one of their totals."""

    totals: Sequence[Number]
    thresholds: Sequence[int]
    times: int


class _Simulator:
    def __init__(self, tree: Node) -> None:
        self.work = 0
        self._numbers = numbers = _numbers()
        self._roller = Roller(lambda sides: next(numbers) % sides + 1)
        self._blocks: dict[int, list[_Block]] = {}
        large = [pool for pool in pools(tree) if pool.count >= _LARGE and not _is_quick(pool)]
        for pool in large:
            with suppress(TooHard):
                blocks = Calculator(_BLOCK_BUDGET // len(large)).in_blocks(pool)
                self._blocks[id(pool)] = [_table(spread, times) for spread, times in blocks]

    def worth(self, pool: Pool | SystemRoll) -> Number:
        if isinstance(pool, SystemRoll):
            self._roller.draws_left = limits.DRAWS
            self.work += sum(each.count + 2 for each in pool.pools) * _THROW * 3
            return self._roller.system(pool).total
        if blocks := self._blocks.get(id(pool)):
            self.work += sum([_NODE + 3 * block.times for block in blocks])
            return sum(
                [
                    block.totals[bisect(block.thresholds, number)]
                    for block in blocks
                    for number in itertools.islice(self._numbers, block.times)
                ]
            )
        if not pool.modifiers and pool.success is None:
            faces, sides = pool.die.faces, len(pool.die.faces)
            drawn = itertools.islice(self._numbers, pool.count)
            self.work += pool.count + _NODE
            if isinstance(faces, range):
                return sum([number % sides for number in drawn]) + faces[0] * pool.count
            return sum([faces[number % sides] for number in drawn])
        self._roller.draws_left = limits.DRAWS
        try:
            return self._roller.handful(pool).total
        finally:
            thrown = limits.DRAWS - self._roller.draws_left
            self.work += (thrown + 2) * (_THROW + _THROW * len(pool.modifiers) // 4)


def _is_quick(pool: Pool) -> bool:
    """Plain dice with many sides are summed faster than they are looked up."""
    return not pool.modifiers and pool.success is None and len(pool.die.faces) > 100


def _table(spread: Spread, times: int) -> _Block:
    whole = spread.denominator()
    running = itertools.accumulate(spread.quantities())
    return _Block(spread.outcomes(), [(weight << 64) // whole for weight in running], times)


def simulate(tree: Node) -> Counter[Number]:
    """How often each total came up in as many rolls as the budget allows."""
    nodes = list(walk(tree))
    divides = any(isinstance(node, Operation) and node.sign == "/" for node in nodes)
    decimals = any(isinstance(node, Constant) and node.value.denominator > 1 for node in nodes)
    overhead = len(nodes) * (_FRACTION if divides or decimals else _NODE)
    simulator, totals = _Simulator(tree), Counter[Number]()
    for _ in range(_MOST_ROLLS):
        # A real roll that passes the limit of draws has no total either.
        with suppress(DiceError):
            totals[evaluate(tree, simulator.worth)] += 1
        simulator.work += overhead
        if simulator.work > _BUDGET:
            break
    if not totals:
        raise DiceError(f"These dice keep going past the limit of {limits.DRAWS:,} draws.")
    return totals
