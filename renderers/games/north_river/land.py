"""The six terrains, and the roads between them. Scenery keeps to the top right of a tile."""

import hashlib
from collections.abc import Callable

from PIL.Image import Image

from renderers.kit.cache import cached
from renderers.kit.colours import Colour, darker, faded, lighter, mix
from renderers.kit.painter import Painter
from renderers.kit.shapes import Shape, box, ellipse, mirrored, polar, smooth

# The rulebook's colours. Opposites differ in lightness too.
COLOURS = {
    "hills": "#9673c4",
    "fields": "#ecd05e",
    "forest": "#479a55",
    "oasis": "#e26a5c",
    "river": "#4f9fdd",
    "marsh": "#eb9c48",
}
ROAD = "#fbf1da"
_KERB = "#33261c"
_FACE = box(0.015, 0.015, 0.985, 0.985, 0.06)


@cached
def terrain(name: str, size: int, locked: bool = False) -> Image:
    """A bare tile. A locked one is dimmed, but its colour still bars its opposite."""
    art, colour = Painter(size), COLOURS.get(name) or _colour_of(name)
    art.fill(_FACE, colour)
    if name in _SCENERY:
        _SCENERY[name](art, colour)
    art.fill(box(0, 0.945, 1, 1), faded("#000000", 0.2), within=_FACE)
    art.fill(box(0, 0, 1, 0.04), faded("#ffffff", 0.25), within=_FACE)
    if locked:
        art.fill(_FACE, faded(darker(colour, 0.58), 0.8))
    return art.finish()


@cached
def road(size: int, upright: bool, colour: Colour = ROAD) -> Image:
    """A road along one side of a tile of this size."""
    width = max(6, round(size * 0.075) * 2)
    length, kerb = size + width, max(1.5, width / 6)
    art = Painter(*((width, length) if upright else (length, width)), unit=1)

    def bar(start: float, end: float, inset: float) -> Shape:
        shape = box(start + inset, inset, end - inset, width - inset, width / 2 - inset)
        return tuple((y, x) for x, y in shape) if upright else shape

    art.fill(bar(0, length, 0), _KERB)
    art.fill(bar(0, length, kerb), colour)
    for dash in range(4):
        start = width / 2 + size * (0.03 + dash * 0.235)
        art.fill(bar(start, start + size * 0.235, width * 0.42), darker(colour, 0.38))
    return art.finish()


def _colour_of(name: str) -> Colour:
    """For a terrain that edited data has added."""
    return mix("#" + hashlib.blake2s(name.encode(), digest_size=3).hexdigest(), "#c8c8c8", 0.3)


def _hills(art: Painter, colour: Colour) -> None:
    for x, top, reach, shade in ((0.52, 0.16, 0.3, 0.3), (0.8, 0.1, 0.32, 0.15)):
        side = [(x, top), (x + reach * 0.45, top + 0.11), (x + reach, 0.55), (x + reach, 0.55)]
        mound = smooth(mirrored(side, x))
        art.fill(mound, darker(colour, shade), within=_FACE)
        art.fill(ellipse((x - 0.03, top + 0.02), 0.15, 0.09), lighter(colour, 0.5), within=mound)
    slope = smooth([(-0.2, 0.6), (0.2, 0.44), (0.6, 0.48), (1.1, 0.42), (1.1, 1.1), (-0.2, 1.1)])
    art.fill(slope, lighter(colour, 0.14), within=_FACE)


def _fields(art: Painter, colour: Colour) -> None:
    for furrow in range(-3, 4):
        path = [(0.5 + furrow * 0.15, 0.4), (0.5 + furrow * 0.27, 1.05)]
        art.stroke(path, mix(colour, "#a8741a", 0.3), 0.05, within=_FACE)
    art.fill(box(0, 0, 1, 0.41), lighter(colour, 0.3), within=_FACE)
    for x, top in ((0.63, 0.13), (0.83, 0.21)):
        stack = smooth(mirrored([(x, top), (x + 0.08, top + 0.09), *[(x + 0.11, 0.42)] * 2], x))
        art.fill(stack, "#d9a833", "#94691a", 0.018)


def _forest(art: Painter, colour: Colour) -> None:
    art.fill(ellipse((0.5, 0.85), 0.62, 0.4), lighter(colour, 0.16), within=_FACE)
    for x, top, shade in (
        (0.12, 0.2, 0.25),
        (0.36, 0.18, 0.25),
        (0.83, 0.12, 0.35),
        (0.62, 0.07, 0.48),
    ):
        art.fill(box(x - 0.018, top + 0.2, x + 0.018, top + 0.39), "#55381f")
        for drop, reach in ((0, 0.09), (0.1, 0.135)):
            tier = mirrored([(x, top + drop), (x + reach, top + 0.18 + drop * 1.4)], x)
            art.fill(tier, darker(colour, shade), within=_FACE)


def _oasis(art: Painter, colour: Colour) -> None:
    dune = smooth([(-0.2, 0.5), (0.3, 0.56), (0.75, 0.42), (1.2, 0.5), (1.1, 1.1), (-0.2, 1.1)])
    art.fill(dune, lighter(colour, 0.22), within=_FACE)
    art.fill(ellipse((0.62, 0.47), 0.19, 0.05), "#8fdbe0")
    crown = (0.72, 0.2)
    art.stroke(smooth([(0.8, 0.47), (0.78, 0.32), crown], closed=False), "#6b3a22", 0.04)
    for angle in (-105, -55, 5, 60, 110):
        frond = [
            crown,
            polar(crown, 0.11, angle * 0.8),
            polar(crown, 0.17 - (angle == 5) / 20, angle),
        ]
        art.stroke(smooth(frond, closed=False), "#23663c", 0.05)


def _river(art: Painter, colour: Colour) -> None:
    bend = smooth([(0.85, -0.1), (0.68, 0.3), (0.4, 0.6), (0.3, 1.1)], closed=False)
    art.stroke(bend, darker(colour, 0.13), 0.42, within=_FACE)
    for left, y in ((0.56, 0.16), (0.5, 0.28), (0.56, 0.4), (0.08, 0.5), (0.5, 0.88)):
        ripple = [(left + 0.055 * i, y + 0.018 * (-1) ** i) for i in range(7)]
        art.stroke(smooth(ripple, closed=False), lighter(colour, 0.7), 0.028)


def _marsh(art: Painter, colour: Colour) -> None:
    for pool in ((0.7, 0.42, 0.22), (0.2, 0.58, 0.14), (0.52, 0.86, 0.26)):
        art.fill(ellipse(pool[:2], pool[2], 0.06), mix(colour, "#6b5a2a", 0.45))
    for x in (0.6, 0.8):
        for lean, top in ((-0.08, 0.22), (0, 0.1), (0.08, 0.19)):
            blade = smooth([(x, 0.42), (x + lean / 3, 0.3), (x + lean, top)], closed=False)
            art.stroke(blade, "#6b4a17", 0.028)


_SCENERY: dict[str, Callable[[Painter, Colour], None]] = {
    "hills": _hills,
    "fields": _fields,
    "forest": _forest,
    "oasis": _oasis,
    "river": _river,
    "marsh": _marsh,
}
