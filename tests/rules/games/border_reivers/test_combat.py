"""Bonuses, losses, retreats and spoils."""

import pytest

from rules.games.border_reivers.combat import odds
from rules.games.border_reivers.state import CASTLE, TOWER
from rules.picker import Picker
from tests.playing import said
from tests.rules.games.border_reivers.staging import (
    BLUE,
    ORANGE,
    armies,
    gold,
    moves,
    play,
    refused,
    settlement,
    state,
    table,
)


def attack(number, defence, home="c2 city", away="c10 city", gold=(0, 10), **rest):
    """Blue marches from c3 on Orange's c4, and is about to fight."""
    match = table(f"{home}, c3 {number}", f"{away}, c4 {defence}", gold=gold, **rest)
    return play(match, f"move c3 c4 {number}", "end")


@pytest.mark.parametrize(
    ("mine", "theirs", "bonus"),
    [(1, 2, 0), (2, 2, 0), (3, 2, 1), (5, 3, 1), (2, 1, 2), (5, 2, 2), (3, 1, 3), (9, 1, 3)],
)
def test_only_the_best_bonus_for_numbers_counts(mine, theirs, bonus):
    assert odds.numbers_bonus(mine, theirs) == bonus


def test_one_against_one_of_36_rolls():
    ways = {(False, False): 0, (False, True): 0, (True, False): 0, (True, True): 0}
    for blue in range(1, 7):
        for orange in range(1, 7):
            match = play(attack(1, 1), "fight c4 once", dice=[blue, orange])
            ways[BLUE not in armies(match, "c4"), ORANGE not in armies(match, "c4")] += 1
    assert ways == {(True, True): 10, (True, False): 11, (False, True): 11, (False, False): 4}
    assert odds.to_the_end(1, 1) == pytest.approx((11 / 32, 11 / 32, 10 / 32))


def test_the_odds_are_shown_before_the_march_and_before_the_dice():
    forecast = "win 34%, lose 34%, both fall 31%"
    before = Picker(table("c3 1", "c4 1").view(BLUE)).preview("move c3 c4 1")
    assert forecast in before.lines[-1]
    assert forecast in attack(1, 1).view(BLUE).prompt


def test_a_battle_cannot_be_avoided():
    match = attack(1, 1)
    assert "must fight on c4" in refused(match, "end")
    assert "after a round" in refused(match, "retreat c3")


@pytest.mark.parametrize(
    ("dice", "left"),
    [((4, 5), (3, 3)), ((3, 4), (2, 3)), ((6, 4), (3, 2)), ((3, 6), (1, 3)), ((6, 6), (2, 2))],
)
def test_three_or_less_loses_an_army_and_six_or_more_kills_one(dice, left):
    match = play(attack(3, 3), "fight c4 once", dice=dice)
    assert (armies(match, "c4")[BLUE], armies(match, "c4")[ORANGE]) == left


@pytest.mark.parametrize(("fort", "roll"), [(TOWER, "2+2=4"), (CASTLE, "2+3=5")])
def test_a_fort_adds_to_the_defenders_bonus_alone(fort, roll):
    match = play(attack(2, 3, forts={"c4": fort}), "fight c4 once", dice=[4, 2])
    assert f"Round 1: ⟦0⟧ rolls 4, ⟦1⟧ rolls {roll}. Nobody falls." in said(match)


def test_bonuses_are_fixed_for_a_round_and_worked_out_afresh_for_the_next():
    match = play(attack(3, 2), "fight c4 until-1", dice=[2, 4, 3, 4])
    assert "Round 1: ⟦0⟧ rolls 2+1=3, ⟦1⟧ rolls 4. ⟦0⟧ loses 1 army." in said(match)
    assert "Round 2: ⟦0⟧ rolls 3, " in said(match)
    assert moves(match) == ["fight c4 out", "fight c4 once", "retreat c3"]


def test_a_city_counts_as_an_army_and_a_town_does_not():
    assert "your 2 (+0) against 2 (+0)" in attack(2, "city 1").view(BLUE).prompt
    assert "your 2 (+2) against 1 (+0)" in attack(2, "town 1").view(BLUE).prompt


def test_armies_fall_before_the_city():
    match = play(attack(2, "city 1"), "fight c4 once", dice=[6, 4])
    assert (armies(match, "c4"), settlement(match, "c4")) == ({BLUE: 2}, (ORANGE, "city"))


def test_a_hit_beyond_the_city_is_ignored():
    match = play(attack(1, "city"), "fight c4 once", dice=[6, 1])
    assert settlement(match, "c4") == (ORANGE, "town")
    assert moves(match) == ["capture", "burn"]


def test_a_fallen_city_stays_its_owners_town_without_buildings_if_the_attacker_falls_too():
    towns = "c10 city, a7 town, a8 town, a9 town, b9 town"
    match = play(attack(1, "city market", away=towns), "fight c4 once", dice=[1, 1])
    assert settlement(match, "c4") == (ORANGE, "town")
    assert state(match).settlements["c4"].buildings == []


def test_the_winner_stays_and_the_turn_goes_on_to_taxes():
    match = play(attack(2, 1), "fight c4 out", dice=[2, 4, 4, 4])
    assert armies(match, "c4") == {BLUE: 2}
    assert (gold(match)[BLUE], match.waiting()) == (3, (ORANGE,))


def test_the_attacker_picks_the_order_and_finishes_one_battle_first():
    match = table("c3 2", "c4 1, d3 1, c10 city")
    play(match, "move c3 c4 1", "move c3 d3 1", "end", "fight d3 once", dice=[4, 4])
    assert "Finish this battle" in refused(match, "fight c4 once")
    assert moves(play(match, "retreat c3")) == ["fight c4 out", "fight c4 once"]


def test_the_attacker_retreats_all_together_to_a_tile_that_any_came_through():
    match = table("c2 city 1, b4 1", "c4 2, c10 city")
    play(match, "move c2 c4 1", "move b4 c4 1", "end", "fight c4 once", dice=[4, 4])
    assert moves(match, "retreat") == ["retreat b4", "retreat c3"]
    play(match, "retreat c3")
    assert (armies(match, "c3"), armies(match, "c4")) == ({BLUE: 2}, {ORANGE: 2})


@pytest.mark.parametrize(("way", "refuge"), [("", "b4"), (" via-c3", "c3")])
def test_an_attack_may_choose_between_two_ways_in(way, refuge):
    land = dict.fromkeys(["b3", "b4", "c3", "c4"], "plains-1")
    match = table("b2 1", "c4 1, c10 city", land=land)
    play(match, f"move b2 c4 1{way}", "end", "fight c4 once", dice=[4, 4])
    assert moves(match, "retreat") == [f"retreat {refuge}"]


def test_the_defender_decides_second_and_retreats_to_a_free_neighbour():
    match = attack(1, 1, home="b4 town", ask=True)
    play(match, "fight c4 once", dice=[4, 4])
    assert match.waiting() == (BLUE,)
    play(match, "fight c4 once")
    assert match.moves(ORANGE) == ["stand", "retreat c3", "retreat c5"]
    assert armies(play(match, "retreat c5"), "c5") == {ORANGE: 1}


def test_nobody_retreats_over_a_mountain():
    match = table("a3 1", "a4 1", ask=True)
    play(match, "move a3 a4 1", "end", "fight a4 out", dice=[4, 4])
    assert match.moves(ORANGE) == ["stand", "retreat a3"]


def test_a_city_left_behind_fights_on():
    match = play(attack(2, "city 1", ask=True), "fight c4 out", "retreat c5", dice=[4, 4, 4, 4])
    assert "Round 2: ⟦0⟧ rolls 4+2=6" in said(match)
    assert (armies(match, "c5"), settlement(match, "c4")) == ({ORANGE: 1}, (ORANGE, "town"))


@pytest.mark.parametrize(
    ("order", "attackers", "defence", "flees"),
    [
        ("never", 2, "1", False),
        ("losing", 2, "1", True),
        ("losing", 1, "1", False),
        ("losing", 2, "town 1", False),
        ("always", 1, "town 1", True),
    ],
)
def test_a_standing_order_answers_for_the_defender(order, attackers, defence, flees):
    match = attack(attackers, defence)
    match.set_order(ORANGE, "retreat", order)
    quiet = [4 - odds.numbers_bonus(attackers, 1), 4]
    play(match, "fight c4 once", "fight c4 once", dice=quiet * (1 if flees else 2))
    assert (ORANGE not in armies(match, "c4")) == flees


def test_an_undefended_town_falls_without_dice_and_pays_its_captor_this_turn():
    match = play(attack(1, "town"), "capture")
    assert settlement(match, "c4") == (BLUE, "town")
    assert gold(match) == [4, 10]


@pytest.mark.parametrize(("purse", "after"), [(10, [5, 8]), (1, [4, 0])])
def test_burning_a_town_takes_two_gold_or_what_there_is(purse, after):
    match = play(attack(1, "town", away="c10 city 1", gold=(0, purse)), "burn")
    assert (settlement(match, "c4"), gold(match)) == (None, after)


def test_burning_what_began_the_turn_as_a_city_takes_six():
    assert gold(play(attack(1, "city"), "fight c4 out", "burn", dice=[6, 4])) == [9, 4]


def test_with_no_spare_town_the_winner_must_burn():
    assert settlement(attack(1, "town", home="a3 town, a4 town, a5 town, a6 town"), "c4") is None


def test_a_fort_serves_whoever_walks_into_it():
    match = table("c3 1", "b4 1", forts={"c4": TOWER})
    play(match, "move c3 c4 1", "end", "move b4 c4 1", "end")
    assert "against 1 in a tower (+1)" in match.view(ORANGE).prompt


def test_an_attacker_whose_way_back_is_taken_must_fight_to_the_end():
    match = table("c2 city, c3 2", "c10 city, c4 1, d3 1", ask=True)
    play(match, "move c3 c4 1", "move c3 d3 1", "end")
    play(match, "fight d3 out", "retreat c3", dice=[4, 4])
    assert moves(match) == ["fight c4"]


def test_a_garrison_that_retreats_onto_the_mine_has_not_been_idle():
    match = table("c2 city, b5 town 1, b6 1", "c10 city 1, b5 1")
    state(match).armies[-1].card = "reiving-party"
    play(match, "move b6 b5 1", "end", "fight b5 once", "retreat b6", dice=[2, 4])
    assert (armies(match, "b6"), settlement(match, "b5")) == ({BLUE: 2}, (ORANGE, "town"))
    assert gold(match)[BLUE] == 3


def test_an_attacker_who_has_tried_one_round_may_then_fight_to_the_end():
    match = play(attack(1, 1), "fight c4 once", "fight c4 out", dice=[4, 4, 5, 5, 6, 4])
    assert armies(match, "c4") == {BLUE: 1}


def test_a_defender_is_not_asked_to_retreat_from_an_attacker_who_has_gone():
    match = play(attack(1, 1, ask=True), "fight c4 once", "retreat c3", dice=[4, 4])
    assert "⟦1⟧ holds c4" in said(match)


def test_the_defender_is_whoever_holds_the_tile():
    match = play(table("c3 1", "d9 1", "c4 1"), "move c3 c4 1", "end")
    assert "attacks ⟦2⟧" in said(play(match, "fight c4 out", dice=[6, 4]))


def test_the_way_in_of_an_earlier_turn_is_no_way_out():
    match = play(attack(1, 1), "fight c4 once", "retreat c3", dice=[4, 4])
    deeds = state(match).clans[BLUE].deeds
    assert (deeds.battles, [march.retreat for march in deeds.marches]) == (["c4"], [False, True])
    play(match, "roll", "end", "roll")
    state(match).armies[0].tile = "b4"
    play(match, "move b4 c4 1", "end", "fight c4 once", dice=[4, 4])
    assert moves(match, "retreat") == ["retreat b4"]


@pytest.mark.parametrize(("option", "refuges"), [("adjacent", 3), ("anywhere", 30)])
def test_the_retreat_option_frees_the_defender_alone(option, refuges):
    match = table("c2 city, c3 2", "c10 city, c4 2", ask=True, retreat=option)
    play(match, "move c3 c4 2", "end", "fight c4 once", dice=[4, 4])
    assert moves(match, "retreat") == ["retreat c3"]
    offered = moves(play(match, "fight c4 once"), "retreat")
    assert (len(offered), "retreat c2" in offered) == (refuges, False)
    assert armies(play(match, offered[-1]), offered[-1].split()[1]) == {ORANGE: 2}
