import pytest

from rules import GAMES, Match
from rules.chance import commitment
from rules.export import export, verify
from tests.rules.export.logbook import NAMES, SEED, Logbook


def sentences(file):
    return [sentence for entry in file["log"] for sentence in entry.get("said", ())]


def test_in_mid_game_a_seat_reads_its_own_secrets_and_no_others():
    file = Logbook().play("warrior 5 a1", "warrior 4 b1").json(seat=0)
    assert file["log"][1:] == [
        {
            "input": "move",
            "seat": 0,
            "move": "warrior 5 a1",
            "said": ["Blue places a warrior of strength 5 on a1."],
        },
        {"said": ["Örange places a warrior on b1."]},
    ]
    assert list(file["log"][0]) == ["said"]
    assert (file["seen_by"], file["commitment"]) == (0, commitment(SEED))
    assert "seed" not in file


@pytest.mark.parametrize("seat", [0, None])
def test_in_mid_game_nothing_depends_on_what_others_did_in_secret(seat):
    plain = Logbook().play("warrior 5 a1", "warrior 1 b1")
    fussy = Logbook().play("warrior 5 a1", "warrior 3 h1").do("undo", 1).play("warrior 4 b1")
    assert plain.file(seat) == fussy.file(seat)


def test_a_rewind_can_bring_back_a_move_that_was_undone():
    book = Logbook().play("warrior 5 a1")
    earlier = Match.load(book.match.dump())
    book.do("undo", 0).play("warrior 1 b1").do("rewind", earlier)
    assert sentences(book.json())[1:] == ["Blue places a warrior on a1."]


def test_afterwards_everyone_gets_everything():
    book = Logbook().play("warrior 5 a1", "pass", "pass")
    file = book.json()
    assert book.file(0) == book.file(1) == book.file(None)
    assert bytes.fromhex(file["seed"]) == SEED
    assert len(file["log"][0]["draws"]) == 8
    assert file["log"][1]["told"] == {"0": ["Blue places a warrior of strength 5 on a1."]}
    assert (file["result"]["winners"], file["result"]["scores"]) == ([0], [40, 0])
    assert (file["rules_version"], file["data_hash"]) == (2, GAMES["armadora"].data_hash)


def test_each_input_has_a_line_of_its_own():
    lines = Logbook().play("warrior 5 a1", "pass", "pass").file().decode().splitlines()
    assert sum(line.startswith('    {"number": ') for line in lines) == 4


def test_a_game_that_was_upgraded_in_play_says_so_and_is_replayed(monkeypatch):
    book, begun = Logbook().play("warrior 5 a1"), GAMES["armadora"].version
    monkeypatch.setattr(GAMES["armadora"], "version", begun + 1)
    book.match = Match.load(Match.load(book.match.dump()).dump())
    book.play("pass", "pass")
    assert book.json()["rules_version"] == begun
    *_, changed, replayed = verify(book.file()).findings
    assert "changed while the game was being played" in changed
    assert "replay under this release's rules, to the same result" in replayed


def test_a_log_with_a_record_missing_is_refused():
    book = Logbook().play("warrior 5 a1")
    with pytest.raises(ValueError, match="records from 1 to 2"):
        export(book.match, book.records[1:], NAMES[:2], 0)
