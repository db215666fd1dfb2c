"""The Ruins Locations with production and storage."""

import pytest

from tests.playing import said
from tests.rules.games.fifty_first_state.staging import (
    act,
    end_lookout,
    end_round,
    held,
    player,
    produce,
    refused,
    site,
    starting,
    table,
)

STORAGE = [
    ("flea-market", "brick fuel universal", "1 VP"),
    ("marauders", "weapon weapon weapon", "grey range 3"),
    ("new-railway", "scrap scrap scrap", "grey range 2"),
    ("craftsmen", "worker worker", "1 Universal"),
    ("hidden-warehouse", "brick fuel scrap weapon", "2 VP"),
    ("pony-express", "fuel fuel fuel", "1 card"),
    ("construction-site", "brick brick brick", "1 Redevelopment token"),
]


@pytest.mark.parametrize(("card", "goods", "profit"), STORAGE)
def test_full_storage_outlasts_cleanup_and_pays_in_production(card, goods, profit):
    match = table(player(sites=card, goods=f"{goods} {goods}"))
    me = end_round(match)
    assert (len(held(me.sites[0]).split()), me.goods) == (len(goods.split()), {})
    end_lookout(match)
    assert f"⟦0⟧ produces 3 Workers, 1 Scrap and {profit}." in said(match)
    assert len(held(me.sites[0]).split()) == len(goods.split())


@pytest.mark.parametrize(("card", "goods", "profit"), STORAGE)
def test_storage_that_is_one_short_pays_nothing_and_production_cannot_fill_it(card, goods, profit):
    match = table(player(sites=card, goods=goods.partition(" ")[2]))
    end_round(match)
    end_lookout(match)
    assert "⟦0⟧ produces 3 Workers and 1 Scrap." in said(match)


def test_storing_is_free_and_takes_only_what_fits():
    goods = "fuel fuel worker universal"
    match = table(player(sites="hidden-warehouse flea-market marauders", goods=goods))
    act(match, "store hidden-warehouse fuel")
    assert match.waiting() == (0,)
    assert starting(match, "store") == ["store flea-market fuel", "store flea-market universal"]


def test_cleanup_fills_choosy_storage_before_the_flea_market():
    me = end_round(table(player(sites="flea-market pony-express", goods="fuel " * 2)))
    assert [held(site) for site in me.sites] == ["", "fuel fuel"]


@pytest.mark.parametrize(("order", "stored"), [("none", ""), ("ask", "fuel")])
def test_a_standing_order_can_decline_or_ask_about_storage(order, stored):
    match = table(player(sites="pony-express", goods="fuel fuel"))
    match.set_order(0, "storage", order)
    me = end_round(match)
    if order == "ask":
        act(match, "store pony-express fuel", "done")
    assert (held(me.sites[0]), me.goods) == (stored, {})


def test_stored_goods_can_be_spent_but_loose_ones_go_first():
    match = table(player("arena", [site("marauders", weapon=3)], "universal"))
    assert starting(match, "conquer arena") == ["conquer arena", "conquer arena stored-weapon"]
    me = act(match, "conquer arena stored-weapon")
    assert (held(me), held(me.sites[0])) == ("universal", "weapon weapon")


def test_a_leaders_goods_are_spent_first_and_then_the_emptiest_storages():
    sites = [site("marauders", weapon=3), site("flea-market", weapon=1), site("gun-shop")]
    me = player(sites=sites, goods="worker", leaders=[site("tommy-the-gun", weapon=1)])
    act(table(me), "use gun-shop")
    assert [held(each) for each in (*me.leaders, *me.sites[:2])] == ["", "weapon weapon weapon", ""]


def test_a_leaders_goods_can_be_stored():
    me = player(sites="marauders", leaders=[site("tommy-the-gun", weapon=2)])
    act(table(me), "store marauders weapon")
    assert (held(me.leaders[0]), held(me.sites[0])) == ("weapon", "weapon")


def test_redeveloping_storage_frees_its_goods():
    match = table(player("arena", [site("marauders", weapon=2)], "brick"))
    assert act(match, "redevelop arena marauders").goods == {"weapon": 3}


def test_nothing_can_be_stored_during_production():
    match = table(player(sites="new-railway", spoils=["pub"]))
    assert "scrap" in produce(match, spoils="ask").goods
    refused(match, "store new-railway scrap", "This is the Production phase")


def test_a_card_from_full_storage_is_counted():
    sites = [site("pony-express", fuel=3), site("lustful-robbers")]
    assert produce(table(player(sites=sites, agreements=["pub"]))).sites[1].tokens == [2]


def filled(sites, goods, **rest):
    me = end_round(table(player(sites=sites, goods=goods, **rest)))
    return [held(each) for each in (*me.sites, *me.leaders)]


@pytest.mark.parametrize("order", [1, -1])
def test_cleanup_completes_a_payout_before_it_starts_on_another_storage(order):
    sites = " ".join(["hidden-warehouse", "marauders"][::order])
    assert filled(sites, "weapon scrap fuel brick") == ["brick fuel scrap weapon", ""][::order]


def test_cleanup_completes_the_payout_in_vp_unless_its_slots_are_full():
    def sites(*tokens):
        return [site("flea-market", tokens), site("pony-express")]

    assert filled(sites(), "fuel " * 3) == ["fuel fuel fuel", ""]
    assert filled(sites(1, 1, 1), "fuel " * 3) == ["", "fuel fuel fuel"]


def test_cleanup_keeps_a_universal_rather_than_a_plain_resource():
    assert "universal" in filled("flea-market", "scrap fuel brick weapon universal")[0]


def test_cleanup_gives_the_flea_market_what_fits_nowhere_else():
    stored = filled([site("flea-market", brick=2), site("new-railway")], "scrap weapon")
    assert stored == ["brick brick weapon", "scrap"]


@pytest.mark.parametrize(("loose", "stored"), [("weapon", "weapon " * 3), ("", "")])
def test_cleanup_takes_a_leaders_goods_only_to_complete_a_payout(loose, stored):
    leaders = [site("tommy-the-gun", weapon=2)]
    assert filled("marauders", loose, leaders=leaders)[0] == stored.strip()


@pytest.mark.parametrize(("goods", "asked"), [("fuel", True), ("scrap", False)])
def test_a_player_who_could_store_by_hand_is_not_passed_unasked(goods, asked):
    me = player(sites="pony-express", goods=goods)
    me.hand = []
    match = table(me, player(), player(), first=2)
    match.play(2, "pass")
    assert (match.waiting() == (0,)) == asked


def two_full_stores():
    return table(player("arena", [site("flea-market", weapon=3), site("marauders", weapon=3)]))


def test_a_cost_spares_the_storage_that_pays_vp():
    me = act(two_full_stores(), "conquer arena")
    assert [len(held(each).split()) for each in me.sites] == [3, 2]


def test_a_cost_spares_a_full_storage_even_if_it_is_the_emptier():
    flea, warehouse = (
        site("flea-market", weapon=3),
        site("hidden-warehouse", weapon=1, fuel=1, brick=1),
    )
    me = act(table(player("arena", [flea, warehouse])), "conquer arena")
    assert [held(each) for each in me.sites] == ["weapon weapon weapon", "brick fuel"]


def test_a_player_may_name_the_storage_that_pays():
    match, other = two_full_stores(), "conquer arena stored-weapon-from-flea-market"
    assert starting(match, "conquer arena") == ["conquer arena", other]
    assert [len(held(each).split()) for each in act(match, other).sites] == [2, 3]
    assert "for 1 stored Weapon from Flea Market" in said(match)


def test_a_stored_universal_pays_before_a_full_storage_is_broken_into():
    match = table(player("arena", [site("flea-market", universal=1), site("marauders", weapon=3)]))
    assert starting(match, "conquer arena") == ["conquer arena", "conquer arena stored-weapon"]
    assert [held(each) for each in act(match, "conquer arena").sites] == [
        "",
        "weapon weapon weapon",
    ]


def test_a_cost_of_any_resource_spares_a_full_storage():
    sites = [site("flea-market", scrap=3), site("pony-express", fuel=1), site("engineers-team")]
    me = act(table(player(sites=sites, goods="worker"), discard="pub"), "use engineers-team")
    assert [held(each) for each in me.sites[:2]] == ["scrap scrap scrap", ""]
