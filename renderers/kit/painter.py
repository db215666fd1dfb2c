"""Smooth sprites: painted large, reduced once, then pasted.

    art = Painter(96)                       # 96 px square; coordinates run from 0 to 1
    art.shadow(shapes.ellipse((0.5, 0.85), 0.3, 0.08))
    art.fill(shapes.star((0.5, 0.5), 0.4, 0.2), lit(GOLD), outline=INK, width=0.03)
    art.stroke([(0.2, 0.9), (0.8, 0.9)], INK, 0.02)
    paste(picture, art.finish(), (x, y))    # centred on the point

`Painter(200, 280, unit=1)` paints in pixels instead. Painting is slow and pasting is fast, so
paint inside a `@cached` function. Keep gradients for pieces: over a large area they show bands.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renderers.kit.colours import Colour, channels, darker, faded, lighter
from renderers.kit.shapes import Point, bounds

_NEAREST = Image.Resampling.NEAREST
# Large sprites are mostly cards and plates, which need blending only this near their edges.
_RIM = 12
_LARGE = 20_000  # pixels


@dataclass(frozen=True)
class Gradient:
    """From the top of a shape to its bottom; or, if `radial`, from its middle to its rim."""

    start: Colour
    end: Colour
    radial: bool = False


Paint = Colour | Gradient


def lit(colour: Colour, depth: float = 0.18) -> Gradient:
    """A colour as if lit from above."""
    return Gradient(lighter(colour, depth), darker(colour, depth))


class Painter:
    """A transparent sheet. One unit is `unit` pixels, or the sheet's width."""

    def __init__(self, width: int, height: int | None = None, unit: float | None = None) -> None:
        height = height or width
        # Large sheets are enlarged less, to bound their time and memory.
        self._zoom = 4 if width * height <= 200**2 else 3 if width * height <= 500**2 else 2
        self._scale = (unit or width) * self._zoom
        self._sheet = Image.new("RGBA", (width * self._zoom, height * self._zoom))

    def fill(
        self,
        shape: Sequence[Point],
        paint: Paint,
        outline: Colour | None = None,
        width: float = 0.02,
        *,
        within: Sequence[Point] = (),
    ) -> None:
        """Fill a shape, or only the part of it that lies `within` another."""
        with self._pen(shape, 0, paint, within) as (pen, points, ink):
            pen.polygon(points, ink)
        if outline:
            self.stroke(shape, outline, width, closed=True, within=within)

    def stroke(
        self,
        path: Sequence[Point],
        paint: Paint,
        width: float,
        *,
        closed: bool = False,
        within: Sequence[Point] = (),
    ) -> None:
        """A line with round ends and corners."""
        thickness = max(1, round(width * self._scale))
        reach = (thickness - 1) / 2
        with self._pen(path, width, paint, within) as (pen, points, ink):
            pen.line([*points, points[0]] if closed else points, ink, thickness)
            for x, y in set(points):
                pen.ellipse((x - reach, y - reach, x + reach, y + reach), ink)

    def shadow(
        self,
        shape: Sequence[Point],
        blur: float = 0.025,
        opacity: float = 0.4,
        colour: Colour = "#000000",
    ) -> None:
        """A soft copy of a shape; in a light colour, a glow. It spreads by twice `blur`."""
        mask, corner = self._stencil(shape, 3 * blur)
        ImageDraw.Draw(mask).polygon(self._pixels(shape, corner), 255)
        soft = mask.filter(ImageFilter.GaussianBlur(blur * self._scale))
        self._blend(soft, corner, faded(colour, opacity))

    def finish(self) -> Image.Image:
        return self._sheet.reduce(self._zoom)

    def _stencil(
        self, shape: Sequence[Point], margin: float
    ) -> tuple[Image.Image, tuple[int, int]]:
        left, top, right, bottom = bounds(shape)
        x, y = (math.floor((edge - margin) * self._scale) - 1 for edge in (left, top))
        far_x, far_y = (math.ceil((edge + margin) * self._scale) + 1 for edge in (right, bottom))
        return Image.new("L", (far_x - x, far_y - y)), (x, y)

    def _pixels(self, shape: Sequence[Point], corner: Point) -> list[Point]:
        scale, (left, top) = self._scale, corner
        return [(round(x * scale) - left, round(y * scale) - top) for x, y in shape]

    @contextmanager
    def _pen(
        self, shape: Sequence[Point], margin: float, paint: Paint, within: Sequence[Point]
    ) -> Iterator[tuple[ImageDraw.ImageDraw, list[Point], int | tuple[int, ...]]]:
        """A pen, the shape in its pixels, and its ink. Blending is slow, so it is a last resort."""
        if isinstance(paint, str) and _is_opaque(paint) and not within:
            yield ImageDraw.Draw(self._sheet), self._pixels(shape, (0, 0)), channels(paint)
            return
        mask, corner = self._stencil(shape, margin)
        yield ImageDraw.Draw(mask), self._pixels(shape, corner), 255
        if within:
            window = Image.new("L", mask.size)
            ImageDraw.Draw(window).polygon(self._pixels(within, corner), 255)
            mask = ImageChops.darker(mask, window)
        if _is_opaque(paint):
            stencil = mask.convert("1", dither=Image.Dither.NONE)
            self._sheet.paste(_wash(paint, mask.size), corner, stencil)
        else:
            self._blend(mask, corner, paint)

    def _blend(self, mask: Image.Image, corner: tuple[int, int], paint: Paint) -> None:
        layer = _wash(paint, mask.size)
        layer.putalpha(ImageChops.multiply(layer.getchannel("A"), mask))
        self._sheet.alpha_composite(layer, corner)


def paste(
    picture: Image.Image,
    sprite: Image.Image,
    at: Point,
    anchor: str = "mm",
    stencil: Image.Image | None = None,
) -> None:
    """Lay a sprite on a picture, or on another sprite.

    `anchor` is the point of the sprite that lands on `at`: `l`, `m` or `r`, then `t`, `m` or `b`.
    With a `stencil`, the sprite is cut out and not blended. That is far quicker, and suits tiles.
    """
    x = math.floor(at[0] - sprite.width * "lmr".index(anchor[0]) / 2 + 0.5)
    y = math.floor(at[1] - sprite.height * "tmb".index(anchor[1]) / 2 + 0.5)
    if stencil or sprite.mode != "RGBA":
        picture.paste(sprite, (x, y), stencil)
    elif sprite.width * sprite.height < _LARGE or min(sprite.size) < 4 * _RIM:
        _blend_onto(picture, sprite, x, y)
    else:
        _paste_large(picture, sprite, x, y)


def _blend_onto(picture: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    if picture.mode == "RGBA":
        picture.alpha_composite(sprite, (x, y))
    else:
        picture.paste(sprite, (x, y), sprite)


def _paste_large(picture: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    """Pillow blends every pixel, though copying the opaque ones is twenty times as quick."""
    width, height = sprite.size
    right, bottom = width - _RIM, height - _RIM
    middle = sprite.crop((_RIM, _RIM, right, bottom))
    opacity = middle.getchannel("A").getextrema()
    if opacity == (255, 255):
        picture.paste(middle, (x + _RIM, y + _RIM))
    elif opacity != (0, 0):
        _blend_onto(picture, sprite, x, y)
        return
    for side in (
        (0, 0, width, _RIM),
        (0, _RIM, _RIM, bottom),
        (right, _RIM, width, bottom),
        (0, bottom, width, height),
    ):
        _blend_onto(picture, sprite.crop(side), x + side[0], y + side[1])


def ghost(sprite: Image.Image, opacity: float = 0.4) -> Image.Image:
    """A see-through copy, for what is spent or not yet placed."""
    copy = sprite.copy()
    copy.putalpha(sprite.getchannel("A").point(lambda level: round(level * opacity)))
    return copy


def stretched(sprite: Image.Image, width: int, height: int) -> Image.Image:
    """A larger copy with the same corners: the middle column and the middle row are repeated."""
    x, y = sprite.width // 2, sprite.height // 2
    wide = sprite.crop((x, 0, x + 1, sprite.height)).resize((width, sprite.height), _NEAREST)
    wide.paste(sprite.crop((0, 0, x, sprite.height)))
    wide.paste(sprite.crop((x, 0, *sprite.size)), (width - sprite.width + x, 0))
    row = wide.crop((0, y, width, y + 1)).tobytes()
    above, below = wide.crop((0, 0, width, y + 1)), wide.crop((0, y + 1, *wide.size))
    rows = b"".join((above.tobytes(), row * (height - wide.height), below.tobytes()))
    return Image.frombuffer("RGBA", (width, height), rows, "raw", "RGBA", 0, 1)


def _is_opaque(paint: Paint) -> bool:
    colours = [paint] if isinstance(paint, str) else [paint.start, paint.end]
    return all(channels(colour)[3] == 255 for colour in colours)


def _wash(paint: Paint, size: tuple[int, int]) -> Image.Image:
    if isinstance(paint, str):
        return Image.new("RGBA", size, channels(paint))
    if paint.radial:
        # Pillow's ramp reaches white in the corners; ours must reach it at the sides.
        ramp = Image.radial_gradient("L").point(lambda level: min(255, round(level * 2**0.5)))
    else:
        ramp = Image.linear_gradient("L").crop((0, 0, 1, 256))
    small = Image.composite(_wash(paint.end, ramp.size), _wash(paint.start, ramp.size), ramp)
    return small.resize(size, _NEAREST)
