"""Squares, the lines between them, and the territories that palisades make."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from rules.games.armadora.data import Layout

Territory = tuple[str, ...]


def line_between(one: str, other: str) -> str:
    return "-".join(sorted((one, other)))


@cache
def squares(layout: Layout) -> tuple[str, ...]:
    columns = ascii_lowercase[: layout.columns]
    return tuple(f"{column}{row}" for column in columns for row in range(1, layout.rows + 1))


@cache
def exits(layout: Layout) -> dict[str, dict[str, str]]:
    """For each square, its neighbours across a side, and the line that leads to each."""

    def around(square: str) -> Iterator[str]:
        for across, down in ((-1, 0), (0, -1), (0, 1), (1, 0)):
            other = f"{chr(ord(square[0]) + across)}{int(square[1:]) + down}"
            if other in squares(layout):
                yield other

    return {
        square: {other: line_between(square, other) for other in around(square)}
        for square in squares(layout)
    }


@cache
def lines(layout: Layout) -> tuple[str, ...]:
    return tuple(sorted({line for ways in exits(layout).values() for line in ways.values()}))


def territories(layout: Layout, palisades: Collection[str]) -> tuple[Territory, ...]:
    """The areas bounded by palisades and the rim. Squares join across sides only."""
    return _territories(layout, frozenset(palisades))


def free_lines(layout: Layout, palisades: Collection[str]) -> tuple[str, ...]:
    """The lines that may take a palisade from the shared pool."""
    if len(palisades) >= layout.palisades:
        return ()
    return _free_lines(layout, frozenset(palisades))


def smallest_side(layout: Layout, palisades: Collection[str], line: str) -> int:
    """The squares on the smaller side of one more palisade, counted up to the least allowed."""
    walls, ways = {*palisades, line}, exits(layout)
    return min(len(_reach(ways, walls, side, layout.least_territory)) for side in line.split("-"))


@lru_cache(maxsize=1024)
def _territories(layout: Layout, walls: frozenset[str]) -> tuple[Territory, ...]:
    found: list[Territory] = []
    placed: set[str] = set()
    for square in squares(layout):
        if square not in placed:
            found.append(tuple(sorted(_reach(exits(layout), walls, square, len(squares(layout))))))
            placed.update(found[-1])
    return tuple(found)


@lru_cache(maxsize=1024)
def _free_lines(layout: Layout, walls: frozenset[str]) -> tuple[str, ...]:
    return tuple(
        line
        for line in lines(layout)
        if line not in walls and smallest_side(layout, walls, line) >= layout.least_territory
    )


def _reach(
    ways: dict[str, dict[str, str]], walls: Collection[str], start: str, enough: int
) -> list[str]:
    reached = [start]
    for square in reached:
        for other, line in ways[square].items():
            if line not in walls and other not in reached:
                reached.append(other)
                if len(reached) == enough:
                    return reached
    return reached
