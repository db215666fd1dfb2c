import random
import re

import pytest

from bot import pack_checks
from rules import GAMES, Match
from rules.packs import applying, schema, sheets, toml_text, trials, writing
from rules.packs.applying import apply
from tests.packs.samples import LIGHTHOUSE, TWIN_DALES, file_of, mistakes_in, packed

FIVE = ["armadora", "battlelore", "border-reivers", "51st-state", "north-river"]
MAP = "[maps.2]\nmountains = []\nmap = '''\n{}\n'''"


@pytest.mark.parametrize("key", FIVE)
def test_the_starting_point_holds_the_usual_values_and_maps(key):
    text = writing.starting_point(GAMES[key])
    switched_on = re.sub("(?m)^# ", "", text)
    assert len(toml_text.read(switched_on).values) > 3
    assert apply(text.encode(), "new.toml").changes == []
    assert apply(switched_on.encode(), "new.toml").changes == []


@pytest.mark.parametrize("key", FIVE)
def test_sheets_come_back_unchanged(key):
    assert sheets.sheets_of(GAMES[key])
    for sheet in sheets.sheets_of(GAMES[key]):
        pack = apply(sheets.write(sheet), "sheet.csv")
        assert (pack.game.key, pack.changes) == (key, [])


def test_a_pack_changes_only_what_it_names_and_only_for_its_own_game():
    pack = packed("battlelore", "[units.citadel-guard]\ndice = 4")
    guard = pack.game.data.units["citadel-guard"]
    assert (guard.dice, guard.move) == (4, 2)
    assert GAMES["battlelore"].data.units["citadel-guard"].dice == 3
    assert pack.note.changes == ("Changes Citadel Guard: dice 4 (usually 3).",)


def test_rows_of_text_make_an_island():
    layout = apply(TWIN_DALES, "a.toml").game.data.maps["2"]
    assert layout.rows == ((3, 9), (2, 10), (1, 11), (1, 11), (4, 8))
    assert (layout.starts, layout.mine) == (("c1", "c11"), "a6")
    assert layout.forests == ("b3", "b9", "c6", "e4", "e8")


def test_rows_of_text_make_a_board_and_a_field():
    board = packed("armadora", "[board]\npiles = [3, 4]\nmap = '''\nM...\n....\n..M.'''").game
    assert (board.data.board.columns, board.data.board.mines) == (4, ("a1", "c3"))
    with pytest.raises(ValueError, match="eight mines"):
        board.full_options(2, {"gold": "3,4,4,5,5,6,6,7"})
    rows = [" ".join("." * (12 - n % 2)) for n in range(9)]
    rows[5:8] = ["H2 W" + " ." * 9, " ".join([".f"] * 12), "Br" + " ." * 10]
    body = "[scenarios.the-long-ford]\nmap = '''\n" + "\n".join(rows) + "'''"
    pack = packed("battlelore", body)
    card = pack.game.data.scenarios["the-long-ford"]
    assert card.laid_out() == {"a6": "hill", "b6": "water", "a8": "building"}
    assert (card.banners, card.rear, card.front[:2]) == ({"a6": 2}, ("a8",), ("f7", "g7"))
    ((_, view),) = trials.changed_maps(pack)
    assert view.board.terrain["b6"] == "water"


def test_a_card_can_be_added_renamed_or_removed():
    game = apply(LIGHTHOUSE, "a.toml").game
    assert "lighthouse" in game.setup(2, game.full_options(2, {})).deck
    body = "[base.quarry]\nname = 'Stone Pit'\n[base.dive-bar]\nremove = true"
    cards = packed("51st-state", body).game.data.cards
    assert cards["stone-pit"].gain == {"brick": 1}
    assert not {"quarry", "dive-bar"} & set(cards)


def test_a_packs_values_are_never_called_printed():
    body = "[ruins.police-patrol]\ndistance = 3\nsource = 'printed'\nprinted = ['distance']"
    game = packed("51st-state", body).game
    card = game.data.cards["police-patrol"]
    assert {card.source_of(key) for key in ("distance", "name")} == {"pack"}
    assert "from a pack" in game.glossary()["Police Patrol"]
    game = packed("battlelore", "[units.obscene]\ndice = 1\nsource = 'printed'").game
    assert "From a pack" in game.glossary()["Obscene"]


def test_a_dump_carries_its_pack():
    match = Match.start(apply(TWIN_DALES, "a.toml").game, 2, seed=b"1")
    assert Match.load(match.dump()).game.pack.name == "Twin Dales"


@pytest.mark.parametrize(
    ("game", "body", "line", "words"),
    [
        ("battlelore", "[unit.obscene]", 5, "Did you mean `units`?"),
        ("battlelore", "[units.obscene]\nhelth = 4", 6, "Did you mean `health`?"),
        ("battlelore", "[units.obscene]\ntroop = 'infantery'", 6, "Did you mean `infantry`?"),
        ("battlelore", "[units.obsene]\ndice = 1", 5, "mean to change `obscene`?"),
        ("battlelore", "[units.obscene]\ndice = 7", 6, "from 1 to 6"),
        ("battlelore", "[units.obscene]\nmove = true", 6, "whole number"),
        ("battlelore", "[units.obscene]\nname = '@everyone'", 6, "cannot have `@`"),
        ("battlelore", f"[units.obscene]\nname = '{'x' * 31}'", 6, "The most is 30"),
        ("battlelore", "[units.obscene]\nname = 'Strike'", 6, "is taken"),
        ("battlelore", "[lore.portal]\neffect = { kind = 'bost' }", 6, "Did you mean `boost`?"),
        ("battlelore", "[armies.iron-wall]\n\nunits = ['rune-golm']", 7, "mean `rune-golem`?"),
        ("51st-state", "[base.quarry]\n\ngain = { feul = 1 }", 7, "Did you mean `fuel`?"),
        ("51st-state", "[base.quarry]\ncopies = 1000000000", 6, "whole number from 1 to"),
        ("51st-state", "[base.quarry]\ncost = { fuel = 4, scrap = 4 }", 6, "6 pieces at most"),
        ("51st-state", "[base.quarry]\nname = 'Dive Bar'", 6, "is taken"),
        ("border-reivers", "[cards.dragon]\ntext = 'x'", 5, "cannot add one"),
        ("border-reivers", "[cards.spies]\nremove = true", 5, "cannot be removed"),
        ("border-reivers", "[cards.spies]\ntext = '⟦0⟧ wins'", 6, "plain text"),
        ("border-reivers", '[cards.spies]\ntext = "a\\u202eb"', 6, "plain text"),
        ("border-reivers", MAP.format("1..M..2\n...Q..."), 9, "`Q` is none"),
        ("border-reivers", MAP.format("1..M..2\n..~~..."), 9, "sea only at its ends"),
        ("border-reivers", MAP.format("1..M...\n......."), 7, "needs 2 starts"),
        ("border-reivers", MAP.format("1..M..2~~~~~~\n~~~~~~~......"), 7, "No army could get"),
        ("border-reivers", "[maps.2]\nmountains = ['a3-c9']", 6, "on no border"),
        ("armadora", "[board]\npiles = [1]", 6, "8 mines need as many"),
        ("armadora", "[armies]\nvalues.5 = [1]", 6, "There is no `5`"),
        ("north-river", "[terrains.hills]\nopposite = 'feilds'", 6, "Did you mean `fields`?"),
        ("north-river", "[points]\ntile = 1\ntile = 2", 7, "given twice"),
        ("north-river", "[points]\ntile = “2”", 6, "straight quotes"),
        ("north-river", "[points]\ntile = [1,\nroad = 2", 6, "never closed"),
        ("north-river", "[points]\ntile = " + "[" * 50 + "]" * 50, 6, "nested too deeply"),
        ("north-river", "[points]\ntile = " + "[" * 5000 + "]" * 5000, 6, "nested too deeply"),
        ("north-river", "[points]\ntile = " + "9" * 5000, 6, "too long"),
        ("north-rivr", "", 3, "Did you mean `north-river`?"),
        ("freeform", "", 3, "no game `freeform` for packs"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_is_named_with_its_line(game, body, line, words):
    found = mistakes_in(file_of(game, body))
    assert [each for each in found if each.startswith(f"Line {line}:") and words in each], found


def test_every_mistake_is_named_at_once():
    found = mistakes_in(file_of("battlelore", "[units.obscene]\nhelth = 1\ndice = 0\n[lor.x]"))
    assert [each[:6] for each in found] == ["Line 6", "Line 7", "Line 8"]


def test_a_file_that_is_too_big_or_no_pack_is_refused():
    assert "too big" in mistakes_in(TWIN_DALES + b"#" * applying.MOST_BYTES)[0]
    assert "A pack begins with" in mistakes_in(b"hello", "notes.txt")[0]
    assert "not text" in mistakes_in(b"\x89PNG\r\n\x1a\n\x00\x01")[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_saved_on_windows_is_the_same_pack(encoding):
    saved = TWIN_DALES.decode().replace("\n", "\r\n").encode(encoding)
    assert apply(saved, "a.toml.txt").game.data_hash == apply(TWIN_DALES, "a.toml").game.data_hash


@pytest.mark.parametrize(
    "text",
    [
        'key,dice,abilities\nobscene,5,"rage 1, pursue 2"\n',
        "My units\r\n\r\nKey;Dice;Abilities;Notes\r\nObscene;5,00;2 pursue, rage;mine\r\n;;;\r\n",
        "abilities\tKEY\tdice\nrage: 1; pursue: 2\tobscene\t5.0",
    ],
)
def test_a_sheet_is_read_however_it_was_saved(text):
    pack = apply(text.encode("utf-16"), "my_units.csv")
    unit = pack.game.data.units["obscene"]
    assert (unit.dice, unit.abilities) == (5, {"rage": 1, "pursue": 2})
    assert (pack.note.name, pack.changes[0].fields) == ("my units", ("dice", "abilities"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("key,dice,helth\nobscene,1,2", "Line 1: There is no column `helth`. Did you mean"),
        ("key,dice\nobscene,1\nobscene,2", "Line 3: `obscene` is on line 2 too."),
        ("key,dice\n\nobscene,2.5", "Line 3: `dice` must be a whole number"),
        ("key,dice,move\nobscene,,1", "Line 2: `dice` cannot be empty."),
    ],
)
def test_a_mistake_in_a_sheet(text, expected):
    (found,) = mistakes_in(text.encode(), "a.csv")
    assert found.startswith(expected)


def test_no_value_anywhere_makes_the_reader_fail():
    odd = [0, -1, 3, 1.5, True, "", "a1", "x y", [], [1], ["a1"], [[1, 2]], [{}], {}, {"a": {}}]
    rng, refused = random.Random(1), 0
    for key in FIVE:
        game = GAMES[key]
        entries = list(schema.entries(game.data_type, game.data_set.contents().values))
        by_section = {place[0]: (place, shape) for place, shape, _ in entries}
        for place, shape in by_section.values():
            for field in (*schema.fields_of(shape), "map", "remove"):
                lines = toml_text.table_lines(place, {field: rng.choice(odd)})
                refused += bool(mistakes_in(file_of(key, "\n".join(lines))))
    assert refused > 200


def test_the_check_plays_and_draws():
    passed = pack_checks.check(LIGHTHOUSE, "a.toml")
    assert len(passed.games) == 2
    assert passed.pictures["card-lighthouse"].startswith(b"\x89PNG")


def test_the_check_refuses_letters_that_cannot_be_drawn():
    (mistake,) = pack_checks.check(
        file_of("battlelore", "[units.obscene]\nname = '巨人'"), "a.toml"
    )
    assert (mistake.line, "font has no" in mistake.text) == (6, True)


def test_the_check_refuses_a_game_that_does_not_end_or_fails(monkeypatch):
    monkeypatch.setattr(trials, "MOST_MOVES", 5)
    assert "not over after 5 moves" in pack_checks.check(LIGHTHOUSE, "a.toml")[0].text
    monkeypatch.setattr(type(GAMES["51st-state"]), "begin", lambda *_: 1 / 0)
    assert "cannot play these values" in pack_checks.check(LIGHTHOUSE, "a.toml")[0].text
