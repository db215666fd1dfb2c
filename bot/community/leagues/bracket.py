"""The shape of a knock-out. Rounds are counted from 1, and one player goes on from each table."""

from itertools import zip_longest
from math import ceil


def table_counts(players: int, table_size: int) -> list[int]:
    """For each round. With two to a table, all the byes are in the first."""
    first = ceil(players / table_size)
    counts = [1 << (first - 1).bit_length() if table_size == 2 else first]
    while counts[-1] > 1:
        counts.append(ceil(counts[-1] / table_size))
    return counts


def feeders(counts: list[int], round_number: int, table: int) -> range:
    """The tables of the round before whose winners meet at this one."""
    before, now = counts[round_number - 2], counts[round_number - 1]
    return range(table * before // now, (table + 1) * before // now)


def first_round(players: int, table_size: int) -> list[list[int]]:
    """The highest seeds get the byes and the weakest opponents, and meet as late as can be."""
    counts = table_counts(players, table_size)
    order = _by_strength(counts, len(counts), 0)
    there_and_back = order + order[::-1]
    tables: list[list[int]] = [[] for _ in order]
    for player in range(players):
        tables[there_and_back[player % len(there_and_back)]].append(player)
    return tables


def _by_strength(counts: list[int], round_number: int, table: int) -> list[int]:
    """The first-round tables that lead here, in the order in which seeds are dealt to them."""
    if round_number == 1:
        return [table]
    parts = [
        _by_strength(counts, round_number - 1, n) for n in feeders(counts, round_number, table)
    ]
    return [
        each
        for turn, row in enumerate(zip_longest(*parts))
        for each in (row[::-1] if turn % 2 else row)
        if each is not None
    ]
