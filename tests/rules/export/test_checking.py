import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import GAMES
from rules.export import MOST_BYTES, Uncheckable, verify
from tests.rules.export.logbook import Logbook, busy_game


def short_game():
    return Logbook().play("warrior 5 a1", "warrior 1 b1").do("undo", 1).play("pass", "pass")


def altered(path, value):
    """The verdict on the short game with one value changed, or with None removed."""
    holder = file = short_game().json()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    if value is None:
        del holder[last]
    else:
        holder[last] = value
    return verify(json.dumps(file).encode())


def assert_replays(book):
    verdict = verify(book.file())
    assert not verdict.misfit
    assert verdict.findings[-1].startswith(f"All {len(book.records)} inputs replay")


@pytest.mark.parametrize("key", GAMES)
def test_an_honest_game_fits(key):
    assert_replays(busy_game(key))


def test_late_seats_asides_typed_text_and_an_agreed_draw_replay():
    book = Logbook("freeform", 2, master="on").do("admit").do("play_aside", 0, "monster", "Troll")
    assert_replays(book.do("play", 0, "end-turn", "I wait.").do("agree_draw"))


@pytest.mark.parametrize(
    ("path", "value", "misfit"),
    [
        ("seed", "00" * 32, "not the one that the commitment"),
        ("seat_order", [0, 0], "order of the seats"),
        ("data_hash", "other", "not the ones that their hash names"),
        ("data", "AAAA", "maps and cards are damaged"),
        ("log.0.draws.7", [1, 2], "Input 1, draw 8: the file has 2 out of 1, but the seed gives 1"),
        ("log.0.draws.7", None, "Input 1 has other draws than the rules call for"),
        ("log.0.roll", 1, "Input 1 should hold roll 0"),
        ("log.0", None, "does not begin with the start"),
        ("log.2", None, "Input 3 is missing"),
        ("log.5", None, "stops before the game is over"),
        ("log.1.move", "warrior 5 d1", "Input 2 ('warrior 5 d1') is not allowed: 'd1 is a mine"),
        ("log.1.seat", 1, "Input 2 ('warrior 5 a1') is not allowed"),
        ("log.1.seat", 7, "There is no seat 7"),
        ("log.1.input", "start", "is not allowed"),
        ("log.3.withdraws", [2], "takes back other inputs"),
        ("options.rules", "mine", "cannot be set up"),
        ("result.winners", [1], "gives the winners as (1,), but the moves lead to (0,)"),
        ("result.scores", [41, 0], "gives the scores"),
        ("result", None, "gives the winners as None"),
    ],
)
def test_the_first_thing_that_does_not_fit_is_named(path, value, misfit):
    assert misfit in altered(path, value).misfit


@pytest.mark.parametrize(
    ("path", "value", "finding"),
    [
        ("rules_version", 99, "not replayed: the game had version 99"),
        ("game", "chess", "not replayed: this release has no game 'chess'"),
        ("log.1.said.0", "Blue cheats.", "input 2 reads differently"),
    ],
)
def test_what_could_not_be_confirmed_is_said(path, value, finding):
    verdict = altered(path, value)
    assert not verdict.misfit
    assert any("Every draw fits" in line for line in verdict.findings)
    assert finding in verdict.findings[-1]


def test_a_file_that_only_names_unknown_data_is_not_replayed():
    file = short_game().json() | {"data_hash": "other"}
    del file["data"]
    verdict = verify(json.dumps(file).encode())
    assert not verdict.misfit
    assert "not replayed: the game had other maps" in verdict.findings[-1]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: b" ", "empty"),
        (lambda file: file[: len(file) // 2], "cut off"),
        (lambda file: file + b" " * MOST_BYTES, "too big"),
        (lambda file: b"\x89PNG", "damaged, or is not an export"),
        (lambda file: b"[1]", "not a file that Turnkeeper exported"),
        (lambda file: b'{"a":' + b"[" * 100_000, "damaged|cut off"),
        (lambda file: file.replace(b'"format": 1', b'"format": 2'), "newer Turnkeeper"),
        (lambda file: file.replace(b'"seed": "00', b'"seed": "0'), "lacks a digit"),
        (lambda file: file.replace(b'"seed": "00', b'"seed": "zz'), r"damaged.*\$\.seed"),
        (lambda file: file.replace(b'"draws": [[8', b'"draws": [[0'), r"damaged.*draws"),
        (lambda file: Logbook().file(0), "before the game ended"),
    ],
)
def test_a_file_that_cannot_be_checked_says_why(spoil, message):
    with pytest.raises(Uncheckable, match=message):
        verify(spoil(short_game().file()))


def test_a_byte_order_mark_and_windows_line_ends_do_no_harm():
    assert not verify(b"\xef\xbb\xbf" + short_game().file().replace(b"\n", b"\r\n")).misfit


FILE = short_game().file()


@settings(max_examples=300)
@given(st.integers(0, len(FILE) - 1), st.sampled_from(b'019-"{}[],x\xff'))
def test_one_wrong_byte_never_crashes_the_check(place, byte):
    try:
        verdict = verify(FILE[:place] + bytes([byte]) + FILE[place + 1 :])
    except Uncheckable:
        return
    assert verdict.findings or verdict.misfit
