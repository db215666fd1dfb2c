"""Exact odds of all that a game system reads off its dice, taken together."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from rules.dice.tree import Measure, Measured, Number, Pool, SystemRoll

# A measure is None until a die has counted towards it.
_State = tuple[int | None, ...]


def measured_weights(
    system: SystemRoll,
    spread: Callable[[Pool], Mapping[Number, int]],
    pay: Callable[[float], None],
) -> Iterator[tuple[Measured, int]]:
    """Each set of measures that the dice can give, with its weight. Dice are added one by one."""
    measures = list(system.measures.values())
    states = Counter[_State]({(None,) * len(measures): 1})
    for place, pool in enumerate(system.pools):
        values = spread(pool) if pool.modifiers else Counter[Number](pool.die.faces)
        steps = Counter[_State]()
        for value, weight in values.items():
            steps[tuple(m.worth(int(value)) if place in m.pools else None for m in measures)] += (
                weight
            )
        for _ in range(1 if pool.modifiers else pool.count):
            pay(len(states) * len(steps))
            states, before = Counter(), states
            for state, weight in before.items():
                for step, ways in steps.items():
                    states[tuple(map(_combined, measures, state, step))] += weight * ways
    for state, weight in states.items():
        yield {name: each or 0 for name, each in zip(system.measures, state, strict=True)}, weight


def _combined(measure: Measure, so_far: int | None, worth: int | None) -> int | None:
    if so_far is None or worth is None:
        return worth if so_far is None else so_far
    value = measure.combine(so_far, worth)
    return value if measure.matters_up_to is None else min(value, measure.matters_up_to)
