import pytest

from rules import GAMES, Match
from rules.computer import STRENGTHS, choose, choose_at
from rules.computer.player import Skill, decide
from tests.playing import played_at_random
from tests.rules.computer.clock import Ticks

REFEREED = [key for key, game in GAMES.items() if game.refereed]


def heap(stones, twist="none", players=2):
    return Match.start("stones", players, {"stones": str(stones), "twist": twist}, seed=b"")


def searched(match, seat=0):
    return decide(match.view(seat), Skill(seconds=5), clock=Ticks())


def test_with_no_time_it_takes_the_best_rated_move():
    assert choose(heap(7).view(0), seconds=0) == "take 1"


def test_without_ratings_it_tries_each_move():
    assert choose(heap(3, "unrated").view(0), seconds=0) == "take 3"


@pytest.mark.parametrize(("stones", "move"), [(3, "take 3"), (6, "take 2"), (7, "take 3")])
def test_the_search_leaves_a_multiple_of_four_although_the_ratings_mislead(stones, move):
    assert searched(heap(stones)) == move


def test_the_search_leaves_the_last_stone_to_a_partner():
    # Seats 0 and 1 are partners. Only by taking 3 does seat 0 bring the end within their reach.
    assert searched(heap(6, players=4)) == "take 3"


def test_the_search_plays_on_through_a_step_for_several_seats():
    assert searched(heap(7, "bids"), seat=1) == "take 3"


def test_an_only_move_takes_no_time():
    clock = Ticks()
    assert decide(heap(1).view(0), Skill(seconds=5), clock=clock) == "take 1"
    assert clock.now == 0


def test_the_search_stops_early_where_the_choice_makes_no_difference():
    clock = Ticks()
    assert decide(heap(500).view(0), Skill(seconds=60), clock=clock) == "take 1"
    assert clock.now < 3


def time_taken(view, skill):
    clock = Ticks()
    assert decide(view, skill, clock=clock) in view.moves
    return clock.now


@pytest.mark.parametrize("key", REFEREED)
def test_the_search_keeps_to_its_time(key):
    match = played_at_random(key, GAMES[key].player_counts[0], moves=12)
    assert time_taken(match.view(match.waiting()[0]), Skill(seconds=0.1)) <= 0.105


def test_a_paced_computer_shares_its_time_among_the_moves_of_a_long_go():
    view = heap(40, "alone").view(0)
    assert time_taken(view, Skill(seconds=1, paced=True)) < 0.06
    assert time_taken(view, Skill(seconds=1)) > 0.2


@pytest.mark.parametrize("key", REFEREED)
def test_with_no_time_a_view_always_gives_the_same_move_and_is_left_as_it_was(key):
    match = played_at_random(key, GAMES[key].player_counts[0], moves=8)
    view = match.view(match.waiting()[0])
    assert len({choose(view, seconds=0) for _ in range(4)}) == 1
    assert view == match.view(view.seat)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_each_strength_gives_a_legal_move(strength):
    assert choose_at(heap(7).view(0), strength) in heap(7).moves(0)


def test_a_computer_that_varies_its_games_slips_only_to_a_better_rated_move():
    view = played_at_random("armadora", moves=6).view(0)
    moves = {decide(view, Skill(slips=90), bytes([salt])) for salt in range(30)}
    assert len(moves) > 10
    assert "pass" not in moves


@pytest.mark.parametrize("seat", [None, 1])
def test_a_view_with_no_move_is_refused(seat):
    with pytest.raises(ValueError, match="no move"):
        choose(heap(7).view(seat))
