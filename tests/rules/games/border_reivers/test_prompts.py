"""What a player is told before and after a choice."""

import pytest

from rules.picker import Pick, Picker
from tests.playing import said
from tests.rules.games.border_reivers.staging import BLUE, ORANGE, play, state, table


def labels(match):
    return [offer.label for offer in Picker(match.view(BLUE)).page().offers]


def test_a_missed_roll_says_what_it_needed():
    match = table("c2 city 1", "c10 city", gold=[3], muster=True)
    told = said(play(match, "card c2 3", "roll", dice=[7, 4]))
    assert "7 for an army (needed 0) and 4 for a card (needed 3 or less)" in told


def test_a_work_names_its_site_and_its_page_says_what_it_does():
    match = table("c2 city, c3 1, b6 1", "c10 city")
    works = [label for label in labels(match) if "→" not in label]
    assert works == ["Cultivate · b6", "Cultivate · c3", "Build a tower · c3", "End turn"]
    assert "towns need plains 1" in Picker(match.view(BLUE)).page(Pick(("cultivate",))).question


@pytest.mark.parametrize(
    ("blue", "round_", "told"),
    [("c2 city 1", 1, True), ("c2 city 1", 4, False), ("c2 city 1, c3 town", 1, False)],
)
def test_a_young_clan_is_told_how_to_grow(blue, round_, told):
    match = table(blue, "c10 city")
    state(match).turn.round = round_
    assert ("found a town" in match.view(BLUE).prompt) == told


@pytest.mark.parametrize(
    ("card", "tile", "odds"),
    [
        ("ambush", "c8", "your 1 (+0) against 1 (+0)"),
        ("insurrection", "c10", "your 1 (+0) against 2 (+2)"),
        ("reiving-party", "c9", "must fight it: win 34%"),
    ],
)
def test_a_card_that_raises_an_army_shows_its_odds_first(card, tile, odds):
    orange = "c10 city 1, c9 town 1, c8 1"
    match = table("c2 city 1", orange, hands=[card], muster=card != "reiving-party")
    assert odds in Picker(match.view(BLUE)).preview(f"play {card} {tile}").lines[-1]


def test_an_attacker_is_warned_where_there_is_no_retreat():
    match = table("c3 1", "c4 1, c8 1", hands=["ambush"], muster=True)
    play(match, "play ambush c8", "move c3 c4 1", "end")
    _, marched, ambushed = match.view(BLUE).prompt.splitlines()
    assert ("No retreat" in marched, "No retreat" in ambushed) == (False, True)


def test_a_victim_is_told_what_a_raider_will_take():
    match = table("c2 city 1", "c10 city, c9 1", hands=["reiving-party"])
    assert "the tax of c10" in play(match, "play reiving-party c10").view(ORANGE).prompt


def test_taxes_name_every_source():
    match = play(table("c2 city market, c3 city, c4 town, b6 1", "c10 city 1"), "end")
    assert "11 gold from 2 cities, 1 town, 1 Market and the mine" in said(match)


def test_a_label_of_several_words_keeps_only_the_last_ones_note():
    tree = Picker(table("c2 city 6", "c10 city").view(BLUE)).tree
    assert tree.label(("move", "c2")) == "Move: c2 · 6 ready"
    assert tree.label(("move", "c2", "b2")) == "Move: c2, b2 · costs 2"
