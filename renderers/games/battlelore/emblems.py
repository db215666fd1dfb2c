"""A silhouette for each kind of unit, in the unit square."""

from collections.abc import Callable

from PIL.Image import Image

from renderers.kit.cache import cached
from renderers.kit.colours import PAPER, Colour
from renderers.kit.painter import Painter
from renderers.kit.shapes import arc, box, ellipse, flipped, mirrored, smooth, star, turned
from renderers.kit.text import Style, write


def _helm(art: Painter, dark: Colour) -> None:
    side = [(0.5, 0.04), (0.72, 0.14), (0.81, 0.38), (0.81, 0.8), (0.81, 0.8), (0.5, 0.97)]
    art.fill(smooth(mirrored(side)), PAPER)
    art.fill(mirrored([(0.74, 0.38), (0.74, 0.5), (0.56, 0.53), (0.56, 0.86)]), dark)
    art.stroke([(0.5, 0.08), (0.5, 0.3)], dark, 0.035)


def _bow(art: Painter, dark: Colour) -> None:
    limb = turned(arc((0.5, 0.72), 0.48, -72, 72), 45)
    art.stroke([limb[0], (0.3, 0.7), limb[-1]], PAPER, 0.035)
    art.stroke(limb, PAPER, 0.11)
    arrow = [(0.5, -0.1), (0.63, 0.14), (0.53, 0.12), (0.53, 0.8), (0.62, 0.88), (0.62, 1.02)]
    art.fill(turned(mirrored([*arrow, (0.5, 0.94)]), 45), PAPER)


def _horse(art: Painter, dark: Colour) -> None:
    face = [(0.26, 0.94), (0.26, 0.94), (0.34, 0.72), (0.47, 0.52), (0.33, 0.54), (0.2, 0.64)]
    crest = [(0.07, 0.53), (0.2, 0.34), (0.33, 0.19), (0.36, 0.02), (0.36, 0.02), (0.5, 0.14)]
    back = [(0.72, 0.24), (0.85, 0.54), (0.84, 0.94), (0.84, 0.94)]
    art.fill(smooth([*face, *crest, *back]), PAPER)
    art.fill(ellipse((0.35, 0.32), 0.04), dark)
    art.stroke(smooth([(0.55, 0.25), (0.7, 0.45), (0.73, 0.8)], closed=False), dark, 0.035)


def _golem(art: Painter, dark: Colour) -> None:
    art.fill(box(0.39, 0.04, 0.61, 0.23, 0.04), PAPER)
    art.fill(mirrored([(0.74, 0.26), (0.67, 0.68)]), PAPER)
    arm = [(0.77, 0.2), (0.93, 0.28), (0.98, 0.72), (0.77, 0.74)]
    for limb in (arm, box(0.53, 0.71, 0.72, 0.96, 0.03)):
        art.fill(limb, PAPER)
        art.fill(flipped(limb), PAPER)
    art.stroke([(0.58, 0.33), (0.42, 0.46), (0.58, 0.48), (0.44, 0.61)], dark, 0.05)


def _eagle(art: Painter, dark: Colour) -> None:
    beak = [(0.03, 0.58), (0.03, 0.58), (0.05, 0.36), (0.24, 0.25), (0.42, 0.1), (0.72, 0.13)]
    nape = [(0.97, 0.3), (0.84, 0.34), (0.98, 0.56), (0.86, 0.55), (0.93, 0.82), (0.78, 0.74)]
    ruff = [(0.72, 0.96), (0.58, 0.8), (0.4, 0.94), (0.4, 0.64), (0.3, 0.52), (0.14, 0.49)]
    art.fill([*smooth(beak, closed=False), *nape, *ruff], PAPER)
    art.fill([(0.33, 0.27), (0.56, 0.25), (0.46, 0.37)], dark)
    art.stroke([(0.14, 0.44), (0.42, 0.48)], dark, 0.035)


def _sickles(art: Painter, dark: Colour) -> None:
    edge = smooth([(0.62, 0.6), (0.92, 0.46), (0.92, 0.18), (0.62, 0.02)], closed=False)
    hollow = smooth([(0.62, 0.02), (0.77, 0.22), (0.74, 0.4), (0.54, 0.5)], closed=False)
    blade, grip = (*edge, *hollow), ((0.6, 0.53), (0.26, 0.9))
    for shape, handle in ((blade, grip), (flipped(blade), flipped(grip))):
        art.stroke(handle, dark, 0.17)
        art.stroke(handle, PAPER, 0.1)
        art.fill(shape, PAPER)


def _viper(art: Painter, dark: Colour) -> None:
    coils = [(0.62, 0.18), (0.34, 0.16), (0.24, 0.36), (0.5, 0.5), (0.76, 0.64), (0.64, 0.85)]
    art.stroke(smooth([*coils, (0.36, 0.87)], closed=False), PAPER, 0.15)
    art.fill([(0.37, 0.8), (0.08, 0.72), (0.33, 0.94)], PAPER)
    art.fill(smooth([(0.52, 0.16), (0.68, 0.06), (0.9, 0.24), (0.64, 0.33)]), PAPER)
    art.fill(ellipse((0.7, 0.17), 0.035), dark)
    art.stroke([(0.88, 0.25), (0.95, 0.38)], PAPER, 0.035)


def _hound(art: Painter, dark: Colour) -> None:
    side = [(0.5, 0.22), (0.63, 0.22), (0.86, 0.02), (0.85, 0.38), (0.96, 0.56), (0.7, 0.7)]
    art.fill(mirrored([*side, (0.6, 0.96)]), PAPER)
    eye = [(0.56, 0.54), (0.76, 0.4), (0.71, 0.55)]
    art.fill(eye, dark)
    art.fill(flipped(eye), dark)
    art.fill(mirrored([(0.58, 0.78), (0.5, 0.89)]), dark)


def _mace(art: Painter, dark: Colour) -> None:
    art.stroke([(0.55, 0.45), (0.17, 0.85)], PAPER, 0.13)
    art.fill(star((0.6, 0.39), 0.4, 0.24, 9), PAPER)
    art.stroke(ellipse((0.6, 0.39), 0.14), dark, 0.04, closed=True)


def _horned_skull(art: Painter, dark: Colour) -> None:
    horn = smooth([(0.66, 0.36), (0.8, 0.26), (0.76, 0), (0.76, 0), (0.98, 0.26), (0.76, 0.52)])
    skull = [(0.5, 0.26), (0.72, 0.33), (0.78, 0.6), (0.66, 0.74), (0.63, 0.95), (0.5, 0.96)]
    for shape in (horn, flipped(horn), smooth(mirrored(skull))):
        art.fill(shape, PAPER)
    eye = [(0.54, 0.6), (0.72, 0.47), (0.68, 0.65)]
    art.fill(eye, dark)
    art.fill(flipped(eye), dark)
    for x in (0.45, 0.55):
        art.stroke([(x, 0.82), (x, 0.96)], dark, 0.035)


def _bat(art: Painter, dark: Colour) -> None:
    head = [(0.5, 0.3), (0.58, 0.18), (0.6, 0.42), (0.76, 0.1), (0.95, 0.26), (1.0, 0.66)]
    wing = [(0.87, 0.53), (0.79, 0.74), (0.69, 0.6), (0.59, 0.7), (0.5, 0.95)]
    art.fill(mirrored([*head, *wing]), PAPER)
    for bone in ([(0.77, 0.24), (0.79, 0.56)], [(0.77, 0.24), (0.92, 0.46)]):
        art.stroke(bone, dark, 0.025)
        art.stroke(flipped(bone), dark, 0.025)


_EMBLEMS: dict[str, Callable[[Painter, Colour], None]] = {
    "citadel-guard": _helm,
    "yeoman-archer": _bow,
    "riverwatch-rider": _horse,
    "rune-golem": _golem,
    "roc-warrior": _eagle,
    "blood-harvester": _sickles,
    "viper-legion": _viper,
    "flesh-ripper-brute": _hound,
    "obscene": _mace,
    "chaos-lord": _horned_skull,
    "razorwing": _bat,
}


@cached
def emblem(kind: str, size: int, dark: Colour) -> Image:
    art = Painter(size)
    if kind in _EMBLEMS:
        _EMBLEMS[kind](art, dark)
        return art.finish()
    # A unit that a pack adds is known by two letters of its key.
    picture, (first, *others) = art.finish(), kind.split("-")
    letters = (first[0] + others[-1][0]).upper() if others else first[:2].title()
    write(picture, letters, (size / 2, size / 2), Style(round(size * 0.72), PAPER), width=size)
    return picture
