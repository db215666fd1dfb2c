"""Armadöra's pieces: warriors, tokens, mines and palisades."""

from PIL.Image import Image

from renderers.games.armadora.portraits import portrait
from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import (
    GOLD,
    INK,
    PAPER,
    WHITE,
    Colour,
    darker,
    faded,
    lighter,
    seat_colour,
)
from renderers.kit.painter import Gradient, Painter, lit, paste
from renderers.kit.pieces import coin
from renderers.kit.shapes import CENTRE, Point, box, ellipse
from renderers.kit.text import Style, write

_WOOD = "#b0733a"
_TAR = "#35200f"
_ROCK = "#8f8a8c"
_NUGGETS = (
    *((0.2, 0.8), (0.31, 0.82), (0.255, 0.73), (0.42, 0.81)),
    *((0.365, 0.735), (0.31, 0.655), (0.12, 0.84)),
)


@cached
def warrior(seat: int, faction: str, size: int) -> Image:
    """A thick counter in the seat's shape and colour, with its faction's face."""
    art, colour = Painter(size), seat_colour(seat)
    top = shapes.moved(shapes.scaled(shapes.of_seat(seat), 0.92), 0, -0.025)
    edge = shapes.moved(top, 0, 0.045)
    art.shadow(shapes.moved(edge, 0.01, 0.015), 0.015, 0.45)
    art.fill(edge, darker(colour, 0.45), INK, 0.022)
    art.fill(top, colour, INK, 0.022)
    art.stroke(shapes.scaled(top, 0.92, (0.5, 0.475)), lighter(colour, 0.45), 0.018, closed=True)
    sprite = art.finish()
    if faction:
        paste(sprite, portrait(faction, round(size * 0.7)), (size / 2, size * 0.465))
    return sprite


@cached
def strength(value: int, size: int, public: bool) -> Image:
    """Light if everyone can see it; dark if it is the viewer's secret."""
    art = Painter(size)
    ground, ink = (PAPER, INK) if public else (INK, WHITE)
    art.fill(ellipse(CENTRE, 0.46), ground, ink, 0.06)
    sprite = art.finish()
    write(sprite, str(value), (size / 2, size / 2), Style(round(size * 0.8), ink))
    return sprite


@cached
def power(faction: str, size: int) -> Image:
    """A token that shows what the faction's power does."""
    art = Painter(size)
    art.fill(ellipse(CENTRE, 0.46), "#5b44b5", PAPER, 0.06)
    if faction == "mage":
        lid = [(0.16, 0.5), (0.16, 0.5), (0.5, 0.3), (0.84, 0.5), (0.84, 0.5), (0.5, 0.7)]
        art.fill(shapes.smooth(lid), WHITE)
        art.fill(ellipse(CENTRE, 0.14), INK)
    elif faction == "elf":
        shaft = [(0.5, 0.12), (0.67, 0.4), (0.545, 0.37), (0.545, 0.62), (0.64, 0.7), (0.64, 0.85)]
        art.fill(shapes.turned(shapes.mirrored([*shaft, (0.5, 0.76)]), 45), WHITE)
    elif faction == "orc":
        for x in (0.31, 0.5, 0.69):
            art.fill(shapes.mirrored([(x, 0.22), (x + 0.07, 0.36), (x + 0.07, 0.74)], x), WHITE)
    else:
        art.fill(ellipse((0.5, 0.35), 0.14), WHITE)
        art.fill(shapes.arc((0.5, 0.76), 0.24, -90, 90), WHITE)
    return art.finish()


@cached
def mine(gold: int, size: int) -> Image:
    """A crag with a timbered entrance, a nugget for each gold, and the figure on a coin."""
    art, line = Painter(size), darker(_ROCK, 0.68)
    art.shadow(ellipse((0.5, 0.79), 0.42, 0.07), 0.015, 0.35)
    left = [(0.08, 0.79), (0.13, 0.52), (0.24, 0.33), (0.31, 0.36), (0.46, 0.12)]
    crag = [*left, (0.6, 0.27), (0.68, 0.23), (0.84, 0.48), (0.92, 0.79)]
    art.fill(crag, lighter(_ROCK, 0.22))
    for facet in (
        [(0.46, 0.12), (0.47, 0.36), (0.6, 0.52), (0.62, 0.8), (1, 0.8), (1, 0.1)],
        [(0.24, 0.33), (0.22, 0.55), (0.3, 0.8), (0.36, 0.44), (0.31, 0.36)],
        [(0.68, 0.23), (0.7, 0.5), (0.8, 0.8), (1, 0.8), (1, 0.2)],
    ):
        art.fill(facet, faded("#1b1830", 0.22), within=crag)
    art.stroke([(0.42, 0.25), (0.38, 0.31), (0.41, 0.35)], GOLD, 0.018)
    art.stroke(crag, line, 0.016, closed=True)
    art.fill(box(0.28, 0.48, 0.54, 0.79), Gradient("#120c0a", "#6b4310"))
    for beam in (box(0.25, 0.47, 0.3, 0.8), box(0.52, 0.47, 0.57, 0.8), box(0.22, 0.43, 0.6, 0.49)):
        art.fill(beam, _WOOD, _TAR, 0.012)
    for turn, spot in sorted(enumerate(_NUGGETS[:gold]), key=lambda nugget: nugget[1][1]):
        nugget = shapes.regular(spot, 0.06, 5, 25 * turn)
        art.fill(nugget, GOLD, darker(GOLD, 0.6), 0.012)
        art.fill(ellipse((spot[0] - 0.018, spot[1] - 0.022), 0.024, 0.016), "#fff6c4")
    sprite = art.finish()
    paste(sprite, coin(round(size * 0.47), str(gold)), (size * 0.7, size * 0.64))
    return sprite


@cached
def palisade(length: int, upright: bool, paint: Colour | None = None) -> Image:
    """A row of stakes, centred on the line that it stands on. A new one is painted."""
    long, short = length + 80, 80
    art = Painter(*((short, long) if upright else (long, short)), unit=1)
    count = 9 if upright else 10
    along = [40 + length * i / count for i in range(count + 1)]
    if upright:
        art.shadow(box(36, 44, 57, length + 50), 3)
        feet = [(40 + 2.5 * (-1) ** i, y + 11) for i, y in enumerate(along)]
    else:
        art.shadow(box(36, 40, length + 50, 58), 3)
        feet = [(x, 51) for x in along]
    for i, foot in enumerate(feet):
        _stake(art, foot, 31 + 3 * (i % 2), 9 if upright else 7.4, paint)
    if not upright:
        art.fill(box(34, 39, length + 46, 44, 2), darker(_WOOD, 0.3), _TAR, 1.5)
    return art.finish()


def _stake(art: Painter, foot: Point, height: float, radius: float, paint: Colour | None) -> None:
    x, y = foot
    shoulder = y - height + 11
    side = [(x, y - height), (x + radius, shoulder), (x + radius, y - 1), (x, y + 1)]
    stake = shapes.mirrored(side, x)
    art.fill(stake, lit(paint or _WOOD, 0.12))
    tip = lighter(paint, 0.55) if paint else "#f0d29c"
    art.fill(box(x - radius, y - height, x + radius, shoulder), tip, within=stake)
    art.fill(box(x + 2, y - height, x + radius, y + 1), faded(_TAR, 0.25), within=stake)
    art.stroke(stake, _TAR, 1.8, closed=True)
