"""The standings of a round robin or a Swiss."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from PIL import Image

from renderers.kit import frame
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, PLATE, TABLE, mix
from renderers.kit.painter import paste
from renderers.kit.pieces import panel
from renderers.kit.png import encode
from renderers.kit.text import Style, write
from renderers.league.heading import HEIGHT, Heading, headed, name_of

_MOST_IN_ONE_COLUMN = 16
_ROOM, _LABELS, _GAP, _TALLEST_ROW = 1090, 50, 24, 96


@dataclass(frozen=True)
class Row:
    """`figures` has one for each of the labels, with the points last."""

    name: str
    seed: int
    figures: Sequence[str]
    withdrawn: bool = False
    champion: bool = False


def standings_picture(heading: Heading, labels: Sequence[str], rows: Sequence[Row]) -> bytes:
    """A long list goes in two columns, which keep only the last two figures."""
    columns = 1 if len(rows) <= _MOST_IN_ONE_COLUMN else 2
    depth = ceil(len(rows) / columns)
    step = min(_ROOM // depth, _TALLEST_ROW)
    size = min(round(step * 0.86), 46 if columns == 1 else 36)
    width = (frame.WIDTH - 2 * frame.MARGIN + _GAP) // columns - _GAP
    # The middle of each figure's column, from the right.
    middles = [width - x for x in ((75, 235, 400, 590) if columns == 1 else (55, 160))]
    picture = headed(heading, _LABELS + depth * step)
    for index, row in enumerate(rows):
        left = frame.MARGIN + index // depth * (width + _GAP)
        top = HEIGHT + _LABELS + index % depth * step
        if index % depth == 0:
            for label, x in zip(reversed(labels), middles, strict=False):
                write(picture, label, (left + x, top - 26), Style(min(size, 32), MUTED, "regular"))
        strip = _strip(index, row, (width, step - max(2, step // 12)), size, middles[: len(labels)])
        paste(picture, strip, (left, top), "lt")
    return encode(picture)


def _strip(
    index: int, row: Row, box: tuple[int, int], size: int, middles: Sequence[int]
) -> Image.Image:
    ground = GOLD if row.champion else mix(PLATE, TABLE, 0.5) if index % 2 else PLATE
    strong = INK if row.champion else MUTED if row.withdrawn else PAPER
    faint = INK if row.champion else MUTED
    strip, y = panel(*box, ground, radius=8).copy(), box[1] / 2
    write(strip, str(index + 1), (1.65 * size, y), Style(size, faint), "rm")
    name = name_of(row.name, row.seed) + (" (left)" if row.withdrawn else "")
    style = Style(size, strong, "italic" if row.withdrawn else "bold")
    write(strip, name, (2.1 * size, y), style, "lm", round(middles[-1] - 3.8 * size))
    points = Style(size, INK if row.champion else GOLD)
    for place, (figure, x) in enumerate(zip(reversed(row.figures), middles, strict=False)):
        style = Style(min(size, 40), faint, "regular") if place else points
        write(strip, figure, (x, y), style, width=round(3.6 * size))
    return strip
