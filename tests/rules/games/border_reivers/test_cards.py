"""The cards that are kept in the hand."""

from base64 import b64encode

import pytest

from rules import Match
from rules.games.border_reivers.state import CASTLE, TOWER
from tests.playing import said
from tests.rules.games.border_reivers.staging import (
    BLUE,
    ORANGE,
    armies,
    gold,
    hand,
    moves,
    play,
    refused,
    settlement,
    state,
    table,
)


def holding(blue, orange="", forces=("c2 city 1", "c10 city, c8 1"), **rest):
    rest = {"gold": [5, 10], "muster": True} | rest
    return table(*forces, hands=[blue, orange], **rest)


def siege(blue, orange="", fort=CASTLE, **rest):
    match = holding(blue, orange, ("c3 1", "c4 1"), muster=False, forts={"c4": fort}, **rest)
    return play(match, "move c3 c4 1", "end")


def assault(militia, defence="town", **rest):
    forces = ("c2 city, c3 1", f"c10 city, c4 {defence}")
    return play(holding("", militia, forces, muster=False, **rest), "move c3 c4 1")


def raided(victim, *others, cards="reiving-party", **rest):
    """Blue has raided c8, and Orange is about to act."""
    match = table("c2 city 1", victim, *others, gold=[0, 10], hands=[cards], **rest)
    play(match, "play reiving-party c8")
    return play(match, *(["end"] if match.waiting() == (BLUE,) else []), "roll")


def test_ambush_needs_an_enemy_army_with_no_settlement_or_fort_and_may_strike_the_mine():
    orange = "c10 city 1, c9 town 1, c8 1, b6 1, d8 1"
    match = holding("ambush", forces=("c2 city, c3 1", orange), forts={"d8": TOWER})
    assert moves(match, "play") == ["play ambush b6", "play ambush c8"]


@pytest.mark.parametrize(("dice", "kept"), [((6, 4), ["ambush"]), ((1, 4), [])])
def test_ambush_returns_to_the_hand_only_if_its_army_lives(dice, kept):
    match = play(holding("ambush"), "play ambush c8", "roll", "end", "fight c8", dice=[9, 9, *dice])
    assert hand(match, BLUE) == kept
    assert BLUE not in armies(match, "c8")


def test_a_cards_army_takes_no_action_and_cannot_retreat_alone():
    match = play(holding("ambush"), "play ambush c8", "roll")
    assert moves(match, "move c8") == moves(match, "tower c8") == []
    play(match, "end", "fight c8", dice=[4, 4, 5, 5, 6, 4])
    assert "Round 3" in said(match)


def test_an_ambush_on_the_mine_digs_nothing():
    match = play(
        holding("ambush", forces=("c2 city 1", "c10 city, b6 1")), "play ambush b6", "roll"
    )
    assert gold(play(match, "end", "fight b6", dice=[6, 4]))[BLUE] == 8


def joined():
    match = holding("ambush", forces=("c2 city, c9 1", "a9 city, c8 2"))
    return play(match, "play ambush c8", "roll", "move c9 c8 1", "end")


def test_an_ambush_that_retreats_with_marching_armies_has_survived():
    match = play(joined(), "fight c8 once", "retreat c9", dice=[4, 4])
    assert (armies(match, "c9"), hand(match, BLUE)) == ({BLUE: 1}, ["ambush"])


@pytest.mark.parametrize(("order", "survivor"), [("card", ""), ("army", "ambush")])
def test_a_standing_order_says_which_army_is_lost_first(order, survivor):
    match = joined()
    match.set_order(BLUE, "losses", order)
    play(match, "fight c8 once", dice=[3, 4] + [6, 1] * bool(survivor))
    assert hand(match, BLUE) == survivor.split()
    assert armies(match, "c8") == ({} if survivor else {BLUE: 1, ORANGE: 2})


@pytest.mark.parametrize("card", ["ambush c8", "insurrection c10"])
def test_a_cards_army_comes_from_stock(card):
    match = holding(card.split()[0], forces=("c2 city 9", "c10 city, c8 1"))
    assert "spare army" in refused(match, f"play {card}")


def test_an_insurrection_may_burn_and_is_spent_even_so():
    match = holding("insurrection")
    assert moves(match, "play") == ["play insurrection c10"]
    play(match, "play insurrection c10", "roll", "end", "fight c10", "burn", dice=[9, 9, 6, 4])
    assert (armies(match, "c10"), hand(match, BLUE), gold(match)) == ({}, [], [14, 4])


def test_an_insurrection_may_capture_a_town_and_leaves_it_empty():
    match = holding("insurrection", forces=("c2 city 1", "c10 city, c8 town"))
    play(match, "play insurrection c8", "roll", "end", "capture")
    assert (settlement(match, "c8"), armies(match, "c8")) == ((BLUE, "town"), {})


def test_two_ambushes_fight_side_by_side():
    match = play(holding("ambush ambush"), "play ambush c8", "play ambush c8", "roll", "end")
    assert hand(play(match, "fight c8", dice=[4, 4]), BLUE) == ["ambush", "ambush"]


def test_militia_meet_an_insurrection():
    match = play(holding("insurrection", "militia"), "play insurrection c10", "roll", "end")
    assert "⟦1⟧ rolls 4+2=6" in said(play(match, "fight c10", dice=[4, 4]))


@pytest.mark.parametrize(("dice", "kept"), [((1, 4), ["militia"]), ((1, 1), [])])
def test_militia_defend_an_empty_town_and_return_only_if_they_live(dice, kept):
    match = play(assault("militia"), "end", dice=dice)
    assert (settlement(match, "c4"), armies(match, "c4")) == ((ORANGE, "town"), {})
    assert hand(match, ORANGE) == kept


@pytest.mark.parametrize(("order", "called"), [("all", 2), ("one", 1), ("never", 0)])
def test_a_standing_order_says_how_many_militia_turn_out(order, called):
    match = assault("militia militia", "town 1")
    match.set_order(ORANGE, "militia", order)
    play(match, "end", "fight c4 once", dice=[1, 4])
    assert said(match).count("calls out Militia") == called


@pytest.mark.parametrize("defence", ["1", "town 9"])
def test_militia_need_a_settlement_and_a_spare_army(defence):
    match = play(assault("militia", defence), "end", "fight c4 once", dice=[1, 4])
    assert "Militia" not in said(match)


def test_militia_that_came_back_serve_again_in_the_next_battle():
    match = holding("", "militia", ("c2 city, c3 2", "c10 city, c4 town, d3 town"), muster=False)
    play(match, "move c3 c4 1", "move c3 d3 1", "end", "fight c4", dice=[1, 4, 1, 4])
    assert said(match).count("calls out Militia") == 2


def test_a_reiving_party_takes_the_whole_tax_of_an_unguarded_city_and_comes_home():
    match = raided("c8 city market, c10 town 1")
    assert armies(match, "c8") == {BLUE: 1}
    play(match, "end")
    assert (gold(match), hand(match, BLUE), armies(match, "c8")) == ([7, 11], ["reiving-party"], {})


def test_a_reiving_party_is_played_last_and_may_be_one_won_this_turn():
    match = holding("", forces=("c2 city, c3 1", "c10 city, c4 1"))
    play(match, "roll", "take reiving-party", "move c3 c4 1", dice=[9, 0])
    assert "after any battles" in refused(match, "play reiving-party c10")
    play(match, "end", "fight c4 out", dice=[6, 4])
    assert moves(match) == ["play reiving-party c10", "end"]
    assert "end of your turn" in refused(holding("reiving-party"), "play reiving-party c10")


def test_a_settlement_takes_one_raider_and_placing_it_starts_no_fight():
    match = holding(
        "reiving-party reiving-party", "militia", ("c2 1", "c10 city 1, c8 town"), muster=False
    )
    assert moves(play(match, "play reiving-party c10")) == ["play reiving-party c8", "end"]
    assert armies(match, "c10") == {BLUE: 1, ORANGE: 1}


def test_a_garrison_fights_the_raider_with_its_city_and_a_dead_raider_loses_the_card():
    match = play(raided("c8 city 1"), "end", "fight c8", dice=[4, 4])
    assert "attacks ⟦0⟧'s Reiving Party. Round 1: ⟦1⟧ rolls 4+2=6" in said(match)
    assert (gold(match), hand(match, BLUE)) == ([3, 13], [])


def test_a_raider_cannot_retreat_and_no_militia_turn_out_against_it():
    match = raided("c8 town 1, c10 city", ask=True)
    state(match).clans[ORANGE].hand = ["militia"]
    play(match, "end", "fight c8", dice=[4, 4, 6, 4])
    assert "Round 2: ⟦1⟧ rolls 6, ⟦0⟧ rolls 4." in said(match)


def test_a_reiving_party_comes_from_stock():
    match = holding("reiving-party", forces=("c2 city 9", "c10 city"), muster=False)
    assert "spare army" in refused(match, "play reiving-party c10")


def test_a_garrison_may_walk_away_from_a_raider():
    assert gold(play(raided("c8 city 1"), "move c8 c9 1", "end")) == [6, 10]


@pytest.mark.parametrize(
    ("order", "town", "purses"), [("capture", (BLUE, "town"), [3, 13]), ("burn", None, [5, 11])]
)
def test_a_raider_that_wins_a_town_captures_or_burns_it_and_goes_home(order, town, purses):
    match = raided("c8 town 1, c10 city")
    match.set_order(BLUE, "raid", order)
    play(match, "end", "fight c8", dice=[1, 4])
    assert (settlement(match, "c8"), gold(match)) == (town, purses)
    assert (armies(match, "c8"), hand(match, BLUE)) == ({}, ["reiving-party"])


def test_a_raider_keeps_out_of_another_battle_and_goes_home_if_the_town_falls():
    match = table("c2 city 1", "c9 1", "c8 town, a4 city", hands=["reiving-party"])
    play(match, "play reiving-party c8", "move c9 c8 1", "end", "capture")
    assert (armies(match, "c8"), hand(match, BLUE)) == ({ORANGE: 1}, ["reiving-party"])


def test_saboteurs_wreck_one_building_and_are_spent():
    match = holding("saboteurs", forces=("c2 city 1", "c10 city market guildhouses"))
    play(match, "play saboteurs c10 market")
    assert (state(match).settlements["c10"].buildings, hand(match, BLUE)) == (["guildhouses"], [])


def test_saboteurs_may_wreck_anyones_building():
    match = holding("saboteurs", forces=("c2 city market 1", "c10 city guildhouses"))
    assert moves(match, "play") == ["play saboteurs c2 market", "play saboteurs c10 guildhouses"]


def test_siege_engines_need_a_fort_under_attack():
    match = holding("siege-engines", "", ("c3 1", "c4 1, c9 1"), muster=False, forts={"c9": TOWER})
    assert not moves(play(match, "move c3 c4 1", "end"), "play")


def test_each_siege_engine_lowers_a_fort_one_level_for_good():
    match = play(siege("siege-engines siege-engines siege-engines"), "play siege-engines c4")
    assert state(match).forts == {"c4": TOWER}
    play(match, "play siege-engines c4")
    assert (state(match).forts, hand(match, BLUE), moves(match, "play")) == (
        {},
        ["siege-engines"],
        [],
    )


def test_siege_engines_come_before_the_first_round():
    assert not moves(play(siege("siege-engines", fort=TOWER), "fight c4 once", dice=[4, 3]), "play")


@pytest.mark.parametrize(
    ("order", "fort", "kept"), [("always", CASTLE, []), ("never", TOWER, ["siege-engines"])]
)
def test_siege_engines_cancel_siege_engines(order, fort, kept):
    match = siege("siege-engines", "siege-engines")
    match.set_order(ORANGE, "counter-siege", order)
    play(match, "play siege-engines c4")
    assert (state(match).forts["c4"], hand(match, BLUE), hand(match, ORANGE)) == (fort, [], kept)


def test_each_spies_card_looks_once_a_turn_and_may_be_kept():
    match = play(holding("spies spies", "militia"), *["play spies orange", "keep"] * 2)
    assert "once a turn" in refused(match, "play spies orange")
    assert (hand(match, BLUE), hand(match, ORANGE)) == (["spies", "spies"], ["militia"])
    assert moves(play(match, "roll", "end", "roll", "end"), "play") == ["play spies orange"]


def test_spies_may_be_spent_to_discard_the_card_they_saw():
    match = play(holding("spies", "militia"), "play spies orange", "discard")
    assert hand(match, BLUE) == hand(match, ORANGE) == []


def test_spies_see_a_random_card():
    seen = set()
    for seed in range(12):
        match = holding("spies", "ambush militia")
        match = Match.load(match.dump().replace(b64encode(b"table"), b64encode(bytes([seed]))))
        match.play(BLUE, "play spies orange")
        seen.add(match.view(BLUE).board.glimpse)
    assert seen == {"ambush", "militia"}


def test_spies_need_a_rival_with_a_card():
    assert "who holds a card" in refused(holding("spies"), "play spies orange")


def test_spies_cancel_spies_before_the_look():
    match = play(holding("spies", "spies militia"), "play spies orange")
    assert (hand(match, BLUE), hand(match, ORANGE)) == ([], ["militia"])
    assert "Militia" not in said(match, BLUE)


def test_cards_that_raise_no_army_need_none_in_stock():
    match = holding("saboteurs spies", "militia", ("c2 city 9", "c10 city market"))
    assert moves(match, "play") == ["play saboteurs c10 market", "play spies orange"]


def test_a_cards_army_waits_for_its_own_battle():
    match = play(holding("ambush insurrection"), "play ambush c8", "play insurrection c10")
    play(match, "roll", "end", "fight c8", dice=[9, 9, 6, 4])
    assert moves(match) == ["fight c10"]


def test_a_clan_with_no_armies_may_still_send_a_raid():
    match = play(holding("reiving-party", forces=("c2 city", "c10 city 1")), "roll")
    assert moves(match) == ["play reiving-party c10", "end"]


def test_a_side_that_loses_both_its_armies_is_not_asked_which():
    match = assault("militia", "town 1", ask=True)
    play(match, "end", "fight c4 out", "play militia", dice=[6, 1])
    assert moves(match) == ["capture", "burn"]


@pytest.mark.parametrize(("card", "back"), [("insurrection c10", True), ("ambush c8", False)])
def test_an_insurrection_is_back_in_the_deck_as_soon_as_it_is_played(card, back):
    name = card.split()[0]
    match = play(holding(f"{name} " * 5), f"play {card}", "roll", dice=[9, 0])
    assert (f"take {name}" in moves(match)) == back
