"""Each game's maps, cards and help, read as package resources."""

import re
import tomllib
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec

T = TypeVar("T")

# Where a value comes from: the rulebook, another public source, this project, or a pack.
Source = Literal["printed", "reported", "house", "pack"]


class DataError(ValueError):
    """A data file that cannot be used. The message names the file and the place."""


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of whatever is read from TOML, so that a misspelt key is an error."""


def load(folder: str, kind: type[T], package: str = __name__) -> T:
    """Read all of a folder's TOML files as one table, and check it against `kind`."""
    return msgspec.convert(checked_table(folder, kind, package), kind)


def checked_table(folder: str, kind: type[Any], package: str = __name__) -> dict[str, Any]:
    """The values as they are written, once they are known to fit `kind`."""
    table: dict[str, Any] = {}
    file_of: dict[str, str] = {}
    root, where = files(package) / folder, f"{package}/{folder}"
    if not root.is_dir():
        raise DataError(f"{where}: there is no such folder")
    for file in sorted(root.iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".toml"):
            continue
        try:
            part = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError, OSError) as error:
            raise DataError(f"{where}/{file.name}: {error}") from error
        for key, value in part.items():
            if key in table:
                raise DataError(f"{where}/{file.name}: `{key}` is also in {file_of[key]}")
            table[key], file_of[key] = value, file.name
    try:
        msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        place = re.search(r"(?:`\$\.|unknown field `(?=[^`]*`$))([\w-]+)", str(error))
        name = file_of.get(place[1], "") if place else ""
        raise DataError(f"{where}/{name}: {error}") from error
    return table


def help_pages(folder: str, package: str = __name__) -> dict[str, str]:
    """The folder's help.md by title, cut into pages at its `## ` headings."""
    try:
        text = (files(package) / folder / "help.md").read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except (UnicodeDecodeError, OSError) as error:
        raise DataError(f"{package}/{folder}/help.md: {error}") from error
    pages = (page.partition("\n") for page in re.split(r"^## ", text, flags=re.MULTILINE)[1:])
    return {title.strip(): body.strip() for title, _, body in pages}
