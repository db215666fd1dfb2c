"""Pictures as small PNG files. `render` calls this, so a game need not.

A picture is reduced to 256 colours, which makes the file a third of the size and quicker to write.
Flat colour and gentle shading survive that; many large gradients in one picture show bands, and
per-pixel grain ruins both size and speed.
"""

import struct
from operator import itemgetter

from PIL import Image

from renderers.kit.deflate import compress, crc32

_COLOURS = 256
# The part of the palette that is spread over all that the picture has, however small.
_SPREAD = 200
# The next level takes three times as long, and gains nothing.
_EFFORT = 2
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BITS_FROM_A_PALETTE = bytes((8, 3, 0, 0, 0))


def encode(picture: Image.Image) -> bytes:
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    return _file(picture.quantize(palette=_palette(picture), dither=Image.Dither.NONE))


def _file(picture: Image.Image) -> bytes:
    """Pillow's writer cannot be given a faster compressor, and takes four times as long."""
    # Each row starts with a 0, for "no filter": the padding of the row before.
    rows = b"\0" + picture.tobytes("raw", "P", picture.width + 1)[:-1]
    chunks = (
        b"IHDR" + struct.pack(">II", *picture.size) + _EIGHT_BITS_FROM_A_PALETTE,
        b"PLTE" + bytes(picture.getpalette() or ()),
        b"IDAT" + compress(rows, _EFFORT),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", crc32(chunk))
        for chunk in chunks
    )


def _palette(picture: Image.Image) -> Image.Image:
    """An octree alone steps by 16 levels, which bands; so the commonest shades are added."""
    spread = _sample(picture, 4).quantize(_SPREAD, Image.Quantize.FASTOCTREE).getpalette() or []
    levels = spread[: 3 * _SPREAD]
    levels += _commonest(_sample(picture, 13), _COLOURS - len(levels) // 3)
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


def _commonest(sample: Image.Image, count: int) -> bytes:
    """Pillow matches colours to a palette in steps of 4 levels, so closer shades count as one."""
    shades: dict[tuple[int, ...], bytes] = {}
    counted = sample.getcolors(sample.width * sample.height) or []
    for _, colour in sorted(counted, key=itemgetter(0), reverse=True):
        assert isinstance(colour, tuple)
        shades.setdefault(tuple(level // 4 for level in colour), bytes(colour))
        if len(shades) == count:
            break
    return b"".join(shades.values())


def _sample(picture: Image.Image, step: int) -> Image.Image:
    size = (picture.width // step + 1, picture.height // step + 1)
    return picture.resize(size, Image.Resampling.NEAREST)
