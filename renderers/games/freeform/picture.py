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
from renderers.kit.text import Style, can_draw, measure, write
from renderers.scene import Scene
from rules.games.freeform.state import Board, Figure
from rules.games.freeform.turns import SealedOrders

_TOP = frame.TITLE_HEIGHT + 14
_GAP = 14
_ONE_COLUMN = 8
_TALLEST = 124
_STATUS_ICONS = {
    Status.UP: icons.pointer,
    Status.WINNER: icons.star,
    Status.SEALED: icons.envelope,
    Status.SITTING_OUT: icons.pause,
    Status.DONE: icons.tick,
}


def draw(scene: Scene[Board]) -> Image:
    table = scene.view.board.table
    boxes = _boxes(len(table.order))
    picture = frame.table(max(box[3] for box in boxes) + frame.MARGIN)
    sealing = "sealed orders" if SealedOrders() in scene.view.steps else ""
    frame.title_bar(picture, f"Round {table.round}", _headline(scene), sealing)
    for figure, box in zip(table.order, boxes, strict=True):
        _card(picture, scene, figure, box)
        if kind := _mark(scene, figure):
            mark(picture, shapes.box(*box, 14), kind)
    return picture


def _boxes(count: int) -> list[Box]:
    """Down the first column, then down the second."""
    columns = 1 if count <= _ONE_COLUMN else 2
    rows = math.ceil(count / columns)
    height = min(_TALLEST, (frame.WIDTH - _TOP - frame.MARGIN + _GAP) // rows - _GAP)
    return sorted(frame.row(rows * columns, _TOP, height, columns))[:count]


def _headline(scene: Scene[Board]) -> str:
    view = scene.view
    if view.outcome and len(view.outcome.winners) > 2:
        return f"{len(view.outcome.winners)} players share the win"
    up = [figure for figure in view.board.table.order if text.is_up(view, figure)]
    return f"{_name(scene, up[0])} to play" if len(up) == 1 else frame.status(scene)


def _name(scene: Scene[Board], figure: Figure) -> str:
    if not figure.monster:
        return scene.names[figure.seat]
    return figure.monster if can_draw(figure.monster) else "Monster"


def _mark(scene: Scene[Board], figure: Figure) -> Mark | None:
    # After `reorder 2`, a number is a place and no longer a seat.
    if scene.picked[:1] == ("reorder",) and len(scene.picked) > 1:
        return Mark.PICKED if figure.key == scene.picked[1] else None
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
    remark = _remark(scene, figure, status)
    write(picture, _name(scene, figure), (x, y - height * 0.17 * bool(remark)), name, "lm", end - x)
    small = Style(size // 10 + 20, MUTED, "regular")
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
        write(picture, "" if figure.monster else scores[figure.seat], at, style, "rm", width)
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
