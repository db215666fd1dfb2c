"""Each seat's running score over a game."""

from collections.abc import Sequence
from itertools import count

from PIL import Image, ImageDraw

from renderers.kit import frame
from renderers.kit.colours import MUTED, PLATE, TABLE, seat_colour
from renderers.kit.painter import paste
from renderers.kit.pieces import emblem
from renderers.kit.png import encode
from renderers.kit.text import Style, write

_HEIGHT = 800
_LEFT, _TOP, _RIGHT, _BOTTOM = 110, 130, 920, 700
_LABEL_HEIGHT = 46
SMOOTHING = 2
_AXIS = Style(30, MUTED, "regular")


def score_chart(title: str, names: Sequence[str], scores: Sequence[Sequence[int]]) -> bytes:
    """`scores` has a row for each hand-over, with a score for each of the drawable `names`."""
    ticks = round_ticks(min(0, *map(min, scores)), max(1, *map(max, scores)))
    turns = max(len(scores) - 1, 1)

    def x(turn: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * turn / turns

    def y(score: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (score - ticks[0]) / (ticks[-1] - ticks[0])

    large = Image.new("RGB", (frame.WIDTH * SMOOTHING, _HEIGHT * SMOOTHING), TABLE)
    pen = ImageDraw.Draw(large)
    for tick in ticks:
        pen.line([SMOOTHING * each for each in (_LEFT, y(tick), _RIGHT, y(tick))], PLATE, 4)
    for seat in range(len(names)):
        line = [(SMOOTHING * x(n), SMOOTHING * y(row[seat])) for n, row in enumerate(scores)]
        pen.line(line, seat_colour(seat), 12, joint="curve")
    picture = large.reduce(SMOOTHING)

    frame.title_bar(picture, title, "The score, turn by turn")
    for tick in ticks:
        write(picture, str(tick), (_LEFT - 18, y(tick)), _AXIS, "rm")
    for turn in (tick for tick in round_ticks(0, turns) if tick <= turns):
        write(picture, str(turn), (x(turn), _BOTTOM + 40), _AXIS)
    for seat, height in _apart({seat: y(score) for seat, score in enumerate(scores[-1])}).items():
        paste(picture, emblem(seat, 40), (_RIGHT + 30, height))
        write(
            picture,
            f"{scores[-1][seat]}  {names[seat]}",
            (_RIGHT + 60, height),
            Style(32),
            "lm",
            270,
        )
    return encode(picture)


def round_ticks(least: int, most: int) -> list[int]:
    steps = (figure * 10**power for power in count() for figure in (1, 2, 5))
    step = next(step for step in steps if (most - least) / step <= 7)
    return list(range(least // step * step, most + step, step))


def _apart(heights: dict[int, float]) -> dict[int, float]:
    """Labels moved just far enough not to overlap, and to stay on the picture."""
    placed: dict[int, float] = {}
    free: float = _TOP
    for index, seat in enumerate(sorted(heights, key=heights.__getitem__)):
        lowest = _BOTTOM - _LABEL_HEIGHT * (len(heights) - 1 - index)
        placed[seat] = max(free, min(heights[seat], lowest))
        free = placed[seat] + _LABEL_HEIGHT
    return placed
