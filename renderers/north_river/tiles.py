"""One window on the table: tiles, roads, what has been won, and the marks."""

from collections.abc import Iterator

from PIL import Image

from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, PAPER, WHITE, Colour, faded, lighter, seat_colour
from renderers.kit.marks import Mark, arrow, mark
from renderers.kit.painter import paste
from renderers.kit.pieces import badge, emblem, panel
from renderers.kit.shapes import Point, Shape
from renderers.kit.text import Style, write
from renderers.north_river import goods, land
from renderers.north_river.framing import GUTTER, Window
from renderers.north_river.marking import Marking
from rules.north_river.pieces import Area, State, Tile, is_herb
from rules.north_river.table import STEPS, Cell, Side

FELT = "#26333a"
WARNING = "#ff5a4d"
# Below this size a tile shows its terrain and number alone.
_LEAST_FOR_GOODS = 48
_MOST_GOODS = 6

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
        takers = {number: area.seat for area in self._state.areas for number in area.tiles}
        for number, tile in self._tiles.items():
            face = _face(tile.terrain, self._size, takers.get(number), _heaps(tile))
            paste(self._picture, face, self._middle(number))
        self._last_tiles()
        self._roads()
        for number, tile in self._tiles.items():
            self._number(number, tile)
        for area in self._state.areas:
            self._winnings(area)
        self._last_moves()
        self._choices(marking)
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
        (x, y), long, short = self._edge(road), round(self._size * 0.46), self._size // 12 + 2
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

    def _number(self, number: int, tile: Tile) -> None:
        (x, y), size = self._middle(number), self._size
        height = round(size * 0.68) if size < _LEAST_FOR_GOODS else max(25, round(size * 0.2) + 11)
        style = (
            Style(round(height * 0.7), "#c9d0d8")
            if tile.locked
            else Style(height, WHITE, outline=INK)
        )
        if size < _LEAST_FOR_GOODS:
            write(self._picture, str(number), (x, y), style)
        else:
            write(self._picture, str(number), (x - size * 0.41, y - size * 0.26), style, "lm")

    def _winnings(self, area: Area) -> None:
        """The taker's emblem and points on the area's middle tile, and its products on the rest."""
        places = [self._middle(number) for number in area.tiles if number in self._tiles]
        if not places:
            return
        middle = (sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places))
        places.sort(key=lambda place: abs(place[0] - middle[0]) + abs(place[1] - middle[1]))
        size, (x, y) = self._size, places[0]
        paste(
            self._picture,
            emblem(area.seat, round(size * 0.66), str(area.points)),
            (x + size * 0.08, y + size * 0.11),
        )
        if size >= _LEAST_FOR_GOODS:
            for (x, y), heap in zip(places[1:], area.products.items(), strict=False):
                paste(
                    self._picture,
                    _heap(*heap, round(size * 0.5)),
                    (x + size * 0.06, y + size * 0.12),
                )

    def _last_tiles(self) -> None:
        for seat, player in enumerate(self._state.players):
            for number in (player.last.laid, *player.last.worked[-1:]):
                if number in self._tiles:
                    outline = self._square(self._middle(number), 0.46)
                    mark(self._picture, outline, Mark.LAST, seat_colour(seat))

    def _last_moves(self) -> None:
        for seat, player in enumerate(self._state.players):
            colour = seat_colour(seat)
            if player.last.road and (road := Side(*player.last.road)).tile in self._tiles:
                mark(self._picture, self._strip(road), Mark.LAST, colour)
                paste(
                    self._picture,
                    land.road(self._size, road.side in "ew", lighter(colour, 0.1)),
                    self._edge(road),
                )
            if len(ends := [self._middle(n) for n in player.last.worked if n in self._tiles]) == 2:
                start, end = (shapes.between(ends[0], ends[1], share) for share in (0.2, 0.8))
                arrow(self._picture, start, end, colour, max(6, self._size // 10))

    def _choices(self, marking: Marking) -> None:
        size, picture = self._size, self._picture
        height = max(22, min(44, round(size * 0.4)))
        for cell, name in marking.spaces.items():
            paste(picture, _space(size, name), self._centre(cell))
        for number in marking.tiles:
            mark(picture, self._square(self._middle(number)), Mark.OFFERED)
        if marking.picked:
            if marking.laying:
                paste(picture, land.terrain(marking.laying, size), self._centre(marking.picked))
            mark(picture, self._square(self._centre(marking.picked), 0.48), Mark.PICKED)
        for road, points in marking.roads.items():
            colour = GOLD if points > 0 else WARNING if points < 0 else WHITE
            mark(
                picture,
                self._strip(road),
                Mark.PICKED if road == marking.road else Mark.OFFERED,
                colour,
            )
            if points:
                paste(
                    picture,
                    badge(f"+{points}" if points > 0 else "!", height, colour, INK),
                    self._edge(road),
                )


def _heaps(tile: Tile) -> tuple[Heap, ...]:
    if tile.locked:
        return ()
    loose = sorted(tile.loose.items(), key=lambda heap: is_herb(heap[0]))
    names = [product.name for product in tile.products]
    return (*((name, names.count(name)) for name in dict.fromkeys(names)), *loose)


@cached
def _face(terrain: str, size: int, taker: int | None, heaps: tuple[Heap, ...]) -> Image.Image:
    face = Image.new("RGB", (size, size), FELT)
    wash: Colour | None = None if taker is None else seat_colour(taker)
    paste(face, land.terrain(terrain, size, wash), (0, 0), "lt")
    if size < _LEAST_FOR_GOODS:
        return face
    shown = heaps if len(heaps) <= _MOST_GOODS else heaps[: _MOST_GOODS - 1]
    places = list(_places(min(len(heaps), _MOST_GOODS)))
    for heap, (x, y, share) in zip(shown, places, strict=False):
        paste(face, _heap(*heap, round(size * share)), (x * size, y * size))
    if hidden := len(heaps) - len(shown):
        x, y, share = places[-1]
        paste(
            face, badge(f"+{hidden}", round(size * share * 0.8), PAPER, INK), (x * size, y * size)
        )
    return face


def _places(count: int) -> Iterator[tuple[float, float, float]]:
    """Where on a tile each heap goes, and how large."""
    if count <= 2:
        yield from ((0.35, 0.66, 0.52), (0.74, 0.69, 0.4))
    elif count == 3:
        yield from ((0.32, 0.68, 0.46), (0.73, 0.72, 0.38), (0.73, 0.33, 0.38))
    else:
        yield from ((x, y, 0.3) for y in (0.77, 0.5) for x in (0.22, 0.5, 0.78))


@cached
def _heap(name: str, count: int, size: int) -> Image.Image:
    sprite = goods.sprite(name, size).copy()
    if count > 1:
        paste(
            sprite, badge(str(count), max(12, round(size * 0.48)), PAPER, INK), (size, size), "rb"
        )
    return sprite


@cached
def _space(size: int, name: str) -> Image.Image:
    side = round(size * 0.8)
    sprite = panel(side, side, faded(WHITE, 0.13), faded(WHITE, 0.55), size // 10, 2).copy()
    write(sprite, name, (side / 2, side / 2), Style(min(38, round(size * 0.42)), WHITE), width=side)
    return sprite
