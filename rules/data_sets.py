"""A game's values and help as one unchanging thing, named by its hash.

A match names the data set that it began with. This process knows each set that it has read from a
folder, a dump, an export or the database, and those in `data/released`.
"""

import gzip
import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Self, TypeVar

import msgspec

import data
from rules.errors import UnusableData

T = TypeVar("T")

MOST_BYTES = 2_000_000

_GZIP = 16 + zlib.MAX_WBITS


class PackNote(msgspec.Struct, frozen=True):
    """What the pack that made a set says of itself, and what it changed. All is plain text."""

    name: str
    about: str
    summary: str
    changes: tuple[str, ...]


class Contents(msgspec.Struct, omit_defaults=True):
    """`values` are as the files had them, so a field that is added later takes its default."""

    values: dict[str, Any]
    help: dict[str, str]
    pack: PackNote | None = None


@dataclass(frozen=True)
class DataSet:
    """`packed` is the `Contents` as gzipped JSON. The order of keys counts: it can order a deck."""

    hash: str
    packed: bytes = field(compare=False, repr=False)

    @classmethod
    def of(
        cls, values: Mapping[str, Any], help_pages: Mapping[str, str], pack: PackNote | None = None
    ) -> Self:
        text = msgspec.json.encode(Contents(dict(values), dict(help_pages), pack))
        return cls(hashlib.sha256(text).hexdigest(), gzip.compress(text, mtime=0))

    def contents(self) -> Contents:
        try:
            return msgspec.json.decode(_unpacked(self.packed), type=Contents)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise UnusableData("The game's maps and cards are damaged.") from None

    def values(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(self.contents().values, kind)
        except msgspec.ValidationError as error:
            raise UnusableData(
                f"The game's maps and cards do not fit this release's rules: {str(error)[:200]}."
            ) from None


_known: dict[str, DataSet] = {}


def read(folder: str, kind: type[Any], package: str) -> DataSet:
    """What a folder holds today, or `DataError`."""
    values = data.checked_table(folder, kind, package)
    return remember(DataSet.of(values, data.help_pages(folder, package)))


def checked(data_hash: str, packed: bytes) -> DataSet:
    """A set that was stored or sent, if it is the one that its hash names."""
    text = _unpacked(packed)
    if frozen := released().get(data_hash):
        fits = text == _unpacked(frozen.packed)
    else:
        fits = hashlib.sha256(text).hexdigest() == data_hash
    if not fits:
        raise UnusableData("The game's maps and cards are not the ones that their hash names.")
    return DataSet(data_hash, packed)


def remember(data_set: DataSet) -> DataSet:
    return _known.setdefault(data_set.hash, data_set)


def find(data_hash: str) -> DataSet | None:
    return _known.get(data_hash) or released().get(data_hash)


def known() -> list[DataSet]:
    """All that another process might lack."""
    return list(_known.values())


@cache
def released() -> Mapping[str, DataSet]:
    """The first release's data, under the hashes that its games hold in place of it."""
    frozen = (file for file in (files("data") / "released").iterdir() if file.name.endswith(".gz"))
    named = {file.name.split(".")[1]: file for file in frozen}
    return {name: DataSet(name, file.read_bytes()) for name, file in named.items()}


def first_release_hash(values: object) -> str:
    """How the first release named checked values, such as those that a host had edited."""
    return hashlib.sha256(msgspec.json.encode(values, order="deterministic")).hexdigest()


def _unpacked(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(_GZIP)
    try:
        text = unpacker.decompress(packed, MOST_BYTES)
    except zlib.error:
        text = b""
    if not unpacker.eof:
        raise UnusableData("The game's maps and cards are damaged, or too big.")
    return text
