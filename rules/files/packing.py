"""Compressing a file that is too big to upload, splitting it if need be, and undoing both.

Each part is a whole gzip file of a run of lines, so parts that are simply joined make a valid one.
"""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from math import ceil

from rules.files.errors import Uncheckable

MOST_BYTES = 100_000_000
MOST_PARTS = 999

_GZIP = b"\x1f\x8b"
_OTHER_ARCHIVES = (b"PK\x03\x04", b"7z\xbc\xaf", b"Rar!", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_PART = re.compile(r"\.part\d{1,3}of([1-9]\d{0,2})(?!\d)")
_CHUNK = 1 << 16


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


def pack(stem: str, json: bytes, most_bytes: int) -> list[File]:
    """The JSON as it is, or compressed, or compressed in parts: the first of these that fits."""
    if len(json) <= most_bytes:
        return [File(f"{stem}.json", json)]
    parts = [_compressed(json)]
    while (largest := max(map(len, parts))) > most_bytes:
        count = ceil(len(parts) * largest / most_bytes)
        if count > MOST_PARTS:
            raise ValueError(f"The file does not fit in {MOST_PARTS} parts.")
        parts = [_compressed(piece) for piece in _pieces(json, count)]
    if len(parts) == 1:
        return [File(f"{stem}.json.gz", parts[0])]
    name = f"{stem}.part1of{len(parts)}.json.gz"
    return [File(part_name(name, number), part) for number, part in enumerate(parts, 1)]


def count_parts(name: str) -> int:
    """How many parts there are of the file that has this name."""
    found = _PART.search(name)
    return int(found[1]) if found else 1


def part_name(name: str, number: int) -> str:
    """The name of another part of the same file. Leading zeros make the names sort in order."""
    return _PART.sub(lambda found: f".part{number:0{len(found[1])}}of{found[1]}", name, count=1)


def unpack(content: bytes, most_bytes: int = MOST_BYTES) -> bytes:
    """What a file holds, compressed or not. It stops unpacking at `most_bytes`."""
    if content.startswith(_OTHER_ARCHIVES):
        raise Uncheckable("The file is an archive other than gzip. Unpack it first.")
    if len(content) <= most_bytes and content.startswith(_GZIP):
        content = _decompressed(content, most_bytes)
    if len(content) > most_bytes:
        raise Uncheckable(f"The file is too big: the most is {MOST_BYTES // 10**6} MB, unpacked.")
    return content


def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)


def _pieces(json: bytes, count: int) -> Iterator[bytes]:
    start = 0
    for number in range(1, count):
        cut = len(json) * number // count
        end = json.rfind(b"\n", (start + cut) // 2, cut) + 1 or cut
        yield json[start:end]
        start = end
    yield json[start:]


def _decompressed(content: bytes, most_bytes: int) -> bytes:
    """`gzip.open` would take minutes over a file of millions of empty parts, or of padding."""
    packed, unpacked = BytesIO(content), BytesIO()
    for _ in range(MOST_PARTS):
        part = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
        while not part.eof and unpacked.tell() <= most_bytes:
            if not (chunk := packed.read(_CHUNK)):
                raise Uncheckable("The file is cut off. Download it again.")
            try:
                unpacked.write(part.decompress(chunk, most_bytes + 1 - unpacked.tell()))
            except zlib.error:
                raise Uncheckable("The compressed file is damaged. Download it again.") from None
        read = packed.seek(packed.tell() - len(part.unused_data))
        if read == len(content) or unpacked.tell() > most_bytes:
            return unpacked.getvalue()
    raise Uncheckable(f"The file has too many parts: the most is {MOST_PARTS}.")
