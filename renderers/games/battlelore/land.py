"""The hexes: where each lies in the picture, and its terrain."""

import math
from dataclasses import dataclass

from PIL import Image, ImageChops

from renderers.kit import frame, shapes, terrain
from renderers.kit.cache import cached, compact
from renderers.kit.colours import GOLD, INK, PAPER, TABLE, Colour, darker, faded, lighter, mix
from renderers.kit.painter import Painter, lit, paste
from renderers.kit.shapes import Point, Shape
from rules.games.battlelore.board.hexes import DAQAN, POINTS, UTHUK
from rules.games.battlelore.cards.effects import Terrain

ACROSS = 102
RADIUS = ACROSS / math.sqrt(3)
ROW = 88
TOP = frame.TITLE_HEIGHT
BOTTOM = TOP + 8 * ROW + round(2 * RADIUS)
MEADOW_TOP = TOP - 4
# How far above a hex's centre its name is written, and the tag of a unit on it.
NAME_RISE, TAG_RISE = 26, 39

COLOURS: dict[Terrain, Colour] = {
    "plains": "#a3bd6b",
    "forest": "#3f7a45",
    "hill": "#d2b06a",
    "building": "#b9b2a6",
    "water": "#4b9bd0",
    "ford": "#86c3dc",
    "bridge": "#4b9bd0",
    "tent": "#c9bd94",
    "cave": "#6c6579",
}
_DASH = ROW // 4
_SIZE = (ACROSS + 4, round(2 * RADIUS) + 4)
_MIDDLE = (_SIZE[0] / 2, _SIZE[1] / 2)
_HEXAGON = shapes.regular(_MIDDLE, RADIUS, 6)
_MOONLIGHT, _HAZE = (104, 108, 150, 255), (0, 4, 42, 0)


@dataclass(frozen=True)
class Table:
    """The board as one seat faces it, with their own edge at the bottom."""

    seat: int

    def centre(self, place: str) -> Point:
        x, y = POINTS[place]
        x, y = (22 - x, 8 - y) if self.seat == UTHUK else (x, y)
        return frame.MARGIN + (x + 1) * ACROSS / 2, TOP + round(RADIUS) + y * ROW

    def outline(self, place: str, share: float = 0.92) -> Shape:
        return shapes.regular(self.centre(place), RADIUS * share, 6)


def sky(night: bool) -> Colour:
    return "#0b0e24" if night else TABLE


def variant(centre: Point) -> int:
    """It goes by the place in the picture, so that both seats can share a `meadow`."""
    across, down = round(2 * centre[0] / ACROSS), round(centre[1] / ROW)
    return (across * across + 3 * down + across * down) % 5 % 3


@cached
def meadow(night: bool) -> Image.Image:
    """A board of nothing but plains. To blend every hex would be a third of a picture's time."""
    picture = frame.table(BOTTOM + 4 - MEADOW_TOP, sky(night))
    for x, y in map(Table(DAQAN).centre, POINTS):
        paste(picture, tile("plains", variant((x, y)), night), (x, y - MEADOW_TOP))
    return compact(picture)


@cached
def tile(ground: Terrain, variant: int, night: bool, shade: Colour = "") -> Image.Image:
    """`variant` keeps neighbouring hexes from looking alike. `shade` tints it for a player."""
    colour = mix(COLOURS[ground], "#c6c777", 0.11 * variant * (ground == "plains"))
    art = Painter(*_SIZE, unit=1)
    art.fill(_HEXAGON, colour, darker(colour, 0.35), 2)
    art.stroke(shapes.scaled(_HEXAGON, 0.95, _MIDDLE)[-2:], lighter(colour, 0.2), 2)
    sprite = art.finish()
    for piece, spot in _scenery(ground, variant):
        paste(sprite, piece, (_MIDDLE[0] + spot[0], _MIDDLE[1] + spot[1]))
    if night:
        sprite = ImageChops.multiply(sprite, Image.new("RGBA", _SIZE, _MOONLIGHT))
        sprite = ImageChops.add(sprite, Image.new("RGBA", _SIZE, _HAZE))
    if shade:
        tint = Painter(*_SIZE, unit=1)
        tint.fill(
            shapes.scaled(_HEXAGON, 0.94, _MIDDLE), faded(lighter(shade, 0.35), 0.65), shade, 4
        )
        sprite.alpha_composite(tint.finish())
    return sprite


def _scenery(ground: Terrain, variant: int) -> list[tuple[Image.Image, Point]]:
    ripples = [(terrain.water(44), spot) for spot in ((-20.0, -6.0), (20.0, 20.0))]
    match ground:
        case "forest":
            trees = (terrain.pine(50, "#2f7d4a"), terrain.tree(48, "#5aa648"))
            spots = ((-28, -12), (28, -12), (0, -2), (-26, 14), (26, 14), (0, 28))
            return [(trees[(i + variant) % 3 == 0], spot) for i, spot in enumerate(spots)]
        case "hill":
            return [(terrain.hill(100, "#b98f45"), (0, 2))]
        case "building":
            return [(_house(58), (-18, -4)), (_house(66), (13, 13))]
        case "water":
            return ripples
        case "ford":
            return [*ripples, (_stones(84), (0, 8))]
        case "bridge":
            return [*ripples, (_bridge(88), (0, 6))]
        case "tent":
            return [(tent(84), (0, 6))]
        case "cave":
            return [(_cave(98), (0, -2))]
    tufts = terrain.scatter(f"plains {variant}", 2)
    return [(terrain.grass(18, "#7f9f4e"), (70 * x - 35, 44 * y - 12)) for x, y in tufts]


@cached
def _house(size: int) -> Image.Image:
    art = Painter(size)
    art.shadow(shapes.ellipse((0.52, 0.86), 0.42, 0.07))
    art.fill(shapes.box(0.16, 0.45, 0.84, 0.86), lit(PAPER, 0.1), INK, 0.03)
    art.fill(shapes.mirrored([(0.74, 0.16), (0.94, 0.5)]), lit("#b5593a"), INK, 0.03)
    art.fill(shapes.box(0.28, 0.6, 0.44, 0.86), "#5a3a22")
    art.fill(shapes.box(0.57, 0.59, 0.73, 0.73), GOLD, INK, 0.025)
    return art.finish()


@cached
def _stones(size: int) -> Image.Image:
    art = Painter(size)
    for spot in ((0.44, 0.24), (0.6, 0.42), (0.4, 0.58), (0.56, 0.78)):
        art.fill(shapes.ellipse(spot, 0.14, 0.085), lit("#d8cfb8"), "#4d5a63", 0.02)
    return art.finish()


@cached
def _bridge(size: int) -> Image.Image:
    art = Painter(size)
    for plank in range(7):
        top = 0.12 + plank * 0.115
        art.fill(shapes.box(0.22, top, 0.78, top + 0.11), "#c0935a", "#5a3a22", 0.015)
    for x in (0.22, 0.78):
        art.stroke([(x, 0.1), (x, 0.93)], "#5a3a22", 0.06)
    return art.finish()


@cached
def tent(size: int) -> Image.Image:
    art = Painter(size)
    canvas = shapes.mirrored([(0.5, 0.14), (0.84, 0.46), (0.9, 0.84)])
    art.fill(canvas, lit(PAPER, 0.1))
    for stripe in ((0.18, 0.32), (0.68, 0.82)):
        art.fill([(0.5, -0.1), (stripe[0], 0.9), (stripe[1], 0.9)], GOLD, within=canvas)
    art.fill(shapes.mirrored([(0.5, 0.46), (0.62, 0.84)]), INK)
    art.stroke(canvas, INK, 0.03, closed=True)
    return art.finish()


@cached
def _cave(size: int) -> Image.Image:
    art = Painter(size)
    rock = [(0.04, 0.82), (0.1, 0.46), (0.28, 0.28), (0.56, 0.22), (0.86, 0.4), (0.96, 0.82)]
    art.fill(rock, lit("#a29bb0", 0.25), "#2a2535", 0.025)
    art.fill((*shapes.arc((0.5, 0.66), 0.24, -90, 90), (0.76, 0.82), (0.24, 0.82)), "#0f0c16")
    for x in (0.44, 0.56):
        art.fill(shapes.ellipse((x, 0.63), 0.03, 0.02), "#ffb73d")
    return art.finish()


@cached
def divider() -> Image.Image:
    """The dashed line between two sections, with a gap for the name of each hex that it halves."""
    art = Painter(10, BOTTOM - TOP, unit=1)
    names = [round(RADIUS) + row * ROW - NAME_RISE for row in range(1, 9, 2)]
    for middle in range(names[0] % _DASH, BOTTOM - TOP - 6, _DASH):
        if all(abs(middle - name) > _DASH for name in names):
            dash = shapes.box(1.5, middle - 6.5, 8.5, middle + 6.5, 3)
            art.fill(dash, PAPER, faded(INK, 0.7), 1.5)
    return art.finish()


@cached
def halo() -> Image.Image:
    """The gold rim of a hex with a banner."""
    art, rim = Painter(*_SIZE, unit=1), shapes.scaled(_HEXAGON, 0.93, _MIDDLE)
    art.stroke(rim, darker(GOLD, 0.6), 9, closed=True)
    art.stroke(rim, GOLD, 5, closed=True)
    return art.finish()


@cached
def chip(ground: Terrain) -> Image.Image:
    """A reminder of the terrain that a counter covers."""
    icons = {
        "forest": terrain.pine(30, "#2f7d4a"),
        "hill": terrain.hill(32, "#b98f45"),
        "building": _house(28),
        "tent": tent(28),
        "cave": _cave(28),
        "bridge": _bridge(26),
        "ford": _stones(28),
    }
    art = Painter(36)
    art.fill(shapes.ellipse(shapes.CENTRE, 0.46), lighter(COLOURS[ground], 0.6), INK, 0.06)
    sprite = art.finish()
    paste(sprite, icons.get(ground) or terrain.water(30, COLOURS["water"]), (18, 17))
    return sprite
