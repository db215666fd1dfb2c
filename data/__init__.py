"""Each game's maps, cards and help, read as package resources."""

import re
import tomllib
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec

T = TypeVar("T")

# Where a value comes from: the rulebook, another public source, or this project.
Source = Literal["printed", "reported", "house"]


class DataError(ValueError):
    """A data file that cannot be used. The message names the file and the place."""


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of whatever is read from TOML, so that a misspelt key is an error."""


def load(folder: str, kind: type[T]) -> T:
    """Read all of a folder's TOML files as one table, and check it against `kind`."""
    table: dict[str, Any] = {}
    file_of: dict[str, str] = {}
    root = files(__name__) / folder
    if not root.is_dir():
        raise DataError(f"data/{folder}: there is no such folder")
    for file in sorted(root.iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".toml"):
            continue
        try:
            part = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise DataError(f"data/{folder}/{file.name}: {error}") from error
        for key, value in part.items():
            if key in table:
                raise DataError(f"data/{folder}/{file.name}: `{key}` is also in {file_of[key]}")
            table[key], file_of[key] = value, file.name
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        place = re.search(r"(?:`\$\.|unknown field `(?=[^`]*`$))([\w-]+)", str(error))
        name = file_of.get(place[1], "") if place else ""
        raise DataError(f"data/{folder}/{name}: {error}") from error


def help_pages(folder: str) -> dict[str, str]:
    """The folder's help.md by title, cut into pages at its `## ` headings."""
    text = (files(__name__) / folder / "help.md").read_text(encoding="utf-8-sig")
    pages = (page.partition("\n") for page in re.split(r"^## ", text, flags=re.MULTILINE)[1:])
    return {title.strip(): body.strip() for title, _, body in pages}
