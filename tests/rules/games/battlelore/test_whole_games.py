"""A recorded game, and the computer's judgement."""

import json
from pathlib import Path

import pytest

from rules import GAMES
from rules.computer import choose
from tests.rules.games.battlelore.staging import DAQAN, UTHUK, battle, camp, do, duel, started


def test_a_recorded_campaign_ends_as_it_did():
    game = json.loads((Path(__file__).parent / "whole_game.json").read_text())
    match = started(**game["options"], seed=game["seed"].encode())
    for seat, move in game["moves"]:
        match.play(seat, move)
    assert list(match.outcome().scores) == game["scores"]


@pytest.mark.parametrize("scenario", ["skirmish", "campaign", "dash"])
def test_computers_finish_a_game_and_nobody_waits_out_of_turn(scenario):
    match = started(scenario, "2")
    for _ in range(600):
        if not match.outcome():
            seat = match.waiting()[0]
            assert not match.position.state.round or seat == match.position.state.turn.seat
            match.play(seat, choose(match.view(seat), seconds=0))
    assert match.outcome()


def test_the_computer_takes_a_banner_and_finishes_a_wounded_unit():
    match = do(battle("guards e5", "lord l1", banners="g5"), "single patrol-left")
    assert choose(match.view(DAQAN), seconds=0) == "move e5 g5"
    match = duel("guards e5", "vipers d5, vipers f5 1")
    assert choose(match.view(DAQAN), seconds=0) == "attack e5 f5"


@pytest.mark.parametrize("scenario", ["skirmish", "dash"])
def test_points_and_units_improve_a_sides_prospects(scenario):
    def prospects(daqan, points, seat=DAQAN):
        match = battle(daqan, "lord l1", scenario=scenario)
        camp(match, DAQAN).points = points
        return GAMES["battlelore"].evaluate(match.position, seat)

    few = "guards a9, guards b9, guards c9, guards d9"
    assert prospects(few, 0) < min(prospects(few, 1), prospects(f"{few}, guards e9", 0))
    assert prospects(few, 1) + prospects(few, 1, UTHUK) == pytest.approx(1)
