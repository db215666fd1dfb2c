"""Each lore card, and when cards may be played."""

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
    unit,
)


def holding(*keys, seat=DAQAN, tokens=9):
    return {
        "lore": (keys, ()) if seat == DAQAN else ((), keys),
        "tokens": (tokens, 0) if seat == DAQAN else (0, tokens),
    }


def uthuk(*keys):
    return {"turn": UTHUK, **holding(*keys, seat=UTHUK)}


def test_each_faction_has_twenty_cards_and_the_pack_three():
    assert [len(BOX.lore_deck(faction)) for faction in ("daqan", "uthuk")] == [20, 20]
    assert {key: BOX.lore[key].cost for key in BOX.lore_deck("neutral")} == {
        "night-hunter": 4,
        "hidden-threat": 5,
        "falling-skies": 6,
    }


def test_a_card_is_paid_for_and_discarded_and_only_one_is_played_in_a_turn():
    match = do(
        battle("guards e5 1", "lord a1", **holding("mending-runes", "herald")),
        "lore mending-runes e5",
    )
    assert camp(match, DAQAN).lore == 9 - BOX.lore["mending-runes"].cost
    assert camp(match, DAQAN).lore_discards == ["mending-runes"]
    refused(do(match, "single patrol-left"), "lore herald", "already played")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("lore portal e5 e6", "costs 3 lore, and you have 2"),
        ("lore herald", "In your Move step"),
        ("lore howl", "no such"),
    ],
)
def test_a_card_that_cannot_be_played_is_explained(move, reason):
    refused(battle("guards e5", "lord a1", **holding("portal", "herald", tokens=2)), move, reason)


def test_portal_puts_a_unit_beside_a_friend_within_three_hexes():
    match = battle("golems a5, guards e5", "vipers a1", water="b5 c5", **holding("portal"))
    assert ends(match, "lore portal a5") == {"d5"}
    assert "d5" in health(do(match, "lore portal a5 d5"))


def test_mending_runes_heal_two_and_cure():
    match = battle("roc e5 1, guards a9", "vipers a1", **holding("mending-runes"))
    unit(match, "e5").poisoned = True
    assert moves(match, "lore") == ["lore mending-runes e5"]
    assert health(do(match, "lore mending-runes e5"))["e5"] == 3
    assert not unit(match, "e5").poisoned


@pytest.mark.parametrize(("card", "more"), [("herald", 1), ("war-drums", 2)])
def test_cards_that_order_more_units_anywhere(card, more):
    match = battle("guards j5, guards k5, guards l5", "vipers a1", **holding(card))
    do(match, "card patrol-left", f"lore {card}", *["hold j5", "hold k5"][:more])
    assert not moves(match, "hold")


@pytest.mark.parametrize("card", ["forced-march", "overrun"])
def test_cards_that_move_further_for_one_turn(card):
    match = do(
        battle("guards e5", "vipers a1", **holding(card)), "single patrol-left", f"lore {card}"
    )
    assert "move e5 h5" in moves(match)
    finish_turn(finish_turn(match))
    assert "move e5 h5" not in moves(do(match, "single patrol-centre"))


def test_overrun_attacks_are_not_countered():
    match = do(battle("guards e5", "rippers f5", **uthuk("overrun")), "single patrol-left")
    assert not heard(do(match, "lore overrun", "hold f5", "attack f5 e5", roll="HHH"), "counters")


def test_eagle_eye_gives_archers_a_die_and_a_hex():
    match = do(duel("archers a5", "lord f5", **holding("eagle-eye")), "lore eagle-eye")
    assert health(do(match, "attack a5 f5", roll="PPP"))["f5"] == 3


@pytest.mark.parametrize(("card", "count"), [("lances-down", 4), ("blood-rite", 3)])
def test_cards_that_add_dice_for_the_turn(card, count):
    match = do(duel("riders e5", "lord f5", **holding(card)), f"lore {card}")
    assert health(do(match, "attack e5 f5", roll="S" * count))["f5"] == 6 - count


def test_lances_down_is_for_cavalry_alone():
    match = do(
        duel("archers d5, riders a9", "lord f5", **holding("lances-down")), "lore lances-down"
    )
    assert health(do(match, "attack d5 f5", roll="PP"))["f5"] == 4


@pytest.mark.parametrize(
    ("card", "roll", "target"),
    [
        ("rune-blade", "SL C", {"f5": 4}),
        ("crushing-blow", "SSSSS", {"f5": 1}),
        ("bone-spurs", "SH", {"f5": 4}),
        ("howl", "HH", {"g5": 6}),
    ],
)
def test_cards_that_change_one_attack(card, roll, target):
    match = do(duel("riders e5", "lord f5", **holding(card)), f"attack e5 f5 {card}", roll=roll)
    assert health(match) == {"e5": 3, **target}


def test_bone_spurs_are_not_for_archers():
    assert moves(duel("guards e5", "vipers f5", **uthuk("bone-spurs")), "attack") == [
        "attack f5 e5"
    ]


def test_raise_the_colours_scores_with_a_banner():
    sides, card = ("guards e5", "lord a1"), holding("raise-the-colours")
    assert not moves(battle(*sides, **card), "lore")
    assert (
        camp(do(battle(*sides, banners="e5", **card), "lore raise-the-colours"), DAQAN).points == 1
    )


@pytest.mark.parametrize(
    ("card", "in_reach", "harm"),
    [
        ("blood-bolt", {"c5", "d5"}, (2, False, False)),
        ("venom-mist", {"c5", "d5", "e5"}, (3, True, False)),
        ("dread-gaze", {"c5"}, (3, False, True)),
    ],
)
def test_curses(card, in_reach, harm):
    match = battle("guards c5, guards d5, guards e5, guards f5", "lord a5", **uthuk(card))
    assert ends(match, f"lore {card}") == in_reach
    cursed = unit(do(match, f"lore {card} c5"), "c5")
    assert (cursed.health, cursed.poisoned, cursed.stunned) == harm


def test_a_card_that_eliminates_the_last_unit_wins():
    match = battle("guards c5 1", "lord a5", **uthuk("blood-bolt"))
    assert do(match, "lore blood-bolt c5").outcome().winners == (UTHUK,)


@pytest.mark.parametrize(("before", "after"), [(5, (2, 3)), (1, (0, 1))])
def test_soul_tithe_takes_up_to_three_lore(before, after):
    match = battle(
        "guards a9", "lord a1", turn=UTHUK, lore=((), ["soul-tithe"]), tokens=(before, 1)
    )
    do(match, "lore soul-tithe")
    assert (camp(match, DAQAN).lore, camp(match, UTHUK).lore) == after


def doomed(*keys, left=2):
    return duel(f"archers e5 {left}, guards a9", "rippers f5", turn=UTHUK, **holding(*keys))


def test_runic_barrier_saves_a_unit_without_a_wait():
    match = do(doomed("runic-barrier"), "attack f5 e5", roll="SSM HH")
    assert health(match)["e5"] == 2
    assert match.waiting() == (UTHUK,)


def test_runic_barrier_is_kept_when_it_could_not_save_the_unit_or_is_not_wanted():
    match = do(doomed("runic-barrier", left=1), "attack f5 e5", roll="SSS")
    assert camp(match, DAQAN).lore_hand == ["runic-barrier"]
    match = doomed("runic-barrier")
    match.set_order(DAQAN, "reactions", "never")
    assert "e5" not in health(do(match, "attack f5 e5", roll="SSH"))


@pytest.mark.parametrize("card", ["runic-barrier", "portal"])
def test_a_player_who_asks_to_be_asked_is_asked_whatever_they_hold(card):
    match = doomed(card)
    match.set_order(DAQAN, "reactions", "ask")
    assert do(match, "attack f5 e5", roll="SSH").waiting() == (DAQAN,)


def test_drawing_a_reaction_card_offers_to_ask_instead():
    match = do(duel("guards a9", "lord a1"), "done")
    camp(match, DAQAN).lore_deck = ["runic-barrier"]
    assert "reactions" in [event.order for event in do(match, "both").last.events]
    assert not heard(match, "Runic", UTHUK)


def test_unstoppable_counters_before_the_unit_falls():
    match = duel("guards e5", "obscenes f5 2, vipers a1", **holding("unstoppable", seat=UTHUK))
    assert health(do(match, "attack e5 f5", "commit none", roll="SCH SSHH")) == {"e5": 1, "a1": 3}


def test_bloodthirst_does_not_save_an_unstoppable_unit():
    sides = "guards e5 1, guards a9", "rippers f5 2, vipers a1"
    match = duel(*sides, **holding("unstoppable", seat=UTHUK))
    assert health(do(match, "attack e5 f5", "commit none", roll="SSH SHH")) == {"a9": 3, "a1": 3}


def test_an_attacker_that_unstoppable_pushes_back_cannot_advance():
    match = duel("guards e5", "rippers f5 1, vipers a1", **holding("unstoppable", seat=UTHUK))
    assert "advance" not in moves(do(match, "attack e5 f5", roll="CHH MHH"))


@pytest.mark.parametrize(
    ("attacker", "place", "roll"), [("riders", "e5", "SS"), ("archers", "d5", "PP")]
)
def test_unstoppable_needs_an_attack_that_can_be_countered(attacker, place, roll):
    sides = f"{attacker} {place}", "vipers f5 1, vipers a1"
    match = do(duel(*sides, **holding("unstoppable", seat=UTHUK)), f"attack {place} f5", roll=roll)
    assert camp(match, UTHUK).lore_hand == ["unstoppable"]


def test_runic_barrier_is_not_played_against_a_counter_in_ones_own_turn():
    match = duel("guards e5 1, guards a9", "rippers f5", **holding("runic-barrier"))
    assert "e5" not in health(do(match, "attack e5 f5", roll="HHH SHH"))


def test_each_player_may_play_a_card_in_the_same_turn():
    cards = {"lore": (["runic-barrier"], ["bone-spurs"]), "tokens": (9, 9)}
    match = duel("archers e5 2, guards a9", "rippers f5", turn=UTHUK, **cards)
    assert health(do(match, "attack f5 e5 bone-spurs", roll="SHH HH"))["e5"] == 2


def test_a_boost_does_not_help_the_enemys_counter():
    match = do(duel("guards e5", "rippers f5", **uthuk("blood-rite")), "lore blood-rite")
    assert health(do(match, "attack f5 e5", roll="HHHH CHH"))["f5"] == 2


def hunter(**terrain):
    match = battle("guards g5", "razorwings d5", **terrain, **uthuk("night-hunter"))
    return do(match, "single patrol-left", "move d5 f5")


def test_night_hunter_stuns_a_target_that_was_out_of_sight_as_the_move_began():
    assert moves(hunter(), "attack") == ["attack f5 g5"]
    match = do(hunter(forest="e5"), "attack f5 g5 night-hunter", roll="MH")
    assert (unit(match, "g5").stunned, unit(match, "g5").health) == (True, 2)


def test_night_hunter_wounds_a_target_that_is_already_stunned():
    match = hunter(forest="e5")
    unit(match, "g5").stunned = True
    assert health(do(match, "attack f5 g5 night-hunter", roll="HH"))["g5"] == 2


def test_night_hunters_damage_can_end_the_combat_before_the_roll():
    match = battle("guards g5 1, guards a9", "razorwings d5", forest="e5", **uthuk("night-hunter"))
    unit(match, "g5").stunned = True
    do(match, "single patrol-left", "move d5 f5", "attack f5 g5 night-hunter")
    assert moves(match) == ["advance", "stay"]


def test_night_hunter_judges_a_pushed_target_by_where_it_stood():
    match = battle("guards f5", "rippers e5", **uthuk("night-hunter"), forest="f5")
    do(match, "single patrol-left", "hold e5", "attack e5 f5", "pursue f5", roll="MH")
    assert moves(match, "attack") == ["attack f5 g5"]


def test_night_hunter_can_be_added_to_a_sortie():
    match = duel("guards g5", "razorwings e5", cave="e5", forest="f5", **uthuk("night-hunter"))
    assert unit(do(match, "sortie e5 f5 g5 night-hunter", roll="HH"), "g5").stunned


def test_night_hunter_judges_sight_by_where_units_stood():
    match = battle("guards g5", "vipers e5, harvesters f5", **uthuk("night-hunter"))
    do(match, "card patrol-centre", "move f5 f3", "hold e5")
    assert "attack e5 g5 night-hunter" in moves(match)


@pytest.mark.parametrize(
    ("terrain", "more"),
    {"ford": 0, "forest": 2, "hill": 2, "building": 3, "tent": 3, "cave": 4}.items(),
)
@pytest.mark.parametrize("kind", ["razorwings", "archers"])
def test_hidden_threat_adds_dice_by_the_attackers_hex(kind, terrain, more):
    match = duel(f"{kind} e5", "vipers f5", **{terrain: "e5"}, **holding("hidden-threat"))
    do(match, "lore hidden-threat", "attack e5 f5", roll="L" * (2 + more) + "SS")
    assert camp(match, DAQAN).lore == 9 - 5 + 2 + more


def test_hidden_threat_comes_after_the_moves_and_before_any_attack():
    match = do(battle("archers d5", "lord f5", **holding("hidden-threat")), "single patrol-left")
    assert not moves(match, "lore")
    assert moves(do(match, "hold d5"), "lore")
    assert not moves(do(match, "attack d5 f5", roll="HH"), "lore")


def test_hidden_threat_counts_the_hex_that_a_sortie_attacks_from():
    match = duel("lord g5", "razorwings e5", cave="e5", hill="f5", **uthuk("hidden-threat"))
    assert health(do(match, "lore hidden-threat", "sortie e5 f5 g5", roll="SSSS"))["g5"] == 2


def test_falling_skies_answers_a_loss_in_the_enemys_turn_with_an_extra_strike():
    match = duel("riders e5", "vipers f5 1, razorwings h5", **holding("falling-skies", seat=UTHUK))
    do(match, "attack e5 f5", roll="SS")
    do(match, "stay", roll="SH H")
    assert health(match) == {"e5": 1, "f5": 3}
    assert match.waiting() == (DAQAN,)


def test_falling_skies_needs_a_razorwing_within_two_hexes_of_a_fight():
    match = duel("riders e5", "vipers f5 1, razorwings i5", **holding("falling-skies", seat=UTHUK))
    assert camp(do(match, "attack e5 f5", "stay", roll="SS"), UTHUK).lore == 9


def test_falling_skies_in_ones_own_turn_is_chosen_and_spares_the_units_attack():
    match = battle("lord e5", "vipers f5 1, razorwings e4", **uthuk("falling-skies"))
    do(match, "card patrol-centre", "hold f5", "hold e4", "attack f5 e5", roll="SS SSSS")
    do(match, "lore falling-skies e4 e4 e5", roll="HH PPP")
    assert health(match)["e5"] == 5
    assert "attack e4 e5" in moves(match)


def test_falling_skies_is_for_razorwings_alone_and_follows_the_standing_order():
    card = holding("falling-skies", seat=UTHUK)
    match = duel("riders e5", "vipers f5 1, rippers g5", **card)
    assert camp(do(match, "attack e5 f5", "stay", roll="SS"), UTHUK).lore == 9
    match = duel("riders e5", "vipers f5 1, razorwings g5", **card)
    match.set_order(UTHUK, "reactions", "never")
    assert camp(do(match, "attack e5 f5", "stay", roll="SS"), UTHUK).lore == 9


def test_falling_skies_answers_a_loss_to_a_card():
    cards = {"lore": (["falling-skies"], ["blood-bolt"]), "tokens": (9, 9)}
    match = battle("guards c5 1, razorwings h5", "lord e5", turn=UTHUK, **cards)
    match.set_order(DAQAN, "reactions", "ask")
    do(match, "lore blood-bolt c5", "lore falling-skies h5 f5 e5", roll="PP PPP")
    assert health(match)["e5"] == 5


def test_falling_skies_advances_and_sweeps_in_the_enemys_turn_without_a_wait():
    sides = "riders e5 1, guards d5", "vipers f5 1, razorwings h5"
    match = duel(*sides, banners="e5", **holding("falling-skies", seat=UTHUK))
    do(match, "attack e5 f5", "stay", roll="SS HH")
    assert (unit(match, "e5").kind, unit(match, "d5").stunned) == ("razorwing", True)
    assert match.waiting() == (DAQAN,)


def test_when_both_sides_lose_a_unit_the_active_player_answers_first():
    cards = {"lore": (["falling-skies"], ["falling-skies"]), "tokens": (9, 9)}
    match = duel(
        "guards f5 1, razorwings h5", "harvesters e5 1, razorwings i5", turn=UTHUK, **cards
    )
    do(match, "attack e5 f5", "commit frenzy-1", roll="HPPPP")
    assert (match.waiting(), camp(match, DAQAN).lore) == ((UTHUK,), 9)
