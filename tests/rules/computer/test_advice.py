import re
from itertools import count

import pytest

from rules import GAMES, Match
from rules.aims import Aim
from rules.computer.advice import hint, reason_for
from rules.sampling import sample_position
from rules.strategy import Candidate
from tests.playing import played_at_random
from tests.rules.computer.clock import Ticks
from tests.rules.computer.stones import Stones, Take

REFEREED = ["armadora", "battlelore", "border-reivers", "51st-state", "north-river"]
EXACT_CHANGE = re.compile(r"(?:raises|cuts) ((?:(?! and ).)+?) from (-?\d+) to (-?\d+)")


def stones(heap, **options):
    return Match.start("stones", 2, {"stones": str(heap), **options}, seed=b"").view(0)


def amounts(match, seat):
    return {aim.name: aim.amount for aim in match.game.aims(match.position, seat)}


@pytest.mark.parametrize("key", REFEREED)
def test_what_a_reason_says_of_a_move_happens_when_it_is_played(key):
    checked = 0
    for moves in range(4, 60, 11):
        match = played_at_random(key, moves=moves)
        seat = match.waiting()[0]
        for advice in filter(None, hint(match.view(seat), 0, count().__next__)):
            after = Match.load(match.dump())
            after.play(seat, advice.move)
            claims = EXACT_CHANGE.findall(advice.reason) if advice.reason[:3] == "It " else []
            for name, old, new in claims:
                assert (amounts(match, seat)[name], amounts(after, seat)[name]) == (
                    int(old),
                    int(new),
                )
                checked += 1
    assert checked


@pytest.mark.parametrize("key", REFEREED)
def test_aims_do_not_depend_on_what_the_seat_cannot_see(key):
    match = played_at_random(key, moves=30)
    for seat in (0, 1):
        imagined = sample_position(match.view(seat))
        assert match.game.aims(imagined, seat) == match.game.aims(match.position, seat)
    assert len(match.game.aims(match.position, 0)) > 2


def test_a_hint_names_a_runner_up_unless_there_is_no_other_move():
    found = hint(stones(7), 1, Ticks())
    assert found.best.move == "take 3"
    assert found.runner_up.move in ("take 1", "take 2")
    assert hint(stones(1), 1, Ticks()) == (("take 1", "Take: 1", "It is your only move."), None)


def test_a_game_without_aims_gives_its_score_or_makes_up_no_reason(monkeypatch):
    assert "Nothing that you could count" in hint(stones(7), 1, Ticks()).best.reason
    monkeypatch.setattr(Stones, "scores", lambda _, at: [3 - at.state.stones, 0])
    monkeypatch.setattr(Stones, "open_scores", True)
    assert hint(stones(3), 1, Ticks()).best.reason == "It raises your score from 0 to 3."


def test_a_loss_that_other_moves_bring_is_a_reason(monkeypatch):
    monkeypatch.setattr(Stones, "aims", lambda _, at, seat: [Aim("the heap", at.state.stones)])
    reason = reason_for(stones(7), Candidate("take 1", 0), ["take 3"], Ticks())
    assert reason == "It leaves the heap at 6 (“take 3” leaves 4)."
    assert reason_for(stones(7), Candidate("take 3", 0), ["take 1"], Ticks()) == ""


def test_a_reason_that_needs_the_rest_of_the_go_says_so(monkeypatch):
    def aims(_, at, seat):
        return [Aim("your wins", bool(at.outcome))]

    monkeypatch.setattr(Stones, "aims", aims)
    reason = reason_for(stones(42, twist="alone"), Candidate("take 3", 0), ["take 1"], Ticks())
    assert reason == "With the rest of the go well played, it raises your wins from 0 to 1."


def test_what_the_dice_decide_is_given_as_an_estimate(monkeypatch):
    def take_by_the_die(self, play, seat, words):
        play.state.stones -= play.chance.die(6)
        play.then(Take(1))

    monkeypatch.setattr(Take, "play", take_by_the_die)
    monkeypatch.setattr(Stones, "aims", lambda _, at, seat: [Aim("the heap", at.state.stones, -1)])
    reason = reason_for(stones(20), Candidate("take 1", 0), [], Ticks())
    assert re.fullmatch(r"It cuts the heap from 20 to about 1[67]\.", reason)


def test_each_game_has_aims_of_its_own():
    assert all("aims" in vars(type(GAMES[key])) for key in REFEREED)
