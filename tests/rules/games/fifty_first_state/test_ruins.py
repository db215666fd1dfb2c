"""The Ruins rulebook, card by card."""

import pytest

from rules import Match
from rules.games.fifty_first_state.state import Deal
from tests.playing import said
from tests.rules.games.fifty_first_state.staging import (
    BOX,
    GAME,
    NEW_ERA,
    WINTER,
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


def in_play(options):
    state = Match.start(GAME.key, 2, options, seed=b"ruins").position.state
    hands = [card for each in state.players for card in each.hand]
    return {*state.deck, *state.display, *hands, *state.frozen, *(s.top for s in state.stacks)}


@pytest.mark.parametrize(
    ("options", "missing"),
    [
        ({}, set()),
        (NEW_ERA, {"parliament", "sheriff-barnes", "reverent-artax"}),
        (NEW_ERA | WINTER, set()),
        ({"ruins": "off"}, set(BOX.ruins)),
    ],
)
def test_which_of_the_31_cards_each_mode_uses(options, missing):
    assert len(BOX.ruins) == 31
    assert set(BOX.ruins) - in_play(options) == missing


@pytest.mark.parametrize(
    ("card", "good"),
    [
        ("new-york-harbor", "fuel"),
        ("police-precinct", "weapon"),
        ("police-patrol", "red-1"),
        ("new-york-factory", "scrap"),
        ("manhattan", "brick"),
    ],
)
def test_constantly_open_production_takes_any_number_of_visits_until_its_owner_passes(card, good):
    match = table(player(goods="worker " * 4), player(sites=card))
    assert act(match, *[f"visit {card} mutants"] * 3).goods == {good: 3, "worker": 1}
    host = act(match, "pass", seat=1)
    assert (host.sites[0].visitors, host.goods) == ([], {"worker": 3})
    refused(match, f"visit {card} mutants", "has passed")


@pytest.mark.parametrize(
    ("leader", "verb", "other", "token"),
    [
        ("sheriff-barnes", "conquer", "cooperate", "red-1"),
        ("reverent-artax", "cooperate", "conquer", "blue-1"),
    ],
)
def test_a_new_leader_shortens_one_kind_of_action_and_makes_no_vp(leader, verb, other, token):
    match = table(player(f"{leader} quarry arena", goods=token))
    act(match, f"leader {leader}")
    refused(match, f"{other} quarry", "range 1, and you can reach 0")
    refused(match, "incorporate quarry", "range 1, and you can reach 0")
    assert token in act(match, f"{verb} quarry").goods
    assert match.waiting() == (1,)
    me = act(match, f"{verb} arena")
    assert (token in me.goods, me.leaders[0].tokens) == (False, [])


@pytest.mark.parametrize(
    ("leader", "verb", "token"),
    [("sheriff-barnes", "attack", "red-2"), ("reverent-artax", "deal", "blue-2")],
)
def test_the_new_leaders_also_shorten_the_way_to_an_opponent(leader, verb, token):
    me, rival = player(goods=token, leaders=leader), player(sites="quarry")
    match = table(me, rival, options=NEW_ERA | WINTER)
    assert "brick" in act(match, f"{verb} mutants quarry").goods


def test_border_guard_draws_two_cards_and_takes_a_go():
    match = table(player("border-guard"))
    assert len(act(match, "play border-guard").hand) == 3
    assert (match.position.state.discard, match.waiting()) == (["border-guard"], (1,))


def test_caravan_keeps_one_of_three_in_secret():
    match = table(player("caravan"))
    match.position.state.deck[:] = ["pub", "arena", "convoy"]
    act(match, "play caravan deck")
    assert match.view(1).board.players[0].looking == ["", "", ""]
    assert act(match, "keep arena").hand == ["skyscraper", "arena"]
    assert sorted(match.position.state.discard) == ["caravan", "convoy", "pub"]
    assert "Arena" not in said(match, 1)


def test_caravan_takes_two_discards_before_it_is_discarded():
    match = table(player("caravan"), discard="pub arena convoy")
    assert act(match, "play caravan discards").hand == ["skyscraper", "convoy", "arena"]
    assert match.position.state.discard == ["pub", "caravan"]


def test_caravan_cannot_draw_from_an_empty_discard_pile():
    assert starting(table(player("caravan")), "play") == ["play caravan deck"]


def test_players_draw_discards_in_production_from_the_first_player_clockwise():
    takers = [player(agreements=["engineers-team"]), player(sites="traveling-prison")]
    match = table(takers[0], player(), takers[1], discard="pub arena", first=2)
    produce(match)
    assert [taker.hand[-1] for taker in takers] == ["pub", "arena"]


def test_a_new_round_produces_and_acts_from_its_new_first_player():
    takers = [player(agreements=["engineers-team"]), player(sites="traveling-prison")]
    match = table(*takers)
    end_round(match)
    end_lookout(match)
    log = said(match)
    assert log.index("⟦1⟧ produces") < log.index("⟦0⟧ produces")
    assert match.waiting() == (1,)


def test_all_discards_are_drawn_before_the_cashed_spoils_join_them():
    me = player(spoils=["rubble", "migrants"], agreements=["engineers-team"])
    match = table(me, discard="school pub arena convoy")
    assert produce(match).hand == ["skyscraper", "convoy", "arena", "pub"]
    assert match.position.state.discard == ["school", "rubble", "migrants"]


@pytest.mark.parametrize("card", ["traveling-prison", "engineers-team"])
def test_the_attacker_draws_discards_before_the_defender(card):
    me, rival = player(goods="red-5"), player(sites=card)
    act(table(me, rival, options=NEW_ERA, discard="pub arena convoy"), f"attack mutants {card}")
    assert (me.hand[1:], rival.hand[1:]) == (["convoy", "arena"], ["pub"])


def test_anyone_can_look_through_the_discard_pile():
    assert table(player(), discard="pub arena").view(None).board.discard == ["pub", "arena"]


@pytest.mark.parametrize(
    ("card", "spoils", "tokens"),
    [
        ("iron-harbor", [], []),
        ("iron-harbor", ["quarry"], [1]),
        ("iron-harbor", ["quarry", "market"], [1, 1]),
        ("supply-warehouses", ["market"], []),
        ("supply-warehouses", ["arena"], [2]),
        ("supply-warehouses", ["quarry", "flea-market"], [2]),
        ("slave-trader", ["broadcasting-station"], []),
        ("slave-trader", ["school"], [2]),
        ("lustful-robbers", ["convoy", "migrants"], []),
        ("lustful-robbers", ["pub"], [2]),
        ("lustful-robbers", ["pub", "convoy"], [2, 2]),
        ("broadcasting-station", ["workshop"], []),
        ("broadcasting-station", ["rubble"], [1]),
    ],
)
def test_counting_cards_pay_for_each_full_multiple_gained_in_production(card, spoils, tokens):
    me = produce(table(player(sites=card, spoils=list(spoils)), discard="school school"))
    assert me.sites[0].tokens == tokens


@pytest.mark.parametrize("card", [key for key, card in BOX.ruins.items() if card.counts])
def test_counting_cards_pay_nothing_when_built(card):
    match = table(player(card, spoils=["pub", "arena", "rubble"], goods="grey-2 " + "worker " * 6))
    workers = produce(match).goods["worker"]
    me = act(match, f"incorporate {card}")
    assert (me.sites[0].tokens, me.goods["worker"]) == ([], workers)


def test_each_production_phase_is_counted_afresh():
    match = table(player(sites="slave-trader"))
    produce(match)
    assert produce(match).sites[0].tokens == []


def test_cards_that_an_empty_deck_cannot_give_are_not_counted():
    match = table(player(sites="lustful-robbers", spoils=["pub"]))
    match.position.state.deck[:] = ["arena"]
    assert produce(match).sites[0].tokens == []


def test_broadcasting_station_counts_the_vp_of_other_counting_cards():
    me = produce(table(player(sites="broadcasting-station slave-trader", spoils=["school"])))
    assert ([site.tokens for site in me.sites], me.goods["worker"]) == ([[1], [2]], 7)


def test_a_full_broadcasting_station_still_gives_workers():
    full = [site("broadcasting-station", [1, 1, 1])]
    me = produce(table(player(sites=full, spoils=["rubble", "refinery"])))
    assert (me.sites[0].tokens, me.goods["worker"], me.vp) == ([1, 1, 1], 5, 4)


def test_vp_that_full_slots_block_and_stored_goods_are_not_counted():
    sites = [site("hidden-warehouse", [2, 2, 2], scrap=1, fuel=1, weapon=1, brick=1)]
    me = produce(table(player(sites=[*sites, site("broadcasting-station"), site("iron-harbor")])))
    assert [site.tokens for site in me.sites] == [[2, 2, 2], [], []]


@pytest.mark.parametrize(
    ("agreements", "before", "after", "cards"), [(2, 0, 0, 0), (3, 0, 1, 1), (3, 3, 3, 1)]
)
def test_petes_district_needs_three_agreements_and_draws_even_when_full(
    agreements, before, after, cards
):
    signed = ["quarry", "school", "arena"][:agreements]
    me = produce(table(player(sites=[site("petes-district", [1] * before)], agreements=signed)))
    assert (len(me.sites[0].tokens), len(me.hand) - 1) == (after, cards)


def test_petes_district_pays_when_built_and_counts_deals_with_opponents():
    signed = {"agreements": ["school", "arena"], "deals": [Deal(1, "quarry", "quarry")]}
    me = player("petes-district", goods="grey-2", **signed)
    act(table(me, player(sites="quarry"), options=NEW_ERA), "incorporate petes-district")
    assert (me.sites[0].tokens, len(me.hand)) == ([1], 2)


@pytest.mark.parametrize("card", ["borgos-deathboard", "petes-newsletter"])
def test_two_features_give_a_vp_after_each_cooperation_only(card):
    me = player("quarry school", card, "red-1 blue-1 blue-3")
    match = table(me, player(sites="pub"), options=NEW_ERA)
    assert act(match, "conquer quarry").sites[0].tokens == []
    assert act(match, "cooperate school", "deal mutants pub").sites[0].tokens == [1, 1]


def test_parliament_allows_a_second_leader_but_no_third():
    match = table(player("borgo", "parliament", "weapon", "nitro-belle"))
    assert starting(match, "leader") == ["leader borgo", "leader borgo nitro-belle"]
    match = table(player("borgo", "parliament", "weapon", "nitro-belle junkey-joe"))
    assert starting(match, "leader") == ["leader borgo nitro-belle", "leader borgo junkey-joe"]


def test_a_second_leader_is_free_and_both_work():
    me = player("borgo quarry", "parliament", leaders="sheriff-barnes")
    act(table(me), "leader borgo", "conquer quarry")
    assert (me.vp, me.leaders) == (0, [site("sheriff-barnes"), site("borgo", [1], **{"red-2": 1})])


@pytest.mark.parametrize(("dismissed", "tokens"), [("mr-president", []), ("borgo", [1])])
def test_only_the_leader_who_outlasts_parliament_reacts_to_its_redevelopment(dismissed, tokens):
    me = player(sites="parliament", goods="brick", leaders="borgo mr-president")
    act(table(me), "redevelop skyscraper parliament", f"dismiss {dismissed}")
    assert (me.vp, me.leaders[0].tokens) == (2, tokens)


def test_redeveloping_parliament_discards_a_leader_before_anything_else():
    leaders = [site("borgo"), site("uncle-hammer", [1, 1], brick=1)]
    match = table(player(sites="parliament", goods="redevelopment", leaders=leaders))
    act(match, "redevelop skyscraper parliament")
    assert match.moves(0) == ["dismiss borgo", "dismiss uncle-hammer"]
    me = act(match, "dismiss uncle-hammer")
    assert (me.leaders, me.vp, held(me)) == ([site("borgo")], 4, "brick")
    assert match.position.state.discard == ["parliament", "uncle-hammer"]


@pytest.mark.parametrize(
    ("order", "kept"), [(None, "the-mason"), ("newer", "the-tinker"), ("ask", "the-tinker")]
)
def test_conquering_parliament_costs_its_owner_a_leader_at_once(order, kept):
    rival = player(sites="parliament", leaders="the-tinker the-mason")
    match = table(player(goods="red-4"), player(), rival, options=NEW_ERA | WINTER)
    if order:
        match.set_order(2, "parliament", order)
    act(match, "attack merchants parliament")
    if order == "ask":
        match.play(2, "dismiss the-mason")
    assert (rival.leaders, match.waiting()) == ([site(kept)], (1,))


@pytest.mark.parametrize(
    ("tokens", "base_vp", "stolen"), [([], 3, [1]), ([], 0, []), ([1, 1, 1], 3, [])]
)
def test_fallout_shelter_steals_a_worker_and_if_it_can_a_vp_from_the_base(tokens, base_vp, stolen):
    me = player(sites=[site("fallout-shelter", tokens)], goods="red-3 worker")
    rival = player(sites=[site("market", [1])], goods="worker worker", vp=base_vp)
    act(table(me, rival), "use fallout-shelter mutants")
    assert (me.sites[0].tokens, held(me)) == (tokens + stolen, "worker")
    assert (rival.vp, held(rival), rival.sites[0].tokens) == (base_vp - len(stolen), "worker", [1])


def test_fallout_shelter_takes_a_vp_from_an_opponent_without_workers():
    me, rival = player(sites="fallout-shelter", goods="red-3 worker"), player(vp=1)
    act(table(me, rival), "use fallout-shelter mutants")
    assert (me.sites[0].tokens, me.goods, rival.vp) == ([1], {}, 0)


def test_a_full_fallout_shelter_has_nothing_to_take_from_an_opponent_without_workers():
    me = player(sites=[site("fallout-shelter", [1, 1, 1])], goods="red-3 worker")
    refused(table(me, player(vp=3)), "use fallout-shelter mutants", "no such thing to lose")


def test_fallout_shelter_needs_a_range_3_token_itself():
    me = player("punks", "fallout-shelter", "red-1 red-2 contact-3 weapon worker")
    refused(table(me, player(vp=3)), "use fallout-shelter mutants", "red range 3")


def test_payment_spares_the_token_that_fallout_shelter_needs():
    me = player("pub", "fallout-shelter", "red-3 red-2 red-2")
    assert held(act(table(me), "conquer pub")) == "red-3"


def test_fallout_shelter_cannot_take_a_stored_worker():
    rival = player(sites=[site("craftsmen", worker=2)])
    match = table(player(sites="fallout-shelter", goods="red-3 worker"), rival)
    refused(match, "use fallout-shelter mutants", "no such thing to lose")


def test_peacemaker_discards_an_opponents_agreement_for_a_vp():
    rival = player(agreements=["pub", "arena"], deals=[Deal(0, "quarry", "quarry")])
    match = table(player(sites="peacemaker quarry", goods="worker " * 3), rival, options=NEW_ERA)
    me = act(match, "use peacemaker mutants arena", "use peacemaker mutants new-york-quarry")
    assert (me.sites[0].tokens, rival.agreements, rival.deals) == ([1, 1], ["pub"], [])
    assert match.position.state.discard == ["arena"]


def test_a_full_peacemaker_still_discards_an_agreement():
    me = player(sites=[site("peacemaker", [1, 1, 1])], goods="worker")
    rival = player(agreements=["pub"])
    act(table(me, rival), "use peacemaker mutants pub")
    assert (me.sites[0].tokens, me.vp, rival.agreements) == ([1, 1, 1], 0, [])


def test_migrants_take_the_top_discard_before_a_card_is_discarded():
    match = table(player("pub", "migrants", "worker"), discard="convoy arena")
    assert act(match, "use migrants", "discard pub").hand == ["skyscraper", "arena"]
    assert match.position.state.discard == ["convoy", "pub"]


def test_migrants_need_a_card_in_hand_beforehand():
    me = player(sites="migrants", goods="worker worker")
    match = table(me, discard="arena")
    me.hand.clear()
    refused(match, "use migrants", "costs 1 Worker and 1 card")


@pytest.mark.parametrize("resource", ["fuel", "brick"])
def test_tommys_motel_costs_a_resource_and_a_card_to_keep_one_of_three(resource):
    match = table(player("school", "tommys-motel", f"worker {resource}"))
    match.position.state.deck[:] = ["pub", "arena", "convoy"]
    assert act(match, "use tommys-motel").looking == []
    me = act(match, "discard school", "keep pub")
    assert (me.hand, me.goods) == (["skyscraper", "pub"], {})
    assert sorted(match.position.state.discard) == ["arena", "convoy", "school"]


def test_engineers_team_buys_the_top_discard_with_any_resource():
    match = table(player(sites="engineers-team", goods="brick worker " * 3), discard="arena")
    me = act(match, "use engineers-team")
    assert (me.hand[-1], me.goods) == ("arena", {"brick": 2, "worker": 2})
    refused(match, "use engineers-team", "discard pile is empty")


@pytest.mark.parametrize("order", [1, -1])
def test_slave_trader_counts_the_workers_that_broadcasting_station_makes(order):
    sites = " ".join(["slave-trader", "broadcasting-station"][::order])
    me = player(sites=sites, agreements=["craftsmen", "migrants"], spoils=["parliament"])
    assert [each.tokens for each in produce(table(me)).sites] == [[2], [1]][::order]


def test_broadcasting_station_counts_slave_traders_vp_where_its_workers_are_not_needed():
    me = player(sites="broadcasting-station slave-trader", spoils=["craftsmen"])
    assert [each.tokens for each in produce(table(me)).sites] == [[1], [2]]


@pytest.mark.parametrize("move", ["use fallout-shelter mutants", "use peacemaker mutants pub"])
def test_passing_is_no_shelter_from_fallout_shelter_or_peacemaker(move):
    me = player(sites="fallout-shelter peacemaker", goods="worker red-3")
    match = table(me, player(vp=1, agreements=["pub"], passed=True))
    assert sum(sum(each.tokens) for each in act(match, move).sites) == 1
