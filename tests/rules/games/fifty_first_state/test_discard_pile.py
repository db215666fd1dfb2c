"""What a draw from the discard pile finds there."""

import pytest

from rules.referee import pending
from tests.playing import said
from tests.rules.games.fifty_first_state.staging import act, player, produce, table


def test_cashed_spoils_reach_the_pile_only_after_locations_have_drawn():
    match = table(player(sites="traveling-prison", spoils=["migrants"]), discard="pub arena market")
    assert sorted(produce(match).hand) == ["arena", "market", "pub", "skyscraper"]
    assert match.position.state.discard == ["migrants"]


def test_a_contact_card_reaches_the_pile_only_after_the_draw_that_it_paid_for():
    match = table(player("traveling-prison pilgrims"), discard="pub")
    assert act(match, "cooperate traveling-prison").hand == ["skyscraper", "pub"]
    assert match.position.state.discard == ["pilgrims"]


@pytest.mark.parametrize(
    ("pile", "promised"), [("pub", "1 card "), ("pub arena market", "2 cards ")]
)
def test_caravan_promises_only_the_discards_that_there_are(pile, promised):
    match = table(player("caravan"), discard=pile)
    at = match.position
    assert promised in pending(at).word(at, 0, ("play", "caravan"), "discards").detail
    act(match, "play caravan discards")
    assert f"gains {promised}" in said(match)
