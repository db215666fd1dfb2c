"""The four factions' faces, painted in the unit square."""

from collections.abc import Callable, Sequence

from PIL.Image import Image

from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, WHITE, Colour, darker, faded, lighter
from renderers.kit.painter import Paint, Painter, lit
from renderers.kit.shapes import Point, box, ellipse, flipped, mirrored, rounded, smooth, star

_LINE = 0.022
_BONE = "#f6edd2"
_SHADE = faded(INK, 0.16)


@cached
def portrait(faction: str, size: int) -> Image:
    art = Painter(size)
    _FACES[faction](art)
    return art.finish()


def _outlined(art: Painter, shape: Sequence[Point], paint: Paint) -> None:
    """Outlined, and shaded on the side away from the light."""
    art.fill(shape, paint)
    art.fill(box(0.5, 0, 1, 1), _SHADE, within=shape)
    art.stroke(shape, INK, _LINE, closed=True)


def _pair(art: Painter, right: Sequence[Point], paint: Paint, line: float = _LINE) -> None:
    for shape in (right, flipped(right)):
        art.fill(shape, paint, INK if line else None, line)


def _lines(art: Painter, right: Sequence[Point], colour: Colour, width: float) -> None:
    for path in (right, flipped(right)):
        art.stroke(smooth(path, closed=False), colour, width)


def _orc(art: Painter) -> None:
    skin, iron = "#7fa650", "#8b939e"
    horn = [(0.68, 0.28), (0.8, 0.22), (0.84, 0.06), (0.84, 0.06), (0.92, 0.25), (0.74, 0.42)]
    _pair(art, smooth(horn), lit(_BONE))
    _pair(art, [(0.72, 0.48), (0.88, 0.44), (0.76, 0.63)], darker(skin, 0.12))
    jaw = [(0.5, 0.26), (0.73, 0.38), (0.76, 0.6), (0.77, 0.76), (0.66, 0.88), (0.5, 0.9)]
    _outlined(art, smooth(mirrored(jaw)), skin)
    _pair(art, [(0.55, 0.53), (0.69, 0.48), (0.67, 0.565), (0.58, 0.575)], "#ffe066", 0.016)
    _pair(art, ellipse((0.615, 0.54), 0.02), INK, 0)
    dome = [(0.5, 0.15), (0.68, 0.21), (0.76, 0.42), (0.76, 0.42), (0.5, 0.47), (0.5, 0.47)]
    _outlined(art, smooth(mirrored(dome)), lighter(iron, 0.2))
    _outlined(art, mirrored([(0.5, 0.42), (0.77, 0.36), (0.78, 0.44), (0.5, 0.53)]), iron)
    _outlined(art, mirrored([(0.5, 0.1), (0.54, 0.17), (0.535, 0.52), (0.5, 0.58)]), iron)
    _pair(art, ellipse((0.535, 0.645), 0.02, 0.014), INK, 0)
    _lines(art, [(0.5, 0.745), (0.6, 0.75), (0.69, 0.78)], INK, 0.028)
    _pair(art, rounded([(0.59, 0.775), (0.68, 0.59), (0.69, 0.8)], 0.02), WHITE, 0.018)


def _goblin(art: Painter) -> None:
    skin, cap = "#b9cf4a", "#b5352a"
    ear = [(0.68, 0.44), (0.82, 0.35), (0.98, 0.3), (0.98, 0.3), (0.88, 0.54), (0.7, 0.65)]
    _pair(art, smooth(ear), skin)
    _pair(art, rounded([(0.72, 0.5), (0.92, 0.37), (0.76, 0.6)], 0.04), "#d98a6a", 0)
    face = [(0.5, 0.27), (0.7, 0.36), (0.74, 0.58), (0.65, 0.79), (0.5, 0.9)]
    _outlined(art, smooth(mirrored(face)), skin)
    hood = [(0.26, 0.42), (0.26, 0.42), (0.34, 0.2), (0.54, 0.09), (0.77, 0.13), (0.77, 0.13)]
    _outlined(art, smooth([*hood, (0.68, 0.22), (0.74, 0.42), (0.74, 0.42), (0.5, 0.37)]), cap)
    _pair(art, ellipse((0.605, 0.52), 0.068, 0.058), "#fff3a8", 0.016)
    _pair(art, ellipse((0.595, 0.525), 0.024, 0.036), INK, 0)
    _lines(art, [(0.54, 0.485), (0.68, 0.44)], INK, 0.028)
    grin = smooth(mirrored([(0.5, 0.7), (0.66, 0.65), (0.66, 0.65), (0.6, 0.77), (0.5, 0.8)]))
    art.fill(grin, "#5a1a1c", INK, 0.018)
    for x in (0.39, 0.46, 0.54, 0.61):
        art.fill([(x - 0.05, 0.66), (x + 0.05, 0.66), (x, 0.76)], WHITE, within=grin)
    _outlined(art, rounded(mirrored([(0.5, 0.52), (0.55, 0.64), (0.5, 0.71)]), 0.03), skin)


def _elf(art: Painter) -> None:
    skin, hair = "#fbdcbc", "#f3d36b"
    mane = [(0.5, 0.1), (0.7, 0.18), (0.76, 0.45), (0.77, 0.86), (0.77, 0.86), (0.5, 0.8)]
    _outlined(art, smooth(mirrored(mane)), darker(hair, 0.12))
    _pair(art, rounded([(0.67, 0.48), (0.94, 0.29), (0.79, 0.57), (0.67, 0.64)], 0.03), skin)
    face = [(0.5, 0.22), (0.68, 0.32), (0.7, 0.56), (0.62, 0.77), (0.5, 0.86)]
    _outlined(art, smooth(mirrored(face)), skin)
    art.stroke([(0.32, 0.35), (0.5, 0.41), (0.68, 0.35)], "#2c7a4b", 0.032)
    lock = [(0.5, 0.12), (0.5, 0.12), (0.68, 0.18), (0.74, 0.38), (0.71, 0.56), (0.71, 0.56)]
    _pair(art, smooth([*lock, (0.63, 0.35), (0.5, 0.25), (0.5, 0.25)]), hair, 0.018)
    art.fill(star((0.5, 0.4), 0.055, 0.036, 2), "#5fe0b0", INK, 0.014)
    eye = [(0.545, 0.55), (0.545, 0.55), (0.6, 0.51), (0.665, 0.51), (0.665, 0.51), (0.61, 0.565)]
    _pair(art, smooth(eye), WHITE, 0.014)
    _pair(art, ellipse((0.6, 0.535), 0.025), "#17583a", 0)
    _lines(art, [(0.55, 0.485), (0.65, 0.45)], darker(hair, 0.5), 0.016)
    _lines(art, [(0.5, 0.66), (0.52, 0.645)], darker(skin, 0.45), 0.016)
    _lines(art, [(0.5, 0.74), (0.55, 0.725)], "#a2483f", 0.02)


def _mage(art: Painter) -> None:
    skin, robe, beard = "#f2c49c", "#5b44b5", "#f4f4f6"
    whiskers = [(0.5, 0.4), (0.73, 0.46), (0.73, 0.68), (0.62, 0.85), (0.5, 0.97), (0.5, 0.97)]
    _outlined(art, smooth(mirrored(whiskers)), beard)
    _outlined(art, ellipse((0.5, 0.54), 0.175, 0.14), skin)
    _pair(art, ellipse((0.58, 0.555), 0.022, 0.026), INK, 0)
    tache = [(0.5, 0.63), (0.6, 0.64), (0.69, 0.74), (0.69, 0.74), (0.57, 0.72), (0.5, 0.68)]
    _pair(art, smooth(tache), beard, 0.016)
    art.fill(ellipse((0.5, 0.61), 0.042, 0.045), "#eba684", INK, 0.016)
    _outlined(art, ellipse((0.5, 0.42), 0.39, 0.08), darker(robe, 0.1))
    cone = [(0.29, 0.4), (0.29, 0.4), (0.41, 0.16), (0.54, 0.04), (0.72, 0.08), (0.72, 0.08)]
    hat = smooth([*cone, (0.61, 0.15), (0.71, 0.4), (0.71, 0.4), (0.5, 0.44)])
    _outlined(art, hat, lighter(robe, 0.1))
    art.fill(star((0.5, 0.29), 0.085, 0.038), GOLD)
    _lines(art, [(0.54, 0.51), (0.6, 0.495), (0.66, 0.52)], WHITE, 0.03)


_FACES: dict[str, Callable[[Painter], None]] = {
    "orc": _orc,
    "goblin": _goblin,
    "elf": _elf,
    "mage": _mage,
}
