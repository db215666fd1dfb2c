"""The New Era and Winter."""

import pytest

from rules import Match
from rules.games.fifty_first_state.action_phase.paying import Means
from rules.games.fifty_first_state.lookout import stack_kind
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import Deal
from tests.rules.games.fifty_first_state.staging import (
    BOX,
    GAME,
    NEW_ERA,
    WINTER,
    act,
    end_round,
    held,
    player,
    produce,
    refused,
    site,
    starting,
    table,
)


def test_the_base_game_ignores_defence_distance():
    match = table(player(goods="red-5 blue-5"), player(sites="quarry"))
    refused(match, "attack mutants quarry", "belongs to The New Era")
    refused(match, "deal mutants quarry", "belongs to The New Era")


def test_the_new_era_has_no_leaders():
    cards = BOX.cards_in(GAME.full_options(2, NEW_ERA))
    assert not [key for key in cards if BOX.cards[key].kind == "leader"]


@pytest.mark.parametrize(
    ("card", "defence"), [("quarry", 3), ("marauders", 4), ("arena", 4), ("market", 5)]
)
@pytest.mark.parametrize(("verb", "colour"), [("attack", "red"), ("deal", "blue")])
def test_an_opponent_must_reach_the_defence_distance(card, defence, verb, colour):
    def facing(reach):
        return table(player(goods=f"{colour}-{reach}"), player(sites=card), options=NEW_ERA)

    assert starting(facing(defence), verb) == [f"{verb} mutants {card}"]
    refused(facing(defence - 1), f"{verb} mutants {card}", f"needs {colour} range {defence}")


def test_a_deal_pays_now_and_each_round_and_needs_no_base_slot():
    me, rival = player(goods="blue-3 blue-3", agreements=["pub"] * 3), player(sites="quarry")
    match = table(me, rival, options=NEW_ERA)
    assert (held(act(match, "deal mutants quarry")), rival.goods) == ("blue-3 brick", {})
    refused(match, "deal mutants quarry", "already have")
    assert produce(match).goods["brick"] == 2


def test_three_deals_are_the_most_but_one_can_be_broken_and_signed_again():
    deals = [Deal(1, card, card) for card in ("quarry", "school", "pub")]
    rival = player(sites="quarry school pub dive-bar")
    match = table(player(goods="blue-3", deals=deals), rival, options=NEW_ERA)
    refused(match, "deal mutants dive-bar", "3 Agreements with opponents")
    assert held(act(match, "drop agreement mutants-quarry", "deal mutants quarry")) == "brick"
    assert match.position.state.discard == []


def test_a_deal_ends_when_its_location_is_redeveloped():
    me = player(deals=[Deal(1, "quarry", "quarry")])
    match = table(me, player(sites="quarry", goods="brick"), options=NEW_ERA)
    act(match, "redevelop skyscraper quarry", seat=1)
    assert me.deals == []


def test_an_attack_pays_both_sides_at_once_and_leaves_a_ruin():
    me = player(sites="hunters", goods="red-4", deals=[Deal(1, "flea-market", "flea-market")])
    rival = player(sites=[site("flea-market", [1, 1], fuel=2)])
    act(table(me, rival, options=NEW_ERA), "attack mutants flea-market")
    assert (held(me), me.deals, me.spoils) == ("universal universal worker", [], [])
    assert (held(rival), rival.ruins, score(rival)) == ("fuel fuel universal", ["flea-market"], 2)


def test_a_player_who_has_passed_cannot_be_attacked_or_dealt_with():
    match = table(
        player(goods="red-3 blue-3"), player(sites="quarry", passed=True), options=NEW_ERA
    )
    refused(match, "attack mutants quarry", "has passed")
    refused(match, "deal mutants quarry", "has passed")


def test_any_location_is_built_on_a_ruin_for_a_brick_or_a_token_as_often_as_wanted():
    me = player("pub arena", goods="brick brick redevelopment", ruins=["school"] * 3)
    match = table(me, options=NEW_ERA)
    act(match, "reconstruct pub", "reconstruct skyscraper", "reconstruct arena")
    assert (me.vp, len(me.sites), me.ruins, held(me)) == (3, 3, [], "weapon")
    assert match.position.state.discard == ["school"] * 3


def test_a_defence_token_is_free_and_adds_one_against_conquest_for_a_round():
    me = player(sites="quarry", goods="defence defence")
    match = table(me, player(goods="red-3 blue-3"), options=NEW_ERA)
    act(match, "defend quarry")
    assert (match.waiting(), starting(match, "defend")) == ((0,), [])
    refused(match, "attack new-york quarry", "needs red range 4", seat=1)
    assert starting(match, "deal", seat=1)
    assert not end_round(match).sites[0].defended


@pytest.mark.parametrize(
    ("options", "leaders"),
    [({}, [6, 6]), (NEW_ERA, [6]), ({"ruins": "off"}, [6, 6]), (NEW_ERA | {"ruins": "off"}, [4])],
)
def test_frozen_city_takes_leaders_and_red_and_blue_instants_out_of_the_deck(options, leaders):
    state = Match.start(GAME.key, 2, WINTER | options, seed=b"winter").position.state
    stacks = [(stack.kind, stack.left + 1) for stack in state.stacks]
    assert stacks == [*(("leader", size) for size in leaders), ("red", 6), ("blue", 6)]
    assert all(stack_kind(BOX.cards[stack.top]) == stack.kind for stack in state.stacks)
    assert not {"punks", "pilgrims", "snow-raiders", "borgo", "the-mason"} & set(state.deck)
    assert "road" in state.deck


def test_a_worker_fetches_a_card_which_is_not_replaced_until_next_round():
    match = table(player(goods="worker worker"), options=WINTER)
    state = match.position.state
    first, second, red, blue = (stack.top for stack in state.stacks)
    me = act(match, f"fetch {red}", f"fetch {blue}")
    assert (me.shown, me.goods) == ([red, blue], {})
    assert [stack.top for stack in state.stacks] == [first, second, "", ""]
    end_round(match)
    assert (state.boxed, all(stack.top for stack in state.stacks)) == ([first, second], True)


def test_the_round_die_gives_everyone_a_good():
    match = table(player(), options=WINTER)
    produce(match)
    assert all("grey-1" in each.goods for each in match.position.state.players)
    match.position.state.round = 5
    assert "redevelopment" in produce(match).goods


@pytest.mark.parametrize(("last", "over"), [(5, False), (6, True)])
def test_winter_ends_after_six_rounds_whatever_the_score(last, over):
    match = table(player(vp=0 if over else 50), options=WINTER)
    match.position.state.round = last
    end_round(match)
    assert bool(match.outcome()) == over


def test_texas_may_pay_for_one_line_a_second_time():
    me = player("quarry school pub arena", goods="scrap " * 9 + "weapon " * 6, faction="texas")
    match = table(me, options=WINTER)
    act(match, "incorporate quarry", "incorporate school", "conquer arena")
    assert (me.goods["scrap"], me.goods["weapon"]) == (3, 4)
    refused(match, "conquer pub", "is used this round")


def test_a_winter_leader_brings_one_category_nearer_and_reductions_add_up():
    me = player("quarry rubble school", "parliament", leaders="the-mason sheriff-barnes")
    match = table(me, options=WINTER)
    free = [move for move in match.moves(0) if move.split()[0] in ("incorporate", "conquer")]
    assert free == ["incorporate quarry", "conquer quarry", "conquer rubble", "conquer school"]


def test_a_winter_leader_matches_either_of_a_locations_categories():
    me = player("black-fortress", leaders="the-armourer")
    assert "incorporate black-fortress" in table(me, options=WINTER).moves(0)


@pytest.mark.parametrize("factions", ["even", "plain"])
def test_even_factions_have_head_starts_and_texas_cheaper_contacts(factions):
    options = NEW_ERA | WINTER | ({"factions": factions} if factions == "even" else {})
    match = Match.start("51st-state", 6, options, seed=b"even")
    players = {each.faction: each for each in match.view(None).board.players}
    starts = {
        key: each.even.head_start.get("new-era-winter", 0) for key, each in BOX.factions.items()
    }
    assert any(starts.values())
    assert {key: each.vp for key, each in players.items()} == {
        key: vp * (factions == "even") for key, vp in starts.items()
    }
    red = Means(BOX, players["texas"]).faction.red
    assert red.cost == {"weapon": 1 if factions == "even" else 2}
    assert match.game.lobby_options({})["factions"] == "even"


@pytest.mark.parametrize(("players", "head_start"), [(2, 3), (3, 1)])
def test_a_head_start_may_differ_for_two(players, head_start):
    options = NEW_ERA | {"factions": "even"}
    matches = (Match.start("51st-state", players, options, seed=bytes([n])) for n in range(10))
    dealt = (each for match in matches for each in match.view(None).board.players)
    assert {each.vp for each in dealt if each.faction == "mutants"} == {head_start}
