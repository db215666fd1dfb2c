"""The sea, the coast and the tiles, and where each lies in the picture."""

import math
from dataclasses import dataclass
from functools import cache

from PIL import ImageDraw
from PIL.Image import Image, new

from renderers.games.border_reivers import sprites
from renderers.kit import frame, shapes, terrain
from renderers.kit.cache import cached, compact
from renderers.kit.colours import PAPER, darker, faded, lighter, mix
from renderers.kit.painter import Painter, paste
from renderers.kit.pieces import panel
from renderers.kit.shapes import Point, Shape
from rules.games.border_reivers import island
from rules.games.border_reivers.data import Map, Terrain

_SEA, _SAND = "#22587a", "#e6d3a0"
_GROUND = {
    ("plains", 1): "#e3cd78",
    ("plains", 2): "#a3c274",
    ("forest", 3): "#6da05c",
    ("forest", 4): "#4b8450",
    ("hills", 2): "#c4a783",
    ("hills", 3): "#ad9078",
}
_RISE = math.sqrt(3) / 2
_WIDEST, _TALLEST, _SHORE = 1160, 912, 42
_STRIP = 100
VARIANTS = 3


@dataclass(frozen=True)
class Layout:
    """A map's place in the picture. `origin` is where row 0, column 0 would have its corner."""

    layout: Map
    side: int
    height: int
    origin: Point
    bottom: int

    def corners(self, tile: str) -> Shape:
        row, column = island.place(tile)
        x, top = self.origin[0] + column * self.side / 2, self.origin[1] + row * self.height
        triangle = _triangle(self.side, self.height, island.points_up(tile))
        return shapes.moved(triangle, x - self.side / 2, top)

    def spot(self, tile: str, across: float = 0, tipward: float = 0) -> Point:
        """A point measured from the tile's middle, in sides: to the right, and towards its tip."""
        (x, tip), (_, base), _ = self.corners(tile)
        return x + across * self.side, base + (tip - base) * (1 / 3 + tipward / _RISE)

    def outline(self, tile: str) -> Shape:
        inner = shapes.scaled(self.corners(tile), 0.9, self.spot(tile))
        return shapes.rounded(inner, 12)

    def ends(self, border: str) -> tuple[Point, Point]:
        one, other = (self.corners(tile) for tile in border.split("-"))
        far, near = sorted(set(one) & set(other), key=lambda point: point[::-1])
        return far, near


@cache
def chart(layout: Map) -> Layout:
    first, last = min(row[0] for row in layout.rows), max(row[1] for row in layout.rows)
    rows = len(layout.rows)
    side = 2 * (_WIDEST // (last - first + 2))
    # The larger islands are squashed a little, as if seen from across the table.
    height = min(round(side * _RISE), _TALLEST // rows)
    top = frame.TITLE_HEIGHT + _SHORE
    origin = (frame.WIDTH // 2 - (first + last) * side // 4, top - height)
    return Layout(layout, side, height, origin, top + rows * height + _SHORE)


@cached
def ground(layout: Map, height: int) -> Image:
    """The table and the sea, with a bare island for the tiles to lie on."""
    plan, picture = chart(layout), frame.table(height)
    left, top = frame.MARGIN // 2, frame.TITLE_HEIGHT
    size = (frame.WIDTH - 2 * left, plan.bottom - top)
    paste(picture, panel(*size, _SEA, darker(_SEA, 0.3), 22), (left, top), "lt")
    for x, y in terrain.scatter("sea", 70):
        at = (left + 40 + x * (size[0] - 80), top + 30 + y * (size[1] - 60))
        paste(picture, terrain.water(44, lighter(_SEA, 0.16)), at)
    shallows = (
        (_coast(plan, 31), mix(_SEA, "#62c2c9", 0.3), None),
        (_coast(plan, 22), mix(_SEA, "#7fd6d2", 0.62), None),
        (_coast(plan, 11), _SAND, "#f4fbf7"),
    )
    # In strips, since one sheet for the whole sea would take 80 MB to paint.
    for y in range(top, plan.bottom, _STRIP):
        art = Painter(size[0], min(_STRIP, plan.bottom - y), unit=1)
        for coast, colour, edge in shallows:
            art.fill(shapes.moved(coast, -left, -y), colour, edge, 3)
        paste(picture, art.finish(), (left, y), "lt")
    return compact(picture)


@cached
def tile(face: Terrain, side: int, height: int, up: bool, variant: int) -> Image:
    """A tile with its scenery, on sand. `stencil` cuts it out."""
    corners = _triangle(side, height, up)
    middle = (side / 2, height * (2 if up else 1) / 3)
    shades = (cost for kind, cost in _GROUND if kind == face.kind)
    nearest = min(shades, key=lambda cost: abs(cost - face.cost))
    colour = mix(_GROUND[face.kind, nearest], "#5d8a4a" if variant else PAPER, 0.05 * variant)
    outline = shapes.rounded(shapes.scaled(corners, 0.975, middle), 7)
    art = Painter(side, height, unit=1)
    art.fill(outline, colour)
    if face.cost == 1:
        for furrow in range(-side, side, 15):
            line = [(furrow, 0), (furrow + side / 2, height)]
            art.stroke(shapes.moved(line, side / 2, 0), darker(colour, 0.09), 5, within=outline)
    art.stroke(outline, faded(PAPER, 0.3), 9, closed=True, within=outline)
    art.stroke(outline, darker(colour, 0.42), 2, closed=True)
    sprite = new("RGB", (side, height), _SAND)
    paste(sprite, art.finish(), (0, 0), "lt")

    def spot(across: float, tipward: float) -> Point:
        return middle[0] + across * side, middle[1] + tipward * height / _RISE * (-1 if up else 1)

    scenery = [(spot(x, y), thing) for x, y, thing in _scenery(face, side, colour, variant)]
    for at, thing in sorted(scenery, key=lambda placed: placed[0][1]):
        paste(sprite, thing, at)
    return sprite


@cached
def stencil(side: int, height: int, up: bool) -> Image:
    cut = new("1", (side, height))
    ImageDraw.Draw(cut).polygon(_triangle(side, height, up), 255)
    return cut


def _scenery(
    face: Terrain, side: int, colour: str, variant: int
) -> list[tuple[float, float, Image]]:
    if face.kind == "hills":
        return [(0, 0.03, sprites.mine(round(side * 0.5)))]
    if face.kind == "forest":
        pine, oak = terrain.pine(round(side * 0.25)), terrain.tree(round(side * 0.22))
        trees = [(-0.09, 0.07, pine), (0.1, 0.06, oak), (0.17, -0.12, pine)]
        thicket = [(0.0, -0.03, pine), (0.29, -0.16, oak), (0.03, -0.15, oak)]
        return trees + thicket * (face.cost == 4)
    if face.cost == 1:
        return []
    tuft = terrain.grass(round(side * 0.11), darker(colour, 0.2))
    tufts = [(-0.1, 0.08), (0.22, -0.17), (0.08, 0.02), (0.02, -0.14)]
    return [(x, y, tuft) for index, (x, y) in enumerate(tufts) if index != variant]


def _triangle(side: int, height: int, up: bool) -> Shape:
    """The tip first."""
    tip, base = (0, height) if up else (height, 0)
    return (side / 2, tip), (0, base), (side, base)


def _coast(plan: Layout, reach: float) -> Shape:
    """A ragged line round the island, about `reach` pixels out from the tiles."""
    points = [corner for tile in island.tiles(plan.layout) for corner in plan.corners(tile)]
    middle = (sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points))
    # Six tiles meet at an inland corner.
    rim = sorted(
        {point for point in points if points.count(point) < 6},
        key=lambda point: math.atan2(point[1] - middle[1], point[0] - middle[0]),
    )
    pairs = zip(rim, rim[1:] + rim[:1], strict=True)
    shore = [shapes.between(one, other, step / 4) for one, other in pairs for step in range(4)]
    bumps = (x for x, _ in terrain.scatter("coast", len(shore)))
    return shapes.smooth(
        [
            shapes.between(middle, point, 1 + (reach + 11 * bump) / math.dist(middle, point))
            for point, bump in zip(shore, bumps, strict=True)
        ]
    )
