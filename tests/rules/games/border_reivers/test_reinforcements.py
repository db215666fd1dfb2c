"""Stakes, the reinforcement die, and choosing cards."""

import pytest

from rules.picker import Pick, Picker
from tests.rules.games.border_reivers.staging import (
    BLUE,
    ORANGE,
    armies,
    gold,
    hand,
    moves,
    play,
    refused,
    state,
    table,
)


def mustering(blue="c2 city 1", purse=20, hands=()):
    return table(blue, "c10 city 1", gold=[purse], hands=hands, muster=True)


@pytest.mark.parametrize(("face", "raised"), [(0, 1), (4, 1), (5, 0)])
def test_an_army_comes_on_a_roll_of_the_stake_or_less_and_the_stake_is_spent(face, raised):
    match = play(mustering(), "army c2 4", "roll", dice=[face, 9])
    assert armies(match, "c2") == {BLUE: 1 + raised}
    assert gold(match)[BLUE] == 16


def test_a_zero_wins_with_no_stake():
    match = play(mustering(), "roll", "take ambush", dice=[0, 0])
    assert armies(match, "c2") == {BLUE: 2}
    assert hand(match, BLUE) == ["ambush"]


def test_nine_gold_is_certain_and_more_is_refused():
    match = mustering()
    assert "highest stake is 9" in refused(match, "army c2 10")
    assert armies(play(match, "army c2 9", "roll", dice=[9, 9]), "c2") == {BLUE: 2}


def test_stakes_in_all_cities_come_out_of_one_purse_before_any_roll():
    match = play(mustering("c2 city 1, c3 city, c4 town", 7), "army c2 5")
    assert "only 2 gold" in refused(match, "card c3 3")
    assert "no city on c4" in refused(match, "army c4 1")
    play(match, "army c2 4", "army c3 3", "roll", dice=[5, 9, 3, 9])
    assert (armies(match, "c2"), armies(match, "c3")) == ({BLUE: 1}, {BLUE: 1})
    assert gold(match)[BLUE] == 0


def test_the_panel_shows_each_chance():
    view = play(mustering(), "card c2 3").view(BLUE)
    assert "c2: army 0 gold (10%), card 3 gold (40%)" in view.prompt
    assert Picker(view).page(Pick(("army",))).offers[-1].label == "9 gold · 100%"


def test_a_new_army_acts_at_once():
    assert moves(play(mustering("c2 city"), "roll", dice=[0, 9]), "move c2 c3") == ["move c2 c3 1"]


def test_with_nothing_to_stake_or_play_the_dice_roll_by_themselves():
    match = play(table("c2 city 1", "c10 city 1"), "end", dice=[0, 9])
    assert armies(match, "c10") == {ORANGE: 2}
    assert "end" in match.moves(ORANGE)


def test_no_army_comes_once_all_nine_are_out():
    match = mustering("c2 city 9")
    assert "All 9" in refused(match, "army c2 1")
    assert armies(play(match, "roll", "take none", dice=[0]), "c2") == {BLUE: 9}


def test_the_player_picks_the_city_when_the_stock_runs_short():
    match = play(mustering("c2 city 8, c3 city"), "roll", dice=[0, 9, 0, 9])
    assert moves(match) == ["recruit c2", "recruit c3"]
    play(match, "recruit c3")
    assert (armies(match, "c2"), armies(match, "c3")) == ({BLUE: 8}, {BLUE: 1})


def test_a_training_camp_gives_a_second_army_roll_with_its_own_stake():
    assert "no Training Camp" in refused(mustering(), "camp c2 1")
    match = mustering("c2 city training-camp 1")
    play(match, "army c2 2", "camp c2 5", "roll", dice=[2, 5, 9])
    assert armies(match, "c2") == {BLUE: 3}


def test_guildhouses_give_a_second_card_roll_with_its_own_stake():
    assert "no Guildhouses" in refused(mustering(), "guild c2 1")
    match = mustering("c2 city guildhouses 1")
    play(match, "guild c2 3", "roll", "take spies", "take militia", dice=[9, 0, 3])
    assert hand(match, BLUE) == ["militia", "spies"]


def test_a_building_goes_up_at_once_where_it_was_won_and_a_market_pays_this_turn():
    match = play(mustering("c2 city 1, c3 city", 1), "roll", "take market", dice=[9, 9, 9, 0])
    assert state(match).settlements["c3"].buildings == ["market"]
    assert hand(match, BLUE) == []
    assert gold(play(match, "end"))[BLUE] == 1 + 3 + 4


def test_a_new_training_camp_rolls_from_the_next_turn():
    match = play(mustering(), "roll", "take training-camp", dice=[9, 0])
    assert moves(match, "camp") == []
    assert armies(play(match, "end", "end", "roll", dice=[9, 9, 9, 0, 9]), "c2") == {BLUE: 2}


def test_buildings_count_against_the_deck_until_they_are_wrecked():
    rich = "c10 city market, c9 city market, c8 city market"
    cities = "c2 city 1, c3 city market, c4 city market"
    for cards, left in (([], False), (["play saboteurs c9 market"], True)):
        match = table(cities, rich, gold=[1], hands=["saboteurs"], muster=True)
        assert ("take market" in moves(play(match, *cards, "roll", dice=[9, 0]))) == left


def test_a_city_takes_one_of_each_building():
    match = play(mustering("c2 city market 1"), "roll", dice=[9, 0])
    assert "already has Market" in refused(match, "take market")
    assert len(moves(match)) == 10


def test_the_deck_has_five_of_a_design():
    hands = ["militia", "militia militia militia spies spies spies spies"]
    match = play(
        mustering("c2 city guildhouses 1", hands=hands), "roll", "take militia", dice=[9, 0, 0]
    )
    assert "no Militia left" in refused(match, "take militia")
    assert "take spies" in moves(match)


def test_a_start_of_turn_card_waits_for_the_next_turn():
    match = play(mustering(), "roll", "take insurrection", dice=[9, 0])
    assert "start of your turn" in refused(match, "play insurrection c10")
    assert "play insurrection c10" in moves(play(match, "end", "end"))


def test_last_turns_stakes_can_be_made_again_while_they_can_be_paid():
    match = play(mustering(purse=8), "army c2 5", "roll", "end", "end", "repeat", "roll")
    assert gold(match)[BLUE] == 1
    assert "repeat" not in moves(play(match, "end", "roll", "end"))


def test_a_stake_lapses_when_a_card_takes_the_last_spare_army():
    match = mustering("c2 city 8", hands=["insurrection"])
    assert gold(play(match, "army c2 9", "play insurrection c10", "roll"))[BLUE] == 20


def test_a_skipped_player_stakes_nothing():
    match = play(mustering(), "army c2 9")
    while match.waiting() == (BLUE,):
        play(match, match.harmless(BLUE))
    assert gold(match)[BLUE] == 23


@pytest.mark.parametrize(
    ("blue", "dice"),
    [("c2 city 7, c3 city", [0, 9, 0, 9]), ("c2 city training-camp 8", [0, 0, 9])],
)
def test_nobody_picks_a_city_when_it_makes_no_difference(blue, dice):
    match = play(mustering(blue), "roll", dice=dice)
    assert sum(army.seat == BLUE for army in state(match).armies) == 9
    assert "end" in moves(match)


def test_a_clan_with_no_city_has_no_stakes_to_wait_for():
    match = play(table("c2 city 1", "c10 town 1", gold=[0, 5]), "end")
    assert "end" in match.moves(ORANGE)


def test_last_turns_stakes_may_take_the_last_coin():
    match = play(mustering(purse=3), "army c2 2", "card c2 1", "roll", "end", "end")
    assert gold(play(match, "repeat", "roll"))[BLUE] == 0
