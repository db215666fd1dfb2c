"""Tables of three or more. No matching finds the best ones, so players swap while that helps."""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from math import ceil

# What it costs to seat two players together, by both their numbers; 0 for a player and themselves.
Costs = Sequence[Sequence[int]]


def table_sizes(players: int, least: int, most: int) -> list[int]:
    """As full and as even as can be. Whoever is left over has a bye."""
    tables = ceil(players / most)
    if players < tables * least:
        return [most] * (tables - 1)
    return [(players + tables - 1 - number) // tables for number in range(tables)]


def group(order: Sequence[int], sizes: Sequence[int], costs: Costs) -> list[list[int]]:
    """Starts from the players as they are ordered."""
    tables = [list(order[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]
    while sum(_swap(one, other, costs) for one, other in combinations(tables, 2)):
        pass
    return tables


def total_cost(tables: Sequence[Sequence[int]], costs: Costs) -> int:
    return sum(costs[a][b] for table in tables for a, b in combinations(table, 2))


def _swap(one: list[int], other: list[int], costs: Costs) -> bool:
    """Make the best swap between two tables, if any lowers the cost."""

    def gains(home: list[int], away: list[int]) -> list[int]:
        rows = (costs[player].__getitem__ for player in home)
        return [sum(map(cost, home)) - sum(map(cost, away)) for cost in rows]

    leaving, coming = gains(one, other), gains(other, one)
    gain, i, j = max(
        (leaving[i] + coming[j] + 2 * costs[a][b], i, j)
        for i, a in enumerate(one)
        for j, b in enumerate(other)
    )
    if gain > 0:
        one[i], other[j] = other[j], one[i]
    return gain > 0
