"""Triangular tiles, the borders between them, and the ways across."""

import heapq
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from string import ascii_lowercase

from rules.games.border_reivers.data import Map
from rules.games.border_reivers.state import At

Links = Mapping[str, tuple[str, ...]]


def map_of(at: At) -> Map:
    return at.data.maps[str(at.players)]


def place(tile: str) -> tuple[int, int]:
    """Row and column, counted from 1."""
    return ascii_lowercase.index(tile[0]) + 1, int(tile[1:])


def points_up(tile: str) -> bool:
    return sum(place(tile)) % 2 == 0


def border(one: str, other: str) -> str:
    return "-".join(sorted((one, other), key=place))


@cache
def tiles(layout: Map) -> tuple[str, ...]:
    return tuple(
        f"{row}{column}"
        for row, (first, last) in zip(ascii_lowercase, layout.rows, strict=False)
        for column in range(first, last + 1)
    )


@cache
def neighbours(layout: Map) -> Links:
    """The tiles to the left and right, and the one across the level side."""
    named = {place(tile): tile for tile in tiles(layout)}

    def around(tile: str) -> tuple[str, ...]:
        row, column = place(tile)
        across = row + 1 if points_up(tile) else row - 1
        places = sorted([(row, column - 1), (row, column + 1), (across, column)])
        return tuple(named[each] for each in places if each in named)

    return {tile: around(tile) for tile in tiles(layout)}


@cache
def borders(layout: Map) -> tuple[str, ...]:
    """Every border between two tiles. The coast has none."""
    pairs = ((tile, other) for tile, others in neighbours(layout).items() for other in others)
    return tuple(dict.fromkeys(border(*pair) for pair in pairs))


def links(at: At) -> Links:
    """Each tile's neighbours that no mountain hides."""
    return links_on(map_of(at), tuple(at.state.mountains))


def stays_whole(at: At, mountain: str) -> bool:
    """Whether every tile could still be reached with a mountain on this border."""
    ways, (one, other) = links(at), mountain.split("-")
    reached = [tile for tile in ways[one] if tile != other]
    seen = {one, *reached}
    for tile in reached:
        if other in ways[tile]:
            return True
        fresh = [each for each in ways[tile] if each not in seen]
        seen.update(fresh)
        reached += fresh
    return False


def face(at: At, tile: str) -> str:
    """The face that counts this turn: the one that showed when it began."""
    return at.state.turn.old_faces.get(tile) or at.state.land[tile]


def cost(at: At, tile: str) -> int:
    return at.data.terrain[face(at, tile)].cost


def mine(at: At) -> str | None:
    terrain = at.data.terrain
    return next(
        (tile for tile, side in at.state.land.items() if terrain[side].kind == "hills"), None
    )


Route = tuple[int, tuple[str, ...]]


def routes(at: At, start: str, stops: Collection[str]) -> dict[str, list[Route]]:
    """The cost and path of each march from `start`, cheapest first. None goes through a stop."""
    ways, allowance = links(at), at.data.figures.allowance
    walked: list[Route] = [(0, (start,))]
    for paid, path in walked:
        if len(path) == 1 or path[-1] not in stops:
            for tile in ways[path[-1]]:
                if tile not in path and (total := paid + cost(at, tile)) <= allowance:
                    walked.append((total, (*path, tile)))
    found: dict[str, list[Route]] = {}
    for route in sorted(walked[1:]):
        found.setdefault(route[1][-1], []).append(route)
    return found


def distances(at: At, goal: str) -> Mapping[str, int]:
    """The points that it costs to reach `goal` from each tile, with nobody in the way."""
    costs = tuple(at.data.terrain[side].cost for side in at.state.land.values())
    return _distances(map_of(at), tuple(at.state.mountains), costs, goal)


@lru_cache(maxsize=128)
def links_on(layout: Map, mountains: tuple[str, ...]) -> Links:
    return {
        tile: tuple(other for other in others if border(tile, other) not in mountains)
        for tile, others in neighbours(layout).items()
    }


@lru_cache(maxsize=512)
def _distances(
    layout: Map, mountains: tuple[str, ...], costs: tuple[int, ...], goal: str
) -> Mapping[str, int]:
    ways, entry = links_on(layout, mountains), dict(zip(tiles(layout), costs, strict=True))
    found: dict[str, int] = {}
    frontier = [(0, goal)]
    while frontier:
        paid, tile = heapq.heappop(frontier)
        if tile not in found:
            found[tile] = paid
            for other in ways[tile]:
                if other not in found:
                    heapq.heappush(frontier, (paid + entry[tile], other))
    return found
