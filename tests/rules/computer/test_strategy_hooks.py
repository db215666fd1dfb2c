"""What a game can supply to the computer, and what the computer can tell about a position."""

import pytest

from rules import GAMES, Match
from rules.computer import STRENGTHS, rank_moves, win_chance
from rules.computer.player import Skill, decide, plan_names
from rules.strategy import Candidate, Habits
from tests.playing import played_at_random
from tests.rules.computer.clock import Ticks

REFEREED = [key for key, game in GAMES.items() if game.refereed]


def heap(stones, twist="none"):
    return Match.start("stones", 2, {"stones": str(stones), "twist": twist}, seed=b"").view(0)


@pytest.fixture
def supply(monkeypatch):
    return lambda name, value: monkeypatch.setattr(GAMES["stones"], name, value)


def test_a_games_own_search_decides(supply):
    supply("think", lambda thought: [Candidate("take 2", 0.9)])
    assert decide(heap(7), Skill(seconds=5), clock=Ticks()) == "take 2"
    assert decide(heap(7), Skill()) == "take 1"


def test_a_search_that_runs_out_of_time_leaves_the_best_rated_move(supply):
    def endless(thought):
        while True:
            thought.check_time()

    supply("think", endless)
    assert decide(heap(7), Skill(seconds=1), clock=Ticks()) == "take 1"


def test_planned_goes_are_compared_as_wholes(supply):
    supply("playout_moves", 0)
    supply("plan_goes", lambda at, seat: [["take 1", "take 1"], ["take 2", "take 3", "take 2"]])
    best, other = rank_moves(heap(7, "alone"), 5, clock=Ticks())
    assert best == Candidate("take 2", 1.0, ("take 3", "take 2"))
    assert other.value == 0.5


def test_habits_mix_a_beginners_ratings_the_games_own_and_a_search(supply):
    supply("rate_at_a_glance", lambda at, seat, moves: [move == "take 2" for move in moves])
    supply("think", lambda thought: [Candidate("take 3", 1)])
    supply("habits", {"easy": Habits(glances=50, searches=20)})
    skill = STRENGTHS["easy"].skill
    moves = [decide(heap(7), skill, bytes([salt]), Ticks()) for salt in range(200)]
    shares = [moves.count(f"take {count}") / 200 for count in (1, 2, 3)]
    assert shares == pytest.approx([0.3, 0.5, 0.2], abs=0.08)


def test_the_greedy_plan_takes_the_largest_score_and_a_games_plan_its_own_way(supply):
    supply("scores", lambda at: [at.state.stones == 5, 0])
    supply("simple_plans", {"rush": lambda at, seat, moves: range(len(moves))})
    assert decide(heap(7), Skill(plan="greedy")) == "take 2"
    assert decide(heap(7), Skill(plan="rush")) == "take 3"


def test_ranked_moves_carry_their_chances():
    best, *others = rank_moves(heap(3), 5, clock=Ticks())
    assert best == Candidate("take 3", 1.0)
    assert [other.value for other in others] == pytest.approx([0, 0], abs=0.1)
    with pytest.raises(ValueError, match="legal"):
        rank_moves(heap(3), among=["take 4"])


@pytest.mark.parametrize("key", REFEREED)
@pytest.mark.parametrize("moves", [9, 30])
def test_two_moves_that_are_asked_about_are_both_valued(key, moves):
    match = played_at_random(key, GAMES[key].player_counts[0], moves=moves)
    view = match.view(match.waiting()[0])
    asked = {view.moves[0], view.moves[-1]}
    for seconds in (0, 0.15):
        found = rank_moves(view, seconds, list(asked), Ticks())
        assert {each.move for each in found} == asked
        assert all(0 <= each.value <= 1 for each in found)


@pytest.mark.parametrize("key", REFEREED)
def test_the_chances_that_one_view_gives_add_up_to_about_one(key):
    view = played_at_random(key, 2, moves=20).view(0)
    assert win_chance(view, 0) + win_chance(view, 1) == pytest.approx(1, abs=0.15)


def test_a_finished_game_gives_its_result():
    match = Match.start("stones", 2, {"stones": "2"}, seed=b"")
    match.play(0, "take 2")
    assert [win_chance(match.view(1), seat) for seat in (0, 1)] == [1, 0]


@pytest.mark.parametrize("key", REFEREED)
def test_each_simple_plan_and_each_habit_gives_a_legal_move(key):
    match = played_at_random(key, GAMES[key].player_counts[0], moves=15)
    view = match.view(match.waiting()[0])
    skills = [Skill(plan=name) for name in plan_names(GAMES[key])]
    for skill in (*skills, *(Skill(habits=name) for name in GAMES[key].habits)):
        assert decide(view, skill) in view.moves
