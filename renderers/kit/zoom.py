"""Enlarging the part of a board that a choice is about.

zoom = Zoom.onto(centres, board_box, margin=80)
zoom.enlarge(picture)                              # after the ground and the pieces
paste(picture, tag("c4"), zoom.place(centre))      # labels go on afterwards, and stay sharp
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from PIL import Image

from renderers.kit import shapes
from renderers.kit.shapes import Box, Point

# Few steps, so that the board does not jump at every pick.
_FACTORS = (1.75, 1.5, 1.25)


@dataclass(frozen=True)
class Zoom:
    """`area` of the picture shows what lay from `corner` on, `factor` times as large."""

    area: Box
    corner: Point
    factor: float

    @classmethod
    def onto(cls, points: Sequence[Point], area: Box, margin: float) -> Self:
        """The closest look that has a `margin` round all the points. With none, the whole."""
        left, top, right, bottom = area
        for factor in _FACTORS if points else ():
            west, north, east, south = shapes.bounds(points)
            across, down = (right - left) / factor, (bottom - top) / factor
            wanted_across = min(right, east + margin) - max(left, west - margin)
            wanted_down = min(bottom, south + margin) - max(top, north - margin)
            if wanted_across <= across and wanted_down <= down:
                x = min(max(left, (west + east - across) / 2), right - across)
                y = min(max(top, (north + south - down) / 2), bottom - down)
                return cls(area, (x, y), factor)
        return cls(area, (left, top), 1)

    def place(self, point: Point) -> Point:
        return (
            self.area[0] + (point[0] - self.corner[0]) * self.factor,
            self.area[1] + (point[1] - self.corner[1]) * self.factor,
        )

    def shows(self, placed: Point, margin: float = 20) -> bool:
        (x, y), (left, top, right, bottom) = placed, self.area
        inside = left + margin <= x <= right - margin and top + margin <= y <= bottom - margin
        return inside or self.factor == 1

    def enlarge(self, picture: Image.Image) -> None:
        if self.factor == 1:
            return
        (x, y), (left, top, right, bottom) = self.corner, self.area
        size = (right - left, bottom - top)
        part = (x, y, x + size[0] / self.factor, y + size[1] / self.factor)
        picture.paste(picture.resize(size, Image.Resampling.BILINEAR, part), (left, top))
