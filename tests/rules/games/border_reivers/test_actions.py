"""Moving, cultivating, fortifying, settling, mining and taxes."""

import pytest

from rules.games.border_reivers import island
from rules.games.border_reivers.state import CASTLE, TOWER
from rules.picker import Pick, Picker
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

ONES = dict.fromkeys(["b2", "b3", "b4", "c2", "c3", "c4", "d4", "d5", "d6"], "plains-1")


def acting(blue, orange="c10 city 1", **rest):
    return table(blue, orange, **rest)


def goals(match, start):
    return {move.split()[2] for move in moves(match, f"move {start} ")}


def dotted(level, match):
    """Put all twelve forts of a kind on the east of the island."""
    east = [tile for tile in state(match).land if 7 <= island.place(tile)[1] <= 9]
    state(match).forts.update(dict.fromkeys(east, level))
    return match


def test_an_army_has_four_points_and_pays_for_each_tile_it_enters():
    match = acting("c2 city 1")
    assert goals(match, "c2") == {"b2", "b3", "c3", "c4", "d3"}
    assert "costs 6, and an army has 4" in refused(match, "move c2 b4 1")
    assert "d5" not in goals(acting("c2 city 1", land=ONES | {"d3": "plains-2"}), "c2")
    assert "d5" in goals(acting("c2 city 1", land=ONES | {"d3": "plains-1"}), "c2")


def test_thick_forest_can_only_be_a_first_step():
    assert "c5" in goals(acting("c4 1"), "c4")
    assert "c5" not in goals(acting("c3 1", land=ONES), "c3")


def test_a_mountain_blocks_its_border():
    assert "mountain stands between" in refused(acting("a4 1"), "move a4 a5 1")


def test_armies_move_together_and_the_rest_keep_their_action():
    match = play(acting("c2 city 5"), "move c2 c4 3")
    assert (armies(match, "c2"), armies(match, "c4")) == ({BLUE: 2}, {BLUE: 3})
    assert "only 2" in refused(match, "move c2 c3 3")


def test_each_goal_is_offered_with_its_cost_or_its_odds():
    page = Picker(acting("c2 city 1", "c10 city, b3 1").view(BLUE)).page(Pick(("move",)))
    assert [offer.label for offer in page.offers][:2] == [
        "1 army c2 → b2 · costs 2",
        "1 army c2 → b3 · win 34%",
    ]


@pytest.mark.parametrize("enemy", ["c3 1", "c3 town", "c3 city"])
def test_an_enemy_ends_a_march(enemy):
    match = acting("c2 city 1", f"c10 city, {enemy}")
    assert "c3" in goals(match, "c2")
    assert "enemy is in the way" in refused(match, "move c2 c4 1")


def test_friends_and_empty_forts_do_not_end_a_march():
    match = acting("c2 city 1, c3 town 1", forts={"b2": CASTLE})
    assert {"c4", "b3"} <= goals(match, "c2")


@pytest.mark.parametrize("first", ["move c3 c4 1", "cultivate c3", "tower c3"])
def test_an_army_has_one_action_a_turn(first):
    match = play(acting("c2 city, c3 1"), first)
    assert moves(match) == ["end"]
    assert moves(play(match, "end", "end", "roll"), "move")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("forest-4", "forest-3"),
        ("forest-3", "plains-2"),
        ("plains-2", "plains-1"),
        ("hills-3", "hills-2"),
    ],
)
def test_cultivating_lowers_a_tile_one_step_once_a_turn(before, after):
    match = play(acting("c3 2", land={"c3": before}), "cultivate c3")
    assert state(match).land["c3"] == after
    assert armies(match, "c3") == {BLUE: 2}
    assert "already been cultivated" in refused(match, "cultivate c3")


@pytest.mark.parametrize("face", ["plains-1", "hills-2"])
def test_the_lowest_faces_stay(face):
    assert "any further" in refused(acting("c3 1", land={"c3": face}), "cultivate c3")


def test_a_new_cost_counts_from_the_next_turn():
    match = play(acting("c2 city 1, c3 1", land={"c3": "forest-3"}), "cultivate c3")
    assert "counts from the next" in refused(match, "move c2 c4 1")
    assert "c4" in goals(play(match, "end", "end", "roll"), "c2")


def test_a_tower_stands_in_forest_or_plains_and_outlasts_cultivation():
    match = play(acting("c5 2, c3 1"), "tower c5", "tower c3", "cultivate c5")
    assert state(match).forts == {"c5": TOWER, "c3": TOWER}
    assert armies(match, "c5") == {BLUE: 2}


def test_no_tower_goes_on_the_mine_a_settlement_or_a_fort():
    match = acting("c2 city 1, c3 town 1, b6 1, c4 1", forts={"c4": TOWER})
    assert moves(match, "tower") == []
    assert "on the mine" in refused(match, "tower b6")


def test_two_armies_make_a_castle_of_any_older_tower():
    match = play(acting("c3 3, c4 2, d4 1", forts={"c4": TOWER, "d4": TOWER}), "tower c3")
    assert "in the turn it was built" in refused(match, "castle c3")
    assert "takes 2 armies" in refused(match, "castle d4")
    play(match, "castle c4")
    assert state(match).forts["c4"] == CASTLE
    assert (armies(match, "c4"), goals(match, "c4")) == ({BLUE: 2}, set())


def test_a_castle_needs_a_tower():
    assert moves(acting("c3 2, c4 2", forts={"c4": CASTLE}), "castle") == []


def test_there_are_twelve_towers_and_twelve_castles():
    assert "All 12 towers" in refused(dotted(TOWER, acting("c3 1")), "tower c3")
    match = dotted(CASTLE, acting("c3 2", forts={"c3": TOWER}))
    assert "All 12 castles" in refused(match, "castle c3")


def test_an_army_becomes_a_town_on_plains_1_and_pulls_down_a_fort():
    match = acting("c2 city 1, c3 1, b6 1, a3 1", land=ONES, forts={"c3": CASTLE})
    assert moves(match, "town") == ["town c3"]
    play(match, "town c3")
    assert settlement(match, "c3") == (BLUE, "town")
    assert (armies(match, "c3"), state(match).forts) == ({}, {})


def test_land_cleared_this_turn_cannot_be_settled():
    assert "when your turn began" in refused(play(acting("c3 2"), "cultivate c3"), "town c3")


def test_two_armies_and_an_older_town_become_a_city():
    match = play(acting("c2 town 3, c3 3, c4 town 1", land=ONES), "town c3")
    assert "in the turn it was founded" in refused(match, "city c3")
    assert "takes 2 armies" in refused(match, "city c4")
    play(match, "city c2")
    assert (settlement(match, "c2"), armies(match, "c2")) == ((BLUE, "city"), {BLUE: 1})


def test_a_clan_has_four_towns_and_three_cities():
    towns, cities = "a3 town 2, a4 town, a5 town, a6 town", "d7 city, d8 city, d9 city"
    match = acting(f"{towns}, {cities}, c3 1", land=ONES)
    assert "All 4 of your towns" in refused(match, "town c3")
    assert "All 3 of your cities" in refused(match, "city a3")


def test_a_clan_with_no_city_may_not_settle_its_last_army():
    assert "last army" in refused(acting("c2 1"), "town c2")


def test_cities_pay_three_towns_one_and_markets_one():
    assert gold(play(acting("c2 city market 1, c3 city, c4 town, d4 town"), "end")) == [9, 0]


@pytest.mark.parametrize(
    ("blue", "actions", "dug"),
    [
        ("b6 1", [], 3),
        ("b6 3", [], 3),
        ("b6 2", ["cultivate b6"], 3),
        ("b6 1", ["cultivate b6"], 0),
        ("b5 1", ["move b5 b6 1"], 0),
        ("b5 1", [], 0),
    ],
)
def test_the_mine_pays_three_for_one_idle_army(blue, actions, dug):
    assert gold(play(acting(blue), *actions, "end"))[BLUE] == dug


def test_the_last_action_can_still_be_taken_back():
    match = play(acting("c2 city, c3 1", land=ONES), "town c3")
    match.undo(BLUE)
    assert armies(match, "c3") == {BLUE: 1}


def test_a_clan_with_no_armies_has_no_actions_to_wait_for():
    match = play(table("c2 city", "c10 city 1", gold=[1], muster=True), "roll")
    assert match.waiting() == (ORANGE,)


def test_a_rivals_towns_do_not_come_out_of_your_stock():
    match = acting("c2 city, c3 1", "a7 town, a8 town, a9 town, b9 town 1", land=ONES)
    assert moves(match, "town") == ["town c3"]


def test_a_round_ends_when_play_comes_back_to_the_first_clan():
    match = play(acting("c2 city 1"), "end")
    assert state(match).turn.round == 1
    assert state(play(match, "end")).turn.round == 2
