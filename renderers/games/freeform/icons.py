"""The small pictures on the turn order, the map and the cards."""

from PIL.Image import Image

from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, PAPER, darker, lighter
from renderers.kit.painter import Painter, lit
from renderers.kit.shapes import CENTRE
from renderers.kit.text import Style, write

MONSTER = "#b5483c"
_DIE = "#4a5fa8"
_DONE = "#6fcf97"


@cached
def monster(size: int) -> Image:
    art = Painter(size)
    horn = shapes.smooth([(0.2, 0.44), (0.07, 0.26), (0.14, 0.04), (0.22, 0.2), (0.4, 0.28)])
    head = shapes.smooth(shapes.mirrored([(0.5, 0.2), (0.82, 0.36), (0.8, 0.74), (0.5, 0.95)]))
    eye = ((0.26, 0.44), (0.45, 0.53), (0.31, 0.59))
    fang = ((0.35, 0.7), (0.45, 0.7), (0.4, 0.83))
    for side in (horn, shapes.flipped(horn)):
        art.fill(side, lit(PAPER), INK, 0.035)
    art.fill(head, lit(MONSTER), INK, 0.04)
    art.fill(shapes.box(0.31, 0.69, 0.69, 0.79, 0.04), INK)
    for part, colour in ((eye, GOLD), (fang, PAPER)):
        art.fill(part, colour)
        art.fill(shapes.flipped(part), colour)
    return art.finish()


@cached
def initiative(size: int, result: int) -> Image:
    """A twenty-sided die that shows the result."""
    art = Painter(size)
    art.fill(shapes.regular(CENTRE, 0.48, 6), lit(_DIE), lighter(_DIE, 0.6), 0.035)
    art.fill(shapes.regular(CENTRE, 0.44, 3), darker(_DIE, 0.25))
    sprite = art.finish()
    style = Style(round(size * 0.5))
    write(sprite, str(result), (size / 2, size / 2), style, width=round(size * 0.85))
    return sprite


@cached
def envelope(size: int) -> Image:
    art = Painter(size)
    art.fill(shapes.box(0.05, 0.2, 0.95, 0.8, 0.06), lit(PAPER, 0.1), INK, 0.03)
    art.stroke([(0.08, 0.23), (0.5, 0.56), (0.92, 0.23)], darker(PAPER, 0.5), 0.035)
    art.fill(shapes.ellipse((0.5, 0.55), 0.13), lit(MONSTER))
    return art.finish()


@cached
def tick(size: int) -> Image:
    art = Painter(size)
    art.stroke([(0.2, 0.54), (0.42, 0.75), (0.8, 0.28)], _DONE, 0.13)
    return art.finish()


@cached
def pause(size: int) -> Image:
    art = Painter(size)
    for x in (0.37, 0.63):
        art.stroke([(x, 0.3), (x, 0.7)], darker(PAPER, 0.35), 0.14)
    return art.finish()


@cached
def pointer(size: int) -> Image:
    art = Painter(size)
    art.fill(shapes.rounded([(0.2, 0.12), (0.9, 0.5), (0.2, 0.88)], 0.12), lit(GOLD))
    return art.finish()


@cached
def star(size: int) -> Image:
    art = Painter(size)
    art.fill(shapes.star((0.5, 0.53), 0.48, 0.21), lit(GOLD))
    return art.finish()


@cached
def monster_token(size: int, key: str) -> Image:
    art = Painter(size)
    horn = shapes.smooth([(0.2, 0.4), (0.06, 0.22), (0.12, 0.03), (0.22, 0.16), (0.42, 0.2)])
    for side in (horn, shapes.flipped(horn)):
        art.fill(side, lit(PAPER), INK, 0.035)
    art.fill(shapes.ellipse((0.5, 0.53), 0.43), lit(darker(MONSTER, 0.15)), INK, 0.05)
    sprite = art.finish()
    write(sprite, key, (size / 2, size * 0.53), Style(round(size * 0.48)), width=round(size * 0.84))
    return sprite


@cached
def marker(size: int, letters: str) -> Image:
    art = Painter(size)
    art.fill(shapes.box(0.1, 0.14, 0.9, 0.86, 0.16), lit(PAPER, 0.1), INK, 0.05)
    sprite = art.finish()
    write(sprite, letters, (size / 2, size / 2), Style(size // 2, INK), width=round(size * 0.76))
    return sprite


@cached
def suit(name: str, size: int, ink: str) -> Image:
    art = Painter(size)
    stem = ((0.5, 0.55), (0.66, 0.97), (0.34, 0.97))
    if name == "diamonds":
        art.fill(((0.5, 0.02), (0.9, 0.5), (0.5, 0.98), (0.1, 0.5)), ink)
    elif name == "clubs":
        for centre in ((0.5, 0.24), (0.25, 0.58), (0.75, 0.58)):
            art.fill(shapes.ellipse(centre, 0.215), ink)
        art.fill(shapes.ellipse((0.5, 0.5), 0.12), ink)
        art.fill(stem, ink)
    else:
        lobes, point, waist = (0.3, 0.96, 0.46) if name == "hearts" else (0.6, 0.02, 0.44)
        for x in (0.28, 0.72):
            art.fill(shapes.ellipse((x, lobes), 0.24), ink)
        art.fill(((0.1, waist), (0.5, lobes), (0.9, waist), (0.5, point)), ink)
        if name == "spades":
            art.fill(stem, ink)
    return art.finish()
