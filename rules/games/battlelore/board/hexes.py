"""The board: 104 hexes in nine rows, its sections, and the lines between hexes."""

from functools import cache
from typing import Annotated, Literal

import msgspec

Hex = Annotated[str, msgspec.Meta(pattern="^([a-l][13579]|[a-k][2468])$")]
Section = Literal["left", "centre", "right", "anywhere"]
Point = tuple[int, int]

DAQAN, UTHUK = SEATS = 0, 1

# x counts half hexes, so that neighbours in a row are 2 apart.
POINTS: dict[str, Point] = {
    f"{'abcdefghijkl'[x // 2]}{y + 1}": (x, y) for y in range(9) for x in range(y % 2, 23, 2)
}
_HEXES = {point: place for place, point in POINTS.items()}
_DIRECTIONS = ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))
# A hex's corners, in half hexes across and thirds of a row down: all whole numbers.
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def beyond(place: str, direction: Point) -> str | None:
    """The next hex in a direction; None off the board."""
    x, y = POINTS[place]
    return _HEXES.get((x + direction[0], y + direction[1]))


NEIGHBOURS = {
    place: tuple(near for direction in _DIRECTIONS if (near := beyond(place, direction)))
    for place in POINTS
}
DISTANCE = {
    start: {
        end: abs(y - v) + max(0, (abs(x - u) - abs(y - v)) // 2) for end, (u, v) in POINTS.items()
    }
    for start, (x, y) in POINTS.items()
}


def row(place: str) -> int:
    return int(place[1])


def on_side(place: str, seat: int) -> bool:
    """The middle row counts for both players."""
    return row(place) >= 5 if seat == DAQAN else row(place) <= 5


@cache
def sections(place: str, seat: int) -> tuple[Section, ...]:
    """As seen from the seat's own edge. A hex on a dividing line is in both sections."""
    x = POINTS[place][0] if seat == DAQAN else 22 - POINTS[place][0]
    spans: dict[Section, bool] = {"left": x <= 7, "centre": 7 <= x <= 15, "right": x >= 15}
    return tuple(section for section, inside in spans.items() if inside)


def columns(section: Section, seat: int) -> str:
    if section == "centre":
        return "E–H"
    return "A–D" if (section == "left") == (seat == DAQAN) else "I–L"


class Line(msgspec.Struct, frozen=True):
    """The hexes that a line crosses between its ends, and the way in which it enters the last."""

    between: tuple[str, ...]
    onward: Point


@cache
def lines(start: str, end: str) -> tuple[Line, ...]:
    """The line from centre to centre, nudged to either side: two lines where that matters."""
    (x, y), (u, v) = POINTS[start], POINTS[end]
    found = []
    for side in (1, -1):
        crossed = _crossed(u - x, v - y, side)
        last_x, last_y = crossed[-1] if crossed else (0, 0)
        between = (_HEXES.get((x + dx, y + dy)) for dx, dy in crossed)
        found.append(Line(tuple(filter(None, between)), (u - x - last_x, v - y - last_y)))
    return tuple(dict.fromkeys(found))


@cache
def _crossed(dx: int, dy: int, side: int) -> tuple[Point, ...]:
    """The hexes strictly between (0, 0) and (dx, dy) that have corners on both sides of the line.

    A corner on the line itself counts for the side from which the line is nudged away.
    """

    def along(point: Point) -> int:
        return point[0] * dx + 3 * point[1] * dy

    def is_cut(x: int, y: int) -> bool:
        return len({side * ((x + u) * 3 * dy - (3 * y + v) * dx) > 0 for u, v in _CORNERS}) == 2

    nearby = (
        (x, y)
        for y in range(min(0, dy), max(0, dy) + 1)
        for x in range(min(0, dx) - 1, max(0, dx) + 2)
        if (x + y) % 2 == 0
    )
    cut = (point for point in nearby if 0 < along(point) < along((dx, dy)) and is_cut(*point))
    return tuple(sorted(cut, key=along))
