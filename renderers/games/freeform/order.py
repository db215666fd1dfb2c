"""The turn order as a list of cards."""

import math

from PIL.Image import Image

from renderers.games.freeform import icons, text
from renderers.games.freeform.text import Status
from renderers.kit import frame, shapes
from renderers.kit.colours import GOLD, INK, MUTED, PAPER, PLATE, TABLE, mix, seat_colour
from renderers.kit.marks import Mark, mark
from renderers.kit.painter import paste
from renderers.kit.pieces import badge, emblem, panel
from renderers.kit.shapes import Box
from renderers.kit.text import READABLE, Style, can_draw, measure, write
from renderers.scene import Scene
from rules.games.freeform.state import Board, Figure

# As many as stand in one column.
FEW = 8

_GAP = 14
_RIM = 8  # for a mark around a card
_FOOT = 36  # for saying how many are left out
_TALLEST, _SHARING = 124, 100
_STATUS_ICONS = {
    Status.UP: icons.pointer,
    Status.WINNER: icons.star,
    Status.SEALED: icons.envelope,
    Status.SITTING_OUT: icons.pause,
    Status.DONE: icons.tick,
}


def draw(scene: Scene[Board], room: int, *, whole: bool) -> Image:
    """Unless it is to be `whole`, it shows as many as fit, from whoever is up."""
    table = scene.view.board.table
    figures = table.order
    if not whole and len(figures) > (fitting := max(1, (room - _FOOT) // (_SHARING + _GAP)) * 2):
        first = next((n for n, each in enumerate(figures) if text.is_up(scene.view, each)), 0)
        figures = (figures[first:] + figures[:first])[:fitting]
    is_narrow = len(figures) <= FEW if whole else height_of(2 * len(figures)) <= room
    boxes = _boxes(len(figures), 1 if is_narrow else 2, room, _TALLEST if whole else _SHARING)
    left_out, bottom = len(table.order) - len(figures), max(box[3] for box in boxes) + _RIM
    picture = frame.table(bottom + _FOOT * bool(left_out))
    if left_out:
        at = (frame.WIDTH - frame.MARGIN, bottom + _FOOT / 2)
        write(picture, f"and {left_out} more", at, Style(30, MUTED), "rm")
    for figure, box in zip(figures, boxes, strict=True):
        _card(picture, scene, figure, box)
        if kind := _mark(scene, figure):
            mark(picture, shapes.box(*box, 14), kind)
    return picture


def height_of(count: int) -> int:
    """Of so many cards in two columns, beside other parts of the picture."""
    return math.ceil(count / 2) * (_SHARING + _GAP) + _FOOT


def _boxes(count: int, columns: int, room: int, tallest: int) -> list[Box]:
    """Down the first column, then down the second."""
    rows = math.ceil(count / columns)
    height = min(tallest, (room - 2 * _RIM + _GAP) // rows - _GAP)
    return sorted(frame.row(rows * columns, _RIM, height, columns))[:count]


def name_of(scene: Scene[Board], figure: Figure) -> str:
    if not figure.monster:
        return scene.names[figure.seat]
    return figure.monster if can_draw(figure.monster) else "Monster"


def _mark(scene: Scene[Board], figure: Figure) -> Mark | None:
    # After `reorder 2`, a number is a place and no longer a seat.
    if scene.picked[:1] == ("reorder",) and len(scene.picked) > 1:
        return Mark.PICKED if figure.key == scene.picked[1] else None
    if scene.picked[:1] in (("play",), ("discard",), ("end-with",)):
        return None  # a card may be called 2
    if figure.key in scene.picked:
        return Mark.PICKED
    return Mark.OFFERED if figure.key in scene.offered else None


def _card(picture: Image, scene: Scene[Board], figure: Figure, box: Box) -> None:
    left, top, right, bottom = box
    height, y, status = bottom - top, (top + bottom) / 2, text.status(scene.view, figure)
    size = min(height - 22, (right - left) // 10)
    colour = icons.MONSTER if figure.monster else seat_colour(figure.seat)
    if status in (Status.UP, Status.WINNER):
        ground = panel(right - left, height, mix(PLATE, colour, 0.25), GOLD, edge_width=5)
    else:
        ground = panel(right - left, height, mix(PLATE, TABLE, 0.55) if status else PLATE)
    paste(picture, ground, (left, top), "lt")

    x = left + 12
    if status:
        paste(picture, _STATUS_ICONS[status](size * 2 // 3), (x, y), "lm")
    x += size * 2 // 3 + 8
    face = icons.monster(size) if figure.monster else emblem(figure.seat, size)
    paste(picture, face, (x, y), "lm")
    key = badge(figure.key, size // 3 + 12, INK, MUTED)
    paste(picture, key, (x + size + size // 7, y + size / 2 + 6), "rb")
    x += size + size // 4
    end = _numbers(picture, scene, figure, (right - 18, y), size)

    name = Style(size // 3 + 17, MUTED if figure.sitting_out else PAPER)
    facts = text.drawable(text.facts(scene.view, figure.key))
    remark = facts or _remark(scene, figure, status)
    write(
        picture,
        name_of(scene, figure),
        (x, y - height * (0.21 if facts else 0.17) * bool(remark)),
        name,
        "lm",
        end - x,
    )
    small = (
        Style(min(READABLE, height * 2 // 5)) if facts else Style(size // 10 + 20, MUTED, "regular")
    )
    write(picture, remark, (x, y + height * 0.23), small, "lm", end - x)


def _numbers(
    picture: Image, scene: Scene[Board], figure: Figure, at: tuple[int, float], size: int
) -> int:
    """Score and initiative, in columns that appear once they are used. Returns their left edge."""
    table, (x, y) = scene.view.board.table, at
    if any(table.scores):
        style = Style(size // 3 + 20, GOLD)
        scores = [str(score).replace("-", "−") for score in table.scores]
        width = min(2 * size, max(measure(score, style) for score in scores))
        has_none = figure.monster or not table.competes(figure.seat)
        write(picture, "" if has_none else scores[figure.seat], at, style, "rm", width)
        x -= width + size // 4
    if figure.initiative is not None:
        paste(picture, icons.initiative(size, figure.initiative), (x, y), "rm")
        x -= size + 6
    return x


def _remark(scene: Scene[Board], figure: Figure, status: Status | None) -> str:
    parts = [] if figure.monster else text.roles(scene.view, figure)
    if status is Status.SITTING_OUT:
        parts.append(status)
    elif figure.note and can_draw(note := figure.note[:90], "regular"):
        parts.append(f"“{note}{'…' * (note != figure.note)}”")
    return " · ".join(parts)
