"""What an export holds, and how it is written as JSON and read back."""

from codecs import BOM_UTF8
from typing import Annotated, TypeVar

import msgspec

from rules.record import InputKind

T = TypeVar("T")

KIND = "turnkeeper-game"
FORMAT = 1
MOST_BYTES = 32_000_000

Hex = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]*\Z", max_length=2048)]
Sides = Annotated[int, msgspec.Meta(ge=1)]


class Uncheckable(ValueError):
    """A file that cannot be checked at all. The message says why."""


class Entry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One input and what came of it. In mid-game, only the parts that the asker has seen."""

    number: int | None = None
    input: InputKind | None = None
    seat: int | None = None
    move: str = ""
    text: str | None = None
    roll: int | None = None
    draws: tuple[tuple[Sides, int], ...] = ()
    withdraws: tuple[int, ...] = ()
    said: tuple[str, ...] = ()
    told: dict[int, tuple[str, ...]] = {}


class Result(msgspec.Struct, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    ending: str
    explained: tuple[str, ...]


class Export(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`seed` and `result` are there once the game is over; until then, `seen_by` is."""

    kind: str
    format: int
    game: str
    rules_version: int
    data_hash: str
    rules_changed: bool = False
    options: dict[str, str]
    names: tuple[str, ...]
    seat_order: tuple[int, ...] | None = None
    seen_by: int | str | None = None
    commitment: Hex
    seed: Hex | None = None
    result: Result | None = None
    log: tuple[Entry, ...]


class _Kind(msgspec.Struct):
    kind: str


class _Format(msgspec.Struct):
    format: int


def write(export: Export) -> bytes:
    """JSON with a line for each field and for each entry of the log."""

    def line(value: object) -> bytes:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)

    fields = {key: line(value) for key, value in msgspec.to_builtins(export).items()}
    fields["log"] = b"[\n%b\n  ]" % b",\n".join(b"    " + line(entry) for entry in export.log)
    return b"{\n%b\n}\n" % b",\n".join(b"  %b: %b" % (line(key), fields[key]) for key in fields)


def kind_of(data: bytes) -> str:
    """The `kind` that any file of Turnkeeper's carries."""
    return _decoded(data, _Kind, "This is not a file that Turnkeeper exported").kind


def read(data: bytes) -> Export:
    if kind_of(data) != KIND:
        raise Uncheckable("This is not the export of a game.")
    if (written := _decoded(data, _Format).format) != FORMAT:
        raise Uncheckable(
            f"This export has format {written}, and this release reads format {FORMAT}. "
            "Check it with a newer Turnkeeper."
        )
    return _decoded(data, Export)


def _decoded(data: bytes, kind: type[T], wrong_shape: str = "The file is damaged") -> T:
    if len(data) > MOST_BYTES:
        raise Uncheckable(f"The file is too big: the most is {MOST_BYTES // 10**6} MB.")
    if not data.strip():
        raise Uncheckable("The file is empty.")
    try:
        # Some editors put a byte order mark in front when they save.
        return msgspec.json.decode(data.removeprefix(BOM_UTF8), type=kind)
    except msgspec.ValidationError as error:
        raise Uncheckable(f"{wrong_shape}: {str(error)[:200]}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise Uncheckable("The file is cut off. Download it again.") from None
        raise Uncheckable(f"The file is damaged, or is not an export: {error}.") from None
