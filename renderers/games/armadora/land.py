"""Where things lie in the picture, and the ground under them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from renderers.kit import frame, shapes, terrain
from renderers.kit.cache import cached, compact
from renderers.kit.colours import GOLD, PAPER, TABLE, Colour, darker, lighter
from renderers.kit.painter import Painter, paste
from renderers.kit.pieces import panel
from renderers.kit.shapes import Point, Shape
from renderers.kit.text import READABLE, Style, write
from rules.games.armadora import grid
from rules.games.armadora.data import Layout

SIDE = 143
RIM = 40
_LEFT, _TOP = frame.MARGIN + RIM, frame.TITLE_HEIGHT + 6 + RIM
_OAK = "#4d3320"


@dataclass(frozen=True)
class Land:
    """A territory's look: its soil, and what grows on it."""

    soil: Colour
    growth: Callable[[int, Colour], Image.Image]
    foliage: Colour


# One for each territory that there can be, the most unlike first.
LANDS = (
    Land("#a9c46c", terrain.tree, "#6ea348"),
    Land("#ecd9a0", terrain.tree, "#b5b45a"),
    Land("#8fc1b5", terrain.pine, "#4f9683"),
    Land("#dba585", terrain.tree, "#d07a45"),
    Land("#c3b2d4", terrain.tree, "#a085bd"),
    Land("#e6edef", terrain.pine, "#a3c2c6"),
    Land("#77a06c", terrain.pine, "#467a4b"),
    Land("#d8bc5e", terrain.tree, "#cf8f3a"),
    Land("#9db0cc", terrain.pine, "#6c88ad"),
    Land("#b3a896", terrain.pine, "#7f8a68"),
)


def centre(place: str) -> Point:
    """The middle of a square, or of a line."""
    if "-" in place:
        one, other = place.split("-")
        return shapes.between(centre(one), centre(other))
    column, row = ord(place[0]) - ord("a"), int(place[1:]) - 1
    return _LEFT + column * SIDE + SIDE // 2, _TOP + row * SIDE + SIDE // 2


def is_upright(line: str) -> bool:
    one, other = line.split("-")
    return one[0] != other[0]


def outline(place: str) -> Shape:
    """What a mark goes round: a square, or the palisade on a line."""
    x, y = centre(place)
    if "-" not in place:
        across, down = SIDE // 2 - 15, SIDE // 2 - 17
    else:
        across, down = (21, SIDE // 2 + 8) if is_upright(place) else (SIDE // 2 + 6, 24)
    # Raised a little, since a palisade stands up from its line.
    return shapes.box(x - across, y - down - 4, x + across, y + down - 4, 16)


def ends(line: str) -> Shape:
    """A line, stopping short of the corners."""
    (x, y), reach = centre(line), SIDE // 2 - 10
    return (
        ((x, y - reach), (x, y + reach)) if is_upright(line) else ((x - reach, y), (x + reach, y))
    )


def width(layout: Layout) -> int:
    return 2 * _LEFT + layout.columns * SIDE


def bottom(layout: Layout) -> int:
    return _TOP + layout.rows * SIDE + RIM


def lands(layout: Layout, palisades: Sequence[str]) -> dict[str, Land]:
    """Each square's land. When a territory is split, the larger part keeps its look."""
    looks = dict.fromkeys(grid.squares(layout), LANDS[0])
    known = set(grid.territories(layout, ()))
    for built in range(1, len(palisades) + 1):
        areas = grid.territories(layout, palisades[:built])
        if parts := [area for area in areas if area not in known]:
            smaller = min(parts, key=len)
            looks |= dict.fromkeys(smaller, LANDS[(len(areas) - 1) % len(LANDS)])
            known.update(parts)
    return looks


@cached
def surround(layout: Layout, height: int) -> Image.Image:
    """The table, and the board's wooden rim with the coordinates."""
    picture = Image.new("RGB", (width(layout), height), TABLE)
    right, foot = _LEFT + layout.columns * SIDE, bottom(layout) - RIM
    rim = panel(right - _LEFT + 2 * RIM, foot - _TOP + 2 * RIM, _OAK, lighter(_OAK, 0.2), 18)
    paste(picture, rim, (_LEFT - RIM, _TOP - RIM), "lt")
    inlay = (_LEFT - 4, _TOP - 4, right + 3, foot + 3)
    ImageDraw.Draw(picture).rectangle(inlay, darker(_OAK, 0.5), darker(GOLD, 0.25), 2)
    for column, row in {(square[0], square[1:]) for square in grid.squares(layout)}:
        x, y = centre(column + row)
        if row == "1":
            for edge in (_TOP - RIM / 2 - 3, foot + RIM / 2):
                write(picture, column, (x, edge), Style(READABLE, PAPER))
        if column == "a":
            for edge in (_LEFT - RIM / 2, right + RIM / 2):
                write(picture, row, (edge, y), Style(READABLE, PAPER))
    for x in (_LEFT - RIM / 2, right + RIM / 2):
        for y in (_TOP - RIM / 2, foot + RIM / 2):
            paste(picture, _stud(), (x, y))
    return compact(picture)


@cached
def tile(square: str, land: Land, empty: bool) -> Image.Image:
    """A square of ground. An empty one has a little scenery, and its name."""
    soil = darker(land.soil, 0.05 * ((ord(square[0]) + int(square[1:])) % 2))
    ground = Image.new("RGB", (SIDE, SIDE), soil)
    ImageDraw.Draw(ground).rectangle((0, 0, SIDE - 1, SIDE - 1), outline=darker(land.soil, 0.16))
    for x, y in terrain.scatter(square, 4):
        tuft = terrain.grass(18, darker(land.soil, 0.2))
        paste(ground, tuft, (14 + x * (SIDE - 28), 50 + y * (SIDE - 64)))
    if empty:
        (luck, _), *spots = terrain.scatter(f"{square} scenery", 3)
        for i, (x, y) in enumerate(spots[: round(luck * 2.4)]):
            plant = land.growth(46 + 8 * i, land.foliage)
            paste(ground, plant, (92 - 38 * i + x * 16, 76 + 12 * i + y * 16))
        write(ground, square, (18, 34), Style(READABLE, darker(land.soil, 0.6)), "lm")
    return ground


@cached
def _stud() -> Image.Image:
    art = Painter(22)
    art.fill(shapes.star(shapes.CENTRE, 0.5, 0.2, 4), darker(GOLD, 0.15))
    return art.finish()
