"""A match keeps the maps, cards and help that it began with."""

import base64
import gzip
import json
import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from data import DataError
from renderers import RENDERERS, describe, render
from renderers.games.fifty_first_state import faces
from rules import GAMES, Match, data_sets
from rules.computer import choose
from rules.data_sets import DataSet
from rules.errors import UnusableData
from rules.export import Uncheckable, export, verify
from tests.editing_data import edited_copy, restart_with
from tests.playing import played_at_random, random_move
from tests.rules.export.logbook import Logbook, busy_game

ROOT = Path(__file__).parents[3]
RELEASED = ROOT / "tests/released"
TYPO = {"armadora": {"palisades =": "palisdaes ="}}


def story(dump, moves=40):
    """All that a player is shown of the match, and of its next moves."""
    match, rng = Match.load(dump), random.Random(1)
    view = match.view(match.waiting()[0])
    shown = [dict(match.game.help_pages()), dict(match.game.glossary()), choose(view, seconds=0)]
    shown += [render(view), describe(view), RENDERERS[view.game].hand(view)]
    while moves and not match.outcome():
        seat, moves = match.waiting()[0], moves - 1
        shown += [match.moves(seat), match.play(seat, random_move(match, seat, rng))]
    return [*shown, match.dump()]


def as_first_release(dump, **changes):
    saved = json.loads(dump)
    kept = {key: saved[key] for key in saved.keys() - {"data", "keeps_data", "data_changed"}}
    return json.dumps(kept | changes).encode()


def with_values(key, change):
    contents = GAMES[key].data_set.contents()
    change(contents.values)
    return DataSet.of(contents.values, contents.help)


@pytest.mark.parametrize("key", GAMES)
def test_a_dump_plays_on_alike_after_the_files_are_edited(key, monkeypatch, tmp_path):
    dump = played_at_random(key, moves=12).dump()
    before, old_data = story(dump), GAMES[key].data
    restart_with(monkeypatch, tmp_path)
    new = played_at_random(key, moves=12)
    assert new.game.data != old_data
    story(new.dump())
    assert story(dump) == before


def test_dumps_finish_in_another_process_whose_files_are_edited(tmp_path):
    script = """
import random, sys
from rules import GAMES, Match
from tests.playing import random_move
for dump in sys.stdin.buffer:
    match, rng = Match.load(dump), random.Random(1)
    while not match.outcome():
        match.play(seat := match.waiting()[0], random_move(match, seat, rng))
    print(match.game.data != GAMES[match.game.key].data, match.outcome().scores)"""
    edited_copy(tmp_path)
    matches = [played_at_random(key, moves=5) for key in ("armadora", "51st-state")]
    dumps, expected = b"\n".join(match.dump() for match in matches), []
    for match in matches:
        rng = random.Random(1)
        while not match.outcome():
            match.play(seat := match.waiting()[0], random_move(match, seat, rng))
        expected.append(f"True {match.outcome().scores}")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], input=dumps, cwd=tmp_path, env=environment
    )
    assert printed.decode().splitlines() == expected


def test_a_cards_picture_is_not_served_to_a_table_with_other_values():
    game = GAMES["51st-state"]
    farther = with_values(game.key, lambda values: values["base"]["quarry"].update(distance=3))
    tougher = with_values(game.key, lambda values: values["rules"]["defence"].update(open=9))
    boxes = game.data, game.under(farther).data, game.under(tougher).data
    assert len({faces.face(box, "quarry", True, 100).tobytes() for box in boxes}) == 3


def test_the_order_of_entries_is_part_of_the_data():
    def reverse(values):
        values["factions"] = dict(reversed(values["factions"].items()))

    assert with_values("armadora", reverse).hash != GAMES["armadora"].data_hash


def test_a_field_added_later_takes_its_default_and_the_hash_stands(monkeypatch, tmp_path):
    dump, old = played_at_random("armadora", moves=3).dump(), GAMES["armadora"]
    restart_with(monkeypatch, tmp_path, {})
    GAMES["armadora"].data_type = msgspec.defstruct(
        "Box", [("towers", int, 7)], bases=(old.data_type,), frozen=True
    )
    game = Match.load(dump).game
    assert (game.data.towers, game.data_hash) == (7, old.data_hash)


def test_a_typo_stops_new_games_only_and_is_blamed_on_its_file(monkeypatch, tmp_path):
    dump = played_at_random("armadora", moves=3).dump()
    before = story(dump)
    restart_with(monkeypatch, tmp_path, TYPO)
    assert story(dump) == before
    with pytest.raises(DataError, match=r"data/armadora/pieces\.toml.*palisdaes"):
        Match.start("armadora", 2, seed=b"")


def test_data_that_is_missing_or_altered_is_never_replaced_by_todays(monkeypatch, tmp_path):
    match = played_at_random("armadora", moves=3)
    lean, saved = match.dump(with_data=False), json.loads(match.dump())
    saved["data"] = base64.b64encode(GAMES["freeform"].data_set.packed).decode()
    restart_with(monkeypatch, tmp_path)
    with pytest.raises(UnusableData, match="missing"):
        Match.load(lean)
    with pytest.raises(UnusableData, match="not the ones"):
        Match.load(json.dumps(saved).encode())


def test_every_released_hash_resolves_to_its_own_data(monkeypatch, tmp_path):
    restart_with(monkeypatch, tmp_path)
    database, keys = tmp_path / "games.db", set()
    database.write_bytes(gzip.decompress((RELEASED / "format-1/games.db.gz").read_bytes()))
    with closing(sqlite3.connect(database)) as sql:
        for (state,) in sql.execute("SELECT state FROM matches"):
            match = Match.load(state)
            assert match.game.data_set is data_sets.released()[json.loads(state)["data_hash"]]
            assert match.outcome() or story(state)
            keys.add(match.game.key)
    assert len(keys) == len(data_sets.released()) == 6
    for file in RELEASED.glob("format-1/*.json.gz"):
        exported = gzip.decompress(file.read_bytes())
        assert json.loads(exported)["data_hash"] in data_sets.released()
        verdict = verify(exported)
        assert not verdict.misfit
        assert not any("data hash differs" in finding for finding in verdict.findings)


def test_the_released_data_is_as_it_was_released():
    contents = [data_set.contents() for _, data_set in sorted(data_sets.released().items())]
    assert (
        DataSet.of({"all": contents}, {}).hash
        == "3eee8133e8a5ca916e2f047bb9baecdc4f4628d43e47d063fec93240706065ac"
    )


@pytest.mark.parametrize("still_there", [True, False])
def test_a_first_release_game_under_a_hosts_own_data_goes_on_under_todays(
    still_there, monkeypatch, tmp_path
):
    restart_with(monkeypatch, tmp_path)
    book = Logbook().play("warrior 6 a1")
    named = data_sets.first_release_hash(book.match.game.data) if still_there else "0" * 64
    match = Match.load(as_first_release(book.match.dump(), data_hash=named))
    assert match.game is GAMES["armadora"]
    file = json.loads(export(Match.load(match.dump()), book.records, ["A", "B"], 0))
    assert file.get("rules_changed", False) is not still_there


@pytest.mark.parametrize("key", GAMES)
def test_an_export_is_checked_under_its_own_data_however_it_was_saved(key, monkeypatch, tmp_path):
    file = json.dumps(busy_game(key).json(), sort_keys=True, indent=3).encode()
    restart_with(monkeypatch, tmp_path)
    verdict = verify(file)
    assert not verdict.misfit
    assert "checked under its own" in verdict.findings[-2]
    assert "replay under the same rules" in verdict.findings[-1]


def carrying(data_set):
    file = Logbook().play("pass", "pass").json()
    file |= {"data_hash": data_set.hash, "data": base64.b64encode(data_set.packed).decode()}
    return verify(json.dumps(file).encode())


def test_made_up_data_in_an_export_neither_stalls_nor_crashes_the_check():
    def board(**changes):
        return with_values("armadora", lambda values: values["board"].update(changes))

    assert "has a number over" in carrying(board(rows=1000, columns=1000)).findings[-1]
    assert "do not fit this release" in carrying(board(rows="five")).findings[-1]
    assert "too big" in carrying(board(source=" " * data_sets.MOST_BYTES)).misfit
    with pytest.raises(Uncheckable, match="cannot be played"):
        carrying(with_values("armadora", lambda values: values["armies"].update(values={})))
