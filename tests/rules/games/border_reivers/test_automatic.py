"""What is decided for a player must not hurt them."""

import pytest

from rules.games.border_reivers.state import Army
from tests.playing import said
from tests.rules.games.border_reivers.staging import (
    BLUE,
    ORANGE,
    armies,
    gold,
    moves,
    play,
    settlement,
    table,
)


def storming(cards, attackers=4):
    match = table(f"c2 city, c3 {attackers}", "c10 city, c4 town 1", hands=["", cards])
    return play(match, f"move c3 c4 {attackers}", "end")


@pytest.mark.parametrize("plan", ["out", "until-1"])
def test_an_attacker_is_asked_again_as_soon_as_they_may_retreat_from_militia(plan):
    match = play(storming("militia militia militia"), f"fight c4 {plan}", dice=[4, 4])
    assert match.waiting() == (BLUE,)
    assert "retreat c3" in moves(match)
    assert "against 4" in match.view(BLUE).prompt


def test_a_plan_confirmed_against_the_militia_holds():
    match = play(storming("militia militia militia"), "fight c4 out", dice=[4, 4])
    play(match, "fight c4 out", dice=[4, 4, 6, 1, 6, 1])
    assert moves(match) == ["capture", "burn"]


def test_militia_that_leave_the_odds_as_they_were_shown_stop_nothing():
    match = play(storming("militia", attackers=6), "fight c4 out", dice=[3, 4, 3, 4])
    assert moves(match) == ["capture", "burn"]


@pytest.mark.parametrize(("cards", "told"), [("spies", False), ("militia", True)])
def test_a_defender_hears_of_the_militia_order_only_if_they_held_militia(cards, told):
    match = play(storming(cards), "fight c4 once", dice=[6, 1])
    assert ("Militia: Play all" in said(match, ORANGE)) == told


@pytest.mark.parametrize(
    ("purses", "burnt"), [((10, 10), False), ((10, 38), True), ((38, 10), True), ((45, 10), False)]
)
def test_a_raider_burns_the_town_where_the_loot_decides_the_race_for_gold(purses, burnt):
    match = table("c2 city, c4 town 1", "c10 city 1", gold=purses)
    match.position.state.armies.append(Army(ORANGE, "c4", "reiving-party"))
    play(match, "end", "fight c4", dice=[1, 4])
    assert settlement(match, "c4") == (None if burnt else (ORANGE, "town"))
    assert gold(match)[ORANGE] == purses[ORANGE] + 2 * burnt


@pytest.mark.parametrize(("orange", "flees"), [("c4 2", True), ("c4 2, c10 city", False)])
def test_a_clans_last_armies_leave_a_hopeless_battle(orange, flees):
    match = play(table("c2 city, c3 5", orange), "move c3 c4 5", "end")
    play(match, "fight c4 once", "fight c4 once", dice=[2, 4] if flees else [2, 4, 2, 4])
    assert (ORANGE not in armies(match, "c4")) == flees


def test_the_order_never_to_retreat_is_taken_at_its_word():
    match = table("c2 city, c3 5", "c4 2")
    match.set_order(ORANGE, "retreat", "never")
    play(match, "move c3 c4 5", "end", "fight c4 out", dice=[2, 4, 6, 1])
    assert match.outcome().winners == (BLUE,)
