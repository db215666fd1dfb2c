"""Counters, markers and tokens."""

from PIL.Image import Image

from renderers.games.battlelore.emblems import emblem
from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, PAPER, WHITE, Colour, darker, lighter
from renderers.kit.painter import Painter, lit, paste
from renderers.kit.pieces import panel
from renderers.kit.shapes import CENTRE
from renderers.kit.text import READABLE, Style, write

# By seat. Daqan's counters are round and Uthuk's are spiked.
COLOURS = ("#2468d6", "#b8241c")
_OUTLINES = (shapes.ellipse(CENTRE, 0.41), shapes.star(CENTRE, 0.47, 0.385, 12))
NEUTRAL = "#5c5470"
LORE = "#8b55d6"


@cached
def counter(kind: str, seat: int | None, size: int, rim: Colour = "") -> Image:
    """A unit's emblem on its owner's counter; with no seat, on a neutral one."""
    colour = NEUTRAL if seat is None else COLOURS[seat]
    art, outline = Painter(size), _OUTLINES[seat or 0]
    art.shadow(shapes.moved(shapes.ellipse(CENTRE, 0.42), 0.01, 0.035), 0.02, 0.55)
    art.stroke(outline, darker(colour, 0.75), 0.1 if rim else 0.07, closed=True)
    art.fill(outline, lit(colour, 0.16), rim or lighter(colour, 0.5), 0.06 if rim else 0.028)
    sprite = art.finish()
    paste(sprite, emblem(kind, round(size * 0.58), darker(colour)), (size / 2, size * 0.485))
    return sprite


@cached
def figures(left: int, full: int) -> Image:
    """A pip for each figure or point of health, dark once it is lost."""
    step = 19 if full <= 4 else 12
    art = Painter(step * full + 8, 24, unit=1)
    art.fill(shapes.box(0, 0, step * full + 8, 24, 11), INK)
    for pip in range(full):
        colour = "#574c46" if pip >= left else "#ff9d45" if left == 1 else PAPER
        art.fill(shapes.ellipse((4 + step * (pip + 0.5), 12), step * 0.4, 7.6), colour)
    return art.finish()


@cached
def poison(size: int) -> Image:
    art = Painter(size)
    drop = [(0.5, 0.04), *shapes.arc((0.5, 0.63), 0.31, 60, 300)]
    art.fill(drop, lit("#7be03a"), INK, 0.08)
    return art.finish()


@cached
def stun(size: int) -> Image:
    art = Painter(size)
    bolt = [(0.66, 0.04), (0.18, 0.56), (0.45, 0.58), (0.34, 0.96), (0.84, 0.4), (0.56, 0.38)]
    art.fill(bolt, "#ffe23d", INK, 0.07)
    return art.finish()


@cached
def owner_mark(white: bool, size: int) -> Image:
    art = Painter(size)
    face, rim = (WHITE, INK) if white else ("#0b0b0d", WHITE)
    art.fill(shapes.ellipse(CENTRE, 0.42), face, rim, 0.12)
    return art.finish()


@cached
def banner(size: int, points: int, colour: Colour = GOLD) -> Image:
    art = Painter(size)
    art.stroke([(0.25, 0.08), (0.25, 0.94)], INK, 0.1)
    art.stroke([(0.25, 0.08), (0.25, 0.94)], "#d9c39a", 0.045)
    cloth = [(0.28, 0.1), (0.95, 0.1), (0.78, 0.36), (0.95, 0.62), (0.28, 0.62)]
    art.fill(cloth, lit(colour), INK, 0.045)
    sprite = art.finish()
    write(sprite, str(points), (size * 0.53, size * 0.36), Style(round(size * 0.46), INK))
    return sprite


@cached
def gem(size: int, words: str = "") -> Image:
    """A lore token."""
    art = Painter(size)
    art.fill(shapes.regular(CENTRE, 0.47, 6), lit(LORE, 0.3), lighter(LORE, 0.6), 0.05)
    sprite = art.finish()
    write(sprite, words, (size / 2, size / 2), Style(round(size * 0.62), WHITE), width=size - 8)
    return sprite


@cached
def fallen(seat: int, size: int) -> Image:
    art = Painter(size)
    for width, colour in ((0.28, INK), (0.22, WHITE), (0.13, COLOURS[seat])):
        art.stroke([(0.2, 0.2), (0.8, 0.8)], colour, width)
        art.stroke([(0.8, 0.2), (0.2, 0.8)], colour, width)
    return art.finish()


@cached
def sky(night: bool, size: int) -> Image:
    """The first player token of Dash into the Darkness: the sun, or the moon."""
    art = Painter(size)
    if night:
        horns = (*shapes.arc(CENTRE, 0.45, 130, 370), *shapes.arc((0.7, 0.42), 0.38, 340, 160))
        art.fill(horns, "#e6ecff")
    else:
        art.fill(shapes.star(CENTRE, 0.5, 0.3, 12), darker(GOLD, 0.1))
        art.fill(shapes.ellipse(CENTRE, 0.28), lighter(GOLD, 0.4))
    return art.finish()


@cached
def card_back(number: int) -> Image:
    """How many lore cards a player holds."""
    sprite = panel(40, 52, darker(LORE, 0.35), PAPER, 6, 2).copy()
    write(sprite, str(number), (20, 26), Style(READABLE))
    return sprite
