"""What happened last turn, what can be picked, and what has been. They look alike in all games.

    mark(picture, hexagon, Mark.LAST, seat_colour(seat))   # any outline, in the picture's pixels
    mark(picture, shapes.box(x, y, x + 90, y + 90, 12), Mark.OFFERED)
    mark(picture, (one_end, other_end), Mark.OFFERED)      # two points mark a line
    paste(picture, tag("c4", Mark.OFFERED), (x, y))        # what the button calls it
    arrow(picture, start, end, seat_colour(seat))

The three differ in line as well as in colour: last turn glows, offered is dashed, and picked is
thick and filled. Outlines of one size and shape share a sprite, wherever they lie.
"""

import math
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import pairwise

from PIL.Image import Image

from renderers.kit import shapes
from renderers.kit.cache import cached
from renderers.kit.colours import INK, WHITE, Colour, faded
from renderers.kit.painter import Painter, paste
from renderers.kit.pieces import plaque
from renderers.kit.shapes import Point, Shape
from renderers.kit.text import READABLE

_MARGIN = 16
_DASH = 22


class Mark(Enum):
    """Each kind of mark, with its usual colour."""

    LAST = "#fff3b0"
    OFFERED = "#ffffff"
    PICKED = "#ffd21f"


def mark(
    picture: Image,
    outline: Sequence[Point],
    kind: Mark,
    colour: Colour | None = None,
    *,
    tint: bool = True,
) -> None:
    """Without `tint`, what is inside an offered or picked outline keeps its contrast."""
    left, top, _, _ = shapes.bounds(outline)
    local = tuple((round(x - left, 1) + _MARGIN, round(y - top, 1) + _MARGIN) for x, y in outline)
    paste(
        picture,
        _ring(local, kind, colour or kind.value, tint),
        (left - _MARGIN, top - _MARGIN),
        "lt",
    )


def tag(words: str, kind: Mark = Mark.OFFERED, size: int = READABLE) -> Image:
    """The name of a marked place."""
    return plaque(words, kind.value, INK, size)


def arrow(
    picture: Image, start: Point, end: Point, colour: Colour = WHITE, width: int = 12
) -> None:
    """An outlined arrow whose point is on `end`."""
    across, down = round(end[0] - start[0]), round(end[1] - start[1])
    if across or down:
        paste(picture, _arrow(across, down, colour, width), shapes.between(start, end))


@cached
def _ring(outline: Shape, kind: Mark, colour: Colour, tint: bool) -> Image:
    _, _, right, bottom = shapes.bounds(outline)
    art = Painter(math.ceil(right) + _MARGIN, math.ceil(bottom) + _MARGIN, unit=1)
    if kind is Mark.LAST:
        art.fill(outline, faded(WHITE, 0.4))
        for width, paint in ((22, faded(WHITE, 0.3)), (13, WHITE), (7, colour)):
            art.stroke(outline, paint, width, closed=True)
    elif kind is Mark.OFFERED:
        art.fill(outline, faded(colour, 0.2 * tint))
        dashes = list(_dashes(outline))
        for width, paint in ((8, faded(INK, 0.8)), (4, colour)):
            for dash in dashes:
                art.stroke(dash, paint, width)
    else:
        art.fill(outline, faded(colour, 0.3 * tint), INK, 13)
        art.stroke(outline, colour, 8, closed=True)
    return art.finish()


def _dashes(outline: Shape) -> Iterator[list[Point]]:
    dots: list[Point] = []
    walked = 0.0
    for start, end in pairwise((*outline, outline[0]) if len(outline) > 2 else outline):
        length = math.dist(start, end)
        dots += [
            shapes.between(start, end, (pixel - walked) / length)
            for pixel in range(math.ceil(walked), math.ceil(walked + length))
        ]
        walked += length
    count = round(len(dots) / _DASH)
    for dash in range(count):
        first = dash * len(dots) // count + _DASH // 4
        yield dots[first : first + _DASH // 2 : 2]


@cached
def _arrow(across: int, down: int, colour: Colour, width: int) -> Image:
    size = (abs(across) + 4 * width, abs(down) + 4 * width)
    half = math.hypot(across, down) / 2
    neck = -half + min(2.2 * width, half)
    side = [(0, -half), (1.4 * width, neck), (width / 2, neck), (width / 3, half)]
    upright = shapes.mirrored(side, axis=0)
    aimed = shapes.turned(upright, math.degrees(math.atan2(across, -down)), (0, 0))
    outline = shapes.moved(aimed, size[0] / 2, size[1] / 2)
    art = Painter(*size, unit=1)
    art.stroke(outline, INK, 5, closed=True)
    art.fill(outline, colour)
    return art.finish()
