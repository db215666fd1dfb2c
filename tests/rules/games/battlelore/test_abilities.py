"""Each unit's abilities."""

import pytest

from tests.rules.games.battlelore.staging import (
    DAQAN,
    UTHUK,
    battle,
    do,
    duel,
    ends,
    health,
    heard,
    moves,
    unit,
)


def test_superior_tactics_turns_strikes_into_retreats():
    match = do(duel("guards e5", "vipers f5"), "attack e5 f5", roll="SSH")
    assert ends(match, "commit") == {"none", "superior-tactics-1", "superior-tactics-2"}
    assert health(do(match, "commit superior-tactics-2"))["h5"] == 3


def test_a_standing_order_can_commit_ones_own_dice():
    match = duel("guards e5", "vipers f5", banners="f5")
    match.set_order(DAQAN, "dice", "best")
    assert health(do(match, "attack e5 f5", roll="SHH"))["g5"] == 3


def test_pursue_attacks_again_once_a_turn():
    match = do(duel("guards e5", "vipers f5"), "attack e5 f5", "pursue f5", roll="MHH")
    assert moves(match) == ["attack f5 g5", "decline"]
    assert moves(do(match, "attack f5 g5", roll="MHH")) == ["advance", "stay"]


def test_a_plain_advance_gives_no_attack():
    assert not moves(
        do(duel("guards e5", "vipers f5"), "attack e5 f5", "advance", roll="MHH"), "attack"
    )


@pytest.mark.parametrize(
    ("terrain", "pursuits"), [("hill", {"f5", "e4", "f4", "e6", "f6"}), ("cave", {"f5"})]
)
def test_pursue_2_goes_on_from_the_vacated_hex_unless_terrain_stops_it(terrain, pursuits):
    match = duel("guards f5", "rippers e5", turn=UTHUK, **{terrain: "f5"})
    assert ends(do(match, "attack e5 f5", roll="MHH"), "pursue") == pursuits


def test_double_shot_is_for_archers_who_stood_still_and_may_change_target():
    match = do(
        duel("archers e5", "vipers g5, vipers c5"), "attack e5 g5", "attack e5 c5", roll="PH PH"
    )
    assert health(match) == {"e5": 3, "g5": 2, "c5": 2}
    assert not moves(match, "attack")
    match = do(battle("archers d5", "vipers g5"), "single patrol-left", "move d5 e5")
    assert not moves(do(match, "attack e5 g5", roll="HH"), "attack")


def test_flanking_gives_other_units_one_die_and_does_not_stack():
    match = duel("archers d5, riders f4, riders f6", "lord f5")
    assert health(do(match, "attack d5 f5", roll="PPP"))["f5"] == 3


def test_flanking_does_not_help_the_enemy():
    match = duel("guards f5, riders g5", "vipers d5", turn=UTHUK)
    assert health(do(match, "attack d5 f5", roll="PP"))["f5"] == 1


def test_vigilant_attacks_are_not_countered():
    assert not heard(do(duel("riders e5", "lord f5"), "attack e5 f5", roll="HH"), "counters")


@pytest.mark.parametrize(("order", "place"), [("always", "g5"), ("never", "h5")])
def test_immovable_may_ignore_one_retreat(order, place):
    match = duel("riders e5", "lord f5")
    match.set_order(UTHUK, "immovable", order)
    assert place in health(do(match, "attack e5 f5", roll="MM"))


def test_mobility_moves_after_the_counter():
    match = do(duel("roc e5", "vipers f5"), "attack e5 f5", roll="HHHH PS")
    assert {"g5", "c5"} <= ends(match, "move")
    assert "b5" not in ends(match, "move")
    assert health(do(match, "move g5"))["g5"] == 3


def test_rage_adds_a_die_for_each_figure_lost():
    match = duel("golems f5", "harvesters e5 2", turn=UTHUK)
    assert health(do(match, "attack e5 f5", roll="PPPC PPPP"))["f5"] == 2


def test_frenzy_wounds_both_sides():
    match = duel("archers f5", "harvesters e5", turn=UTHUK)
    do(match, "attack e5 f5", "commit frenzy-2", roll="HHP SS")
    assert health(match) == {"f5": 1, "e5": 1}


def test_dice_are_committed_in_a_counter_without_a_wait():
    match = do(duel("guards e5", "vipers f5"), "attack e5 f5", roll="HHH HS")
    assert unit(match, "e5").poisoned
    assert match.waiting() == (DAQAN,)


def test_bloodthirst_heals_on_a_kill():
    match = duel("guards f5 1, guards a9", "rippers e5 1", turn=UTHUK)
    assert health(do(match, "attack e5 f5", roll="SHH"))["e5"] == 2


def test_terrify_is_two_retreats():
    match = duel("guards f5", "lord e5", turn=UTHUK)
    assert "h5" in health(do(match, "attack e5 f5", "commit terrify-1", roll="HPPP"))


def test_ferocity_counters_before_the_retreat():
    match = do(duel("guards e5", "obscenes f5"), "attack e5 f5", roll="MHH SHHH")
    assert health(match) == {"e5": 2, "g5": 3}


def test_ferocity_is_the_combats_only_counter():
    match = do(duel("guards e5", "obscenes f5", water="g5"), "attack e5 f5", roll="MHH SHHH")
    assert health(match) == {"e5": 2, "f5": 2}


def test_a_unit_that_declines_ferocity_and_cannot_retreat_may_counter_afterwards():
    match = duel("guards e5", "obscenes f5", water="g5")
    match.set_order(UTHUK, "counter", "ask")
    do(match, "attack e5 f5", "decline", "counter", roll="MHH SHHH")
    assert health(match) == {"e5": 2, "f5": 2}


@pytest.mark.parametrize("counter", ["MHHH", "SSSH"])
def test_retreats_lapse_if_ferocity_removes_the_attacker(counter):
    match = duel("guards e5, guards a9", "obscenes f5")
    assert health(do(match, "attack e5 f5", roll=f"MHH {counter}"))["f5"] == 3


@pytest.mark.parametrize(
    ("attacker", "roll"), [("guards", "HH HH"), ("archers", "HH HH"), ("roc", "HHHH HH")]
)
def test_only_melee_from_the_ground_rolls_one_die_fewer_at_a_flyer(attacker, roll):
    match = do(duel(f"{attacker} e5", "razorwings f5"), "attack e5 f5", roll=roll)
    assert heard(match, f"F5: {', '.join(['Heroic'] * len(roll.split()[0]))}.")


def test_terrain_neither_helps_nor_hinders_a_flyer_in_combat():
    match = duel("roc e5", "razorwings f5", forest="e5", building="f5")
    assert health(do(match, "attack e5 f5", roll="SHHH HH"))["f5"] == 2
    match = duel("golems e5", "razorwings f5", forest="f5")
    assert health(do(match, "attack e5 f5", roll="SSP PP"))["f5"] == 1


def test_a_flyer_rolls_all_its_dice_into_a_forest():
    match = duel("roc e5", "lord f5", forest="f5")
    assert health(do(match, "attack e5 f5", roll="SSSS P"))["f5"] == 2


@pytest.mark.parametrize("terrain", ["forest", "cave", "water"])
def test_terrain_does_not_end_a_flyers_retreat(terrain):
    match = duel("archers d5", "razorwings f5", **{terrain: "g5"})
    assert health(do(match, "attack d5 f5", roll="MM"))["h5"] == 3


def test_only_a_friend_directly_behind_supports_a_flyer():
    match = duel("archers d5", "razorwings f5, vipers g5")
    assert health(do(match, "attack d5 f5", roll="MM"))["f5"] == 3
    match = duel("archers d5, guards g5", "razorwings f5, vipers h5")
    assert health(do(match, "attack d5 f5", roll="MM"))["f5"] == 1


def test_a_flyer_retreats_over_an_enemy_only_if_it_can_land():
    sides = "archers d5, guards g5", "razorwings f5"
    assert health(do(duel(*sides), "attack d5 f5", roll="MM"))["h5"] == 3
    assert health(do(duel(*sides), "attack d5 f5", roll="MH"))["f5"] == 2


def test_claw_sweep_may_stun_one_enemy_next_to_the_hex_advanced_into():
    match = duel("guards f5, guards f4, guards d5", "razorwings e5, vipers f6", turn=UTHUK)
    do(match, "attack e5 f5", "advance", roll="MH")
    assert set(moves(match)) == {"stun f4", "stun g5", "decline"}
    do(match, "stun f4")
    assert [place for place in health(match) if unit(match, place).stunned] == ["f4"]


def test_other_units_stun_nobody_by_advancing():
    assert not moves(
        do(duel("riders e5", "vipers f5"), "attack e5 f5", "advance", roll="MH"), "stun"
    )


def test_a_sortie_steps_out_attacks_unanswered_and_may_return():
    match = duel("guards g5", "razorwings e5", turn=UTHUK, cave="e5")
    assert moves(match, "sortie") == ["sortie e5 f5 g5"]
    do(match, "sortie e5 f5 g5", roll="SH")
    assert moves(match) == ["return", "stay"]
    assert health(do(match, "return")) == {"g5": 2, "e5": 3}
    assert moves(match) == ["tokens", "both", "cards"]


def test_a_sortie_may_advance_instead_of_returning():
    match = duel("guards g5", "razorwings e5", turn=UTHUK, cave="e5")
    assert moves(do(match, "sortie e5 f5 g5", roll="MH")) == ["advance", "return", "stay"]
    assert "stun h5" in moves(do(match, "advance"))


def test_a_sortie_is_one_hex():
    assert not moves(duel("guards h5", "razorwings e5", turn=UTHUK, cave="e5"), "sortie")


def test_a_sortie_needs_a_razorwing_that_is_ordered_and_began_in_the_cave():
    match = battle("guards g5", "razorwings d5", turn=UTHUK, cave="e5")
    assert not moves(do(match, "single patrol-left", "move d5 e5"), "sortie")
    assert not moves(duel("guards g5", "harvesters e5", turn=UTHUK, cave="e5"), "sortie")
    assert not moves(duel("guards g5", "vipers a1, razorwings e5", turn=UTHUK, cave="e5"), "sortie")
    assert not moves(duel("guards g5", "razorwings e5", turn=UTHUK, hill="e5"), "sortie")


def test_going_back_to_the_cave_is_no_advance_for_claw_sweep():
    match = duel("guards g5, guards d5", "razorwings e5", turn=UTHUK, cave="e5")
    assert not moves(do(match, "sortie e5 f5 g5", "return", roll="HH"), "stun")
