"""An owner of the box can correct the data, and is told of a slip."""

import shutil
from importlib.resources import files

import pytest

import data
from rules.games.battlelore import glossary
from rules.games.battlelore.board.hexes import DAQAN, POINTS, UTHUK
from rules.games.battlelore.data import Box
from tests.rules.games.battlelore.staging import BOX


@pytest.fixture
def edited(tmp_path, monkeypatch):
    shutil.copytree(str(files("data") / "battlelore"), tmp_path / "battlelore")
    monkeypatch.setattr(data, "files", lambda package: tmp_path)

    def load(name, old, new):
        file = tmp_path / "battlelore" / name
        text = file.read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new, 1), encoding="utf-8")
        return data.load("battlelore", Box)

    return load


def test_a_corrected_number_reaches_the_cards_text(edited):
    box = edited("lore.toml", 'kind = "strike", dice = 3', 'kind = "strike", dice = 5')
    assert "Roll 5 more dice." in glossary.entries(box)["Crushing Blow"]
    box = edited("units.toml", "bloodthirst = 1", "bloodthirst = 2")
    assert "regains 2 health" in glossary.entries(box)["Flesh Ripper Brute"]


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("units.toml", "move = 2", "move = 0", "units.toml.*move"),
        ("units.toml", "pursue = 1", "persue = 1", "units.toml.*persue"),
        ("units.toml", 'power = "frenzy"', 'power = "fury"', "units.toml has `fury`"),
        ("units.toml", '"health", "most"', '"helth", "most"', "`helth`"),
        ("lore.toml", 'kind = "heal"', 'kind = "mend"', "lore.toml.*mend"),
        ("rules.toml", 'bridge = { source = "reported" }', "", "rules.toml"),
        ("scenarios.toml", '"c6", "d6"', '"l6", "d6"', "scenarios.toml.*terrain"),
        ("scenarios.toml", '"c6", "d6"', '"c2", "d6"', "c2 is not on daqan's side"),
        ("scenarios.toml", '"c6", "d6"', '"a6", "d6"', "a6 is used twice"),
        ("armies.toml", '"rune-golem"', '"obscene"', "armies.toml has `obscene`"),
        ("battles.toml", 'cave = "i4"', 'cave = "c3"', "battles.toml has `c3`"),
    ],
)
def test_a_slip_is_named(edited, name, old, new, complaint):
    with pytest.raises(data.DataError, match=complaint):
        edited(name, old, new)


def test_every_scenario_card_has_18_deployment_hexes_and_keeps_to_its_half():
    for card in BOX.scenarios.values():
        assert len(card.zone) == 18
        for place in (*card.laid_out(), *card.banners):
            x, y = POINTS[place]
            assert ("daqan", "uthuk")[DAQAN if (y, -x) > (4, -11) else UTHUK] == card.faction


def test_whatever_no_source_gives_is_marked_house():
    own_cards = [card for card in BOX.lore.values() if card.faction != "neutral"]
    made = [*own_cards, *BOX.scenarios.values(), *BOX.armies.values(), BOX.dash, BOX.skirmish]
    assert {entry.source for entry in made} == {"house"}
