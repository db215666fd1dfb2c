"""Command cards, upkeep and victory."""

import pytest

from rules.games.battlelore.board.hexes import sections
from rules.picker import Pick, Picker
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
    moves,
    refused,
    state,
    unit,
)

LINE = ", ".join(f"guards {column}5" for column in "abcdefghijkl")


@pytest.mark.parametrize("seat", [DAQAN, UTHUK])
@pytest.mark.parametrize(
    ("card", "expected"),
    {
        "patrol-left": (2, 0, 0),
        "patrol-centre": (0, 2, 0),
        "patrol-right": (0, 0, 2),
        "attack-left": (3, 0, 0),
        "attack-centre": (0, 3, 0),
        "attack-right": (0, 0, 3),
        "line-advance": (1, 1, 1),
        "wedge": (1, 2, 1),
        "echelon-left": (2, 1, 1),
        "echelon-right": (1, 1, 2),
        "surround": (2, 0, 2),
    }.items(),
)
def test_a_section_card_orders_so_many_in_each_section(seat, card, expected):
    sides = (LINE, "vipers a1") if seat == DAQAN else ("guards a9", LINE)
    match, held = do(battle(*sides, turn=seat, card=card), f"card {card}"), []
    while holds := moves(match, "hold"):
        do(match, holds[0])
        held += sections(holds[0].split()[1], seat)
    assert tuple(map(held.count, ("left", "centre", "right"))) == expected


def test_a_unit_on_a_dividing_line_takes_whichever_order_leaves_the_other_free():
    match = battle("guards d6, guards a6, guards f6", "vipers a1", card="line-advance")
    assert ends(do(match, "card line-advance", "hold d6"), "hold") == {"a6", "f6"}
    assert not moves(do(match, "hold a6"), "hold")


def test_a_unit_counts_for_the_section_that_it_started_in_and_has_one_order():
    match = battle("guards d5, guards a5, guards f7", "vipers a1")
    do(match, "card patrol-left", "move d5 f5")
    assert ends(match, "hold") == {"a5"}
    refused(match, "move f5 g5", "has had its order")
    refused(match, "hold f7", r"No order is left for the section of F7.*left \(A–D\)")


def test_any_card_can_order_one_unit_anywhere():
    match = do(battle("guards l5, guards f5", "vipers a1"), "single patrol-left")
    assert ends(match, "hold") == {"l5", "f5"}
    assert not moves(do(match, "hold l5"), "hold")


def test_a_cards_label_names_its_columns_for_each_side():
    for seat, columns in ((DAQAN, "A–D"), (UTHUK, "I–L")):
        match = battle("guards a9", "vipers l1", turn=seat)
        offers = Picker(match.view(seat)).page(Pick(("card",))).offers
        assert f"Order 2 left ({columns}). Choose from 1 unit." in [o.detail for o in offers]


@pytest.mark.parametrize(
    ("card", "orderable"),
    {
        "battle-march": {"a5", "f7", "l7"},
        "onslaught": {"a5", "c7", "f7"},
        "cavalry-charge": {"l7"},
        "darken-the-skies": {"f7"},
        "clash-of-steel": {"a5"},
        "battlelore": {"a5", "c7", "f7", "l7"},
    }.items(),
)
def test_a_tactic_card_orders_only_the_units_that_it_names(card, orderable):
    match = battle("guards a5, guards c7 1, archers f7, riders l7", "vipers b5", card=card)
    assert ends(do(match, f"card {card}"), "hold") == orderable


def test_battlelore_gives_two_lore():
    assert camp(do(battle("guards a9", "vipers a1"), "card battlelore"), DAQAN).lore == 2


def test_onslaught_moves_each_unit_one_hex_further_even_out_of_a_forest():
    match = battle("guards e5", "vipers a1", card="onslaught", forest="g5")
    do(match, "card onslaught", "move e5 g5")
    assert len(moves(match, "move")) == 6
    assert not moves(do(match, "move g5 h5"), "move")


def test_onslaughts_further_hex_is_no_move_for_double_shot():
    match = do(battle("archers d5", "lord h5", card="onslaught"), "card onslaught", "hold d5")
    assert moves(do(match, "move d5 e5", "attack e5 h5", roll="HH"), "attack")


def test_cavalry_charge_adds_a_die():
    match = battle("riders e5", "lord f5", card="cavalry-charge")
    assert (
        health(do(match, "card cavalry-charge", "hold e5", "attack e5 f5", roll="SSS"))["f5"] == 3
    )


def test_cavalry_charge_adds_no_die_to_the_enemys_counter():
    match = battle("guards e5", "rippers f5", turn=UTHUK, card="cavalry-charge")
    do(match, "card cavalry-charge", "hold f5", "attack f5 e5", roll="HHHH CHH")
    assert health(match)["f5"] == 2


def test_darken_the_skies_with_double_shot_is_three_attacks():
    match = do(battle("archers e5", "lord g5", card="darken-the-skies"), "card darken-the-skies")
    assert health(do(match, "hold e5", *["attack e5 g5"] * 3, roll="PH" * 3))["g5"] == 3
    assert not moves(match, "attack")


def test_darken_the_skies_gives_nothing_more_to_archers_who_moved():
    match = do(battle("archers d5", "lord g5", card="darken-the-skies"), "card darken-the-skies")
    assert not moves(do(match, "move d5 e5", "attack e5 g5", roll="HH"), "attack")


def test_clash_of_steel_forbids_moving():
    match = do(battle("guards e5", "lord f5", card="clash-of-steel"), "card clash-of-steel")
    refused(match, "move e5 d5", "may not move")


def test_counterattack_repeats_the_last_card_from_ones_own_seat():
    match = battle("guards a9", "vipers a1, vipers l1", card="counterattack")
    refused(match, "card counterattack", "not yet played")
    finish_turn(do(match, "card patrol-left"))
    assert ends(do(match, "card counterattack"), "hold") == {"l1"}


def test_ending_the_moves_warns_of_a_unit_that_could_still_attack():
    match = do(battle("guards e5", "lord f5"), "card patrol-centre")
    assert "E5 could attack" in Picker(match.view(DAQAN)).preview("done").lines[0]


def test_a_poisoned_unit_is_cured_for_two_lore_as_it_is_ordered_and_may_still_move():
    match = battle("guards e5, guards a9", "vipers a1", tokens=(1, 0))
    unit(match, "e5").poisoned = True
    refused(do(match, "single patrol-left"), "cure e5", "2 lore")
    camp(match, DAQAN).lore = 2
    assert ends(do(match, "cure e5"), "hold") == {"e5"}
    do(match, "move e5 f5")
    assert (unit(match, "f5").poisoned, camp(match, DAQAN).lore) == (False, 0)


def test_the_played_card_is_replaced_and_an_empty_deck_is_rebuilt():
    match = battle("guards a9", "vipers a1")
    state(match).deck = []
    do(match, "single battlelore", "done", "done")
    assert "battlelore" in camp(match, DAQAN).hand
    assert (len(camp(match, DAQAN).hand), state(match).discards) == (4, [])


def at_lore_step(held=0):
    return do(duel("guards a9", "vipers a1", lore=(["portal"] * held, ())), "done")


@pytest.mark.parametrize(
    ("move", "tokens", "cards"), [("tokens", 2, 0), ("both", 1, 1), ("cards", 0, 1)]
)
def test_the_lore_step(move, tokens, cards):
    match = finish_turn(do(at_lore_step(), move))
    assert (camp(match, DAQAN).lore, len(camp(match, DAQAN).lore_hand)) == (tokens, cards)


@pytest.mark.parametrize("move", ["both", "cards"])
def test_the_lore_hand_is_cut_to_four(move):
    assert len(camp(finish_turn(do(at_lore_step(4), move)), DAQAN).lore_hand) == 4


def test_an_empty_lore_deck_is_rebuilt_from_its_discards():
    match = at_lore_step()
    camp(match, DAQAN).lore_deck, camp(match, DAQAN).lore_discards = [], ["herald"]
    assert camp(do(match, "both"), DAQAN).lore_hand == ["herald"]


def points(match):
    return [camp(match, seat).points for seat in (DAQAN, UTHUK)]


def test_banners_score_in_their_holders_own_turn():
    match = battle("guards a5, roc c5", "vipers l5", banners="a5 c5 f5 l5")
    state(match).banners["c5"] = 2
    assert points(finish_turn(match)) == [3, 0]
    assert points(finish_turn(match)) == [3, 1]


def test_a_kill_scores_nothing_by_itself():
    match = do(duel("riders e5", "vipers f5 1, vipers a1"), "attack e5 f5", roll="SS")
    assert points(match) == [0, 0]


def test_an_enemy_on_the_tent_scores_two_once_and_removes_it():
    match = battle("guards e2", "vipers a1", tent="e2")
    camp(match, UTHUK).tent = "e2"
    assert points(finish_turn(finish_turn(finish_turn(match)))) == [2, 0]
    assert not state(match).terrain


def test_a_tent_with_its_owners_unit_in_it_is_not_sacked():
    match = battle("guards a9", "vipers e2", tent="e2")
    camp(match, UTHUK).tent = "e2"
    assert points(finish_turn(finish_turn(match))) == [0, 0]


@pytest.mark.parametrize(
    ("score", "winners"),
    [((16, 15), (DAQAN,)), ((16, 17), (UTHUK,)), ((16, 16), None), ((15, 3), None)],
)
def test_sixteen_points_win_when_the_first_players_turn_comes_round(score, winners):
    match = battle("guards a9", "vipers a1")
    camp(match, DAQAN).points, camp(match, UTHUK).points = score
    assert not finish_turn(match).outcome()
    outcome = finish_turn(match).outcome()
    assert (outcome and outcome.winners) == winners


def test_the_second_player_gets_a_last_turn_when_uthuk_plays_first():
    match = battle("guards a9", "vipers a1", turn=UTHUK)
    state(match).first, camp(match, UTHUK).points = UTHUK, 16
    assert not finish_turn(match).outcome()
    assert finish_turn(match).outcome().winners == (UTHUK,)


def test_destroying_the_enemy_wins_at_once_whatever_the_score():
    match = duel("riders e5", "vipers f5 1")
    camp(match, UTHUK).points = 15
    assert do(match, "attack e5 f5", roll="SS").outcome().winners == (DAQAN,)


def test_a_blocked_retreat_that_destroys_the_enemy_wins_at_once():
    match = duel("riders e5", "vipers f5 1", water="g5")
    assert do(match, "attack e5 f5", roll="MH").outcome().winners == (DAQAN,)


@pytest.mark.parametrize(("daqan", "winners"), [(1, (DAQAN,)), (0, (DAQAN, UTHUK))])
def test_if_both_armies_vanish_the_points_decide(daqan, winners):
    match = duel("guards f5 1", "harvesters e5 1", turn=UTHUK)
    camp(match, DAQAN).points = daqan
    assert do(match, "attack e5 f5", "commit frenzy-1", roll="HPPPP").outcome().winners == winners


HOLDS = {
    "watchtower-ridge": {"hill": "a5", "building": "c6"},
    "harvest-militia": {"building": "a5", "tent": "c6"},
    "the-long-ford": {"forest": "a5", "cave": "c6"},
    "bone-hills": {"forest": "a5", "hill": "c6"},
    "thornwood": {"forest": "a5 c6", "hill": "e4"},
}


@pytest.mark.parametrize(("card", "terrain"), HOLDS.items())
def test_a_card_scores_for_holding_all_its_ground_in_the_middle_rows(card, terrain):
    def scored(army, **ground):
        return points(finish_turn(battle(army, "vipers l1", cards=(card, card), **ground)))[DAQAN]

    assert scored("guards a5, guards c6, guards e4", **terrain) == 1
    assert scored("guards a5, guards e4", **terrain) == 0
    far_back = {kind: places.replace("c6", "c7") for kind, places in terrain.items()}
    assert scored("guards a5, guards c7, guards e4", **far_back) == 0


@pytest.mark.parametrize(("place", "score"), [("a5", 0), ("a4", 1)])
def test_outriders_scores_beyond_the_middle(place, score):
    match = battle(f"guards {place}", "vipers l1", cards=("outriders", "red-marsh"))
    assert points(finish_turn(match))[DAQAN] == score


@pytest.mark.parametrize(
    ("card", "terrain"),
    [("red-marsh", "water"), ("burning-march", "building"), ("burning-march", "tent")],
)
@pytest.mark.parametrize(("place", "score"), [("g5", 2), ("h5", 0)])
def test_cards_that_score_for_kills_beside_their_terrain(card, terrain, place, score):
    sides, cards = ("guards f5 1, guards a9", "harvesters e5"), ("outriders", card)
    match = duel(*sides, turn=UTHUK, cards=cards, **{terrain: place})
    assert points(do(match, "attack e5 f5", roll="SSS")) == [0, score]


def test_a_kill_on_the_terrain_itself_scores_too():
    match = duel("guards f5 1, guards a9", "harvesters e5", turn=UTHUK, building="f5")
    assert points(do(match, "attack e5 f5", roll="SSS")) == [0, 2]


@pytest.mark.parametrize(
    ("card", "terrain"),
    [
        ("harvest-militia", "building"),
        ("thornwood", "forest"),
        ("bone-hills", "hill"),
        ("bone-hills", "cave"),
    ],
)
def test_a_card_gives_its_owner_a_die_from_its_ground(card, terrain):
    match = duel("riders e5", "lord f5", cards=(card, "red-marsh"), **{terrain: "e5"})
    assert health(do(match, "attack e5 f5", roll="SSS"))["f5"] == 3


def test_watchtower_ridge_lengthens_only_its_owners_range():
    sides, cards = ("archers a5", "vipers f5"), ("watchtower-ridge", "red-marsh")
    assert moves(duel(*sides, cards=cards), "attack")
    assert not moves(duel(*sides, cards=cards, turn=UTHUK), "attack")


def test_outriders_ride_further_and_red_marsh_cavalry_wade():
    sides, cards = ("riders a5", "rippers l1, vipers j1"), ("outriders", "red-marsh")
    assert "move a5 f5" in moves(do(battle(*sides, cards=cards), "single patrol-left"))
    match = do(battle(*sides, cards=cards, turn=UTHUK, water="k1"), "single patrol-left")
    assert [move for move in moves(match) if move.endswith("k1")] == ["move l1 k1"]


def test_the_command_deck_has_forty_cards():
    assert len(BOX.command_deck()) == 40


def test_a_destination_says_whether_the_unit_could_attack_from_it():
    match = do(battle("golems e5", "lord g5", hill="f5"), "single patrol-left")
    labels = [offer.label for offer in Picker(match.view(DAQAN)).page(Pick(("move",))).offers]
    assert labels == ["D4", "D5", "D6", "E4", "E6", "F5 hill, can attack", "Order in place"]


def test_a_long_list_of_destinations_is_cut_into_menus_in_the_boards_order():
    match = do(battle("riders e5", "lord l1"), "single patrol-left")
    menus = Picker(match.view(DAQAN)).page(Pick(("move",))).sections
    hexes = [offer.label for menu in menus for offer in menu.offers][:-1]
    assert (len(menus), hexes) == (3, sorted(hexes))
    assert menus[0].menu.startswith("To which hex? A4 … ")


def test_a_menu_of_several_units_leaves_a_phone_room_to_say_how_many():
    match = do(
        battle(f"{LINE}, guards e7, guards f7", "lord l1", card="attack-centre"),
        "card attack-centre",
    )
    menu = Picker(match.view(DAQAN)).page().sections[0]
    assert (menu.menu, menu.most) == ("Order a unit…", 3)


def test_the_last_order_warns_of_a_card_that_would_give_more():
    match = battle(
        "guards a5, guards b5, guards c5", "lord l1", lore=(["herald"], ()), tokens=(2, 0)
    )
    assert not Picker(do(match, "card patrol-left").view(DAQAN)).preview("hold a5").needs_confirming
    assert "To use Herald" in Picker(do(match, "hold a5").view(DAQAN)).preview("hold b5").lines[-1]


@pytest.mark.parametrize(
    ("card", "army", "before", "warns"),
    [
        ("attack-left", "guards a5, guards k5", (), True),
        ("line-advance", "guards a5, guards b5", (), True),
        ("line-advance", "guards a5, guards d6", (), False),
        ("patrol-left", "guards a5, guards b5", ("cure a5", "hold b5"), True),
        ("patrol-left", "guards a5, guards b5", ("cure b5",), False),
    ],
)
def test_the_warning_comes_exactly_when_the_move_step_would_end(card, army, before, warns):
    match = battle(army, "lord l1", card=card, lore=(["herald"], ()), tokens=(9, 0))
    for own in state(match).army(DAQAN):
        own.poisoned = True
    preview = Picker(do(match, f"card {card}", *before).view(DAQAN)).preview("hold a5")
    assert ("To use Herald" in preview.lines[-1]) == warns
    assert ("lore herald" not in moves(do(match, "hold a5"))) == warns
