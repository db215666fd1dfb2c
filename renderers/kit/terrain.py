"""Landscape, as cached square sprites to `paste`. Each takes its size in pixels, and a colour.

for spot in scatter("c4", 3):                   # the same spots for "c4" in every picture
    paste(ground, pine(48), (left + spot[0] * side, top + spot[1] * side))
"""

import hashlib

from PIL.Image import Image

from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import WHITE, Colour, darker, faded, lighter
from renderers.kit.painter import Painter, lit
from renderers.kit.shapes import Point

_BARK = "#6b4526"
_SHADE = faded("#101830", 0.24)


def scatter(seed: str, count: int) -> list[Point]:
    """Irregular points in the unit square that depend on `seed` alone, from back to front."""
    noise = hashlib.shake_128(seed.encode()).digest(2 * count)
    points = [(noise[i] / 255, noise[count + i] / 255) for i in range(count)]
    return sorted(points, key=lambda point: point[1])


@cached
def tree(size: int, colour: Colour = "#4c9440") -> Image:
    art = _standing(size, 0.28)
    art.fill(shapes.box(0.44, 0.55, 0.56, 0.9, 0.03), _BARK, darker(_BARK, 0.5), 0.025)
    boughs = [(0.3, 0.5, 0.18), (0.7, 0.5, 0.18), (0.5, 0.54, 0.19), (0.5, 0.31, 0.24)]
    for x, y, radius in boughs:
        art.fill(shapes.ellipse((x, y), radius + 0.028), darker(colour, 0.55))
    for x, y, radius in boughs:
        art.fill(shapes.ellipse((x, y), radius), darker(colour, 0.15) if y > 0.4 else colour)
    art.fill(shapes.ellipse((0.43, 0.24), 0.11, 0.08), lighter(colour, 0.25))
    return art.finish()


@cached
def pine(size: int, colour: Colour = "#2f7548") -> Image:
    art = _standing(size, 0.28)
    art.fill(shapes.box(0.45, 0.7, 0.55, 0.91), _BARK, darker(_BARK, 0.5), 0.025)
    for top, bottom, reach in ((0.36, 0.79, 0.33), (0.2, 0.58, 0.26), (0.04, 0.38, 0.18)):
        tier = shapes.rounded(shapes.mirrored([(0.5, top), (0.5 + reach, bottom)]), 0.04)
        art.fill(tier, lighter(colour, 0.1), darker(colour, 0.55), 0.028)
        art.fill(shapes.box(0.5, 0, 1, 1), _SHADE, within=tier)
    return art.finish()


@cached
def hill(size: int, colour: Colour = "#b39a55") -> Image:
    art = Painter(size)
    for x, top, foot, reach in ((0.64, 0.28, 0.68, 0.33), (0.4, 0.38, 0.78, 0.37)):
        side = [(x, top), (x + reach * 0.5, top + 0.11), (x + reach, foot), (x + reach, foot)]
        mound = shapes.smooth(shapes.mirrored(side, x))
        art.fill(mound, lit(colour), darker(colour, 0.5), 0.025)
        art.fill(shapes.ellipse((x + reach, foot), reach * 0.85, 0.42), _SHADE, within=mound)
    return art.finish()


@cached
def mountain(size: int, colour: Colour = "#8d8f99", snow: bool = True) -> Image:
    art = _standing(size, 0.44)
    far = [(0.4, 0.84), (0.73, 0.3), (0.97, 0.84)]
    art.fill(far, darker(colour, 0.15), darker(colour, 0.6), 0.025)
    peak = [(0.03, 0.88), (0.22, 0.5), (0.28, 0.45), (0.44, 0.1), (0.62, 0.46), (0.84, 0.88)]
    art.fill(peak, lighter(colour, 0.15))
    if snow:
        cap = [(0.2, 0.0), (0.7, 0.0), (0.62, 0.42), (0.51, 0.35), (0.42, 0.45), (0.3, 0.35)]
        art.fill(cap, WHITE, within=peak)
    ridge = [(0.44, 0.1), (0.42, 0.45), (0.52, 0.62), (0.46, 0.9), (1.0, 0.9), (1.0, 0.1)]
    art.fill(ridge, _SHADE, within=peak)
    art.stroke(peak, darker(colour, 0.6), 0.025, closed=True)
    return art.finish()


@cached
def water(size: int, colour: Colour = "#d5eefa") -> Image:
    """Ripples, to lay on a sea or a lake."""
    art = Painter(size)
    for left, y in ((0.08, 0.38), (0.26, 0.62)):
        ripple = [(left + 0.11 * i, y + 0.04 * (-1) ** i) for i in range(7)]
        art.stroke(shapes.smooth(ripple, closed=False), colour, 0.055)
    return art.finish()


@cached
def grass(size: int, colour: Colour = "#5f8a3a") -> Image:
    art = Painter(size)
    for foot, tip in ((0.38, (0.14, 0.38)), (0.5, (0.47, 0.16)), (0.62, (0.86, 0.32))):
        bend = (foot * 0.7 + tip[0] * 0.3, 0.55)
        art.stroke(shapes.smooth([(foot, 0.82), bend, tip], closed=False), colour, 0.09)
    return art.finish()


def _standing(size: int, reach: float) -> Painter:
    art = Painter(size)
    art.shadow(shapes.ellipse((0.52, 0.89), reach, 0.06), 0.02, 0.3)
    return art
