"""The eleven steps of a combat."""

from itertools import product

import pytest

from rules import GAMES, Match
from rules.games.battlelore.cards.effects import Strike
from rules.games.battlelore.combat import dice
from rules.picker import Pick, Picker
from tests.rules.games.battlelore.staging import (
    DAQAN,
    UTHUK,
    camp,
    do,
    duel,
    finish_turn,
    health,
    heard,
    moves,
    refused,
    unit,
)


def test_the_die_has_six_different_faces():
    assert GAMES["battlelore"].dice() == {
        "battle": ["Strike", "Cleave", "Pierce", "Morale", "Lore", "Heroic"]
    }


@pytest.mark.parametrize(
    ("attacker", "roll", "left"),
    [
        ("riders e5", "SC", 1),
        ("riders e5", "PH", 3),
        ("riders e5 1", "SC", 2),
        ("archers e5", "PP HH", 1),
        ("archers e5", "SC HH", 3),
    ],
)
def test_which_faces_deal_damage(attacker, roll, left):
    assert health(do(duel(attacker, "vipers f5"), "attack e5 f5", roll=roll))["f5"] == left


def test_lore_results_give_tokens_to_whoever_rolls_them():
    match = do(duel("guards e5", "vipers f5"), "attack e5 f5", roll="LLH LS")
    assert (camp(match, DAQAN).lore, camp(match, UTHUK).lore) == (2, 1)


@pytest.mark.parametrize("forest", ["e5", "f5"])
def test_a_forest_caps_the_dice_of_both_sides(forest):
    match = do(duel("golems e5", "rippers f5", forest=forest), "attack e5 f5", roll="CC CC")
    assert health(match) == {"e5": 3, "f5": 1}


def test_more_dice_are_added_after_the_forest_cap():
    match = duel("guards e6", "harvesters e5 1", turn=UTHUK, forest="e5")
    assert health(do(match, "attack e5 e6", roll="SSPP PP"))["e6"] == 1


def test_a_building_stops_one_damage_in_each_combat():
    match = duel("archers d5", "vipers f5", building="f5")
    assert health(do(match, "attack d5 f5", "attack d5 f5", roll="PP PP"))["f5"] == 1


@pytest.mark.parametrize(
    ("roll", "told"), [("PH", "The building stops 1 damage."), ("SH", "It has no effect.")]
)
def test_the_log_says_why_a_roll_did_nothing(roll, told):
    match = do(duel("archers d5", "vipers f5", building="f5"), "attack d5 f5", roll=roll)
    assert match.last.events[-1].text == told


def test_a_building_stops_neither_retreats_nor_their_damage():
    assert "g5" in health(
        do(duel("riders e5", "vipers f5", building="f5"), "attack e5 f5", roll="MH")
    )
    match = duel("riders e5", "vipers f5", building="f5", water="g5")
    assert health(do(match, "attack e5 f5", roll="MH"))["f5"] == 2


def test_each_retreat_is_a_hex_straight_back():
    assert health(do(duel("riders e5", "vipers e4"), "attack e5 e4", roll="MM"))["f2"] == 3


def test_a_friend_behind_cancels_the_retreats_that_are_left():
    match = duel("guards e5", "vipers f5, vipers h5", building="h5")
    assert health(do(match, "attack e5 f5", roll="MMM")) == {"e5": 3, "g5": 3, "h5": 3}
    assert heard(match, "supported")


@pytest.mark.parametrize(
    ("daqan", "place", "terrain"),
    [
        ("riders e5, guards g5", "f5", {}),
        ("riders e5", "f5", {"water": "g5"}),
        ("riders k5", "l5", {}),
    ],
)
def test_a_blocked_retreat_is_damage(daqan, place, terrain):
    match = duel(daqan, f"vipers {place}", **terrain)
    assert health(do(match, *moves(match, "attack"), roll="MM"))[place] == 1


@pytest.mark.parametrize("terrain", ["forest", "building", "ford", "cave"])
def test_terrain_that_stops_a_move_ends_a_retreat(terrain):
    match = duel("riders e5", "vipers f5", **{terrain: "g5"})
    assert health(do(match, "attack e5 f5", roll="MM"))["g5"] == 2


def test_a_later_combat_can_push_a_unit_out_of_the_cave_that_it_fled_into():
    match = do(duel("guards e5", "vipers f5", cave="g5"), "attack e5 f5", roll="MHH")
    assert health(do(match, "pursue f5", "attack f5 g5", roll="MHH"))["h5"] == 3


def test_a_shot_that_meets_a_corner_lets_the_attacker_steer_the_retreat():
    match = do(duel("archers e5", "vipers e3"), "attack e5 e3", roll="MH")
    assert sorted(moves(match)) == ["push d2", "push e2"]
    assert "d2" in health(do(match, "push d2"))


def test_only_a_clear_nudge_steers_a_retreat():
    assert "d2" in health(do(duel("archers e5", "vipers e3", hill="d4"), "attack e5 e3", roll="MH"))


def test_a_counter_is_a_full_attack_that_is_not_countered_and_gives_no_advance():
    match = do(duel("guards e5", "rippers f5"), "attack e5 f5", roll="HHH SMH")
    assert health(match) == {"d5": 2, "f5": 3}
    assert moves(match) == ["tokens", "both", "cards"]


def test_a_unit_that_retreats_does_not_counter_but_a_supported_one_does():
    assert not heard(do(duel("guards e5", "vipers f5"), "attack e5 f5", roll="MHH"), "counters")
    match = do(duel("guards e5", "vipers f5, vipers g5"), "attack e5 f5", roll="MHH PP")
    assert health(match)["e5"] == 1


def test_nobody_counters_a_shot_from_afar():
    assert not heard(do(duel("archers d5", "vipers f5"), "attack d5 f5", roll="HH"), "counters")


def test_a_unit_counters_any_number_of_attacks():
    match = duel("archers e5", "vipers f5")
    assert health(do(match, "attack e5 f5", "attack e5 f5", roll="HH PS HH PS"))["e5"] == 1


def test_a_counter_follows_the_standing_order():
    match = duel("guards e5", "vipers f5")
    match.set_order(UTHUK, "counter", "never")
    assert not heard(do(match, "attack e5 f5", roll="HHH"), "counters")

    match = duel("guards e5", "vipers f5")
    match.set_order(UTHUK, "counter", "ask")
    assert do(match, "attack e5 f5", roll="HHH").moves(UTHUK) == ["counter", "decline"]
    assert health(do(match, "counter", roll="PS"))["e5"] == 2


@pytest.mark.parametrize("roll", ["PP", "MH"])
def test_the_attacker_may_advance_into_the_hex_that_it_has_cleared(roll):
    match = do(duel("archers e5", "vipers f5 2, vipers a1"), "attack e5 f5", roll=roll)
    assert moves(match) == ["advance", "stay"]
    assert unit(do(match, "advance"), "f5").seat == DAQAN


def test_there_is_no_advance_from_afar_or_onto_water():
    assert "advance" not in moves(do(duel("archers d5", "vipers f5"), "attack d5 f5", roll="MH"))
    match = duel("riders e5", "razorwings f5", water="f5")
    assert "advance" not in moves(do(match, "attack e5 f5", roll="M"))


def test_a_roll_that_eliminates_its_target_is_not_offered_for_committing():
    match = do(duel("guards e5", "vipers f5 1, vipers a1"), "attack e5 f5", roll="SHH")
    assert "advance" in moves(match)


def test_a_stunned_unit_neither_retreats_nor_counters_until_the_turn_ends():
    match = do(
        duel("golems e5", "vipers f5"), "attack e5 f5", "commit stunning-blow-1", roll="HMMP"
    )
    assert health(match) == {"e5": 3, "f5": 1}
    assert unit(match, "f5").stunned
    assert not unit(finish_turn(match), "f5").stunned


def test_support_still_protects_a_stunned_unit():
    match = duel("golems e5", "vipers f5, vipers g5")
    assert health(do(match, "attack e5 f5", "commit stunning-blow-1", roll="HMMP"))["f5"] == 3


def test_poison_turns_the_lore_of_later_rolls_into_damage_without_tokens():
    match = do(duel("guards g5", "vipers e5", turn=UTHUK), "attack e5 g5", roll="HL")
    assert moves(match) == ["commit none", "commit vipers-bite-1"]
    do(match, "commit vipers-bite-1")
    finish_turn(finish_turn(match))
    tokens = camp(match, UTHUK).lore
    do(match, "single patrol-centre", "hold e5", "attack e5 g5", "commit poison-2", roll="LL")
    assert (health(match)["g5"], camp(match, UTHUK).lore) == (1, tokens)
    assert unit(match, "g5").poisoned


def test_a_legend_takes_damage_point_by_point_and_is_weak_only_at_one():
    assert (
        health(do(duel("golems e5", "lord f5 2", turn=UTHUK), "attack f5 e5", roll="CCPP PPPP"))[
            "e5"
        ]
        == 1
    )
    assert (
        health(do(duel("golems e5", "lord f5 1", turn=UTHUK), "attack f5 e5", roll="CCPP PPPP"))[
            "e5"
        ]
        == 3
    )


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("attack d5 c5", "has no order"),
        ("attack e5 e4", "no enemy on E4"),
        ("move e5 e4", "is over"),
    ],
)
def test_a_wrong_attack_is_explained(move, reason):
    refused(duel("guards e5, guards d5", "vipers f5, vipers c5"), move, reason)


def test_the_panel_gives_each_targets_dice_and_chance_of_a_kill():
    match = duel("guards e5", "vipers f5, vipers d5 1")
    offers = Picker(match.view(DAQAN)).page(Pick(("attack", "e5"))).offers
    assert [offer.label for offer in offers] == [
        "E5 attacks D5: 70% kill (Vipers, 3 dice)",
        "E5 attacks F5: 4% kill (Vipers, 3 dice)",
    ]


@pytest.mark.parametrize(
    ("attacker", "hits"), [("guards", "Strike and Cleave"), ("archers", "Pierce")]
)
def test_an_attacks_preview_names_the_faces_that_hit(attacker, hits):
    preview = Picker(duel(f"{attacker} e5", "vipers f5").view(DAQAN)).preview("attack e5 f5")
    assert preview.lines[-1].endswith(f"Each {hits} deals 1 damage.")


def kills(dump, roll):
    match = Match.load(dump)
    match.set_order(UTHUK, "counter", "never")
    do(match, "attack e5 f5", roll=roll)
    commits = moves(match, "commit")
    tried = [do(Match.load(match.dump()), commit) for commit in commits] or [match]
    return any(len(health(trial)) == 2 for trial in tried)


@pytest.mark.parametrize(
    ("attacker", "target", "terrain"),
    [
        ("guards", "vipers f5 2", {"forest": "e5", "building": "f5", "water": "g5"}),
        ("golems", "vipers f5 1", {"forest": "e5"}),
        ("riders", "lord f5 1", {"water": "g5"}),
    ],
)
def test_the_chance_of_a_kill_is_the_share_of_all_rolls_that_kill(attacker, target, terrain):
    match = duel(f"{attacker} e5", f"{target}, vipers a1", **terrain)
    unit(match, "f5").poisoned = True
    fatal = sum(kills(match.dump(), "".join(roll)) for roll in product("SCPMLH", repeat=2))
    chance = dice.kill_chance(match.position, unit(match, "e5"), unit(match, "f5"))
    assert chance == pytest.approx(fatal / 36)


def test_the_chance_of_a_kill_counts_a_reroll():
    match = duel("riders e5", "vipers f5 2")
    units = unit(match, "e5"), unit(match, "f5")
    assert dice.kill_chance(match.position, *units, Strike(reroll=True)) == pytest.approx(25 / 81)
