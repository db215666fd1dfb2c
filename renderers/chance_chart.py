"""One seat's chance of winning over a game."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw

from renderers.kit import frame
from renderers.kit.colours import GOLD, INK, MUTED, PLATE, TABLE, lighter, mix, seat_colour
from renderers.kit.png import encode
from renderers.kit.text import Style, write
from renderers.score_chart import SMOOTHING, round_ticks

_HEIGHT = 760
_LEFT, _TOP, _RIGHT, _BOTTOM = 170, 150, 1200, 630
_BADGE = 34
_AXIS = Style(40, MUTED, "regular")


def chance_chart(
    title: str, seat: int, chances: Mapping[int, float], marked: Sequence[int] = ()
) -> bytes:
    """`chances` are by turn, in order. The `marked` turns among them are numbered from 1."""
    last = max(1, *chances)

    def x(turn: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * turn / last

    def y(chance: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * chance

    def scaled(*figures: float) -> list[float]:
        return [SMOOTHING * each for each in figures]

    large = Image.new("RGB", (frame.WIDTH * SMOOTHING, _HEIGHT * SMOOTHING), TABLE)
    pen, colour = ImageDraw.Draw(large), seat_colour(seat)
    line = scaled(*(each for turn, chance in chances.items() for each in (x(turn), y(chance))))
    floor = scaled(x(max(chances)), _BOTTOM, x(min(chances)), _BOTTOM)
    pen.polygon([*line, *floor], mix(TABLE, colour, 0.3))
    for quarter in range(5):
        level = y(quarter / 4)
        pen.line(scaled(_LEFT, level, _RIGHT, level), lighter(PLATE, 0.2 * (quarter == 2)), 4)
    pen.line(line, lighter(colour), 14, joint="curve")
    badges = _badges([(x(turn), y(chances[turn])) for turn in marked])
    for turn, (across, down) in zip(marked, badges, strict=True):
        pen.line(scaled(x(turn), y(chances[turn]), across, down), GOLD, 8)
        pen.circle(scaled(x(turn), y(chances[turn])), SMOOTHING * 10, GOLD)
    for badge in badges:
        pen.circle(scaled(*badge), SMOOTHING * _BADGE, GOLD)
    picture = large.reduce(SMOOTHING)

    frame.title_bar(picture, title, "Your chance, as estimated")
    for quarter in range(5):
        write(picture, f"{quarter / 4:.0%}", (_LEFT - 20, y(quarter / 4)), _AXIS, "rm")
    for turn in (tick for tick in round_ticks(0, last) if tick <= last):
        write(picture, str(turn) if turn else "Turn 0", (x(turn), _BOTTOM + 56), _AXIS)
    for place, badge in enumerate(badges, 1):
        write(picture, str(place), badge, Style(46, INK))
    return encode(picture)


def _badges(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """Above or below each point, wherever there is more room, and clear of each other."""
    placed: list[tuple[float, float]] = []
    for across, down in points:
        step = _BADGE * 2.2 * (1 if down < (_TOP + _BOTTOM) / 2 else -1)
        down += step
        while any(max(abs(across - x), abs(down - y)) < _BADGE * 2.1 for x, y in placed):
            down += step
        placed.append((across, down))
    return placed
