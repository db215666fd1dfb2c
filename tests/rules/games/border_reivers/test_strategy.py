"""The computer's judgement."""

import random

import pytest

from rules import GAMES, Match
from rules.computer import choose
from rules.games.border_reivers.state import TOWER
from tests.playing import random_move
from tests.rules.games.border_reivers.staging import BLUE, ORANGE, play, table


def choice(match):
    return choose(match.view(match.waiting()[0]), seconds=0)


@pytest.mark.parametrize("seed", range(4))
def test_it_beats_random_play(seed):
    match, rng = Match.start("border-reivers", 2, seed=bytes([seed])), random.Random(seed)
    while not match.outcome():
        (seat,) = match.waiting()
        match.play(seat, choice(match) if seat == seed % 2 else random_move(match, seat, rng))
    assert match.outcome().winners == (seed % 2,)


def test_it_saves_when_it_is_about_to_win():
    assert choice(table("c2 city 1", "c10 city 1", gold=[38, 20], muster=True)) == "roll"


def test_it_buys_a_card_when_a_rival_is_about_to_win():
    match = table("c2 city 1", "c10 city", gold=[30, 35], muster=True)
    assert choice(match) == "card c2 9"


def test_it_turns_on_the_leader():
    forces, gold = ("e2 city 1", "d9 city 1", "a4 city 1"), [0, 5, 38]
    match = table(*forces, gold=gold, hands=["insurrection"], muster=True)
    assert choice(match) == "play insurrection a4"


def test_it_leaves_its_miner_idle():
    assert choice(table("c2 city, b6 1", "c10 city 1")) == "end"


def test_it_batters_a_fort_first_and_gives_up_a_lost_cause():
    hands, forts = ["siege-engines"], {"c4": TOWER}
    match = table("c2 city, c3 1", "c4 3", gold=[20], hands=hands, forts=forts)
    assert choice(play(match, "move c3 c4 1", "end")) == "play siege-engines c4"
    assert (
        choice(play(match, "play siege-engines c4", "fight c4 once", dice=[4, 1])) == "retreat c3"
    )


@pytest.mark.parametrize(
    ("blue", "extras"),
    [
        ("c2 city 1", {"gold": [9]}),
        ("c2 city 3", {}),
        ("c2 city 1, c3 town", {}),
        ("c2 city, b6 1", {}),
    ],
)
def test_gold_armies_and_income_each_count_as_a_lead(blue, extras):
    at, game = table(blue, "c10 city 1", **extras).position, GAMES["border-reivers"]
    assert game.evaluate(at, BLUE) > 0.5 > game.evaluate(at, ORANGE)
