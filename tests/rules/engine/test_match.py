import pytest

from rules import IllegalMove, Match
from rules.errors import MalformedMove, OutOfTurn
from tests.playing import play_all, said
from tests.rules.engine.skirmish import Defend, NextTurn, Stakes, after

pytestmark = pytest.mark.usefixtures("skirmish")


def made_stale(match, act):
    """The seats whose decision count the act raises."""
    before = [match.decision(seat) for seat in range(match.players)]
    act()
    assert all(match.decision(seat) >= count for seat, count in enumerate(before))
    return {seat for seat, count in enumerate(before) if match.decision(seat) > count}


def test_the_count_rises_on_a_move_on_an_undo_and_on_being_awaited():
    match = after(players=3)
    assert made_stale(match, lambda: match.play(0, "step")) == {0}
    assert made_stale(match, lambda: match.play(0, "end")) == {0, 1}
    assert made_stale(match, lambda: match.undo(0)) == {0}
    assert made_stale(match, lambda: match.play(0, "end")) == {0, 1}


def test_seats_that_act_together_do_not_make_each_other_stale():
    match = after("stakes", players=3)
    assert made_stale(match, lambda: match.play(1, "raise")) == {1}
    assert made_stale(match, lambda: match.play(1, "ready")) == {1}
    assert made_stale(match, lambda: match.undo(1)) == {1}


def test_a_seat_is_newly_awaited_when_another_closes_the_round_over_its_head():
    match = Match.start("freeform", 2, {"turns": "at-once", "master": "on"}, seed=b"s")
    match.play(0, "end-turn")
    assert made_stale(match, lambda: match.play_aside(0, "skip 2")) == {0, 1}


def test_only_a_change_of_hands_is_posted():
    match = after()
    posted = [match.play(0, move).handed_over for move in ("step", "roll", "attack", "end")]
    assert posted == [False, False, False, True]


def test_the_end_of_a_draft_is_posted_even_if_the_last_to_confirm_plays_next():
    match = after("stakes")
    match.play(1, "ready")
    assert match.play(0, "ready").handed_over
    assert match.waiting() == (0,)


def test_a_draft_that_opens_and_closes_at_once_is_not_posted(monkeypatch):
    monkeypatch.setattr(Stakes, "forced", lambda step, at, seat: "ready")
    assert not after().play(0, "stakes").handed_over


def test_an_automatic_answer_reads_like_a_manual_one_except_to_its_owner():
    automatic, manual = after("attack"), after("attack", asking=True)
    asked = said(manual, 0)
    manual.play(1, "yield")
    assert said(automatic, 0) == said(automatic) == f"{asked} {said(manual, 0)}"
    assert "Your standing order answered. Block: Never." in said(automatic, 1)
    assert [event.order for event in automatic.last.events if event.order] == ["defence"]


def test_an_order_that_answers_again_and_again_tells_its_owner_once_an_input():
    match = after(players=3)
    for _ in range(2):
        match.position.steps[-1:-1] = [Defend(1), Defend(2), Defend(1)]
        match.play(0, "end")
        assert said(match).count("yield") == 3
        assert [said(match, seat).count("standing order") for seat in range(3)] == [0, 1, 1]
        play_all(match, "end", "end")


def test_a_standing_order_is_private_and_makes_no_panel_stale():
    match = after()
    others = match.view(0), match.view(None)
    assert made_stale(match, lambda: match.set_order(1, "defence", "always")) == set()
    assert (match.view(0), match.view(None)) == others
    assert match.last.events == ()
    assert "block" in said(play_all(match, "attack"))


def test_a_new_standing_order_answers_the_open_question():
    match = after("attack", asking=True)
    assert made_stale(match, lambda: match.set_order(1, "defence", "always")) == {0, 1}
    assert (match.waiting(), match.position.state.hands[1]) == ((0,), [])


@pytest.mark.parametrize(
    "order", [(0, "defence", "maybe"), (0, "x", "ask"), (-1, "defence", "ask")]
)
def test_an_unknown_standing_order_is_refused(order):
    with pytest.raises(IllegalMove):
        after().set_order(*order)


def test_a_forced_move_is_played_unasked():
    match = after("push", asking=True)
    assert (match.waiting(), said(match, 1)) == ((0,), "⟦0⟧: push ⟦1⟧: yield")


def test_a_rule_that_loops_fails_instead_of_hanging(monkeypatch):
    match = after()
    monkeypatch.setattr(NextTurn, "run", lambda step, play: play.then(step))
    with pytest.raises(RuntimeError, match="never comes to rest"):
        match.play(0, "end")


def test_only_an_awaited_seat_can_be_skipped():
    assert [after().harmless(seat) for seat in (0, 1)] == ["end", None]


@pytest.mark.parametrize(
    ("move", "text", "logged"),
    [
        ("bid", None, "bid 1"),
        ("bid", " ", "bid 1"),
        ("bid", " +5.", "bid 5"),
        ("bid", "−5", "bid -5"),
        ("shout", None, "shout Ho"),
        ("shout", "Ça *Va* 棋", "shout Ça *Va* 棋"),
        ("shout", "⟦9⟧", "shout [9]"),
        ("step", " ", "step"),
    ],
)
def test_a_free_field(move, text, logged):
    match = after()
    assert match.play(0, move, text).input.text == text
    assert said(match) == f"⟦0⟧: {logged}"


@pytest.mark.parametrize(
    ("move", "text", "reason"),
    [
        *(("bid", text, "from -5 to 5") for text in ("6", "-6", "1.5", "lots", "9" * 5000)),
        ("shout", "x" * 11, "11 characters; the most is 10"),
        ("shout", "cut \ud83d", "broken character"),
        ("step", "twice", "takes no text"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_field_changes_nothing(move, text, reason):
    match = after("step")
    before = match.dump()
    with pytest.raises(MalformedMove, match=reason):
        match.play(0, move, text)
    assert match.dump() == before


@pytest.mark.parametrize("seat", [1, 2, -1])
def test_a_move_out_of_turn_says_who_is_awaited(seat):
    with pytest.raises(OutOfTurn, match="waiting for ⟦0⟧"):
        after().play(seat, "step")


def test_the_last_side_left_wins():
    match = after("step")
    assert match.resign(0).handed_over
    assert (match.outcome().winners, match.outcome().scores) == ((1,), (1, 0))


@pytest.mark.parametrize(
    ("moves", "leaver", "waiting"),
    [
        pytest.param([], 0, (1,), id="on its turn"),
        pytest.param([], 1, (0,), id="out of turn"),
        pytest.param(["attack"], 1, (0,), id="while asked"),
        pytest.param(["stakes", "ready", "ready"], 2, (0,), id="last in a draft"),
    ],
)
def test_the_rest_play_on_after_a_resignation(moves, leaver, waiting):
    match = after(*moves, players=3, asking=True)
    assert match.resign(leaver).handed_over
    assert match.waiting() == waiting
    assert leaver not in play_all(match, "end").waiting() + play_all(match, "end").waiting()
    with pytest.raises(IllegalMove, match="not in the game"):
        match.resign(leaver)


def test_a_team_plays_on_while_one_partner_remains():
    match = Match.start("armadora", 4, seed=b"s")
    match.resign(0)
    match.resign(1)
    assert match.outcome() is None
    match.resign(2)
    assert match.outcome().winners == (3,)


@pytest.mark.parametrize(("end", "winners"), [(Match.agree_draw, (0, 1)), (Match.abandon, ())])
def test_nothing_can_be_done_after_the_end(end, winners):
    match = after(players=3)
    match.resign(2)
    end(match)
    assert match.outcome().winners == winners
    for act in (
        lambda: match.play(0, "step"),
        lambda: match.resign(0),
        lambda: match.set_order(0, "defence", "ask"),
        lambda: match.rewind(after(players=3)),
        match.admit,
        match.abandon,
    ):
        with pytest.raises(IllegalMove, match="is over"):
            act()


@pytest.mark.parametrize(
    ("game", "players", "options", "reason"),
    [
        ("chess", 2, {}, "no game 'chess'"),
        ("armadora", 5, {}, "2, 3 or 4 players"),
        ("armadora", 2, {"speed": "fast"}, "no option 'speed'"),
        ("armadora", 2, {"rules": "mine"}, "basic or advanced"),
    ],
)
def test_a_game_that_cannot_start_says_why(game, players, options, reason):
    with pytest.raises(ValueError, match=reason):
        Match.start(game, players, options, seed=b"s")
