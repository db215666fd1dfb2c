"""Dash into the Darkness."""

import pytest

from tests.rules.games.battlelore.staging import (
    BOX,
    DAQAN,
    UTHUK,
    battle,
    camp,
    do,
    duel,
    ends,
    finish_turn,
    health,
    heard,
    moves,
    refused,
    started,
    state,
    unit,
)

RESERVE = "guards a9, guards b9, guards c9, guards d9"
DASH = {"scenario": "dash", "cave": "j4"}


def mustering():
    return do(started("dash"), "cave d4")


def test_uthuk_must_turn_any_one_hill_into_a_cave():
    match = started("dash")
    assert match.waiting() == (UTHUK,)
    assert sorted(moves(match)) == sorted(f"cave {place}" for place in BOX.dash.terrain["hill"])


def test_uthuk_musters_24_points_without_razorwings_legends_or_a_tent():
    match = mustering()
    assert match.waiting() == (UTHUK,)
    while removals := moves(match, "remove"):
        do(match, removals[0])
    assert "24 points unspent, worth 5 lore" in match.view(UTHUK).prompt
    refused(match, "add chaos-lord", "cannot be mustered")
    refused(match, "add razorwing", "cannot be mustered")
    refused(match, "add tent", "pre-built")
    refused(do(match, *["add viper-legion"] * 4), "add viper-legion", "only 5")


def test_uthuk_may_add_the_razorwing_cards_and_deploys_on_red_hexes():
    match = do(mustering(), "swap falling-skies howl", "deploy")
    assert "falling-skies" in camp(match, UTHUK).lore_deck
    assert ends(match, "place") <= set(BOX.dash.zone)


def test_a_ready_army_leaves_its_tent_behind():
    assert not camp(do(mustering(), "army venom-tide"), UTHUK).draft.tent


def test_daqan_begins_by_day_with_three_lore_and_no_portal():
    match = do(mustering(), "remove obscene", "deploy", "ready")
    tokens = camp(match, UTHUK).lore
    for _ in range(6):
        do(match, moves(match, "return")[0])
    daqan = camp(match, DAQAN)
    assert (match.waiting(), daqan.lore, state(match).night) == ((DAQAN,), 3, False)
    assert camp(match, UTHUK).lore == tokens == 5
    assert len(daqan.lore_deck + daqan.lore_hand) == 18
    assert "portal" not in daqan.lore_deck + daqan.lore_hand


def test_a_daqan_unit_that_enters_an_exit_leaves_for_a_point():
    match = do(battle(f"guards e2, {RESERVE}", "vipers l5", **DASH), "single patrol-left")
    assert "e1" not in health(do(match, "move e2 e1"))
    assert camp(match, DAQAN).points == 1


def test_a_daqan_unit_cannot_move_through_an_exit():
    match = do(
        battle(f"riders d2, {RESERVE}", "vipers l5", water="c2 d3 e3 e2", **DASH),
        "single patrol-left",
    )
    assert ends(match, "move d2") == {"d1", "e1"}


def test_an_advance_or_a_retreat_into_an_exit_counts_too():
    match = duel(f"riders e2, {RESERVE}", "vipers e1 1, vipers l5", **DASH)
    assert camp(do(match, "attack e2 e1", "advance", roll="SS"), DAQAN).points == 1
    match = duel(f"guards e2, {RESERVE}", "rippers e3", turn=UTHUK, **DASH)
    assert camp(do(match, "attack e3 e2", roll="MMM"), DAQAN).points == 1
    assert not heard(match, "damage")


def test_an_exit_is_an_ordinary_hex_to_uthuk():
    match = battle(RESERVE, "vipers e2", turn=UTHUK, **DASH)
    assert "e1" in health(do(match, "single patrol-left", "move e2 e1"))


def test_day_and_night_change_in_daqans_turn_and_the_razorwing_comes_and_goes():
    match, seen = battle(RESERVE, "vipers l5", **DASH), []
    for _ in range(5):
        finish_turn(match)
        seen.append((state(match).night, health(match).get("j4")))
    assert seen == [(True, 3), (True, 3), (False, None), (False, None), (True, 3)]
    assert (unit(match, "j4").kind, unit(match, "j4").seat) == ("razorwing", UTHUK)
    assert camp(match, DAQAN).points == 0


def test_the_log_tells_of_the_razorwings_leaving():
    match = finish_turn(finish_turn(battle(RESERVE, "vipers l5", **DASH)))
    assert heard(do(match, "single patrol-centre", "done", "done"), "Razorwing on J4 flies away")


def test_a_slain_razorwing_is_replaced_at_full_health_the_next_night():
    match = finish_turn(finish_turn(battle(f"riders i4, {RESERVE}", "vipers l5", **DASH)))
    unit(match, "j4").health = 1
    do(match, "single patrol-centre", "hold i4", "attack i4 j4", roll="S")
    for _ in range(3):
        finish_turn(match)
    assert (health(match)["j4"], camp(match, DAQAN).points) == (3, 1)


def test_uthuk_chooses_a_hex_beside_an_occupied_cave():
    match = finish_turn(battle(RESERVE, "vipers j4, vipers k4", **DASH))
    assert ends(match, "place") == {"j3", "k3", "i4", "j5", "k5"}
    assert unit(do(match, "place j5"), "j5").kind == "razorwing"


def test_no_razorwing_comes_to_a_cave_that_is_hemmed_in():
    match = finish_turn(
        battle(RESERVE, "vipers a1, vipers b1, vipers a2", scenario="dash", cave="a1")
    )
    assert len(state(match).army(UTHUK)) == 3


def test_at_night_every_unit_attacks_only_adjacent_hexes():
    match = finish_turn(battle(f"archers e5, {RESERVE}", "vipers g5", **DASH))
    refused(do(match, "single patrol-left", "hold g5"), "attack g5 e5", "At night")
    assert not moves(do(finish_turn(match), "single patrol-left", "hold e5"), "attack")


def test_a_daqan_unit_scores_for_a_razorwing_and_for_nothing_else():
    for kind, roll, points in (("razorwings", "S", 1), ("vipers", "SS", 0)):
        match = duel(f"riders e5, {RESERVE}", f"{kind} f5 1, vipers l5", **DASH)
        assert camp(do(match, "attack e5 f5", roll=roll), DAQAN).points == points


def test_a_razorwing_that_falls_to_a_counter_or_a_blocked_retreat_scores():
    match = duel(f"guards e5, {RESERVE}", "razorwings f5 1, vipers l5", turn=UTHUK, **DASH)
    assert camp(do(match, "attack f5 e5", roll="HH CH"), DAQAN).points == 1
    match = duel(f"riders k5, {RESERVE}", "razorwings l5 1, vipers a1", **DASH)
    assert camp(do(match, "attack k5 l5", roll="M"), DAQAN).points == 1


def test_a_razorwing_scores_even_if_it_takes_its_slayer_with_it():
    cards = {"lore": ((), ["unstoppable"]), "tokens": (0, 9)}
    match = duel(f"archers e5 1, {RESERVE}", "razorwings f5 1, vipers l5", **cards, **DASH)
    assert camp(do(match, "attack e5 f5", roll="PP SS"), DAQAN).points == 1


def test_lore_cards_give_daqan_no_points():
    cards = {"lore": (["raise-the-colours", "blood-bolt"], ()), "tokens": (9, 0)}
    match = battle(
        f"guards e5, {RESERVE}", "razorwings f5 1, vipers l5", banners="e5", **cards, **DASH
    )
    refused(match, "lore raise-the-colours", "no VP")
    assert camp(do(match, "lore blood-bolt f5"), DAQAN).points == 0


@pytest.mark.parametrize("seat", [DAQAN, UTHUK])
def test_either_player_may_pay_two_lore_for_a_new_hand_once_after_drawing(seat):
    match = do(duel(RESERVE, "vipers l5", turn=seat, tokens=(5, 5), **DASH), "done")
    old = list(camp(match, seat).hand)
    do(match, "redraw")
    assert (len(camp(match, seat).hand), camp(match, seat).lore) == (4, 3)
    assert state(match).discards == sorted([*old, "patrol-left"])
    assert "redraw" not in moves(match)


def test_the_redraw_needs_two_lore_and_this_scenario():
    assert "redraw" not in moves(do(duel(RESERVE, "vipers l5", tokens=(1, 0), **DASH), "done"))
    assert "redraw" not in moves(do(duel(RESERVE, "vipers l5", tokens=(5, 0)), "done"))


def test_daqans_last_unit_wins_at_once_with_the_fourth_point():
    match = battle("guards e2", "vipers l5", **DASH)
    camp(match, DAQAN).points = 3
    assert do(match, "single patrol-left", "move e2 e1").outcome().winners == (DAQAN,)


def test_onslaughts_further_hex_into_an_exit_wins_at_once():
    match = battle("guards e2", "vipers l5", card="onslaught", **DASH)
    camp(match, DAQAN).points = 3
    assert do(match, "card onslaught", "hold e2", "move e2 e1").outcome().winners == (DAQAN,)


def test_daqan_wins_when_only_razorwings_are_left():
    match = duel(f"riders e5, {RESERVE}", "vipers f5 1, razorwings l5", **DASH)
    assert do(match, "attack e5 f5", roll="SS").outcome().winners == (DAQAN,)


@pytest.mark.parametrize(("points", "winners"), [(0, (UTHUK,)), (1, None)])
def test_uthuk_wins_when_daqan_has_fewer_units_than_points_to_gain(points, winners):
    match = duel(RESERVE.replace("a9", "e5 1"), "rippers f5", turn=UTHUK, **DASH)
    camp(match, DAQAN).points = points
    outcome = do(match, "attack f5 e5", roll="SSS").outcome()
    assert (outcome and outcome.winners) == winners


@pytest.mark.parametrize(("night", "shots"), [("all", []), ("razorwings", ["attack e7 e4"])])
def test_the_night_option_says_whether_archers_shoot_in_the_dark(night, shots):
    match = duel(f"archers e7, {RESERVE}", "harvesters e4", **DASH, night=night)
    state(match).night = True
    assert moves(match, "attack") == shots
