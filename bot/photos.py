"""Making an uploaded picture safe to keep: checked before it is decoded, and then drawn anew."""

import warnings
from dataclasses import dataclass
from enum import Enum, auto
from io import BytesIO

from PIL import Image, ImageOps

from rules.typed.uploads import key_of

MOST_PIXELS = 25_000_000
LONGEST_SIDE = 1600
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")

_QUALITY = 82


class Fault(Enum):
    UNREADABLE = auto()
    TOO_MANY_PIXELS = auto()


@dataclass(frozen=True)
class Photo:
    key: str
    jpeg: bytes


def cleaned(content: bytes) -> Photo | Fault:
    """Only the pixels are kept, upright and reduced: no place, date, camera or comment."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Opening reads the header alone.
            sent = Image.open(BytesIO(content), formats=FORMATS)
            if sent.width * sent.height > MOST_PIXELS:
                return Fault.TOO_MANY_PIXELS
            sent.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            upright = (ImageOps.exif_transpose(sent) or sent).convert("RGBA")
    except Image.DecompressionBombError:
        return Fault.TOO_MANY_PIXELS
    except Exception:  # decoders raise errors of many kinds for a damaged file
        return Fault.UNREADABLE
    upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    pixels, file = Image.new("RGB", upright.size, "white"), BytesIO()
    pixels.paste(upright, mask=upright)
    pixels.save(file, "JPEG", quality=_QUALITY)
    return Photo(key_of(file.getvalue(), *pixels.size), file.getvalue())
