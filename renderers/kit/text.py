"""Text as cached sprites.

    write(picture, "c4", (x, y), Style(28, INK))                     # centred on the point
    write(picture, name, (x, y), Style(30), "lm", width=200)         # shrunk, then cut, to fit
    write(picture, "7", (x, y), Style(40, outline=INK))              # readable on any ground
    paste(card, paragraph(rule, Style(22, INK, "regular"), 180, 120), (10, 150), "lt")

A label is centred on its capitals, so figures sit in the middle of a coin and labels of one size
share a baseline. The fonts have Latin letters and little else: see `can_draw`.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import as_file, files
from threading import RLock
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from renderers.kit.cache import cached
from renderers.kit.colours import PAPER, Colour, faded
from renderers.kit.painter import paste
from renderers.kit.shapes import Point

Face = Literal["regular", "bold", "italic", "title"]

_FILES: dict[Face, tuple[str, str]] = {
    "regular": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Regular.ttf"),
    "bold": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Bold.ttf"),
    "italic": ("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Italic.ttf"),
    "title": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
# The least size for text that decides a choice: 10 px when a phone shows 1280 as 350.
READABLE = 36

_SMALLEST = 0.75
_LEADING = 1.2
# A FreeType face may serve only one thread at a time.
_FREETYPE = RLock()


@dataclass(frozen=True)
class Style:
    size: int
    colour: Colour = PAPER
    face: Face = "bold"
    outline: Colour | None = None

    @property
    def rim(self) -> int:
        return max(2, round(self.size / 11)) if self.outline else 0


def write(
    picture: Image.Image,
    words: str,
    at: Point,
    style: Style,
    anchor: str = "mm",
    width: int | None = None,
) -> int:
    """Paste one line of text, and say how wide it came out."""
    sprite = label(words, style, width)
    paste(picture, sprite, at, anchor)
    return sprite.width


@cached
def label(words: str, style: Style, width: int | None = None) -> Image.Image:
    """One line. To fit a `width` it shrinks by up to a quarter, and is then cut short."""
    words = " ".join(words.split())
    if width is not None:
        style = next((s for s in _shrinking(style) if measure(words, s) <= width), _least(style))
        words = _cut(words, style, width)
    half = math.ceil(style.size * 0.68) + style.rim
    size = (max(1, measure(words, style)), 2 * half)
    sprite = Image.new("RGBA", size, faded(style.outline or style.colour, 0))
    with _FREETYPE:
        font = _font(style.face, style.size)
        capitals = -font.getbbox("H", anchor="ls")[1]
        ImageDraw.Draw(sprite).text(
            (style.rim + 1, half + capitals // 2),
            words,
            style.colour,
            font,
            anchor="ls",
            stroke_width=style.rim,
            stroke_fill=style.outline,
        )
    return sprite


@cached
def paragraph(
    words: str, style: Style, width: int, height: int | None = None, align: str = "l"
) -> Image.Image:
    """Wrapped text, aligned `l`, `m` or `r`. To fit a `height` it shrinks, and is then cut."""
    for tried in _shrinking(style):
        lines, step = wrap(words, tried, width), round(tried.size * _LEADING)
        spare = label("", tried).height - step
        room = len(lines) if height is None else max(1, (height - spare) // step)
        if len(lines) <= room:
            break
    else:
        lines[room - 1 :] = [_cut(" ".join(lines[room - 1 :]) + "…", tried, width)]
    sprite = Image.new("RGBA", (width, len(lines) * step + spare))
    for row, line in enumerate(lines):
        at = (width * "lmr".index(align) / 2, (row + 0.5) * step + spare / 2)
        write(sprite, line, at, tried, f"{align}m", width)
    return sprite


def wrap(words: str, style: Style, width: int) -> list[str]:
    """Break at spaces, and wherever the text has a line break."""
    lines: list[str] = []
    for passage in words.split("\n"):
        lines.append("")
        for word in passage.split():
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and measure(longer, style) > width:
                lines.append(word)
            else:
                lines[-1] = longer
    return lines


@lru_cache(maxsize=4096)
def measure(words: str, style: Style) -> int:
    """The width of the label."""
    with _FREETYPE:
        return math.ceil(_font(style.face, style.size).getlength(words)) + 2 * style.rim + 2


def can_draw(words: str, face: Face = "bold") -> bool:
    """Whether the font has every character."""
    missing = _glyph("\uffff", face)
    return all(character == " " or _glyph(character, face) != missing for character in words)


@lru_cache(maxsize=1024)
def _glyph(character: str, face: Face) -> bytes:
    sheet = Image.new("L", (32, 32))
    with _FREETYPE:
        ImageDraw.Draw(sheet).text((4, 4), character, 255, _font(face, 20))
    return sheet.tobytes()


@lru_cache(maxsize=96)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    package, name = _FILES[face]
    # By its path, or each size would hold two copies of the file.
    with as_file(files(package) / "files" / name) as path:
        # The basic layout is in every build of Pillow, so pictures are alike on every host.
        font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    if face == "title":
        font.set_variation_by_axes([700])
    return font


def _least(style: Style) -> Style:
    return replace(style, size=math.ceil(style.size * _SMALLEST))


def _shrinking(style: Style) -> list[Style]:
    return [replace(style, size=size) for size in range(style.size, _least(style).size - 1, -1)]


def _cut(words: str, style: Style, width: int) -> str:
    while len(words) > 1 and measure(words, style) > width:
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    return words
