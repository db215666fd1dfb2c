"""Reading JSON that may have been saved again by any editor, or made to exhaust its reader."""

import json
from typing import TypeVar

import msgspec

from rules.files.errors import Uncheckable
from rules.files.packing import unpack

T = TypeVar("T")

# A turn takes about ten, and a die three.
MOST_VALUES = 2_000_000


class _Kind(msgspec.Struct):
    kind: str


class Document:
    """A file of Turnkeeper's, as UTF-8 and small enough to decode at once."""

    def __init__(self, content: bytes) -> None:
        self._json = _as_utf8(unpack(content))
        if not self._json or self._json.isspace():
            raise Uncheckable("The file is empty.")
        if _has_too_many_values(self._json):
            raise Uncheckable(f"The file is too big: it holds over {MOST_VALUES:,} values.")
        self.kind = self.decoded(_Kind, "This is not a file that Turnkeeper exported").kind

    def decoded(self, shape: type[T], wrong_shape: str = "The file is damaged") -> T:
        try:
            return msgspec.json.decode(self._json, type=shape)
        except msgspec.ValidationError as error:
            raise Uncheckable(f"{wrong_shape}: {str(error)[:200]}.") from None
        except RecursionError:
            raise Uncheckable("The file is damaged: it is nested too deeply.") from None
        except msgspec.DecodeError as error:
            if "truncated" in str(error):
                raise Uncheckable("The file is cut off. Download it again.") from None
            raise Uncheckable(f"The file is damaged, or is not an export: {error}.") from None


def opened(file: bytes | Document) -> Document:
    return file if isinstance(file, Document) else Document(file)


def _as_utf8(content: bytes) -> bytes:
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise Uncheckable("The file is cut off. Download it again.") from None
        # An old code page would have to be guessed, and a wrong guess could blame an honest game.
        raise Uncheckable(
            f"The file is damaged, or is not an export: byte {error.start} is not "
            f"{encoding.removesuffix('-sig').upper()}. If you saved it again, save it as UTF-8."
        ) from None
    return content if encoding == "utf-8" else text.encode()


def _has_too_many_values(text: bytes) -> bool:
    """Counted without decoding, which would first build every one of them."""
    if _separators(text) <= MOST_VALUES:
        return False
    # Those may be in what players typed, so count again outside the strings.
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    if unescaped.count(b'"') > 2 * MOST_VALUES:
        return True
    return _separators(b"".join(unescaped.split(b'"')[::2])) > MOST_VALUES


def _separators(text: bytes) -> int:
    return len(text) - len(text.translate(None, b",[{"))
