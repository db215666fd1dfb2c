import json
import os
import time
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot import runaways
from bot.cli import app
from bot.services import confined
from bot.terminal import verify
from rules import GAMES, Match
from rules.data_sets import DataSet
from rules.games.border_reivers import island
from rules.packs.applying import apply
from tests.packs.samples import LIGHTHOUSE, TWIN_DALES, file_of
from tests.rules.export.logbook import Logbook


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNKEEPER_DATABASE", str(tmp_path / "games.db"))


def turnkeeper(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def test_cards_go_out_to_a_spreadsheet_and_come_back_as_a_pack():
    turnkeeper("pack", "csv", "battlelore")
    units, armies = Path("battlelore-units.csv"), Path("battlelore-armies.csv")
    units.write_bytes(units.read_bytes() + b"pike,units,Pikemen,Pikes,daqan,infantry,1,4,3,4,2\n")
    armies.write_bytes(armies.read_bytes().replace(b'"rune-golem', b'"pike', 1))
    status, said = turnkeeper("pack", "new", "battlelore", "--csv", str(armies))
    assert (status, said[:30]) == (1, "battlelore-armies.csv, line 2:")

    turnkeeper("pack", "new", "battlelore", "--csv", str(units), "--csv", str(armies))
    status, said = turnkeeper("pack", "check", "battlelore-pack.toml", "--quick")
    assert status == 0
    assert said.splitlines()[1:] == ["  Adds Pikemen.", "  Changes Border Host: new units."]


def test_new_overwrites_nothing():
    Path("armadora-pack.toml").write_text("mine")
    assert turnkeeper("pack", "new", "armadora")[0] == 2
    assert Path("armadora-pack.toml").read_text() == "mine"


def test_selfplay_plays_the_pack():
    Path("a.toml").write_bytes(file_of("armadora", "[board]\npiles = [1, 1, 1, 1, 1, 1, 1, 1]"))
    status, said = turnkeeper("selfplay", "armadora", "--pack", "a.toml", "--games", "1")
    assert (status, said[:18]) == (0, "Armadöra with Test")
    (top,) = [line for line in said.splitlines() if "Top score" in line]
    assert int(top.replace("│", " ").split()[-1]) <= 8


def test_doctor_names_a_bad_pack_in_the_hosts_folder(monkeypatch):
    Path("packs").mkdir()
    Path("packs/bad.toml").write_bytes(LIGHTHOUSE.replace(b"distance", b"distanse"))
    monkeypatch.setenv("TURNKEEPER_PACKS", "packs")
    (line,) = [line for line in turnkeeper("doctor")[1].splitlines() if "bad.toml" in line]
    assert line.startswith("PROBLEM")


def test_an_export_carries_its_pack_to_another_process():
    book = Logbook(apply(TWIN_DALES, "a.toml").game).do("resign", 0)
    Path("game.json").write_bytes(book.file())
    status, said = turnkeeper("verify", "game.json")
    assert status == 0
    assert "'Twin Dales'" in said
    assert "All 2 inputs replay" in said


def _endless_marches():
    """Data that no pack could have: marches of 99 points, by every way round the island."""
    game = GAMES["border-reivers"]
    values = game.data_set.contents().values
    values["figures"]["allowance"] = 99
    values["maps"]["2"]["rows"] = [[1, 40]] * 12
    return DataSet.of(values, {}, apply(TWIN_DALES, "a.toml").note)


@pytest.mark.skipif(os.name == "nt", reason="Windows has only the limit on the clock")
def test_verify_gives_up_on_data_that_keeps_the_rules_busy(monkeypatch):
    game = GAMES["border-reivers"].under(_endless_marches())
    with monkeypatch.context() as patch:
        patch.setattr(island, "routes", lambda *_: {"a1": [(1, ("a2", "a1"))]})
        book = Logbook(game)
        book.do("resign", 0)
        file = book.json()
        file["log"][-1] |= {"input": "move", "move": "end"}
        Path("game.json").write_text(json.dumps(file))
    monkeypatch.setattr(verify, "_MOST_SECONDS", 2)
    status, said = turnkeeper("verify", "game.json")
    assert status == 2
    assert "too much time or memory" in said


async def test_a_confined_job_cannot_fill_the_memory():
    with pytest.raises(confined.Stopped):
        await confined.run(5, partial(bytearray, 3 << 30))


def test_the_watchdog_stops_a_packed_game_that_loops_and_no_other(monkeypatch):
    def busy(*_):
        end = time.process_time() + seconds
        while time.process_time() < end:
            pass
        return (0,)

    monkeypatch.setattr(runaways, "_SECONDS_BETWEEN_LOOKS", 0.01)
    usual = Match.start("border-reivers", 2, seed=b"1")
    with_pack = Match.start(apply(TWIN_DALES, "a.toml").game, 2, seed=b"1")
    monkeypatch.setattr(type(usual.position.steps[-1]), "awaits", busy)
    seconds = 0.3
    assert runaways.watched(0.05, usual.waiting) == (0,)
    seconds = 10
    with pytest.raises(runaways.Runaway):
        runaways.watched(0.05, with_pack.waiting)
