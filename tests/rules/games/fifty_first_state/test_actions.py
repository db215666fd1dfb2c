"""The base game's actions, and queueing them."""

import pytest

from rules import queues
from tests.playing import said
from tests.rules.games.fifty_first_state.staging import (
    WINTER,
    act,
    end_round,
    held,
    player,
    refused,
    site,
    starting,
    table,
)


def test_conquest_gives_nothing_until_production():
    me = act(table(player("quarry", goods="weapon")), "conquer quarry")
    assert (me.spoils, me.goods, me.hand) == (["quarry"], {}, ["skyscraper"])


def test_cooperation_pays_at_signing():
    me = act(table(player("refinery", goods="blue-2")), "cooperate refinery")
    assert (me.agreements, held(me)) == (["refinery"], "fuel fuel")


def test_a_production_location_pays_when_built_and_an_action_does_not():
    match = table(player("quarry market", goods="scrap grey-2"))
    assert held(act(match, "incorporate market", "incorporate quarry")) == "brick"


def test_range_must_cover_the_distance_in_the_right_colour():
    match = table(player("market", goods="scrap red-3 blue-3"))
    refused(match, "incorporate market", "needs grey range 2, and you can reach 1")


def test_agreements_and_spoils_share_three_slots_which_can_be_freed_at_no_cost():
    full = {"agreements": ["pub", "arena"], "spoils": ["rubble"]}
    match = table(player("quarry school", goods="red-1 blue-1", **full))
    refused(match, "conquer quarry", "Give one up")
    refused(match, "cooperate quarry", "Give one up")
    me = act(match, "drop spoils rubble", "drop agreement pub")
    assert (match.waiting(), me.vp) == ((0,), 0)
    assert match.position.state.discard == ["rubble", "pub"]
    assert act(match, "conquer quarry", "cooperate school").agreements == ["arena", "school"]


def test_incorporation_needs_no_base_slot():
    me = player("quarry", goods="scrap", agreements=["pub", "arena", "rubble"])
    assert act(table(me), "incorporate quarry").sites == [site("quarry")]


def test_features_and_leaders_react_to_a_category_and_a_feature_to_itself():
    match = table(player("rubble school", "brickworks", "grey-2 grey-1", "uncle-hammer"))
    me = act(match, "incorporate rubble", "incorporate school")
    assert held(me) == "brick worker"
    assert (me.site("rubble").tokens, me.site("uncle-hammer").tokens) == ([1], [1])


def test_a_second_copy_of_a_location_has_a_name_of_its_own():
    match = table(player("market", "market", "grey-2 fuel worker"))
    me = act(match, "incorporate market", "use market-2")
    assert [site.tokens for site in me.sites] == [[], [1]]


def test_redevelopment_ignores_distance_and_moves_the_old_vp_to_the_base():
    match = table(player(sites=[site("rubble", [1, 1])], goods="brick"))
    me = act(match, "redevelop skyscraper rubble")
    assert (me.sites, me.vp, me.goods) == ([site("skyscraper")], 4, {})
    assert match.position.state.discard == ["rubble"]


def test_redevelopment_needs_a_shared_category_even_with_a_token():
    match = table(player("pub", "quarry", "brick redevelopment"))
    refused(match, "redevelop pub quarry", "share no category")


def test_a_brick_redevelops_once_a_round_and_each_token_once_more():
    match = table(player("quarry excavator", "rubble", "brick"))
    act(match, "redevelop excavator rubble", "redevelop quarry excavator")
    assert held(match.position.state.players[0]) == "brick"
    refused(match, "redevelop skyscraper quarry", "with a Brick this round")


def test_bulldozer_redevelops_without_a_match():
    match = table(player("pub", "bulldozer", "brick worker"))
    assert act(match, "use bulldozer", "redevelop pub bulldozer").vp == 2


def test_an_action_takes_one_worker_then_two_and_no_third_use():
    match = table(player(sites="convoy", goods="fuel " * 3 + "worker " * 6))
    assert act(match, "use convoy").goods == {"fuel": 2, "worker": 5, "blue-3": 1}
    assert act(match, "use convoy").goods == {"fuel": 1, "worker": 3, "blue-3": 2}
    refused(match, "use convoy", "cannot be used again")


def test_a_payout_fills_one_of_three_slots_whatever_its_value():
    match = table(player(sites=[site("gun-shop", [2, 2])], goods="weapon worker " * 4))
    assert act(match, "use gun-shop").sites[0].tokens == [2, 2, 2]
    refused(match, "use gun-shop", "slots are full")


def test_each_opponent_may_visit_open_production_once_a_round():
    match = table(player(goods="worker worker"), player(sites="quarry"), player(goods="worker"))
    assert held(act(match, "visit quarry mutants")) == "brick worker"
    refused(match, "visit quarry mutants", "has had your Worker")
    act(match, "visit quarry mutants", seat=2)
    host = match.position.state.players[1]
    assert held(host) == "worker worker"
    end_round(match)
    assert host.sites[0].visitors == []


def test_only_an_opponents_open_production_can_be_visited():
    match = table(player(sites="quarry", goods="worker"), player(sites="traveling-prison market"))
    assert not starting(match, "visit")
    refused(match, "visit traveling-prison mutants", "not open production")


def test_two_workers_gather_any_basic_resource():
    match = table(player(goods="worker " * 5))
    assert len(starting(match, "gather")) == 4
    assert held(act(match, "gather brick", "gather fuel")) == "brick fuel worker"
    refused(match, "gather fuel", "costs 2 Workers, and you have 1 Worker")


def test_two_cards_are_swapped_for_one_in_the_order_chosen():
    match = table(player("pub arena"))
    assert len(act(match, "swap", "discard arena", "discard pub").hand) == 2
    assert match.position.state.discard == ["arena", "pub"]
    assert "You draw" in said(match, 0)
    assert "draw" not in said(match, 1)


def test_a_leaders_goods_can_be_spent_and_outlast_cleanup():
    match = table(player("junkey-joe quarry"))
    act(match, "leader junkey-joe", "incorporate quarry")
    assert held(end_round(match).leaders[0]) == "scrap"


@pytest.mark.parametrize(("options", "bonus"), [({}, 1), (WINTER, 0)])
def test_replacing_a_leader_costs_a_weapon_and_moves_what_it_held_to_the_base(options, bonus):
    leaders = [site("nitro-belle", [1, 1], fuel=1)]
    match = table(player("borgo greedy-pete", [], "weapon weapon", leaders), options=options)
    refused(match, "leader borgo", "Name the Leader to replace")
    me = act(match, "leader borgo nitro-belle")
    assert (me.vp, held(me), held(me.leaders[0])) == (2 + bonus, "fuel weapon", "red-2")
    refused(match, "leader greedy-pete borgo", "already played a Leader")


@pytest.mark.parametrize(
    ("leader", "move"),
    [
        ("borgo", "conquer quarry"),
        ("greedy-pete", "cooperate quarry"),
        ("mr-president", "redevelop quarry rubble"),
    ],
)
@pytest.mark.parametrize(("before", "after"), [(4, 5), (5, 5)])
def test_a_leader_earns_up_to_five_tokens(leader, move, before, after):
    match = table(player("quarry", "rubble", "red-1 blue-1 brick", [site(leader, [1] * before)]))
    assert len(act(match, move).leaders[0].tokens) == after


def test_a_leaders_action_works_once_a_round():
    match = table(player("pub pub arena arena", [], "worker " * 3, "baby-swift"))
    me = act(match, "use baby-swift", "discard pub", "discard pub")
    assert (me.leaders[0].tokens, held(me)) == ([1], "worker worker")
    refused(match, "use baby-swift", "cannot be used again")
    assert end_round(match).leaders[0].uses == 0


def test_the_cards_that_a_leader_brings_go_into_the_hand():
    me = act(table(player("baby-swift")), "leader baby-swift")
    assert (len(me.hand), me.leaders) == (3, [site("baby-swift")])


def test_a_whole_round_can_be_queued():
    match = table(player(goods="worker " * 8), player("quarry rubble", goods="scrap scrap"))
    for move in ("incorporate quarry", "redevelop rubble quarry", "pass"):
        match.enqueue(1, move)
    for _ in range(3):
        assert not match.play(0, "gather fuel").handed_over
    rival = match.position.state.players[1]
    assert (rival.sites, rival.passed) == ([site("rubble", [1])], True)


def test_discards_can_be_queued_but_nothing_after_the_draw():
    match = table(player(), player("pub arena"))
    for move in ("swap", "discard pub", "discard arena"):
        match.enqueue(1, move)
    assert queues.plan(match.view(1)) is None
    match.play(0, "pass")
    assert match.position.state.discard == ["pub", "arena"]


def test_a_queued_visit_stops_when_its_host_passes():
    match = table(player(sites="quarry"), player(goods="worker"))
    match.enqueue(1, "visit quarry new-york")
    match.play(0, "pass")
    assert "stopped at “visit quarry new-york”. ⟦0⟧ has passed" in said(match, 1)


def test_a_queued_draw_from_the_discards_stops_when_the_top_card_changes():
    rival = player(sites="engineers-team", goods="worker fuel")
    match = table(player("quarry punks"), rival, discard="pub")
    match.enqueue(1, "use engineers-team")
    match.play(0, "conquer quarry")
    assert "The discard pile has changed: you would take Punks, not Pub." in said(match, 1)
    assert (match.waiting(), match.view(1).queue) == ((1,), ())


def test_nothing_can_be_queued_during_the_lookout():
    match = table(player())
    end_round(match)
    assert [queues.plan(match.view(seat)) for seat in (0, 1)] == [None, None]
