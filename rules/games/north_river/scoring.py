"""What an area is worth, and who wins."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from rules.games.north_river.data import Box
from rules.games.north_river.enclosure import enclosure_of, numbers_in
from rules.games.north_river.grid import Side
from rules.games.north_river.products import best_products
from rules.games.north_river.state import At, State, Tile, is_herb
from rules.record import counted, spoken, who


class Tally(NamedTuple):
    """An area's points by what gave them, and how many of each product it holds."""

    lines: dict[str, int]
    products: dict[str, int]

    @property
    def points(self) -> int:
        return sum(self.lines.values())


def tally(box: Box, area: Iterable[Tile], more_roads: int = 0) -> Tally:
    """Items count once by themselves and again in a product; a road counts for each tile."""
    tiles = list(area)
    loose: Counter[str] = Counter()
    for tile in tiles:
        loose.update(tile.loose)
    made = [product for tile in tiles for product in tile.products]
    names = Counter(product.name for product in made + best_products(box, loose))
    products = {name: names[name] for name in box.recipes if name in names}

    roads = sum(len(tile.roads) for tile in tiles) + more_roads
    herbs = sum(count for tile in tiles for item, count in tile.items.items() if is_herb(item))
    animals = sum(sum(tile.items.values()) for tile in tiles) - herbs
    lines = {
        counted(len(tiles), "tile"): len(tiles) * box.points.tile,
        counted(roads, "side") + " with a road": roads * box.points.road,
        counted(animals, "animal"): animals * box.points.item,
        counted(herbs, "herb"): herbs * box.points.item,
    }
    for name, count in products.items():
        lines[f"{count} × {spoken(name)}"] = count * box.recipes[name].points
    return Tally(lines, products)


def road_score(box: Box, tiles: Mapping[int, Tile], road: Side) -> int:
    """The points for the area that a road would close; 0 if it closes none."""
    area = numbers_in(enclosure_of(tiles).closes(road))
    return tally(box, (tiles[number] for number in area), more_roads=1).points if area else 0


def closing_roads(box: Box, tiles: Mapping[int, Tile]) -> dict[Side, int]:
    """Each road that would close an area, and its points."""
    enclosure = enclosure_of(tiles)
    closing = filter(enclosure.closes, enclosure.gaps)
    scored = {road: road_score(box, tiles, road) for road in closing}
    return {road: points for road, points in scored.items() if points}


def exposed_score(box: Box, tiles: Mapping[int, Tile], road: Side) -> tuple[int, list[int]]:
    """The points and tiles of the best area that a road would bring to one road from closed."""
    enclosure = enclosure_of(tiles)
    exposed = enclosure.exposes(road)
    if closed := enclosure.closes(road):
        # What lies between this road and a last gap further out is still there for the taking.
        exposed = [area & ~closed for area in enclosure.closable() if area & closed == closed]
    areas = [numbers_in(area) for area in exposed if area]
    # The next player's turn starts with births, so the young ones are theirs too.
    later = {number: _with_young(tiles[number]) for area in areas for number in area}
    return max(
        ((tally(box, (later[n] for n in area), more_roads=2).points, area) for area in areas),
        default=(0, []),
    )


def _with_young(tile: Tile) -> Tile:
    grown = {animal: tile.items[animal] + 1 for animal in tile.breeding}
    return replace(tile, items=tile.items | grown)


def area_points(state: State, seat: int) -> int:
    return sum(area.points for area in state.areas if area.seat == seat)


def scores(box: Box, state: State) -> list[int]:
    """Points from areas, plus coins, less the tiles still held."""
    return [
        area_points(state, seat)
        + player.coins * box.points.coin
        + len(player.held) * box.points.held_tile
        for seat, player in enumerate(state.players)
    ]


def winners(at: At) -> list[int]:
    totals = scores(at.data, at.state)
    best = max(totals[seat] for seat in at.seats)
    return [seat for seat in at.seats if totals[seat] == best]


def explained(at: At) -> Iterator[str]:
    totals = scores(at.data, at.state)
    for seat, player in enumerate(at.state.players):
        areas = counted(sum(area.seat == seat for area in at.state.areas), "area")
        held = f" − {counted(len(player.held), 'held tile')}" if player.held else ""
        yield (
            f"{who(seat)}: {area_points(at.state, seat)} from {areas}"
            f" + {counted(player.coins, 'coin')}{held} = {totals[seat]}"
        )
