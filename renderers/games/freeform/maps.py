"""The map: a grid of squares or hexes with its coordinates, over a picture if there is one."""

import math
import zlib
from dataclasses import dataclass
from io import BytesIO
from itertools import product

from PIL import Image, ImageDraw

from renderers.games.freeform import icons
from renderers.kit import frame, shapes
from renderers.kit.cache import cached
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, TABLE, darker, mix
from renderers.kit.marks import Mark, arrow, mark
from renderers.kit.painter import ghost, paste
from renderers.kit.pieces import emblem, plaque
from renderers.kit.shapes import Point, Shape
from renderers.kit.text import READABLE, Style, can_draw, write
from renderers.scene import Scene
from rules.games.freeform.campaign.grid import Grid, cell_at, place_of
from rules.games.freeform.state import Board, Map, Token

_INNER = frame.WIDTH - 2 * frame.MARGIN
_RULER = 48
_LINE = 2
_LARGEST_CELL = 150
# With more columns or rows than this, tokens are too small for a phone without a closer look.
_CLOSE = 14
_LAND = "#d9cba3"
_HEX_WIDTH = math.sqrt(3) / 2
# A noisy photo is blurred until it packs into this, so that the picture stays quick to load.
_MOST_BACKDROP_BYTES = 210_000


@dataclass(frozen=True)
class _Layout:
    """The columns and rows that are shown, and the height of a cell in pixels."""

    grid: Grid
    columns: range
    rows: range
    cell: int

    def span(self, columns: int, rows: int) -> Point:
        if self.grid.hexes:
            return (columns + 1 / 3) * _HEX_WIDTH * self.cell, (rows + 0.5) * self.cell
        return columns * self.cell, rows * self.cell

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.span(len(self.columns), len(self.rows))
        return round(width), round(height)

    def centre(self, column: int, row: int) -> Point:
        x, y = column - self.columns.start + 0.5, row - self.rows.start + 0.5
        if self.grid.hexes:
            x, y = (x + 1 / 6) * _HEX_WIDTH, y + column % 2 / 2
        return _RULER + x * self.cell, _RULER + y * self.cell

    def outline(self, column: int, row: int) -> Shape:
        (x, y), half = self.centre(column, row), self.cell / 2
        if self.grid.hexes:
            return shapes.regular((x, y), half / _HEX_WIDTH, 6, 30)
        return shapes.box(x - half, y - half, x + half, y + half)

    def shows(self, cell: str) -> bool:
        return bool(cell) and place_of(cell)[0] in self.columns and place_of(cell)[1] in self.rows


def parts(grid: Grid) -> dict[str, str]:
    """The closer looks at a large map, by their top left cells."""
    if max(grid.columns, grid.rows) <= _CLOSE:
        return {}
    lefts, tops = ({0, max(0, side - _CLOSE)} for side in (grid.columns, grid.rows))
    return {
        cell_at(left, top): f"The map from {cell_at(left, top)} to "
        + cell_at(min(grid.columns, left + _CLOSE) - 1, min(grid.rows, top + _CLOSE) - 1)
        for top, left in product(sorted(tops), sorted(lefts))
    }


def is_asked(scene: Scene[Board]) -> bool:
    return scene.picked[:1] in (("move",), ("distance",))


def draw(scene: Scene[Board], board: Map, room: int) -> Image.Image:
    layout = _layout(scene, board, room)
    picture = _ground(layout, scene.backdrop).copy()
    standing: dict[str, list[str]] = {}
    for key, token in board.tokens.items():
        if layout.shows(token.cell):
            standing.setdefault(token.cell, []).append(key)
            if layout.shows(token.came_from):
                start, end = (layout.centre(*place_of(c)) for c in (token.came_from, token.cell))
                short = 1 - layout.cell * 0.4 / max(math.dist(start, end), 1)
                arrow(picture, start, shapes.between(start, end, short), width=layout.cell // 8 + 3)
    for cell, keys in standing.items():
        if scene.picked[1:2] and scene.picked[1] in keys and is_asked(scene):
            mark(picture, layout.outline(*place_of(cell)), Mark.PICKED)
        elif scene.view.board.table.current in keys and not scene.view.outcome:
            mark(picture, layout.outline(*place_of(cell)), Mark.LAST, GOLD)
    for cell, keys in standing.items():
        _stack(picture, layout, cell, {key: board.tokens[key] for key in keys})
    for cell, keys in standing.items():
        _name(picture, scene, layout, cell, keys, standing)
    return picture


def _layout(scene: Scene[Board], board: Map, room: int) -> _Layout:
    grid = board.grid
    columns, rows = range(grid.columns), range(grid.rows)
    if scene.focus in parts(grid):
        left, top = place_of(scene.focus)
        columns, rows = columns[left : left + _CLOSE], rows[top : top + _CLOSE]
    width, height = _Layout(grid, columns, rows, 1).span(len(columns), len(rows))
    cell = min(_LARGEST_CELL, (_INNER - _RULER - _LINE) / width, (room - _RULER - _LINE) / height)
    return _Layout(grid, columns, rows, int(cell))


@cached
def _ground(layout: _Layout, backdrop: bytes) -> Image.Image:
    width, height = layout.size
    ground = Image.new("RGB", (_RULER + width + _LINE, _RULER + height + _LINE), TABLE)
    if backdrop:
        ground.paste(_backdrop(layout, backdrop), (_RULER, _RULER))
    pen = ImageDraw.Draw(ground)
    cells = list(product(layout.columns, layout.rows))
    for column, row in () if backdrop else cells:
        shade = (row + column % 2 * 2) % 3 / 2 if layout.grid.hexes else (column + row) % 2
        pen.polygon(layout.outline(column, row), mix(_LAND, darker(_LAND, 0.1), shade))
    for column, row in cells:
        outline = layout.outline(column, row)
        pen.line((*outline, outline[0]), INK if backdrop else darker(_LAND, 0.4), _LINE)
    style = Style(min(READABLE + 2, layout.cell + 4), PAPER)
    for column in layout.columns:
        write(ground, cell_at(column, 0)[0], (layout.centre(column, 0)[0], _RULER / 2 - 4), style)
    for row in layout.rows:
        write(ground, str(row + 1), (_RULER / 2 - 2, layout.centre(0, row)[1]), style, width=_RULER)
    return ground


def _backdrop(layout: _Layout, jpeg: bytes) -> Image.Image:
    """The picture is stretched over the whole grid, so that a grid drawn on it can be matched."""
    grid, size = layout.grid, layout.size
    whole = Image.open(BytesIO(jpeg), formats=["JPEG"]).convert("RGB")
    full_width, full_height = layout.span(grid.columns, grid.rows)
    left = layout.columns.start * layout.cell * (_HEX_WIDTH if grid.hexes else 1)
    top = layout.rows.start * layout.cell
    across, down = whole.width / full_width, whole.height / full_height
    right, bottom = (left + size[0]) * across, (top + size[1]) * down
    box = (left * across, top * down, min(right, whole.width), min(bottom, whole.height))
    for coarseness in (1, 1.5, 2, 3, 5, 8, 12):
        small = whole.resize((round(size[0] / coarseness), round(size[1] / coarseness)), box=box)
        fitted = small.resize(size, Image.Resampling.BILINEAR)
        reduced = fitted.quantize(64, Image.Quantize.FASTOCTREE)
        if len(zlib.compress(reduced.tobytes(), 4)) <= _MOST_BACKDROP_BYTES:
            break
    return reduced.convert("RGB")


def _stack(picture: Image.Image, layout: _Layout, cell: str, tokens: dict[str, Token]) -> None:
    centre, shared = layout.centre(*place_of(cell)), len(tokens) > 1
    size = round(layout.cell * (0.62 if shared else 0.92))
    for place, (key, token) in enumerate(tokens.items()):
        at = shapes.polar(centre, layout.cell * 0.26 * shared, 360 * place / len(tokens) - 45)
        if key.isdecimal():
            sprite = emblem(int(key) - 1, size, key)
        elif token.marker:
            sprite = icons.marker(size, _initials(token.marker))
        else:
            sprite = icons.monster_token(size, key)
        paste(picture, ghost(sprite, 0.5) if token.hidden else sprite, at)


def _name(
    picture: Image.Image,
    scene: Scene[Board],
    layout: _Layout,
    cell: str,
    keys: list[str],
    standing: dict[str, list[str]],
) -> None:
    """Under a lone monster or marker, where it covers no other token or name."""
    (column, row), board = place_of(cell), scene.view.board
    beside = product(range(max(0, column - 1), min(26, column + 2)), (row, row + 1))
    crowded = any(cell_at(*place) in standing for place in beside if place != (column, row))
    if len(keys) > 1 or keys[0].isdecimal() or crowded or layout.cell < 60:
        return
    if can_draw(name := board.name_of(keys[0])):
        colour = MUTED if board.tokens[keys[0]].hidden else PAPER
        label = plaque(name if len(name) <= 10 else f"{name[:9]}…", colour, INK, READABLE - 4)
        x, y = layout.centre(column, row)
        x = min(max(x, _RULER + label.width / 2), picture.width - label.width / 2)
        paste(picture, label, (x, min(y + layout.cell * 0.62, picture.height - label.height / 2)))


def _initials(name: str) -> str:
    first, *rest = name.split()
    # Chest 1 as C1 would pass for a place.
    initials = first[:2].capitalize() + "".join(word[:2] for word in rest[-1:] if word.isdecimal())
    return initials if can_draw(initials) else "•"
