"""Pictures as small PNG files. `render` calls this, so a game need not.

A picture is reduced to 256 colours, which makes the file a third of the size and quicker to write.
Flat colour and gentle shading survive that; many large gradients in one picture show bands, and
per-pixel grain ruins both size and speed.
"""

from io import BytesIO

from PIL import Image

_COLOURS = 256
# The part of the palette that is spread over all that the picture has, however small.
_SPREAD = 200
# Against 4, this takes a third less time and a tenth more room; higher levels gain less still.
_EFFORT = 2


def encode(picture: Image.Image) -> bytes:
    picture, file = picture.convert("RGB"), BytesIO()
    reduced = picture.quantize(palette=_palette(picture), dither=Image.Dither.NONE)
    reduced.save(file, "PNG", compress_level=_EFFORT)
    return file.getvalue()


def _palette(picture: Image.Image) -> Image.Image:
    """An octree alone steps by 16 levels, which bands; so the commonest shades are added."""
    spread = _sample(picture, 3).quantize(_SPREAD, Image.Quantize.FASTOCTREE).getpalette() or []
    levels = spread[: 3 * _SPREAD]
    levels += _commonest(_sample(picture, 8), _COLOURS - len(levels) // 3)
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


def _commonest(sample: Image.Image, count: int) -> bytes:
    """Pillow matches colours to a palette in steps of 4 levels, so closer shades count as one."""
    shades: dict[tuple[int, ...], bytes] = {}
    for _, colour in sorted(sample.getcolors(sample.width * sample.height) or [], reverse=True):
        assert isinstance(colour, tuple)
        shades.setdefault(tuple(level // 4 for level in colour), bytes(colour))
        if len(shades) == count:
            break
    return b"".join(shades.values())


def _sample(picture: Image.Image, step: int) -> Image.Image:
    size = (picture.width // step + 1, picture.height // step + 1)
    return picture.resize(size, Image.Resampling.NEAREST)
