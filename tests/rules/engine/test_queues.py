"""Queued moves, on a tiny game of buying at a price that others can raise."""

from types import MappingProxyType

import msgspec
import pytest

from rules import GAMES, IllegalMove, Match, queues
from rules.game import Game, StandingOrder
from rules.picker import Picker
from rules.record import who
from rules.steps import Auto, Cost, Decision, Field
from tests.playing import said


class State(msgspec.Struct):
    coins: list[int]
    passed: list[int]
    price: int = 1
    lucky: bool = False


class Ask(Decision, frozen=True):
    seat: int

    def awaits(self, at):
        return [self.seat]

    def prompt(self, at, seat):
        return "Well?"

    def moves(self, at, seat):
        return ["yes", "no"]

    def play(self, play, seat, words):
        play.say(f"{who(seat)}: {words[0]}")


class Open(Ask, frozen=True, tag="open"):
    pass


class Bow(Ask, frozen=True, tag="bow"):
    interrupts = True


class Tip(Ask, frozen=True, tag="tip"):
    queueable = True

    def standing_order(self, at, seat):
        return "tip"

    def answer(self, at, seat, choice):
        return choice


class Go(Ask, frozen=True, tag="go"):
    queueable = True

    def moves(self, at, seat):
        buy = ["buy"] if at.state.coins[seat] >= at.state.price else []
        return [*buy, "wait", "inflate", "ruin", "bless", "roll", "greet", "dine", "shout", "pass"]

    def field(self, at, seat, words):
        return Field("Cry") if words == ("shout",) else None

    def cost(self, at, seat, words):
        return f"{at.state.price} gold" if words == ("buy",) else ""

    def refusal(self, at, seat, words):
        return "You lack the gold."

    def forced(self, at, seat):
        return "pass" if at.state.coins[seat] < 0 else None

    def play(self, play, seat, words):
        (verb,), state, rival = words, play.state, play.seats_after(seat)[0]
        play.say(f"{who(seat)}: {verb}")
        state.coins[seat] -= state.price * (verb == "buy")
        state.coins[rival] -= 9 * (verb == "ruin")
        state.price += verb == "inflate"
        state.lucky |= verb == "bless"
        state.passed += [seat] * (verb == "pass")
        if verb == "roll" or (verb == "buy" and state.lucky):
            play.chance.die(6)
        play.then(*{"greet": [Bow(rival)], "dine": [Tip(seat)]}.get(verb, []))


class NextGo(Auto, frozen=True, tag="next-go"):
    after: int

    def run(self, play):
        left = [seat for seat in play.seats_after(self.after) if seat not in play.state.passed]
        if left:
            play.then(Go(left[0]), NextGo(left[0]))
        else:
            play.state.coins, play.state.passed = [2] * play.players, []
            play.then(*map(Open, play.seats), NextGo(-1))


class Bazaar(Game):
    key = title = "bazaar"
    player_counts = (2, 3)
    orders = MappingProxyType({"tip": StandingOrder("Tip", {"yes": "Yes", "no": "No"}, "no")})
    data = None
    state_type = board_type = State
    steps = (Open, Bow, Tip, Go, NextGo)

    def setup(self, players, options):
        return State([2] * players, [])

    def begin(self, play):
        play.then(NextGo(-1))

    def see(self, at, seat):
        return at.state

    def sample(self, view, chance):
        return view.board

    def scores(self, at):
        return at.state.coins

    def next_go(self, play, seat):
        play.steps[:] = [NextGo(seat), Go(seat)]
        return seat not in play.state.passed


@pytest.fixture(autouse=True)
def bazaar(monkeypatch):
    monkeypatch.setitem(GAMES, "bazaar", Bazaar())


def queued(*moves, players=2):
    """It is seat 0's go, and seat 1 has queued these."""
    match = Match.start("bazaar", players, seed=b"bazaar")
    for move in moves:
        match.enqueue(1, move)
    return match


def queue(match, seat=1):
    return [entry.move for entry in match.view(seat).queue]


def test_one_queued_move_is_played_at_each_go_with_no_hand_over():
    match = queued("buy", "pass")
    record = match.play(0, "wait")
    assert (match.position.state.coins, queue(match)) == ([2, 1], ["pass"])
    assert match.waiting() == (0,)
    assert not record.handed_over
    match.play(0, "wait")
    assert (match.position.state.passed, queue(match)) == ([1], [])


def test_several_queues_run_in_turn_until_one_is_empty():
    match = queued("wait", "wait", players=3)
    match.enqueue(2, "inflate")
    match.play(0, "wait")
    assert said(match) == "⟦0⟧: wait ⟦1⟧: wait ⟦2⟧: inflate"
    assert match.play(0, "wait").handed_over
    assert match.waiting() == (2,)


def test_a_queue_is_private_and_its_moves_read_like_any_other():
    match, plain = queued("buy"), queued()
    assert [match.view(seat) for seat in (0, None)] == [plain.view(seat) for seat in (0, None)]
    assert not match.last.events
    assert match.decision(0) == plain.decision(0)
    match.play(0, "wait")
    assert said(match, 0) == "⟦0⟧: wait ⟦1⟧: buy"
    assert "Your queue played “buy”." in said(match, 1)


def test_choices_come_from_the_position_after_the_earlier_queued_moves():
    assert "buy" in queues.plan(queued("buy").view(1)).moves
    match = queued("buy", "buy")
    assert "buy" not in Picker(queues.plan(match.view(1))).moves
    with pytest.raises(IllegalMove, match="lack the gold"):
        match.enqueue(1, "buy")
    assert match.position.state.coins == [2, 2]


@pytest.mark.parametrize("last", ["roll", "pass"])
def test_nothing_can_follow_a_draw_or_a_pass(last):
    match = queued("wait", last)
    assert queues.plan(match.view(1)) is None
    with pytest.raises(IllegalMove, match="Nothing can follow"):
        match.enqueue(1, "wait")


def test_a_draw_that_was_not_foreseen_ends_the_queue():
    match = queued("buy", "wait")
    match.play(0, "bless")
    assert queue(match) == []
    assert "stopped at “wait”. A draw came first." in said(match, 1)


def test_an_opponents_draw_does_not():
    match = queued("buy", "wait")
    match.play(0, "roll")
    assert queue(match) == ["wait"]


def test_a_queue_stops_at_a_move_that_is_no_longer_legal_and_says_why():
    match = queued("buy", "pass")
    match.position.state.coins[1] = 0
    assert match.play(0, "wait").handed_over
    assert (match.waiting(), queue(match)) == ((1,), [])
    assert "stopped at “buy”. You lack the gold." in said(match, 1)
    assert "queue" not in said(match, 0)


def test_a_queue_stops_when_a_cost_has_changed():
    match = queued("buy", "pass")
    match.play(0, "inflate")
    assert (match.waiting(), queue(match), match.position.state.coins) == ((1,), [], [2, 2])
    assert "It cost 1 gold, and now costs 2 gold." in said(match, 1)


def price_in(monkeypatch, unit):
    def cost(self, at, seat, words):
        return Cost(("coin",) * at.state.price, f"{at.state.price} {unit}")

    monkeypatch.setattr(Go, "cost", cost)


def test_a_queue_goes_on_when_only_the_wording_of_a_cost_has_changed(monkeypatch):
    price_in(monkeypatch, "gold")
    saved = queued("buy").dump()
    price_in(monkeypatch, "ducats")
    match = Match.load(saved)
    match.play(0, "wait")
    assert match.position.state.coins == [2, 1]


@pytest.mark.parametrize(("move", "coins"), [("wait", [2, 1]), ("inflate", [2, 2])])
def test_a_cost_that_the_first_release_stored_as_text_still_guards_a_queue(
    monkeypatch, move, coins
):
    saved = queued("buy").dump()
    assert b'{"move":"buy","cost":"1 gold"}' in saved
    price_in(monkeypatch, "gold")
    match = Match.load(saved)
    match.play(0, move)
    assert match.position.state.coins == coins


def test_a_queue_that_a_forced_pass_cut_short_does_not_fire_next_round():
    match = queued("buy")
    for seat, move in ((0, "ruin"), (0, "pass"), (0, "yes")):
        match.play(seat, move)
    assert "stopped at “buy”. The game has moved on." in said(match, 1)
    match.play(1, "yes")
    match.play(0, "wait")
    assert (match.waiting(), match.position.state.coins) == ((1,), [2, 2])


def test_a_forced_move_uses_up_the_same_queued_move():
    match = queued("pass")
    match.play(0, "ruin")
    assert (queue(match), match.position.state.passed) == ([], [1])


def test_a_queue_outlasts_an_out_of_turn_question():
    match = queued("buy")
    match.play(0, "greet")
    assert (match.waiting(), queue(match)) == ((1,), ["buy"])
    match.play(1, "yes")
    assert match.position.state.coins == [2, 1]


def test_a_follow_up_is_queued_unless_a_standing_order_will_answer_it():
    match = queued("dine")
    assert "buy" in queues.plan(match.view(1)).moves
    match.set_order(1, "tip", "ask")
    assert queues.plan(match.view(1)).moves == ("yes", "no")
    match.enqueue(1, "yes")
    match.play(0, "wait")
    assert said(match) == "⟦0⟧: wait ⟦1⟧: dine ⟦1⟧: yes"


def test_a_move_with_a_free_field_cannot_be_queued():
    assert "shout" not in queues.plan(queued().view(1)).moves


def test_the_awaited_seat_and_spectators_have_no_plan():
    match = queued()
    assert queues.plan(match.view(None)) is None
    with pytest.raises(IllegalMove, match="your go now"):
        match.enqueue(0, "wait")


def test_a_queue_has_a_limit():
    match = queued(*["wait"] * queues.LONGEST_QUEUE)
    with pytest.raises(IllegalMove, match="queue is full"):
        match.enqueue(1, "wait")


def test_unqueue_drops_the_last_move_and_a_queue_survives_saving():
    match = queued("buy", "pass")
    match.unqueue(1)
    match = Match.load(match.dump())
    assert queue(match) == ["buy"]
    match.unqueue(1)
    with pytest.raises(IllegalMove, match="empty"):
        match.unqueue(1)


def test_a_queued_answer_closes_undo_and_an_undo_drops_the_queue_that_followed():
    match = queued("wait")
    match.play(0, "wait")
    assert not match.can_undo(0)
    match.play(0, "buy")
    match.enqueue(0, "buy")
    match.undo(0)
    assert queue(match, 0) == []


def test_resigning_drops_the_queue():
    match = queued("buy", players=3)
    match.resign(1)
    match.play(0, "wait")
    assert (match.waiting(), queue(match)) == ((2,), [])
