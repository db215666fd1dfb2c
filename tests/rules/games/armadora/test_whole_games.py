"""Whole games, scored apart from the rules. Each line of a game is a seat and its move."""

import random
from pathlib import Path

import pytest

from rules import Match
from tests.playing import every_mode, random_move
from tests.rules.games.armadora import naive


def recorded(name):
    lines = (Path(__file__).parent / "games" / f"{name}.txt").read_text().splitlines()
    return [(int(line[0]), line[2:]) for line in lines]


def replayed(moves, players, piles, **options):
    gold = ",".join(map(str, piles))
    match = Match.start("armadora", players, {"gold": gold, **options}, seed=b"fixture")
    for seat, move in moves:
        match.play(seat, move)
    return match.outcome()


def test_a_basic_game_for_two():
    moves, piles = recorded("basic"), [5, 7, 4, 6, 3, 6, 4, 5]
    # a4 is tied 2 to 2. Seat 0 takes b2, h2 and g5; seat 1 takes d1, f2 with e4, and c5.
    expected = (3 // 2 + 7 + 6 + 5, 3 // 2 + 5 + (4 + 6) + 4)
    outcome = replayed(moves, 2, piles)
    assert outcome.scores == naive.scores(moves, piles, [0, 1]) == expected == (19, 20)
    assert outcome.winners == (1,)


def test_an_advanced_game_in_teams_with_every_power():
    moves, piles = recorded("advanced-teams"), [6, 4, 7, 3, 5, 4, 5, 6]
    # Seats 0 and 2 take b2 by the reinforcement, d1 with f2, a4, and c5 with g5; the others h2, e4.
    expected = (4 + (6 + 7) + 5 + (5 + 6), 3 + 4) * 2
    outcome = replayed(moves, 4, piles, rules="advanced")
    assert outcome.scores == naive.scores(moves, piles, [0, 1, 0, 1]) == expected == (33, 7, 33, 7)
    assert outcome.winners == (0, 2)


@pytest.mark.parametrize(("players", "options"), list(every_mode("armadora")))
def test_the_two_scorers_agree_on_random_games(players, options):
    rng = random.Random(f"{players} {options}")
    side_of = [0, 1, 0, 1] if options.get("teams") == "on" else range(players)
    for _ in range(3):
        match, moves = Match.start("armadora", players, options, seed=rng.randbytes(8)), []
        while not match.outcome():
            (seat,) = match.waiting()
            moves.append((seat, random_move(match, seat, rng)))
            match.play(*moves[-1])
        gold = match.view(None).board.gold
        piles = [gold[mine] for mine in naive.MINES]
        assert match.outcome().scores == naive.scores(moves, piles, side_of)
        walls = {move.split()[-1] for _, move in moves if "palisade" in move}
        assert len(walls) <= 35
        assert min(map(len, naive.territories(walls))) >= 4
