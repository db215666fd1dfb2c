import pytest

from rules import IllegalMove, Match
from tests.playing import play_all
from tests.rules.engine.skirmish import after

pytestmark = pytest.mark.usefixtures("skirmish")


def copy(match):
    return Match.load(match.dump())


def test_moves_are_taken_back_one_at_a_time_also_after_a_restart():
    match, views = after(), []
    for move, text in [("step", None), ("bid", "4"), ("step", None), ("end", None)]:
        views.append(match.view(0))
        match.play(0, move, text)
    for number in (5, 4, 3, 2):
        match = copy(match)
        assert match.undo(0).withdraws == (number,)
        assert match.view(0) == views.pop()
    assert not match.can_undo(0)


def test_nobody_takes_back_anothers_move():
    match = after("step")
    before = match.dump()
    with pytest.raises(IllegalMove, match="no move"):
        match.undo(1)
    assert match.dump() == before


@pytest.mark.parametrize(
    "move",
    [
        pytest.param("roll", id="a die"),
        pytest.param("draw", id="a card"),
        pytest.param("peek", id="a secret"),
        pytest.param("attack", id="a standing order that declines"),
        pytest.param("push", id="another seat's forced move"),
    ],
)
def test_what_closes_undo(move):
    match = after("step", move)
    assert not match.can_undo(0)
    closed = match.view(0)
    play_all(match, "step").undo(0)
    assert (match.view(0), match.can_undo(0)) == (closed, False)


def test_an_attack_can_be_taken_back_until_it_is_answered():
    match = after("attack", asking=True)
    assert match.can_undo(0)
    match.play(1, "yield")
    match.undo(1)
    assert (match.waiting(), match.can_undo(0)) == ((1,), False)


def test_a_new_standing_order_closes_undo_only_by_answering():
    match = after("attack", players=3, asking=True)
    match.set_order(2, "defence", "never")
    assert match.can_undo(0)
    match.set_order(1, "defence", "never")
    assert not match.can_undo(0)


@pytest.mark.parametrize("act", [Match.abandon, Match.agree_draw, lambda match: match.resign(2)])
def test_endings_and_resignations_close_undo(act):
    match = after("step", players=3)
    act(match)
    assert not match.can_undo(0)


def test_an_aside_closes_undo_so_that_it_is_never_lost():
    match = play_all(Match.start("freeform", 2, seed=b"s"), "end-turn")
    match.play_aside(1, "score 2")
    assert not match.can_undo(0)


def test_each_seat_undoes_its_own_draft_whatever_the_others_have_done():
    match = after("stakes", players=3)
    for seat, move in [(0, "raise"), (1, "raise"), (0, "ready"), (1, "raise"), (1, "ready")]:
        match.play(seat, move)
    match.undo(0)
    match.undo(0)
    assert (match.position.state.stakes, match.waiting()) == ([0, 2, 0], (0, 2))
    assert (match.can_undo(0), match.can_undo(1)) == (False, True)


def test_drafts_are_final_once_all_have_confirmed():
    match = after("stakes", "ready", "ready")
    assert not any(map(match.can_undo, (0, 1)))


def test_an_announcement_does_not_make_the_others_drafts_final():
    match = Match.start("freeform", 3, {"turns": "at-once"}, seed=b"s")
    match.play(0, "seal", "north")
    assert match.play(1, "finish").handed_over
    assert match.can_undo(0)


def test_a_rewind_withdraws_what_followed_and_rolls_afresh():
    match = after("step")
    earlier = copy(match)
    first = match.play(0, "roll")
    match.play(0, "end")
    record = match.rewind(earlier)
    assert (record.withdraws, record.number) == ((3, 4), 5)
    assert match.view(0) == earlier.view(0)
    second = match.play(0, "roll")
    assert second.roll == first.roll + 1
    assert second.draws != first.draws


def test_a_rewind_within_a_turn_is_posted_and_dates_every_panel():
    match, earlier = after("roll", "step"), after()
    counts = [match.decision(seat) for seat in (0, 1)]
    assert match.rewind(earlier).handed_over
    assert [match.decision(seat) for seat in (0, 1)] == [count + 1 for count in counts]
    assert not match.can_undo(0)


def test_a_rewind_keeps_standing_orders():
    match = after("roll")
    match.set_order(1, "defence", "always")
    match.rewind(after())
    assert match.view(1).orders == {"defence": "always"}


@pytest.mark.parametrize(
    "other",
    [
        pytest.param(lambda: after("step"), id="now"),
        pytest.param(lambda: after("step", "step"), id="later"),
        pytest.param(lambda: Match.start("skirmish", 2, seed=b"other"), id="another seed"),
        pytest.param(lambda: Match.start("armadora", 2, seed=b"skirmish"), id="another game"),
    ],
)
def test_a_rewind_needs_an_earlier_moment_of_the_same_match(other):
    with pytest.raises(IllegalMove, match="not an earlier moment"):
        after("step").rewind(other())


def test_a_rewind_cannot_unseat_a_newcomer():
    match = Match.start("freeform", 2, {"master": "on"}, seed=b"s")
    earlier = copy(match)
    match.admit()
    with pytest.raises(IllegalMove, match="joined"):
        match.rewind(earlier)
