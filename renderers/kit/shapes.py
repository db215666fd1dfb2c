"""Outlines as tuples of points, for `Painter` and `marks`. They work in any unit.

    hexagon = regular((0.5, 0.5), 0.48, 6)            # point up; turn=30 for a flat top
    leaf = smooth(mirrored([(0.5, 0.1), (0.75, 0.5), (0.5, 0.9)]))

y grows downwards, and angles are degrees clockwise from straight up.
"""

import math
from collections.abc import Sequence

Point = tuple[float, float]
Shape = tuple[Point, ...]
# Left, top, right, bottom.
Box = tuple[int, int, int, int]

CENTRE = (0.5, 0.5)


def polar(centre: Point, radius: float, angle: float) -> Point:
    turn = math.radians(angle)
    return centre[0] + radius * math.sin(turn), centre[1] - radius * math.cos(turn)


def between(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def bounds(shape: Sequence[Point]) -> tuple[float, float, float, float]:
    xs, ys = [x for x, _ in shape], [y for _, y in shape]
    return min(xs), min(ys), max(xs), max(ys)


def arc(centre: Point, radius: float, start: float, end: float) -> Shape:
    steps = max(2, round(abs(end - start) / 6))
    return tuple(polar(centre, radius, start + (end - start) * i / steps) for i in range(steps + 1))


def ellipse(centre: Point, across: float, down: float | None = None) -> Shape:
    """By its radii; a circle if only one is given."""
    down = across if down is None else down
    return tuple((centre[0] + x * across, centre[1] + y * down) for x, y in arc((0, 0), 1, 0, 354))


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Shape:
    if not radius:
        return (left, top), (right, top), (right, bottom), (left, bottom)
    return (
        *arc((right - radius, top + radius), radius, 0, 90),
        *arc((right - radius, bottom - radius), radius, 90, 180),
        *arc((left + radius, bottom - radius), radius, 180, 270),
        *arc((left + radius, top + radius), radius, 270, 360),
    )


def regular(centre: Point, radius: float, sides: int, turn: float = 0) -> Shape:
    return tuple(polar(centre, radius, turn + 360 * i / sides) for i in range(sides))


def star(centre: Point, outer: float, inner: float, points: int = 5) -> Shape:
    return tuple(polar(centre, (outer, inner)[i % 2], 180 * i / points) for i in range(2 * points))


def moved(shape: Sequence[Point], across: float, down: float) -> Shape:
    return tuple((x + across, y + down) for x, y in shape)


def scaled(shape: Sequence[Point], factor: float, about: Point = CENTRE) -> Shape:
    return tuple(between(about, point, factor) for point in shape)


def turned(shape: Sequence[Point], angle: float, about: Point = CENTRE) -> Shape:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    centred = moved(shape, -about[0], -about[1])
    return moved([(x * cos - y * sin, x * sin + y * cos) for x, y in centred], *about)


def flipped(shape: Sequence[Point], axis: float = 0.5) -> Shape:
    return tuple((2 * axis - x, y) for x, y in shape)


def mirrored(half: Sequence[Point], axis: float = 0.5) -> Shape:
    """A symmetric outline from one side of it, given from top to bottom."""
    return (*half, *(point for point in flipped(half, axis)[::-1] if point[0] != axis))


def smooth(points: Sequence[Point], closed: bool = True) -> Shape:
    """A curve through the points. Give a point twice to keep a corner there."""
    ring = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    curve = [
        (_spline([x for x, _ in four], step / 8), _spline([y for _, y in four], step / 8))
        for four in (ring[i : i + 4] for i in range(len(ring) - 3))
        if four[1] != four[2]
        for step in range(9)
    ]
    return tuple(curve)


def rounded(shape: Sequence[Point], radius: float) -> Shape:
    """A polygon whose corners are eased, from `radius` before each to `radius` after."""
    eased: list[Point] = []
    for i, corner in enumerate(shape):
        start, end = (
            between(corner, other, min(0.5, radius / (math.dist(corner, other) or 1)))
            for other in (shape[i - 1], shape[(i + 1) % len(shape)])
        )
        eased += [
            between(between(start, corner, step / 6), between(corner, end, step / 6), step / 6)
            for step in range(7)
        ]
    return tuple(eased)


def of_seat(seat: int) -> Shape:
    """The seat's own outline, in the unit square, with room in the middle for a figure."""
    return _SEATS[seat % len(_SEATS)]


def _spline(levels: Sequence[float], t: float) -> float:
    """Catmull-Rom, between the middle two of four."""
    a, b, c, d = levels
    return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2


_SEATS = (
    ellipse(CENTRE, 0.45),
    box(0.09, 0.09, 0.91, 0.91, 0.12),
    rounded(mirrored([(0.5, 0.03), (0.92, 0.12), (0.9, 0.66), (0.5, 0.99)]), 0.1),
    rounded(regular(CENTRE, 0.53, 4), 0.12),
    rounded(regular(CENTRE, 0.48, 6, 30), 0.05),
    rounded([(0.5, -0.02), (1.02, 0.9), (-0.02, 0.9)], 0.16),
    rounded(star(CENTRE, 0.5, 0.36, 8), 0.03),
    rounded(regular((0.5, 0.53), 0.5, 5), 0.06),
    (*arc((0.5, 0.46), 0.41, -90, 90), (0.91, 0.92), (0.09, 0.92)),
    rounded([(-0.02, 0.1), (1.02, 0.1), (0.5, 1.02)], 0.16),
    smooth([polar(CENTRE, (0.48, 0.46, 0.34, 0.46)[i % 4], 18 * i) for i in range(20)]),
    mirrored([(0.88, 0.06), (0.88, 0.96), (0.5, 0.8)]),
)
