"""One window on the table: tiles, roads, what has been won, and the marks."""

import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from PIL import Image

from renderers.games.north_river import goods, land
from renderers.games.north_river.framing import GUTTER, Window
from renderers.games.north_river.marking import Marking
from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, WHITE, faded, seat_colour
from renderers.kit.marks import Mark, arrow, mark, tag
from renderers.kit.painter import paste
from renderers.kit.pieces import badge, emblem, panel, plaque
from renderers.kit.shapes import Point, Shape
from renderers.kit.text import READABLE, Style, label, measure, write
from rules.games.north_river.grid import STEPS, Cell, Side
from rules.games.north_river.state import Area, State, Tile, is_herb

FELT = "#26333a"
WARNING = "#ff5a4d"
# Below this size a tile shows its terrain and number alone.
_LEAST_FOR_GOODS = 48
_MOST_GOODS = 6
_ROOMY = 96

# A kind of item or product, and how many.
Heap = tuple[str, int]


class Pane:
    def __init__(self, state: State, window: Window, size: int) -> None:
        self._state, self._window, self._size = state, window, size
        extent = (window.across * size + 2 * GUTTER, window.down * size + 2 * GUTTER)
        self._picture = Image.new("RGB", extent, FELT)
        # Tiles just outside the window show at its edge, to say that the table goes on.
        near = Window(window.west - 1, window.north - 1, window.east + 1, window.south + 1)
        self._tiles = {n: tile for n, tile in state.tiles.items() if (tile.x, tile.y) in near}

    def draw(self, marking: Marking) -> Image.Image:
        for number, tile in self._tiles.items():
            sprite = face(tile.terrain, self._size, tile.locked, _heaps(tile))
            paste(self._picture, sprite, self._middle(number))
        for area in self._state.areas:
            self._owner_band(area)
        if marking.picked:
            self._picked(marking.picked, marking.laying)
        self._roads()
        self._last_moves()
        self._numbers([number for number, tile in self._tiles.items() if tile.locked])
        for area in self._state.areas:
            self._winnings(area)
        self._choices(marking)
        # Last, since a move starts with its tile's number and a road's sign may reach over it.
        self._numbers([number for number, tile in self._tiles.items() if not tile.locked])
        return self._picture

    def _centre(self, cell: Cell) -> Point:
        window, size = self._window, self._size
        return (
            GUTTER + (cell[0] - window.west + 0.5) * size,
            GUTTER + (cell[1] - window.north + 0.5) * size,
        )

    def _middle(self, number: int) -> Point:
        tile = self._state.tiles[number]
        return self._centre((tile.x, tile.y))

    def _edge(self, road: Side) -> Point:
        (x, y), (across, down) = self._middle(road.tile), STEPS[road.side]
        return x + across * self._size / 2, y + down * self._size / 2

    def _square(self, centre: Point, share: float = 0.44) -> Shape:
        (x, y), half = centre, round(self._size * share)
        return shapes.box(x - half, y - half, x + half, y + half, self._size // 12)

    def _strip(self, road: Side) -> Shape:
        (x, y), long, short = self._edge(road), round(self._size * 0.5), self._size // 16
        across, down = (short, long) if road.side in "ew" else (long, short)
        return shapes.box(x - across, y - down, x + across, y + down, short)

    def _roads(self) -> None:
        built = {
            self._edge(Side(number, side)): side in "ew"
            for number, tile in self._tiles.items()
            for side in tile.roads
        }
        for point, upright in built.items():
            paste(self._picture, land.road(self._size, upright), point)

    def _owner_band(self, area: Area) -> None:
        """A band of the taker's colour inside the area's roads."""
        half, depth = self._size // 2, round(self._size * 0.16)
        for number in self._tiles.keys() & area.tiles:
            x, y = map(round, self._middle(number))
            bands = {
                "n": (x - half, y - half, x + half, y - half + depth),
                "e": (x + half - depth, y - half, x + half, y + half),
                "s": (x - half, y + half - depth, x + half, y + half),
                "w": (x - half, y - half, x - half + depth, y + half),
            }
            for side in self._tiles[number].roads:
                self._picture.paste(seat_colour(area.seat), bands[side])

    def _numbers(self, numbers: list[int]) -> None:
        """A tile laid or worked in the last round has its number in that player's colour."""
        size, picture = self._size, self._picture
        fresh = {
            number: seat_colour(seat)
            for seat, player in enumerate(self._state.players)
            for number in (player.last.laid, *player.last.worked)
        }
        small = size < _LEAST_FOR_GOODS
        height = round(size * 0.75) if small else max(READABLE, round(size * 0.3))
        for number in numbers:
            x, y = self._middle(number)
            if self._tiles[number].locked:
                if not small:
                    style = Style(round(size * 0.16) + 8, MUTED)
                    write(picture, str(number), (x - size * 0.2, y - size * 0.23), style)
                continue
            sprite = label(str(number), Style(height, WHITE, outline=INK))
            if number in fresh:
                sprite = plaque(str(number), fresh[number], WHITE, height)
            # In the top left corner, as far as the tile is large enough to have one.
            x -= max(0, size * 0.42 - sprite.width / 2)
            y -= 0 if small else max(0, size * 0.42 - height * 0.4)
            paste(picture, sprite, (x, y))

    def _winnings(self, area: Area) -> None:
        """The taker's emblem and points on the area's middle tile, and its products on the rest."""
        places = [self._middle(number) for number in area.tiles if number in self._tiles]
        if not places:
            return
        middle = (fmean(x for x, _ in places), fmean(y for _, y in places))
        places.sort(key=lambda place: math.dist(place, middle))
        size = self._size
        sprites = [_claim(area.seat, area.points, round(size * (0.56 if size >= _ROOMY else 0.72)))]
        if size >= _LEAST_FOR_GOODS:
            sprites += [_heap(*heap, round(size * 0.46)) for heap in area.products.items()]
        for (x, y), sprite in zip(places, sprites, strict=False):
            paste(self._picture, sprite, (x + size * 0.06, y + size * 0.1))

    def _last_moves(self) -> None:
        size, picture = self._size, self._picture
        for seat, player in enumerate(self._state.players):
            colour = seat_colour(seat)
            if player.last.road and (road := Side(*player.last.road)).tile in self._tiles:
                mark(picture, self._strip(road), Mark.LAST, colour)
                paste(picture, land.road(size, road.side in "ew", colour), self._edge(road))
            if len(ends := [self._middle(n) for n in player.last.worked if n in self._tiles]) == 2:
                start, end = (shapes.between(ends[0], ends[1], share) for share in (0.2, 0.8))
                arrow(picture, start, end, colour, max(6, size // 10))

    def _picked(self, cell: Cell, laying: str) -> None:
        if laying:
            paste(self._picture, land.terrain(laying, self._size), self._centre(cell))
        mark(self._picture, self._square(self._centre(cell), 0.43), Mark.PICKED)

    def _choices(self, marking: Marking) -> None:
        size, picture = self._size, self._picture
        for cell, name in marking.spaces.items():
            paste(picture, _space(size, name), self._centre(cell))
        for number in marking.tiles:
            mark(picture, self._square(self._middle(number)), Mark.OFFERED)
        if road := marking.road:
            paste(picture, land.road(size, road.side in "ew", GOLD), self._edge(road))
        height = max(READABLE, round(size * 0.33)) if size >= _LEAST_FOR_GOODS else 24
        for road, points in marking.roads.items():
            words, colour = (f"+{points}", GOLD) if points > 0 else ("!", WARNING)
            sign = plaque(words, colour, INK, height)
            if not points:
                sign = tag(road.side.upper(), size=height)
            # A sign stands off the side, clear of the number of the tile that it belongs to.
            (x, y), (across, down) = self._edge(road), STEPS[road.side]
            half = sign.width / 2
            x = min(max(half, x + across * sign.width * 0.3), picture.width - half)
            y = min(max(height / 2 + 2, y + down * height * 0.3), picture.height - height / 2 - 2)
            paste(picture, sign, (x, y))


def _heaps(tile: Tile) -> tuple[Heap, ...]:
    if tile.locked:
        return ()
    loose = sorted(tile.loose.items(), key=lambda heap: is_herb(heap[0]))
    names = [product.name for product in tile.products]
    return (*((name, names.count(name)) for name in dict.fromkeys(names)), *loose)


@cached
def face(terrain: str, size: int, locked: bool, heaps: tuple[Heap, ...]) -> Image.Image:
    sprite = Image.new("RGB", (size, size), FELT)
    paste(sprite, land.terrain(terrain, size, locked), (0, 0), "lt")
    if size < _LEAST_FOR_GOODS:
        return sprite
    shown = heaps if len(heaps) <= _MOST_GOODS else heaps[: _MOST_GOODS - 1]
    places = list(_places(min(len(heaps), _MOST_GOODS)))
    for heap, (x, y, share) in zip(shown, places, strict=False):
        paste(sprite, _heap(*heap, round(size * share)), (x * size, y * size))
    if hidden := len(heaps) - len(shown):
        x, y, share = places[-1]
        paste(
            sprite, badge(f"+{hidden}", round(size * share * 0.8), PAPER, INK), (x * size, y * size)
        )
    return sprite


def _places(count: int) -> Iterator[tuple[float, float, float]]:
    """Where on a tile each heap goes, and how large."""
    if count <= 2:
        yield from ((0.35, 0.66, 0.52), (0.74, 0.69, 0.4))
    elif count == 3:
        yield from ((0.32, 0.68, 0.46), (0.73, 0.72, 0.38), (0.73, 0.33, 0.38))
    else:
        middles = ((0.22, 0.77), (0.5, 0.77), (0.78, 0.77), (0.78, 0.5), (0.5, 0.52), (0.78, 0.23))
        yield from ((x, y, 0.3) for x, y in middles)


@cached
def _claim(seat: int, points: int, size: int) -> Image.Image:
    """Three figures do not fit on an emblem, so they overhang it."""
    if points < 100:
        return emblem(seat, size, str(points))
    sprite = Image.new("RGBA", (2 * size, size))
    paste(sprite, emblem(seat, size), (size, size / 2))
    write(sprite, str(points), (size, size / 2), Style(size // 2, WHITE, outline=INK))
    return sprite


@cached
def _heap(name: str, count: int, size: int) -> Image.Image:
    sprite = goods.sprite(name, size).copy()
    if count > 1:
        paste(
            sprite, badge(str(count), max(12, round(size * 0.56)), PAPER, INK), (size, size), "rb"
        )
    return sprite


@cached
def _space(size: int, name: str) -> Image.Image:
    """A name that is too wide for the space has its letter below its number."""
    side = round(size * 0.8) if size >= _ROOMY else size - 3
    sprite = panel(side, side, faded(WHITE, 0.13), faded(WHITE, 0.55), size // 10, 2).copy()
    style = Style(max(READABLE, size // 3) if size >= _LEAST_FOR_GOODS else size * 2 // 3, WHITE)
    if measure(name, style) <= side or not name[0].isdecimal():
        write(sprite, name, (side / 2, side / 2), style, width=side)
    else:
        step = min(side * 0.22, style.size * 0.4)
        write(sprite, name[:-1], (side / 2, side / 2 - step), style)
        write(sprite, name[-1], (side / 2, side / 2 + step - 1), replace(style, colour=GOLD))
    return sprite
