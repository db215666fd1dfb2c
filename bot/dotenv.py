"""Reads `.env` as any editor saves it.

python-dotenv must be told the encoding, and misreads "C:\\new", curly quotes, `set` and `$env:`.
"""

import codecs
import re
from pathlib import Path

# Notepad adds the ending, and Explorer hides it.
_NAMES = (".env", ".env.txt")
_SETTING = re.compile(r"(?:export\s+|set\s+|\$env:)?(\w+)\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(r"""\s*(?:["“”„](.*?)["“”]|['‘’](.*?)['‘’])\s*(?:#.*)?""")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


class UnreadableFile(Exception):
    """The message is one plain sentence for the host. It never quotes the file."""


def read(folder: Path) -> dict[str, str]:
    """The folder's settings by their names in capitals; none where it has no such file."""
    path = next((folder / name for name in _NAMES if (folder / name).is_file()), None)
    if path is None:
        return {}
    try:
        lines = _decoded(path.read_bytes()).translate(_INVISIBLE).splitlines()
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        raise UnreadableFile(f"Cannot read {path}: save it again, as UTF-8.") from None
    settings = {}
    for number, line in enumerate(map(str.strip, lines), start=1):
        if "\0" in line and not line.startswith("#"):
            raise UnreadableFile(f"Line {number} of {path} holds a NUL character: type it again.")
        if found := _SETTING.fullmatch(line):
            settings[found[1].upper()] = _value(found[2])
        elif line and not line.startswith("#"):
            raise UnreadableFile(f"Line {number} of {path} is neither NAME=value nor a # comment.")
    return settings


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16")
    if b"\0" in content[:2]:
        return content.decode("utf-16-be" if content.startswith(b"\0") else "utf-16-le")
    try:
        return content.decode("utf-8")
    except UnicodeError:
        return content.decode("cp1252")  # what Notepad calls ANSI, in western Europe and America


def _value(text: str) -> str:
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1] or quoted[2] or ""
    return re.sub(r"\s#.*", "", text).strip()
