"""Animals, herbs and products, as square sprites."""

from collections.abc import Callable

from PIL.Image import Image

from renderers.kit.cache import cached
from renderers.kit.colours import INK, WHITE, Colour, darker, lighter
from renderers.kit.painter import Paint, Painter, lit
from renderers.kit.pieces import coin
from renderers.kit.shapes import Point, Shape, between, box, ellipse, polar, rounded, smooth, turned

_LINE = 0.04
_BEAK = "#f7a21b"
_LEAF = "#57b04a"
_STEM = "#2f7d35"


@cached
def sprite(name: str, size: int) -> Image:
    """A good that has no drawing, from edited data, is a disc with its first letters."""
    if name not in _PAINTERS:
        return coin(size, name[:2].title(), _LEAF if name.endswith("herb") else WHITE)
    art = Painter(size)
    _PAINTERS[name](art)
    return art.finish()


def _solid(art: Painter, paint: Paint, *parts: Shape) -> None:
    """Several shapes with one outline around them all."""
    for part in parts:
        art.stroke(part, INK, 2 * _LINE, closed=True)
    for part in parts:
        art.fill(part, paint)


def _limb(art: Painter, colour: Colour, width: float, *path: Point) -> None:
    curve = smooth(path, closed=False)
    art.stroke(curve, INK, width + 1.6 * _LINE)
    art.stroke(curve, colour, width)


def _eye(art: Painter, x: float, y: float, colour: Colour = INK) -> None:
    art.fill(ellipse((x, y), 0.028), colour)


def _legs(width: float, top: float, *places: float) -> list[Shape]:
    return [box(x, top, x + width, 0.9, 0.015) for x in places]


def _goat(art: Painter) -> None:
    coat = "#dcc39a"
    _limb(art, "#7a5a3a", 0.055, (0.74, 0.26), (0.66, 0.1), (0.53, 0.08), (0.46, 0.18))
    _solid(art, WHITE, ((0.79, 0.44), (0.89, 0.44), (0.82, 0.62)))
    neck = ((0.5, 0.48), (0.66, 0.25), (0.8, 0.38), (0.66, 0.62))
    head = turned(ellipse((0.78, 0.34), 0.16, 0.095), 25, (0.78, 0.34))
    tail = ((0.2, 0.48), (0.07, 0.35), (0.14, 0.56))
    _solid(
        art, coat, box(0.14, 0.44, 0.68, 0.7, 0.12), neck, head, tail, *_legs(0.07, 0.6, 0.19, 0.55)
    )
    _eye(art, 0.77, 0.31)


def _cattle(art: Painter) -> None:
    body = box(0.07, 0.33, 0.72, 0.72, 0.11)
    _solid(art, WHITE, body, *_legs(0.11, 0.6, 0.11, 0.53))
    art.fill(ellipse((0.24, 0.39), 0.14, 0.15), INK, within=body)
    art.fill(ellipse((0.46, 0.63), 0.11, 0.11), INK, within=body)
    _limb(art, "#f3e2b0", 0.05, (0.58, 0.12), (0.63, 0.23), (0.85, 0.23), (0.9, 0.12))
    _solid(art, "#3a3230", box(0.61, 0.23, 0.88, 0.55, 0.1))
    _solid(art, "#f5b5b0", ellipse((0.745, 0.53), 0.135, 0.075))
    for x in (0.69, 0.8):
        _eye(art, x, 0.35, WHITE)


def _pig(art: Painter) -> None:
    skin = "#f9aab4"
    _limb(art, skin, 0.035, (0.16, 0.5), (0.06, 0.43), (0.1, 0.33))
    ear = ((0.58, 0.36), (0.68, 0.19), (0.75, 0.42))
    _solid(art, skin, ellipse((0.48, 0.55), 0.35, 0.25), ear, *_legs(0.11, 0.7, 0.26, 0.57))
    _solid(art, "#ea7c8e", box(0.8, 0.47, 0.93, 0.64, 0.05))
    _eye(art, 0.68, 0.48)


def _chicken(art: Painter) -> None:
    for x in (0.42, 0.56):
        _limb(art, _BEAK, 0.035, (x, 0.74), (x, 0.91))
    _solid(art, "#f0352b", ellipse((0.61, 0.16), 0.06), ellipse((0.72, 0.14), 0.065))
    _solid(art, _BEAK, ((0.78, 0.26), (0.93, 0.33), (0.78, 0.38)))
    back = [(0.09, 0.24), (0.26, 0.29), (0.4, 0.46), (0.53, 0.38), (0.58, 0.22), (0.76, 0.22)]
    _solid(art, "#fbd45c", smooth([*back, (0.8, 0.55), (0.56, 0.78), (0.22, 0.66)]))
    art.fill(ellipse((0.45, 0.6), 0.16, 0.09), "#d98f2b")
    art.fill(ellipse((0.79, 0.43), 0.04, 0.06), "#f0352b")
    _eye(art, 0.69, 0.3)


def _duck(art: Painter) -> None:
    _solid(art, "#ffd83a", box(0.72, 0.35, 0.95, 0.44, 0.04))
    body = [(0.06, 0.48), (0.3, 0.55), (0.6, 0.5), (0.8, 0.64), (0.66, 0.84), (0.22, 0.8)]
    _solid(art, "#c9a67c", smooth(body))
    art.fill(ellipse((0.41, 0.67), 0.19, 0.085), "#7a5230")
    _solid(art, "#1fa463", ellipse((0.63, 0.34), 0.16))
    art.stroke([(0.55, 0.52), (0.71, 0.53)], WHITE, 0.045)
    _eye(art, 0.68, 0.31)


def _goose(art: Painter) -> None:
    for x in (0.36, 0.5):
        _limb(art, _BEAK, 0.035, (x, 0.78), (x, 0.93))
    _solid(art, "#f2701b", ((0.75, 0.1), (0.94, 0.19), (0.75, 0.22)))
    body = smooth([(0.06, 0.48), (0.34, 0.52), (0.62, 0.5), (0.72, 0.66), (0.5, 0.81), (0.2, 0.72)])
    _solid(art, WHITE, body, box(0.59, 0.14, 0.7, 0.62), ellipse((0.68, 0.15), 0.1, 0.085))
    art.fill(turned(ellipse((0.37, 0.64), 0.18, 0.07), 14, (0.37, 0.64)), "#b4bec9")
    _eye(art, 0.69, 0.135)


def _leaf(root: Point, angle: float, length: float, width: float) -> Shape:
    middle = between(root, polar(root, length, angle))
    return turned(ellipse(middle, width, length / 2), angle, middle)


def _lavender(art: Painter) -> None:
    for angle in (-24, 24, 0):
        _limb(art, _STEM, 0.035, (0.5, 0.92), polar((0.5, 0.92), 0.5, angle))
        buds = [ellipse(polar((0.5, 0.92), reach, angle), 0.07) for reach in (0.5, 0.62, 0.74)]
        _solid(art, "#d3a4ff", *buds)


def _wheat(art: Painter) -> None:
    _limb(art, "#d9a520", 0.04, (0.5, 0.93), (0.5, 0.3))
    _solid(art, "#ffe066", _leaf((0.5, 0.36), 0, 0.3, 0.07))
    for y in (0.46, 0.62, 0.78):
        _solid(art, "#ffe066", *(_leaf((0.5, y), angle, 0.31, 0.065) for angle in (-50, 50)))


def _clover(art: Painter) -> None:
    _limb(art, _STEM, 0.045, (0.5, 0.5), (0.51, 0.75), (0.6, 0.92))
    for angle in (-115, 115, 0):
        _solid(art, "#8be05a", ellipse(polar((0.5, 0.47), 0.21, angle), 0.17))


def _poppy(art: Painter) -> None:
    _limb(art, _STEM, 0.045, (0.5, 0.5), (0.5, 0.93))
    _solid(art, _LEAF, _leaf((0.52, 0.88), 60, 0.32, 0.06))
    _solid(art, "#ff4a3d", *(ellipse(polar((0.5, 0.38), 0.17, 72 * i), 0.135) for i in range(5)))
    _solid(art, "#ffe066", ellipse((0.5, 0.38), 0.055))


def _lily(art: Painter) -> None:
    _solid(art, _LEAF, ellipse((0.5, 0.76), 0.38, 0.11))
    for angle in (-62, 62, -30, 30, 0):
        _solid(
            art, lighter("#3fa9ff", 0.55 - abs(angle) / 150), _leaf((0.5, 0.74), angle, 0.5, 0.1)
        )


def _cattail(art: Painter) -> None:
    _solid(art, _LEAF, _leaf((0.48, 0.92), -38, 0.5, 0.045))
    for x, top in ((0.42, 0.14), (0.7, 0.26)):
        _limb(art, _STEM, 0.035, (0.52, 0.92), (x, top + 0.38), (x, top - 0.07))
        _solid(art, "#ff9426", box(x - 0.075, top, x + 0.075, top + 0.38, 0.07))


def _cheese(art: Painter) -> None:
    _solid(art, "#ffe98a", ((0.08, 0.48), (0.66, 0.2), (0.92, 0.42)))
    _solid(art, "#ffc928", ((0.08, 0.48), (0.92, 0.42), (0.92, 0.76), (0.08, 0.8)))
    for hole in ((0.26, 0.64), (0.53, 0.57), (0.74, 0.65)):
        art.fill(ellipse(hole, 0.065), "#cf8a12")


def _pickled_eggs(art: Painter) -> None:
    _solid(art, "#8fd0b8", box(0.2, 0.22, 0.8, 0.92, 0.14))
    _solid(art, "#c9522f", box(0.25, 0.09, 0.75, 0.22, 0.03))
    for egg in ((0.6, 0.48), (0.41, 0.69)):
        art.fill(ellipse(egg, 0.135, 0.17), WHITE, INK, 0.025)


def _bread(art: Painter) -> None:
    loaf = smooth(
        [(0.08, 0.62), (0.24, 0.32), (0.76, 0.32), (0.92, 0.62), (0.76, 0.77), (0.24, 0.77)]
    )
    _solid(art, lit("#d9913f"), loaf)
    for x in (0.3, 0.48, 0.66):
        art.stroke([(x + 0.06, 0.38), (x - 0.02, 0.55)], "#ffe9b8", 0.06)


def _sausage(art: Painter) -> None:
    meat = "#c4472f"
    _solid(art, darker(meat), ((0.2, 0.3), (0.08, 0.1), (0.28, 0.09)))
    _solid(art, darker(meat), ((0.72, 0.76), (0.92, 0.66), (0.91, 0.87)))
    _limb(art, meat, 0.27, (0.23, 0.32), (0.37, 0.63), (0.69, 0.75))
    art.stroke(smooth([(0.27, 0.33), (0.38, 0.55), (0.55, 0.66)], closed=False), "#f5a58c", 0.045)


def _alcohol(art: Painter) -> None:
    _solid(art, "#d9b27c", box(0.44, 0.06, 0.56, 0.2))
    half = [(0.58, 0.17), (0.58, 0.36), (0.74, 0.48), (0.74, 0.93)]
    _solid(art, "#a02c62", rounded([*half, *((1 - x, y) for x, y in half[::-1])], 0.06))
    art.fill(box(0.28, 0.58, 0.72, 0.8), "#fdf3d6")


_PAINTERS: dict[str, Callable[[Painter], None]] = {
    "goat": _goat,
    "cattle": _cattle,
    "pig": _pig,
    "chicken": _chicken,
    "duck": _duck,
    "goose": _goose,
    "hill-herb": _lavender,
    "field-herb": _wheat,
    "forest-herb": _clover,
    "oasis-herb": _poppy,
    "river-herb": _lily,
    "marsh-herb": _cattail,
    "cheese": _cheese,
    "pickled-eggs": _pickled_eggs,
    "bread": _bread,
    "sausage": _sausage,
    "alcohol": _alcohol,
}
