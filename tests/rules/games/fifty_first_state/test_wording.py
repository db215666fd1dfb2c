"""What the panel says about a choice."""

import pytest

from rules.games.fifty_first_state import cardtext
from rules.games.fifty_first_state.state import Deal
from rules.picker import Pick, Picker
from rules.referee import pending
from tests.rules.games.fifty_first_state.staging import BOX, NEW_ERA, act, player, table


def offered(match, *words):
    page = Picker(match.view(0)).page(Pick(words))
    return {offer.label: offer.detail for offer in page.offers}


def test_a_go_says_how_far_the_player_can_reach():
    at = table(player("punks", goods="scrap weapon")).position
    assert "is 1 to incorporate, 0 to cooperate and 4 to conquer" in pending(at).prompt(at, 0)


def test_a_card_on_offer_names_its_three_uses():
    assert cardtext.brief(BOX.cards["quarry"]) == (
        "Distance 1 · Brick/Goods · Spoils 2 Bricks · Agreement 1 Brick · Open production: 1 Brick"
    )


def test_an_action_shows_its_whole_price_at_this_use():
    match = table(player(sites="archive convoy", goods="fuel fuel " + "worker " * 3))
    act(match, "use convoy")
    match.play(1, "pass")
    assert offered(match, "use") == {
        "Use Archive": "2 Workers → 1 VP · 0 of 3 VP slots filled",
        "Use Convoy": "2 Workers and 1 Fuel → blue range 3",
    }


def test_a_deal_is_labelled_with_its_location_and_owner():
    me = player(agreements=["pub"], deals=[Deal(1, "tommys-motel", "tommys-motel")])
    match = table(me, player(sites="tommys-motel"), options=NEW_ERA)
    assert list(offered(match, "drop", "agreement")) == [
        "Give up Agreement, Pub",
        "Give up Agreement, Tommy's Motel (Mutants)",
    ]


@pytest.mark.parametrize(
    ("sites", "end"), [("", "."), ("pony-express", ", but for what is stored.")]
)
def test_a_pass_warns_of_what_cleanup_will_discard(sites, end):
    preview = Picker(table(player(sites=sites, goods="fuel")).view(0)).preview("pass")
    assert preview.lines[-1].endswith(f"Cleanup will discard 1 Fuel{end}")
