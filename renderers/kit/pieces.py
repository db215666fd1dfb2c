"""Small things that most games need. Each is a sprite, to `paste`; sizes are pixels.

paste(picture, panel(300, 120, PAPER, edge=INK), (x, y), "lt")
paste(picture, badge("+2", 36, "#c22a1e"), (x, y))
paste(picture, coin(48, "5"), (x, y))
paste(picture, emblem(seat, 56, "3"), (x, y))    # an owner's shape and colour, with a count
"""

from PIL.Image import Image

from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, PLATE, Colour, darker, ink_on, lighter, seat_colour
from renderers.kit.painter import Gradient, Painter, lit, stretched
from renderers.kit.shapes import CENTRE
from renderers.kit.text import READABLE, Style, measure, write


def seat_letter(seat: int) -> str:
    """A for the first seat, B for the second: for text boards, and where a shape will not do."""
    return chr(ord("A") + seat)


def panel(
    width: int,
    height: int,
    colour: Colour = PLATE,
    edge: Colour | None = None,
    radius: int = 14,
    edge_width: int = 3,
) -> Image:
    """A box with round corners: a card, a plate, a tray."""
    # Boxes come in many sizes, but differ only in the length of their straight sides.
    least = 2 * max(radius, edge_width) + 5
    small = _panel(min(width, least), min(height, least), colour, edge, radius, edge_width)
    return stretched(small, width, height)


@cached
def _panel(
    width: int, height: int, colour: Colour, edge: Colour | None, radius: int, edge_width: int
) -> Image:
    art, inset = Painter(width, height, unit=1), edge_width / 2 if edge else 0
    radius_inside = min(radius, width / 2, height / 2) - inset
    outline = shapes.box(inset, inset, width - inset, height - inset, max(0, radius_inside))
    art.fill(outline, colour, edge, edge_width)
    return art.finish()


@cached
def badge(words: str, height: int, colour: Colour = INK, edge: Colour | None = None) -> Image:
    """A pill as wide as its text; a disc for a single figure."""
    style = Style(round(height * 0.72), ink_on(colour))
    width = height if len(words) < 2 else max(height, measure(words, style) + height // 2)
    sprite = panel(width, height, colour, edge, height, max(2, height // 16)).copy()
    write(sprite, words, (width / 2, height / 2), style)
    return sprite


@cached
def plaque(words: str, colour: Colour = INK, edge: Colour = INK, size: int = READABLE) -> Image:
    """Like a badge, but as small as its text allows, for a crowded board."""
    style, height = Style(size, ink_on(colour)), size + 4
    width = max(height - 4, measure(words, style) + 10)
    sprite = panel(width, height, colour, edge, 10, 2).copy()
    write(sprite, words, (width / 2, height / 2 - 1), style)
    return sprite


@cached
def coin(size: int, words: str = "", metal: Colour = GOLD) -> Image:
    art, dark = Painter(size), darker(metal, 0.55)
    art.fill(shapes.ellipse(CENTRE, 0.47), lit(metal, 0.3), dark, 0.045)
    art.fill(shapes.ellipse(CENTRE, 0.36), Gradient(metal, lighter(metal, 0.4)))
    if not words:
        art.fill(shapes.star(CENTRE, 0.24, 0.1, 4), darker(metal, 0.25))
    sprite = art.finish()
    style = Style(round(size * 0.64), ink_on(metal))
    write(sprite, words, (size / 2, size / 2), style, width=round(size * 0.8))
    return sprite


@cached
def emblem(seat: int, size: int, words: str = "") -> Image:
    """The seat's shape in the seat's colour, with a rim that shows on dark and light ground."""
    art, colour = Painter(size), seat_colour(seat)
    outline = shapes.scaled(shapes.of_seat(seat), 0.92)
    art.stroke(outline, INK, 0.11, closed=True)
    art.fill(outline, lit(colour, 0.1), lighter(colour, 0.65), 0.045)
    sprite = art.finish()
    style = Style(round(size * 0.56), ink_on(colour))
    write(sprite, words, (size / 2, size / 2), style, width=round(size * 0.7))
    return sprite
