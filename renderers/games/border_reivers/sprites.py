"""Settlements, forts, armies and the small signs that go with them."""

from PIL.Image import Image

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
from renderers.kit.painter import Painter, lit, paste
from renderers.kit.pieces import badge, emblem
from renderers.kit.shapes import CENTRE, Shape
from renderers.kit.text import Style, write

BLOOD = "#c22a1e"
_STONE, _PLASTER, _WOOD, _STEEL = "#c9c7c0", "#f3e7cb", "#7a4e2a", "#e4e9ee"
_LINE = 0.028


@cached
def town(seat: int, size: int) -> Image:
    art = _on_the_ground(size, 0.42)
    _house(art, 0.68, 0.74, 0.17, seat_colour(seat))
    _house(art, 0.38, 0.86, 0.23, seat_colour(seat))
    return _with_emblem(art, seat, (0.38, 0.71), 0.26)


@cached
def city(seat: int, size: int) -> Image:
    art, colour = _on_the_ground(size, 0.46), seat_colour(seat)
    art.fill(shapes.box(0.39, 0.28, 0.61, 0.7), _PLASTER, INK, _LINE)
    art.fill([(0.35, 0.3), (0.5, 0.03), (0.65, 0.3)], lit(colour), INK, _LINE)
    for x in (0.24, 0.76):
        _house(art, x, 0.68, 0.155, colour)
    art.fill(_battlements(0.06, 0.58, 0.94, 0.88, 6), lit(colour, 0.22), INK, _LINE)
    return _with_emblem(art, seat, (0.5, 0.72), 0.28)


@cached
def tower(size: int) -> Image:
    art = _on_the_ground(size, 0.28)
    _keep(art, 0.5, 0.12, 0.19)
    _gate(art, 0.5, 0.07)
    return art.finish()


@cached
def castle(size: int) -> Image:
    art = _on_the_ground(size, 0.46)
    _keep(art, 0.5, 0.08, 0.14)
    art.fill(_battlements(0.2, 0.48, 0.8, 0.88, 5), lit(darker(_STONE, 0.08)), INK, _LINE)
    for x in (0.17, 0.83):
        _keep(art, x, 0.28, 0.11)
    _gate(art, 0.5, 0.09)
    return art.finish()


@cached
def mine(size: int) -> Image:
    art, rock = Painter(size), "#85705f"
    ridge = [(0.04, 0.78), (0.2, 0.44), (0.34, 0.36), (0.5, 0.18), (0.72, 0.36), (0.96, 0.78)]
    art.fill(shapes.rounded(ridge, 0.06), lit(rock, 0.25), darker(rock, 0.6), 0.02)
    art.fill(shapes.box(0.37, 0.47, 0.63, 0.78), INK)
    art.stroke([(0.36, 0.78), (0.38, 0.46), (0.62, 0.46), (0.64, 0.78)], "#c8914e", 0.045)
    for x, y in ((0.44, 0.75), (0.56, 0.76), (0.5, 0.67), (0.22, 0.66), (0.76, 0.62), (0.52, 0.32)):
        art.fill(shapes.regular((x, y), 0.06, 5, 200 * x), lit(GOLD), darker(GOLD, 0.6), 0.012)
    return art.finish()


@cached
def army(seat: int, size: int, number: int) -> Image:
    """The seat's shield with a count, over a pair of lances."""
    art = Painter(round(size * 1.4))
    for angle in (-32, 32):
        art.stroke(shapes.turned([(0.5, 0.12), (0.5, 0.95)], angle), INK, 0.055)
        head = shapes.mirrored([(0.5, -0.05), (0.565, 0.11), (0.5, 0.18)])
        art.fill(shapes.turned(head, angle), _STEEL, INK, 0.02)
    sprite = art.finish()
    paste(sprite, emblem(seat, size, str(number or "")), (sprite.width / 2, sprite.height * 0.54))
    return sprite


@cached
def swords(size: int) -> Image:
    art = Painter(size)
    art.fill(shapes.star(CENTRE, 0.49, 0.39, 10), lit(BLOOD), INK, 0.035)
    for angle in (-42, 42):
        blade = shapes.mirrored([(0.5, 0.13), (0.55, 0.22), (0.55, 0.66)])
        art.fill(shapes.turned(blade, angle), WHITE, INK, 0.02)
        for part in ([(0.4, 0.67), (0.6, 0.67)], [(0.5, 0.67), (0.5, 0.82)]):
            art.stroke(shapes.turned(part, angle), GOLD, 0.06)
    return art.finish()


@cached
def building(name: str, size: int) -> Image:
    art = Painter(size)
    art.fill(shapes.ellipse(CENTRE, 0.46), PAPER, INK, 0.06)
    if name == "market":
        art.stroke([(0.3, 0.45), (0.3, 0.72), (0.7, 0.72), (0.7, 0.45)], _WOOD, 0.08)
        awning = [(0.29, 0.24), (0.71, 0.24), (0.82, 0.52), (0.18, 0.52)]
        art.fill(awning, BLOOD)
        for x in (0.4, 0.6):
            art.stroke([(x, 0.2), (x * 1.4 - 0.2, 0.55)], WHITE, 0.08, within=awning)
    elif name == "training-camp":
        art.fill([(0.5, 0.16), (0.82, 0.72), (0.18, 0.72)], "#3c7a44")
        art.fill([(0.5, 0.42), (0.61, 0.72), (0.39, 0.72)], INK)
    else:
        art.stroke([(0.32, 0.76), (0.58, 0.38)], _WOOD, 0.11)
        art.fill(shapes.turned(shapes.box(0.36, 0.26, 0.8, 0.48), 34, (0.58, 0.37)), "#46505c")
    return art.finish()


@cached
def cost_tag(cost: int, size: int) -> Image:
    """What it costs to enter a tile. `size` is that of the figure."""
    disc = badge("", size + 4, PAPER, faded(INK, 0.7)).copy()
    write(disc, str(cost), (disc.width / 2, disc.height / 2), Style(size, INK))
    return disc


@cached
def card(size: int) -> Image:
    art = Painter(size)
    for angle, x in ((-14, -0.08), (10, 0.08)):
        back = shapes.turned(shapes.box(0.24 + x, 0.12, 0.76 + x, 0.88, 0.08), angle)
        art.fill(back, "#7d2f3a", PAPER, 0.06)
    art.fill(shapes.star((0.58, 0.51), 0.17, 0.07, 4), GOLD)
    return art.finish()


def _on_the_ground(size: int, reach: float) -> Painter:
    art = Painter(size)
    art.shadow(shapes.ellipse((0.5, 0.88), reach, 0.06), 0.018, 0.45)
    return art


def _with_emblem(art: Painter, seat: int, at: shapes.Point, share: float) -> Image:
    sprite = art.finish()
    size = sprite.width
    paste(sprite, emblem(seat, round(size * share)), (at[0] * size, at[1] * size))
    return sprite


def _house(art: Painter, x: float, foot: float, half: float, roof: Colour) -> None:
    eaves = foot - half * 1.35
    art.fill(shapes.box(x - half, eaves, x + half, foot), _PLASTER, INK, _LINE)
    side = [(x + half * 0.6, eaves - half * 1.25), (x + half * 1.3, eaves)]
    art.fill(shapes.mirrored(side, x), lit(roof), INK, _LINE)


def _battlements(left: float, top: float, right: float, foot: float, merlons: int) -> Shape:
    step = (right - left) / (2 * merlons - 1)
    crest = [
        (left + (index + end) * step, top + 0.07 * (index % 2))
        for index in range(2 * merlons - 1)
        for end in (0, 1)
    ]
    return (*crest, (right, foot), (left, foot))


def _keep(art: Painter, x: float, top: float, half: float) -> None:
    art.fill(shapes.box(x - half, top + 0.15, x + half, 0.88), lit(_STONE), INK, _LINE)
    crown = _battlements(x - half * 1.25, top, x + half * 1.25, top + 0.19, 3 if half > 0.15 else 2)
    art.fill(crown, lighter(_STONE, 0.35), INK, _LINE)
    art.stroke([(x, top + 0.27), (x, top + 0.34)], INK, 0.045)


def _gate(art: Painter, x: float, half: float) -> None:
    art.fill([*shapes.arc((x, 0.74), half, -90, 90), (x + half, 0.88), (x - half, 0.88)], INK)
