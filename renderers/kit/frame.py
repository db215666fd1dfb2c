"""What surrounds every board: the table, the title bar and the players' plates.

    picture = table(1100)                                   # a new picture, 1280 by 1100
    title_bar(picture, "Armadöra", status(scene), "Round 3")
    for seat, box in enumerate(row(players, top=960, height=116)):
        left, top, right, bottom = plate(picture, scene, seat, box, score="12")
        ...                                                 # the seat's goods go in that space

The board belongs below `TITLE_HEIGHT`, and inside `MARGIN`, since phones crop the edges.
"""

import math
from typing import TypeVar

from PIL import Image

from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, MUTED, PAPER, PLATE, TABLE, Colour, mix, seat_colour
from renderers.kit.painter import Painter, paste, stretched
from renderers.kit.pieces import badge, emblem, panel
from renderers.kit.shapes import Box
from renderers.kit.text import READABLE, Style, write
from renderers.scene import Scene
from rules.record import listed

B = TypeVar("B")

WIDTH = 1280
MARGIN = 28
TITLE_HEIGHT = 92
# The part of a plate that the name takes.
NAME_HEIGHT = 60

_GAP = 14
# The width of a plate in a row of five.
_NARROW = 240


def table(height: int, colour: Colour = TABLE) -> Image.Image:
    return Image.new("RGB", (WIDTH, height), colour)


def title_bar(picture: Image.Image, title: str, headline: str = "", detail: str = "") -> None:
    """The game's name with a quiet `detail` beside it, and a `headline` on the right."""
    y, right = TITLE_HEIGHT / 2 + 6, picture.width - MARGIN
    x = MARGIN + write(picture, title, (MARGIN, y), Style(50, GOLD, "title"), "lm", 480) + 22
    x += write(picture, detail, (x, y + 4), Style(32, MUTED, "regular"), "lm", 400) + 22
    write(picture, headline, (right, y + 2), Style(36), "rm", right - x)


def status(scene: Scene[B]) -> str:
    """Whose turn it is, or who has won."""
    view = scene.view
    if view.outcome:
        winners = [scene.names[seat] for seat in view.outcome.winners]
        if not winners:
            return "Game over"
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    if len(view.waiting) > 2:
        return f"{len(view.waiting)} players to play"
    return f"{listed(scene.names[seat] for seat in view.waiting)} to play" if view.waiting else ""


def row(count: int, top: int, height: int, columns: int | None = None) -> list[Box]:
    """Equal boxes from margin to margin, in several rows if there are more than `columns`."""
    columns = columns or count
    step = (WIDTH - 2 * MARGIN + _GAP) / columns
    corners = [
        (MARGIN + round(i % columns * step), top + i // columns * (height + _GAP))
        for i in range(count)
    ]
    return [(x, y, x + math.floor(step) - _GAP, y + height) for x, y in corners]


def plate(
    picture: Image.Image,
    scene: Scene[B],
    seat: int,
    box: Box,
    score: str = "",
    *,
    note: str = "",
    icon: Image.Image | None = None,
) -> Box:
    """A seat's emblem (or `icon`), name and score. Returns the free space below them.

    The plate lights up for a seat that is awaited or has won. A tab on its top edge says so, or
    shows your `note`, such as "passed".
    """
    left, top, right, bottom = box
    view, colour = scene.view, seat_colour(seat)
    active = seat in (view.outcome.winners if view.outcome else view.waiting)
    backing = stretched(_least_plate(colour, active), right - left, bottom - top)
    paste(picture, backing, (left, top), "lt")
    y = top + min(NAME_HEIGHT + 8, bottom - top) / 2
    paste(picture, icon or emblem(seat, 46), (left + 42, y))
    taken = write(picture, score, (right - 14, y), Style(42, GOLD), "rm")
    name = Style(READABLE if right - left > _NARROW else 28, MUTED if seat in view.out else PAPER)
    write(picture, scene.names[seat], (left + 72, y), name, "lm", right - left - 92 - taken)
    if active:
        note = "winner" if view.outcome else "to play"
    elif seat in view.out:
        note = "out"
    if note:
        tab = badge(note.upper(), 30, GOLD if active else MUTED)
        paste(picture, tab, (right - 14, top + 1), "rm")
    return left + 20, top + NAME_HEIGHT, right - 12, bottom - 8


@cached
def _least_plate(colour: Colour, active: bool) -> Image.Image:
    width = height = 33
    art, outline = Painter(width, height, unit=1), shapes.box(0, 0, width, height, 14)
    art.fill(outline, mix(PLATE, colour, 0.2) if active else PLATE)
    art.fill(shapes.box(0, 0, 11, height), colour, within=outline)
    sprite = art.finish()
    if active:
        paste(sprite, panel(width, height, "#00000000", GOLD, edge_width=4), (0, 0), "lt")
    return sprite
