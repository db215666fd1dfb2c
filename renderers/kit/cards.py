"""Cards large enough to read on a phone, and a picture that holds nothing else.

faces = [text_card(name, rule, "#7a2f55", card_width(2)) for name, rule in hand]
picture = sheet("Your hand", faces)
"""

from collections.abc import Sequence

from PIL import Image

from renderers.kit import frame
from renderers.kit.cache import cached
from renderers.kit.colours import INK, MUTED, PAPER, TABLE, Colour, darker, ink_on
from renderers.kit.marks import Mark
from renderers.kit.painter import paste
from renderers.kit.pieces import panel
from renderers.kit.text import READABLE, Style, paragraph, write

GAP = 12
PADDING = 12
BODY = Style(READABLE, INK, "regular")

_INNER = frame.WIDTH - 2 * frame.MARGIN
_HEADING = 64
_PORTRAIT_HEIGHT = 440


def card_width(columns: int) -> int:
    return (_INNER + GAP) // columns - GAP


def titled_card(title: str, body: Image.Image, colour: Colour, width: int) -> Image.Image:
    """As tall as its title and body need, so that no text has to shrink."""
    name = paragraph(title, Style(READABLE + 2, ink_on(colour)), width - PADDING, align="m")
    band = name.height + 6
    sprite = panel(width, band + body.height + 2 * PADDING, PAPER, darker(colour, 0.3), 12).copy()
    paste(sprite, panel(width, band, colour, darker(colour, 0.3), 12), (0, 0), "lt")
    paste(sprite, name, (width / 2, band / 2))
    paste(sprite, body, (width / 2, band + PADDING - 2), "mt")
    return sprite


@cached
def text_card(title: str, text: str, colour: Colour, width: int) -> Image.Image:
    return titled_card(title, paragraph(text, BODY, width - 2 * PADDING, align="m"), colour, width)


def picked(face: Image.Image) -> Image.Image:
    ringed = face.copy()
    for colour, thickness in ((INK, 12), (Mark.PICKED.value, 9)):
        paste(ringed, panel(*face.size, "#00000000", colour, 12, thickness), (0, 0), "lt")
    return ringed


def sheet(heading: str, faces: Sequence[Image.Image], ground: Colour = TABLE) -> Image.Image:
    """The cards in rows. If they would be taller than wide, they are all reduced."""
    room, share = frame.WIDTH - _HEADING - GAP, 1.0
    while (rows := _rows(faces, _INNER / share)) and _height(rows) * share > room:
        share *= 0.96
    picture = frame.table(_HEADING + round(_height(rows) * share) + GAP, ground)
    write(picture, heading, (frame.MARGIN, _HEADING / 2), Style(READABLE, MUTED), "lm", _INNER)
    y = float(_HEADING)
    for row in rows:
        x = float(frame.MARGIN)
        for face in row:
            size = (round(face.width * share), round(face.height * share))
            paste(picture, face if share == 1 else face.resize(size), (x, y), "lt")
            x += (face.width + GAP) * share
        y += _height([row]) * share
    return picture


def portrait(name: str, *sprites: Image.Image, ground: Colour = TABLE) -> Image.Image:
    """Pieces of up to 300 px above their name, for `/rules`."""
    picture = frame.table(_PORTRAIT_HEIGHT, ground)
    x = (frame.WIDTH - sum(sprite.width + GAP for sprite in sprites) + GAP) / 2
    for sprite in sprites:
        paste(picture, sprite, (x, 175), "lm")
        x += sprite.width + GAP
    write(picture, name, (frame.WIDTH / 2, 380), Style(60, face="title"), width=_INNER)
    return picture


def _rows(faces: Sequence[Image.Image], width: float) -> list[list[Image.Image]]:
    rows: list[list[Image.Image]] = []
    for face in faces:
        if not rows or sum(each.width + GAP for each in rows[-1]) + face.width > width:
            rows.append([])
        rows[-1].append(face)
    return rows


def _height(rows: Sequence[Sequence[Image.Image]]) -> int:
    return sum(max(face.height for face in row) + GAP for row in rows)
