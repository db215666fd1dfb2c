"""What an export holds, and how it is written as JSON and read back."""

from typing import Annotated

import msgspec

from rules.files.errors import Uncheckable
from rules.files.reading import Document
from rules.record import InputKind

KIND = "turnkeeper-game"
FORMAT = 1

Hex = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]*\Z", max_length=2048)]
# These bounds are far beyond any real game. They keep a made-up file from stalling the check.
Sides = Annotated[int, msgspec.Meta(ge=1, le=1 << 62)]
Words = Annotated[str, msgspec.Meta(max_length=1000)]
Typed = Annotated[str, msgspec.Meta(max_length=100_000)]
_FEW = msgspec.Meta(max_length=100)


class Entry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One input and what came of it. In mid-game, only the parts that the asker has seen."""

    number: int | None = None
    input: InputKind | None = None
    seat: int | None = None
    move: Words = ""
    text: Typed | None = None
    picture: Words = ""
    roll: int | None = None
    draws: tuple[tuple[Sides, int], ...] = ()
    withdraws: tuple[int, ...] = ()
    said: tuple[str, ...] = ()
    told: dict[int, tuple[str, ...]] = {}
    # What the table's log says after this input and is no part of the match, such as a `/roll`.
    remarks: tuple[str, ...] = ()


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
    options: Annotated[dict[Words, Words], _FEW]
    names: Annotated[tuple[Words, ...], _FEW]
    seat_order: Annotated[tuple[int, ...], _FEW] | None = None
    seen_by: int | str | None = None
    commitment: Hex
    seed: Hex | None = None
    result: Result | None = None
    log: tuple[Entry, ...]
    # A `DataSet.packed`. The first release's exports have only its hash.
    data: bytes | None = None


class _Format(msgspec.Struct):
    format: int


def write(export: Export) -> bytes:
    """JSON with a line for each field and for each entry of the log."""

    def line(value: object) -> bytes:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)

    fields = {key: line(value) for key, value in msgspec.to_builtins(export).items()}
    fields["log"] = b"[\n%b\n  ]" % b",\n".join(b"    " + line(entry) for entry in export.log)
    return b"{\n%b\n}\n" % b",\n".join(b"  %b: %b" % (line(key), fields[key]) for key in fields)


def read(document: Document) -> Export:
    if document.kind != KIND:
        raise Uncheckable("This is not the export of a game.")
    if (written := document.decoded(_Format).format) != FORMAT:
        raise Uncheckable(
            f"This export has format {written}, and this release reads format {FORMAT}. "
            "Check it with a newer Turnkeeper."
        )
    return document.decoded(Export)
