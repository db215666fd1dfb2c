"""The card data, and the text that is made from it."""

import msgspec
import pytest

from rules.games.fifty_first_state import cardtext
from rules.games.fifty_first_state.data import Box, Card
from tests.rules.games.fifty_first_state.staging import BOX, GAME


def changed(key, **values):
    return msgspec.convert(msgspec.to_builtins(BOX.cards[key]) | values, Card)


def test_the_base_deck_has_72_locations_14_contact_cards_and_8_leaders():
    kinds = [card.kind for card in BOX.base.values() for _ in range(card.copies)]
    assert (len(kinds), kinds.count("contact"), kinds.count("leader")) == (94, 14, 8)


@pytest.mark.parametrize(
    ("key", "values", "complaint"),
    [
        ("pub", {"gain": {"beer": 1}}, "`beer` is not a good"),
        ("pub", {"gain": {"card": 0}}, ">= 1"),
        ("pub", {"spoils": {}}, "Pub needs `spoils`"),
        ("pub", {"house": ["colour"]}, "no value `colour`"),
        ("pub", {"distanse": 2}, "unknown field"),
        ("market", {"cost": {"vp": 1}}, "`vp` is not a good"),
        ("market", {"gain": {}}, "Market does nothing"),
        ("craftsmen", {"holds": {}}, "needs `holds`"),
        ("road", {"gain": {"fuel": 1}}, "must give one range"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused_on_loading(key, values, complaint):
    with pytest.raises(msgspec.ValidationError, match=complaint):
        changed(key, **values)


def test_a_cards_key_must_be_its_name_in_moves():
    contents = msgspec.to_builtins(BOX)
    contents["base"]["inn"] = contents["base"].pop("pub")
    with pytest.raises(msgspec.ValidationError, match="must have the key `pub`"):
        msgspec.convert(contents, Box)


def test_correcting_a_number_corrects_the_text():
    assert cardtext.ability(BOX.cards["gun-shop"]) == "2 Weapons → 2 VP"
    assert cardtext.ability(changed("gun-shop", gain={"vp": 3})) == "2 Weapons → 3 VP"


def test_no_invented_value_of_a_ruins_location_passes_for_printed():
    locations = [card for card in BOX.ruins.values() if card.is_location]
    strips = ("distance", "categories", "spoils", "agreement")
    assert {card.source_of(key) for card in locations for key in strips} == {"house"}
    assert BOX.cards["iron-harbor"].source_of("gain") == "printed"


def test_every_card_and_faction_can_be_looked_up():
    glossary = GAME.glossary()
    assert {each.name for each in (*BOX.cards.values(), *BOX.factions.values())} <= set(glossary)
    assert "1 VP per 3 resources gained in Production" in glossary["Iron Harbor"]
    assert "3 or more Agreements" in glossary["Pete's District"]
    assert "one token of exactly that range" in glossary["Fallout Shelter"]
    assert "House values" in glossary["Iron Harbor"]
    assert "House values" not in glossary["New York"]
