"""Working out what a move costs."""

import pytest

from rules.picker import Pick, Picker
from tests.rules.games.fifty_first_state.staging import (
    NEW_ERA,
    act,
    held,
    player,
    refused,
    site,
    starting,
    table,
)


def test_contact_card_token_and_faction_ranges_add_up():
    match = table(player("pub punks", goods="scrap grey-1 contact-1 red-1"))
    assert held(act(match, "incorporate pub")) == "red-1"
    assert act(match, "conquer skyscraper").goods == {}
    assert match.position.state.discard == ["punks"]


def test_surplus_range_is_lost():
    assert act(table(player("quarry", goods="red-3")), "conquer quarry").goods == {}


def test_a_faction_contact_works_once_a_round():
    match = table(player("quarry school", goods="scrap scrap"))
    act(match, "incorporate quarry")
    refused(match, "incorporate school", "contact is used this round")


def test_the_appalachians_pay_a_hand_card_before_the_location_produces():
    match = table(player("traveling-prison pub", faction="appalachians"))
    act(match, "incorporate traveling-prison")
    assert match.moves(0) == ["discard pub", "discard skyscraper"]
    assert act(match, "discard pub").hand == ["skyscraper", "pub"]


def test_a_hand_card_is_a_way_to_pay_with_a_word_of_its_own():
    match = table(player("market", goods="grey-3", faction="appalachians"))
    assert starting(match, "incorporate market") == [
        "incorporate market",
        "incorporate market card",
    ]
    assert held(act(match, "incorporate market card")) == "grey-3"


def test_the_card_being_built_cannot_pay_for_itself():
    match = table(player("quarry", faction="appalachians"))
    match.position.state.players[0].hand.remove("skyscraper")
    refused(match, "incorporate quarry", "no card to spare")


def test_universal_pays_for_a_resource_and_for_nothing_else():
    match = table(player("quarry", "archive", "universal universal worker"))
    assert starting(match, "conquer quarry")
    refused(match, "use archive", "costs 2 Workers")


@pytest.mark.parametrize(
    ("hand", "goods", "start", "ways"),
    [
        ("", "weapon universal", "conquer arena", [""]),
        ("", "red-2 red-3 weapon contact-2", "conquer arena", [""]),
        ("punks", "weapon", "conquer arena", ["", " punks"]),
        ("punks punks", "red-3", "conquer arena", ["", " punks"]),
        ("", "red-3 weapon", "conquer arena", ["", " weapon"]),
        ("", "worker fuel universal", "use market", [""]),
        ("", "worker scrap fuel fuel", "use market", ["", " scrap-worker"]),
    ],
)
def test_another_way_to_pay_is_offered_only_where_it_really_differs(hand, goods, start, ways):
    match = table(player(f"arena {hand}", "market", goods))
    assert starting(match, start) == [start + way for way in ways]


@pytest.mark.parametrize(
    ("goods", "left"),
    [("weapon universal", "universal"), ("red-3 red-1 red-1 contact-2", "contact-2 red-3")],
)
def test_the_usual_payment_is_the_thriftiest(goods, left):
    assert held(act(table(player("arena punks", goods=goods)), "conquer arena")) == left


@pytest.mark.parametrize(
    ("sites", "goods", "move", "word", "left", "left_instead"),
    [
        ("", "red-3 contact-1", "conquer quarry", "contact-1", "contact-1", "red-3"),
        (
            "",
            "grey-3 contact-1 scrap",
            "incorporate market",
            "contact-1-scrap",
            "contact-1 scrap",
            "grey-3",
        ),
        ("fallout-shelter", "red-3 red-2 red-2", "conquer pub", "red-3", "red-3", "red-2 red-2"),
    ],
)
def test_a_token_that_is_usually_spared_may_pay_where_it_wastes_less_range(
    sites, goods, move, word, left, left_instead
):
    def staged():
        return table(player(move.split()[1], sites, goods))

    assert starting(staged(), move) == [move, f"{move} {word}"]
    assert held(act(staged(), move)) == left
    assert held(act(staged(), f"{move} {word}")) == left_instead


def test_the_picker_shows_the_usual_price_beside_the_other_ways():
    match = table(player("arena punks", goods="weapon"))
    page = Picker(match.view(0)).page(Pick(("conquer", "arena")))
    assert (page.move, [offer.label for offer in page.offers]) == (
        "conquer arena",
        ["Conquer Arena, Pay Punks"],
    )
    assert "1 Weapon" in page.question
    assert held(act(match, "conquer arena punks")) == "weapon"


def test_a_loose_contact_token_goes_before_a_leaders():
    me = player("arena", goods="red-3", leaders=[site("borgo", **{"red-2": 1})])
    match = table(me)
    assert starting(match, "conquer arena") == ["conquer arena", "conquer arena stored-red-2"]
    act(match, "conquer arena")
    assert (held(me), held(me.leaders[0])) == ("", "red-2")


def test_a_loose_brick_goes_before_a_leaders_redevelopment_token():
    me = player(sites="rubble", goods="brick", leaders=[site("mr-president", redevelopment=1)])
    match, move = table(me), "redevelop skyscraper rubble"
    assert starting(match, "redevelop") == [move, f"{move} stored-redevelopment"]
    act(match, move)
    assert (held(me), held(me.leaders[0])) == ("", "redevelopment")


@pytest.mark.parametrize(
    ("token", "move"),
    [("demolition", "redevelop skyscraper rubble"), ("redevelopment", "reconstruct skyscraper")],
)
def test_a_loose_token_goes_before_a_stored_brick(token, move):
    sites = [site("construction-site", brick=3), site("rubble")]
    me = act(table(player(sites=sites, goods=token, ruins=["pub"]), options=NEW_ERA), move)
    assert (held(me), held(me.sites[0])) == ("", "brick brick brick")


@pytest.mark.parametrize(
    ("faction", "verb", "goods", "reach"),
    [
        ("new-york", "conquer", "weapon", 2),
        ("new-york", "cooperate", "fuel fuel", 2),
        ("new-york", "cooperate", "fuel", 0),
        ("new-york", "incorporate", "scrap", 1),
        ("mutants", "conquer", "weapon", 3),
        ("mutants", "cooperate", "fuel", 1),
    ],
)
def test_the_reported_faction_contacts(faction, verb, goods, reach):
    match = table(player("quarry arena", goods=goods, faction=faction))
    by_distance = [f"{verb} {card}" for card in ("quarry", "arena", "skyscraper")]
    assert starting(match, verb) == by_distance[:reach]
