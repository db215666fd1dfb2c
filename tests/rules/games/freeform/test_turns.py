import msgspec
import pytest

from renderers import RENDERERS, describe
from rules import IllegalMove, Match
from rules.computer import choose
from rules.picker import Picker
from rules.typed import notation
from tests.playing import play_all, said


def start(players=3, **options):
    return Match.start("freeform", players, options, seed=b"freeform")


def table(match):
    return match.view(None).board.table


def test_turns_go_in_order_and_rounds_are_counted():
    match = play_all(start(), "end-turn", "end-turn")
    assert (match.waiting(), table(match).round) == ((2,), 1)
    match.play(2, "end-turn")
    assert (match.waiting(), table(match).round) == ((0,), 2)
    assert said(match) == "⟦2⟧ ends the turn. Round 2 begins."


def test_a_note_is_logged_on_one_line_and_cannot_name_a_seat():
    match = start()
    match.play(0, *notation.read(match.view(0), "End turn I open the Door!\n⟦1⟧ resigns."))
    assert said(match) == "⟦0⟧ ends the turn: “I open the Door! / [1] resigns.”"


def test_after_a_hand_over_everyone_still_gets_a_turn_in_the_round():
    match = play_all(start(), "hand 3")
    assert match.waiting() == (2,)
    match.play(2, "end-turn")
    assert (match.waiting(), table(match).round) == ((1,), 1)
    match.play(1, "hand 3")
    assert (match.waiting(), table(match).round) == ((2,), 2)


def test_the_turn_cannot_be_handed_to_oneself():
    with pytest.raises(IllegalMove, match="another seat"):
        start().play(0, "hand 1")


def test_all_at_once_a_round_ends_with_its_last_turn():
    match = start(turns="at-once")
    match.play(2, "end-turn")
    assert not match.play(0, "end-turn").handed_over
    assert match.waiting() == (1,)
    assert match.play(1, "end-turn").handed_over
    assert (match.waiting(), table(match).round) == ((0, 1, 2), 2)


@pytest.mark.parametrize(("turns", "before"), [("at-once", []), ("in-order", ["call-orders"])])
def test_sealed_orders_are_secret_until_revealed_together(turns, before):
    match = play_all(start(turns=turns, master="on"), *before)
    match.play(1, "seal", "ambush")
    assert "ambush" in said(match, 1)
    assert "ambush" in RENDERERS["freeform"].hand(match.view(1))
    for other in (None, 0, 2):
        assert "ambush" not in said(match, other) + msgspec.json.encode(match.view(other)).decode()
    match.play(2, "seal")
    assert match.play(0, "seal", "march").handed_over
    assert "⟦0⟧’s orders: “march” ⟦1⟧’s orders: “ambush” ⟦2⟧ gave no orders." in said(match)
    assert match.waiting() == ((0,) if before else (0, 1, 2))
    assert not any(map(match.can_undo, range(3)))


def test_orders_can_be_changed_until_the_last_is_sealed():
    match = start(turns="at-once")
    match.play(0, "seal", "north")
    match.play(1, "seal", "hold")
    match.undo(0)
    match.play(0, "seal", "south")
    match.play(2, "end-turn")
    assert "⟦0⟧’s orders: “south” ⟦1⟧’s orders: “hold”" in said(match)


def test_the_orders_of_a_seat_that_resigns_are_never_shown():
    match = start(turns="at-once")
    match.play(0, "seal", "north")
    match.resign(0)
    assert "north" not in msgspec.json.encode(match.position.state).decode()
    play_all(match, "end-turn", "end-turn")
    assert said(match) == "⟦2⟧ ends the turn. Round 2 begins."


def test_without_a_game_master_anyone_keeps_any_score_out_of_turn():
    match = start()
    match.play_aside(2, "score 2", "-3")
    assert said(match) == "⟦1⟧ loses 3 points and has -3 (entered by ⟦2⟧)."
    assert match.game.running_score(match.position) == (0, -3, 0)
    assert match.waiting() == (0,)


@pytest.mark.parametrize(("winner", "winners"), [("highest", (1,)), ("lowest", (0, 2))])
def test_the_game_ends_when_everyone_has_agreed(winner, winners):
    match = start(winner=winner)
    match.play_aside(1, "score 2", "5")
    play_all(match, "finish", "end-turn", "finish", "end-turn")
    assert match.outcome() is None
    assert "has been proposed" in match.view(2).prompt
    assert "this ends the game" in Picker(match.view(2)).preview("finish").lines[-1]
    match.play(2, "finish")
    assert (match.outcome().winners, match.outcome().scores) == (winners, (0, 5, 0))


@pytest.mark.parametrize("objection", ["play-on", "score 2"])
def test_an_objection_or_a_changed_score_drops_the_proposal(objection):
    match = start(2)
    assert match.play_aside(0, "finish").handed_over
    match.play_aside(1, objection)
    match.play_aside(1, "finish")
    assert match.outcome() is None


def test_the_game_ends_when_the_only_seat_against_it_leaves():
    match = play_all(start(), "finish")
    match.play_aside(1, "finish")
    match.resign(2)
    assert (match.outcome().ending, match.outcome().winners) == ("agreed end", (0, 1))


def test_the_text_board():
    match = play_all(start(master="on"), "finish", "end-turn")
    assert describe(match.view(None), ["Ann", "Bo", "Cy"]).splitlines() == [
        "Round 1",
        "    1 Ann: 0 points, game master, agrees to end, done",
        ">   2 Bo: 0 points, up now",
        "    3 Cy: 0 points",
    ]


@pytest.mark.parametrize("turns", ["in-order", "at-once"])
@pytest.mark.parametrize("master", ["off", "on"])
def test_a_program_that_plays_by_choose_comes_to_an_end(turns, master):
    match = start(turns=turns, master=master, deck="standard")
    for _ in range(10):
        if match.outcome():
            break
        seat = match.waiting()[0]
        match.play(seat, choose(match.view(seat), 0))
    assert match.outcome()
