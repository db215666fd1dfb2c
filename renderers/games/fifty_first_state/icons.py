"""An icon for each good and category, and rows of them."""

from collections.abc import Callable

from PIL import Image

from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, PAPER, WHITE, Colour, darker, lighter
from renderers.kit.painter import Painter, ghost, lit, paste
from renderers.kit.pieces import badge
from renderers.kit.shapes import CENTRE, Shape, box, ellipse
from renderers.kit.text import Style, label, write
from rules.games.fifty_first_state.goods import TOKENS, Goods, in_order

RED, BLUE, GREY = "#b8352a", "#2766b0", "#6f757c"
TOKEN_COLOURS = {"red": "#d8402f", "blue": "#2f7fd6", "grey": "#666e78", "contact": "#9356c4"}

# A good and how many, or a few words. In place of a number, a good may have one of three looks.
Glyph = tuple[str, int] | str
Glyphs = tuple[Glyph, ...]
BARE, MISSING, CATEGORY = 0, -1, -2
ARROW: Glyph = ("arrow", BARE)

# Red is a fletched arrow, blue has a round nose, grey is a house, and wild a star.
_POINTERS: dict[str, Shape] = {
    "red": ((0.02, 0.1), (0.68, 0.1), (1, 0.5), (0.68, 0.9), (0.02, 0.9), (0.22, 0.5)),
    "blue": ((0.06, 0.12), *shapes.arc((0.56, 0.5), 0.38, 0, 180), (0.06, 0.88)),
    "grey": shapes.mirrored([(0.5, 0.02), (0.98, 0.38), (0.86, 0.38), (0.86, 0.95)]),
    "contact": shapes.star(CENTRE, 0.49, 0.36, 8),
    "": (
        (0.04, 0.32),
        (0.52, 0.32),
        (0.52, 0.1),
        (0.98, 0.5),
        (0.52, 0.9),
        (0.52, 0.68),
        (0.04, 0.68),
    ),
}
_LINE = 0.055
# These carry their number on them.
_FIGURED = ("vp", "shield")


def _solid(art: Painter, shape: Shape, colour: Colour) -> None:
    art.fill(shape, lit(colour), INK, _LINE)


def _scrap(art: Painter) -> None:
    teeth = [(0.33, -19), (0.46, -11), (0.46, 11), (0.33, 19)]
    gear = tuple(shapes.polar(CENTRE, r, 51.43 * i + turn) for i in range(7) for r, turn in teeth)
    _solid(art, gear, "#a9bcc9")
    art.fill(ellipse(CENTRE, 0.13), INK)


def _fuel(art: Painter) -> None:
    drop = ((0.5, 0.04), *shapes.arc((0.5, 0.62), 0.33, 58, 302))
    _solid(art, drop, "#ff9d1f")
    art.stroke(shapes.arc((0.5, 0.62), 0.19, 195, 265), PAPER, 0.07)


def _weapon(art: Painter) -> None:
    slide = ((0.08, 0.2), (0.96, 0.2), (0.96, 0.44), (0.62, 0.46), (0.58, 0.6), (0.44, 0.6))
    grip = ((0.38, 0.88), (0.06, 0.88), (0.16, 0.46), (0.05, 0.4))
    _solid(art, shapes.rounded((*slide, *grip), 0.03), "#86b04e")
    art.stroke([(0.18, 0.34), (0.86, 0.34)], darker("#86b04e", 0.5), 0.04)


def _brick(art: Painter) -> None:
    for left, top in ((0.04, 0.51), (0.5, 0.51), (0.27, 0.18)):
        _solid(art, box(left, top, left + 0.46, top + 0.33, 0.03), "#dd7455")


def _universal(art: Painter) -> None:
    for quarter, colour in enumerate(("#ff9d1f", "#86b04e", "#dd7455", "#a9bcc9")):
        art.fill((CENTRE, *shapes.arc(CENTRE, 0.44, 90 * quarter, 90 * quarter + 90)), colour)
    art.stroke(ellipse(CENTRE, 0.44), INK, _LINE, closed=True)
    art.fill(shapes.star(CENTRE, 0.3, 0.1, 4), WHITE, INK, 0.035)


def _any(art: Painter) -> None:
    _solid(art, ellipse(CENTRE, 0.43), "#e4dcc8")


def _worker(art: Painter) -> None:
    side = [(0.5, 0.34), (0.64, 0.36), (0.94, 0.5), (0.88, 0.62), (0.7, 0.58), (0.86, 0.95)]
    body = shapes.mirrored([*side, (0.58, 0.95), (0.5, 0.76)])
    _solid(art, shapes.rounded(body, 0.04), "#f3d9ae")
    _solid(art, ellipse((0.5, 0.23), 0.18), "#f3d9ae")


def _card(art: Painter) -> None:
    _solid(art, box(0.18, 0.05, 0.82, 0.95, 0.08), PAPER)
    art.fill(box(0.27, 0.14, 0.73, 0.86, 0.04), "#2f8f88")
    art.fill(shapes.star(CENTRE, 0.19, 0.08), PAPER)


def _discard(art: Painter) -> None:
    _solid(art, shapes.turned(box(0.2, 0.1, 0.8, 0.9, 0.08), -14), "#9b927f")
    _solid(art, shapes.turned(box(0.2, 0.1, 0.8, 0.9, 0.08), 6), PAPER)
    art.fill(shapes.mirrored([(0.5, 0.22), (0.72, 0.5), (0.58, 0.5), (0.58, 0.76)]), INK)


def _vp(art: Painter) -> None:
    _solid(art, shapes.rounded(shapes.star((0.5, 0.54), 0.53, 0.32), 0.05), GOLD)


def _hammer(art: Painter, colour: Colour = "#f0d24b") -> None:
    _solid(art, box(0.07, 0.07, 0.93, 0.93, 0.16), colour)
    for part in (box(0.44, 0.3, 0.56, 0.86), box(0.26, 0.2, 0.74, 0.42, 0.03)):
        art.fill(shapes.turned(part, 38), INK)


def _defence(art: Painter) -> None:
    shield = shapes.mirrored([(0.5, 0.03), (0.92, 0.14), (0.88, 0.64), (0.5, 0.98)])
    _solid(art, shapes.rounded(shield, 0.08), "#c7d3dc")


def _pointer(art: Painter, kind: str = "") -> None:
    """Each colour of range has an outline of its own. With no kind, it is any contact token."""
    outline = _POINTERS[kind]
    colour = TOKEN_COLOURS.get(kind, "#4a525b")
    art.stroke(outline, INK, 0.07, closed=True)
    art.fill(shapes.scaled(outline, 0.94), colour, lighter(colour, 0.7), 0.045)


def _arrow(art: Painter) -> None:
    shaft = ((0.14, 0.41), (0.5, 0.41), (0.5, 0.24), (0.88, 0.5))
    art.fill((*shaft, (0.5, 0.76), (0.5, 0.59), (0.14, 0.59)), PAPER, INK, 0.045)


_PAINTERS: dict[str, Callable[[Painter], None]] = {
    "scrap": _scrap,
    "fuel": _fuel,
    "weapon": _weapon,
    "brick": _brick,
    "universal": _universal,
    "goods": _universal,
    "any": _any,
    "worker": _worker,
    "card": _card,
    "discard": _discard,
    "vp": _vp,
    "redevelopment": _hammer,
    "demolition": lambda art: _hammer(art, "#f08a6a"),
    "defence": _defence,
    "shield": _defence,
    "contact": _pointer,
    "conquest": lambda art: _pointer(art, "red"),
    "cooperation": lambda art: _pointer(art, "blue"),
    "arrow": _arrow,
}


@cached
def icon(name: str, size: int, figure: str = "") -> Image.Image:
    """A good, a category or an occasion, perhaps with a figure on it."""
    art = Painter(size)
    if name in TOKENS:
        colour, reach = TOKENS[name]
        _pointer(art, colour)
        sprite = art.finish()
        x, y = {"grey": (0.5, 0.6), "red": (0.54, 0.5)}.get(colour, (0.49, 0.5))
        write(sprite, str(reach), (size * x, size * y), Style(round(size * 0.66), WHITE))
        return sprite
    _PAINTERS[name](art)
    sprite = art.finish()
    if figure := "?" if name == "any" else figure:
        middle = (size / 2, size * (0.55 if name == "vp" else 0.48))
        write(sprite, figure, middle, Style(round(size * 0.6), INK), width=round(size * 0.66))
    return sprite


def amounts(goods: Goods) -> Glyphs:
    return tuple(in_order(goods))


@cached
def strip(glyphs: Glyphs, size: int, width: int, ink: Colour = PAPER) -> Image.Image:
    """Glyphs side by side, smaller if they would be wider than `width`."""
    parts = [_glyph(glyph, size, ink) for glyph in glyphs]
    gap = size // 10
    sheet = Image.new("RGBA", (max(1, sum(part.width + gap for part in parts) - gap), size))
    x = 0
    for part in parts:
        paste(sheet, part, (x, size / 2), "lm")
        x += part.width + gap
    if sheet.width <= width:
        return sheet
    return sheet.resize((width, max(1, size * width // sheet.width)), Image.Resampling.LANCZOS)


def _glyph(glyph: Glyph, size: int, ink: Colour) -> Image.Image:
    if isinstance(glyph, str):
        return label(glyph, Style(round(size * (0.74 if glyph.isdigit() else 0.66)), ink))
    good, count = glyph
    if count == MISSING:
        return ghost(icon(good, size), 0.3)
    if count == CATEGORY:
        disc = badge("", size, PAPER, INK).copy()
        paste(disc, icon(good, size * 4 // 5), (size / 2, size / 2))
        return disc
    if good in _FIGURED and count:
        return icon(good, size, str(count))
    if count < 2:
        return icon(good, size)
    figure = label(f"{count}×" if good in TOKENS else str(count), Style(round(size * 0.72), ink))
    sheet = Image.new("RGBA", (figure.width + size, size))
    paste(sheet, figure, (0, size / 2), "lm")
    paste(sheet, icon(good, size), (figure.width, 0), "lt")
    return sheet
