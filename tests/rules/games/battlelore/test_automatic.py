"""What a standing order decides for a player must not hurt them."""

import pytest

from rules.game import ASK
from rules.games.battlelore.combat import risks
from tests.rules.games.battlelore.staging import (
    BOX,
    DAQAN,
    UTHUK,
    battle,
    camp,
    do,
    duel,
    health,
    heard,
    moves,
    state,
    unit,
)

RESERVE = "guards i8, guards j8, guards k8"
SKIES = {"lore": ((), ["falling-skies"]), "tokens": (0, 6)}


def night_raid(razorwing, guards="guards e5", **rest):
    """Daqan, on 3 VP, is about to kill the Harvesters on e4."""
    uthuk = f"harvesters e4 1, {razorwing}, harvesters a3"
    match = duel(f"{guards}, {RESERVE}", uthuk, scenario="dash", cave="g3", **SKIES, **rest)
    camp(match, DAQAN).points, state(match).night = 3, True
    return match


def test_falling_skies_is_kept_where_a_counter_could_slay_the_razorwing_for_a_vp():
    match = do(night_raid("razorwings g3 1"), "attack e5 e4", "advance", roll="CCC")
    assert (camp(match, UTHUK).lore_hand, match.outcome()) == (["falling-skies"], None)
    assert heard(match, "You keep Falling Skies", UTHUK)
    assert not heard(match, "Falling Skies", DAQAN)


@pytest.mark.parametrize(
    ("razorwing", "guards"), [("razorwings g3", "guards e5"), ("razorwings g3 1", "guards e5 1")]
)
def test_falling_skies_is_played_where_no_counter_can_slay_the_razorwing(razorwing, guards):
    match = do(night_raid(razorwing, guards), "attack e5 e4", roll="SHH")
    match.play(DAQAN, "commit none")
    match.play(DAQAN, "advance")
    assert heard(match, "plays Falling Skies")


def test_falling_skies_stays_clear_of_units_that_have_yet_to_attack():
    uthuk = "harvesters e4 1, razorwings g3 1, harvesters a3"
    match = battle(
        f"guards e5 1, archers g6, {RESERVE}", uthuk, scenario="dash", cave="g3", **SKIES
    )
    do(match, "card patrol-centre", "hold e5", "hold g6")
    do(match, "attack e5 e4", "commit none", "advance", roll="SSS")
    assert camp(match, UTHUK).lore_hand == ["falling-skies"]


@pytest.mark.parametrize(("razorwing", "played"), [("g3", True), ("g3 1", False)])
def test_where_its_fall_would_score_nothing_a_razorwing_takes_only_a_small_risk(razorwing, played):
    match = duel("riders e5", f"harvesters e4 1, razorwings {razorwing}, vipers a1", **SKIES)
    do(match, "attack e5 e4", roll="C" * BOX.units["riverwatch-rider"].dice).play(DAQAN, "advance")
    assert heard(match, "plays Falling Skies") == played


def test_falling_skies_takes_no_razorwing_off_its_banner():
    match = duel("guards e5", "harvesters e4 1, razorwings g3", banners="g3", **SKIES)
    do(match, "attack e5 e4", "advance", roll="CCC")
    assert unit(match, "g3").kind == "razorwing"


def test_falling_skies_comes_before_a_roc_flies_off():
    match = duel("roc e5", "harvesters e4 1, razorwings g3", **SKIES)
    match.set_order(UTHUK, "reactions", ASK)
    do(match, "attack e5 e4", roll="CCCC")
    do(match, "decline")  # no card to save the Harvesters
    assert match.waiting() == (UTHUK,)
    assert moves(match, "lore falling-skies")
    do(match, "decline")
    do(match, moves(match, "move")[0])
    assert match.waiting() == (DAQAN,)


def test_falling_skies_still_meets_a_roc_that_advances_into_reach():
    match = duel("roc e6", "harvesters e5 1, razorwings e2", **SKIES)
    match.set_order(UTHUK, "reactions", ASK)
    do(match, "attack e6 e5", "decline", "advance", roll="CCCC")
    assert moves(match, "lore falling-skies")


def at_the_exit(**rest):
    return duel(f"guards f2, {RESERVE}", **rest, scenario="dash")


def test_no_counter_is_made_that_could_push_a_unit_onto_an_exit():
    match = do(at_the_exit(uthuk="harvesters f3"), "attack f2 f3", roll="HHH")
    assert (camp(match, DAQAN).points, health(match)["f2"]) == (0, 3)
    assert heard(match, "does not counter", UTHUK)


def test_a_skipped_seat_makes_no_such_counter_either():
    match = at_the_exit(uthuk="harvesters f3")
    match.set_order(UTHUK, "counter", ASK)
    assert do(match, "attack f2 f3", roll="HHH").harmless(UTHUK) == "decline"


def test_a_counter_that_pushes_away_from_the_exits_is_made():
    match = do(at_the_exit(uthuk="harvesters e2"), "attack f2 e2", roll="HHH SLL")
    assert health(match)["f2"] == 2


def test_unstoppable_is_kept_where_its_counter_could_push_a_unit_onto_an_exit():
    cards = {"lore": ((), ["unstoppable"]), "tokens": (0, 2)}
    match = do(
        at_the_exit(uthuk="harvesters f3 1, harvesters a3", **cards), "attack f2 f3", roll="CCC"
    )
    assert camp(match, UTHUK).lore_hand == ["unstoppable"]


@pytest.mark.parametrize(("banners", "counter"), [("e6 f6", ""), ("e5 e6 f6", "HHH")])
def test_no_counter_pushes_a_unit_onto_a_banner_unless_off_another(banners, counter):
    match = duel("guards e5", "harvesters e4", banners=banners + " d6")
    assert heard(do(match, "attack e5 e4", roll="HHH" + counter), "counters") == bool(counter)


def test_an_immovable_unit_gives_ground_onto_an_exit():
    daqan = f"golems f2, {RESERVE}"
    match = duel(daqan, "harvesters f3", turn=UTHUK, scenario="dash")
    assert camp(do(match, "attack f3 f2", roll="MLL"), DAQAN).points == 1


def test_runic_barrier_is_kept_for_a_unit_that_its_blocked_retreat_would_kill_anyway():
    cards = {"lore": (["runic-barrier"], ()), "tokens": (3, 0)}
    match = duel("guards e9 1, guards a8", "harvesters e8 1", turn=UTHUK, **cards)
    do(match, "attack e8 e9", roll="SMMMM")
    assert camp(match, DAQAN).lore_hand == ["runic-barrier"]


def test_falling_skies_reckons_with_an_archer_whose_sight_its_target_blocks():
    match = duel("archers g5, guards f5 1", "razorwings c5 1, vipers a1")
    placed = unit(match, "c5"), "e5", unit(match, "f5")
    assert not risks.is_safe_swoop(match.position, *placed, BOX.lore["bone-spurs"].effect)
