"""The order in which a finished game ranks its seats for their ratings."""

from bot.community.ratings import placings
from rules import Match
from tests.playing import played_at_random


def best_first(match):
    return [seat for team, _ in sorted(placings(match), key=lambda each: each[1]) for seat in team]


def test_the_losers_are_ranked_by_their_scores():
    games = (played_at_random("armadora", 3, moves=500, seed=seed) for seed in range(20))
    match = next(each for each in games if len(set(each.outcome().scores)) == 3)
    scores = match.outcome().scores
    assert [scores[seat] for seat in best_first(match)] == sorted(scores, reverse=True)


def test_whoever_resigns_first_comes_last():
    match = Match.start("armadora", 3, seed=b"resigning")
    match.resign(1)
    match.resign(0)
    assert best_first(match) == [2, 0, 1]
