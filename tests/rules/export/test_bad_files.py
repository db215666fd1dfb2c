"""`verify` on files that were packed, saved again, damaged or made up."""

import gzip
import json
import random

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.files import reading
from rules.files.errors import Uncheckable
from rules.files.packing import MOST_BYTES, File, pack, unpack
from tests.rules.export.logbook import Logbook
from tests.rules.export.test_command import rolls


def game_with_notes(turns, letters="абвгдежзиклмнопрст"):
    rng, book = random.Random(1), Logbook("freeform")
    for turn in range(turns):
        book.do("play", turn % 2, "end-turn", "".join(rng.choices(letters, k=500)))
    return book.do("agree_draw").file()


GAME, ROLLS = game_with_notes(40), rolls(1)
BOTH = pytest.mark.parametrize("file", [GAME, ROLLS], ids=["game", "rolls"])


@pytest.fixture
def verify(tmp_path):
    def run(*files):
        for file in files:
            (tmp_path / file.name).write_bytes(file.content)
        result = CliRunner().invoke(app, ["verify", str(tmp_path / files[0].name)])
        return result.exit_code, result.output

    return run


def changed(file, **fields):
    return json.dumps(json.loads(file) | fields).encode()


RESAVINGS = {
    **{
        encoding: lambda file, encoding=encoding: file.decode().encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "crlf": lambda file: file.replace(b"\n", b"\r\n"),
    "sorted and escaped": lambda file: json.dumps(
        json.loads(file), indent=4, sort_keys=True
    ).encode(),
    "gzip": gzip.compress,
    "gzip of utf-16": lambda file: gzip.compress(file.decode().encode("utf-16")),
}


@BOTH
@pytest.mark.parametrize("how", RESAVINGS)
def test_a_file_that_was_saved_again_reads_the_same(verify, file, how):
    found = verify(File("again.json", RESAVINGS[how](file)))
    assert found == verify(File("first.json", file))
    assert found[0] == 0


SPOILINGS = {
    "newer Turnkeeper": lambda file: changed(file, format=2, version=2, log=0, rolls=0),
    "Expected `array`": lambda file: changed(file, log={}, rolls={}),
    "length <= ": lambda file: changed(file, names=[""] * 1000, salt="x" * 1000),
    "over 2,000,000 values": lambda file: b'{"log":[' + b"{}," * 1_100_000 + file,
    "nested too deeply": lambda file: b'{"a":' + b"[" * 10**5 + b"]" * 10**5 + b"," + file[1:],
    "file is cut off": lambda file: gzip.compress(file)[:-9],
    "is cut off": lambda file: file.decode().encode("utf-16")[:-41],
    "compressed file is damaged": lambda file: gzip.compress(file)[:-8] + bytes(8),
    "too many parts": lambda file: gzip.compress(b"") * 1000 + gzip.compress(file),
    "save it as UTF-8": lambda file: file.replace(b'"kind"', b'"\xd6":0,"kind"'),
    "Unpack it first": lambda file: b"PK\x03\x04" + file,
}


@BOTH
@pytest.mark.parametrize("cause", SPOILINGS)
def test_a_file_that_cannot_be_read_is_not_called_a_misfit(verify, file, cause):
    code, output = verify(File("bad.json", SPOILINGS[cause](file)))
    assert (code, cause in output) == (2, True), output


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (changed(GAME, log=[{}] * 3), "entry 1 lacks its number or input"),
        (GAME.replace(b"end-turn", b"e" * 1001), "length <= 1000"),
        (changed(ROLLS, secret="zz"), "not hexadecimal"),
        (changed(ROLLS, rolls=[{}]), "missing required field"),
        (ROLLS.replace(b'"2d6"', b'"d{a}","sets":{"a":[]}'), "length >= 1"),
        (gzip.compress(bytes(MOST_BYTES // 20), 1) * 500, "too big: the most is 100 MB"),
    ],
    ids=["empty entries", "endless move", "secret", "empty roll", "die with no faces", "bomb"],
)
def test_a_misshapen_file_is_refused(verify, file, cause):
    code, output = verify(File("bad.json", file))
    assert (code, cause in output) == (2, True), output


def test_unpacking_stops_at_the_limit_without_reading_on():
    damaged_at_its_end = gzip.compress(bytes(1000))[:-8] + bytes(8)
    with pytest.raises(Uncheckable, match="too big"):
        unpack(damaged_at_its_end, 100)
    assert unpack(gzip.compress(bytes(100)), 100) == bytes(100)


def test_punctuation_that_players_typed_does_not_count_as_values(verify, monkeypatch):
    monkeypatch.setattr(reading, "MOST_VALUES", 300)
    assert verify(File("game.json", game_with_notes(10, ',[{"\\')))[0] == 0
    assert verify(File("game.json", GAME))[0] == 2


def test_a_file_is_compressed_only_if_it_must_be():
    assert pack("game", GAME, len(GAME)) == [File("game.json", GAME)]
    (packed,) = pack("game", GAME, len(GAME) - 1)
    assert (packed.name, gzip.decompress(packed.content)) == ("game.json.gz", GAME)


def test_any_part_checks_the_whole_and_so_do_the_parts_joined(verify):
    parts = pack("game", GAME, 1500)
    assert len(parts) > 10
    assert sorted(parts, key=lambda part: part.name) == parts
    assert all(len(part.content) <= 1500 for part in parts)
    whole = verify(File("game.json", GAME))
    assert verify(*reversed(parts)) == whole
    assert verify(File("joined.gz", b"".join(part.content for part in parts))) == whole


def test_parts_that_a_browser_unpacked_are_whole_lines_and_still_check(verify):
    parts = [File(p.name[:-3], gzip.decompress(p.content)) for p in pack("game", GAME, 6000)]
    assert len(parts) > 1
    assert all(part.content.endswith(b"\n") for part in parts)
    assert verify(*parts)[0] == 0


def test_a_missing_part_is_named(verify):
    first, second, *rest = pack("game", GAME, 6000)
    code, output = verify(first, *rest)
    assert code == 2
    assert f"Part 2 of {len(rest) + 2} is missing. Put {second.name}" in output
