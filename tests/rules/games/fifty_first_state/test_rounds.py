"""Setup, the five phases and the end."""

import pytest

from rules import Match
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import Deal
from tests.playing import said
from tests.rules.games.fifty_first_state.staging import (
    FACTIONS,
    GAME,
    NEW_ERA,
    WINTER,
    act,
    end_lookout,
    end_round,
    held,
    player,
    produce,
    site,
    starting,
    table,
)


def test_setup_deals_a_faction_and_four_cards_to_each_player():
    state = Match.start(GAME.key, 4, seed=b"setup").position.state
    assert sorted(p.faction for p in state.players) == sorted(FACTIONS)
    assert [(len(p.hand), p.goods, score(p)) for p in state.players] == [(4, {}, 0)] * 4


def test_factions_and_the_first_player_vary_with_the_seed():
    states = [Match.start(GAME.key, 2, seed=b"%d" % n).position.state for n in range(24)]
    assert {state.first for state in states} == {0, 1}
    assert {state.players[0].faction for state in states} == set(FACTIONS)


@pytest.mark.parametrize(("options", "most"), [({}, 4), (NEW_ERA, 5), (WINTER, 5)])
def test_there_is_a_seat_for_each_faction_of_the_mode(options, most):
    assert Match.start(GAME.key, most, options, seed=b"").players == most
    with pytest.raises(ValueError, match=f"only {most} factions"):
        Match.start(GAME.key, most + 1, options, seed=b"")


@pytest.mark.parametrize(
    ("players", "sizes"),
    [
        (2, [5, 4, 3, 2]),
        (3, [5, 4, 4, 3, 3, 2]),
        (4, [5, 4, 4, 4, 3, 3, 3, 2]),
        (5, [5, 4, 4, 4, 4, 3, 3, 3, 3, 2]),
    ],
)
def test_the_lookout_goes_twice_round_and_ends_with_an_unseen_card(players, sizes):
    match = Match.start(GAME.key, players, NEW_ERA, seed=b"lookout 1")
    state, seen, order = match.position.state, [], []
    while state.phase == "lookout":
        seen.append(len(state.display))
        order += match.waiting()
        match.play(order[-1], match.moves(order[-1])[0])
    assert seen == sizes
    assert order == [(state.first + n) % players for n in range(2 * players)]
    assert [(len(p.hand), len(p.shown)) for p in state.players] == [(7, 2)] * players
    assert (len(state.discard), state.display) == (1, [])


def test_a_full_hand_gains_nothing_in_the_lookout():
    nine = "pub pub arena arena rubble rubble convoy convoy"
    match = table(player(f"{nine} market"), player(nine))
    end_round(match)
    end_lookout(match)
    state = match.position.state
    assert [len(p.hand) for p in state.players] == [10, 10]
    assert len(state.discard) == 4


def test_other_phases_may_take_a_hand_above_ten():
    match = table(player("pub pub arena arena rubble rubble convoy convoy border-guard"))
    assert len(act(match, "play border-guard").hand) == 11


def test_an_empty_deck_is_made_from_the_discards_and_then_gives_nothing():
    match = table(player("border-guard"), discard="pub")
    match.position.state.deck.clear()
    assert act(match, "play border-guard").hand == ["skyscraper", "pub"]
    assert match.position.state.discard == ["border-guard"]


@pytest.mark.parametrize(
    ("faction", "goods"),
    [
        ("new-york", "scrap worker worker worker"),
        ("mutants", "weapon worker worker worker"),
        ("merchants", "fuel worker worker worker"),
        ("appalachians", "brick worker worker worker"),
        ("hegemony", "contact-1 worker worker worker"),
        ("texas", "worker worker worker worker"),
    ],
)
def test_each_base_produces_its_goods_and_no_card(faction, goods):
    me = produce(table(player(faction=faction)))
    assert (held(me), len(me.hand)) == (goods, 1)


def test_agreements_spoils_and_production_locations_all_pay():
    match = table(player(sites="quarry market arena", agreements=["refinery"], spoils=["rubble"]))
    me = produce(match)
    assert held(me) == "brick fuel fuel scrap worker worker worker"
    assert (me.vp, me.spoils, me.agreements) == (2, [], ["refinery"])
    assert match.position.state.discard == ["rubble"]


def test_vp_from_an_agreement_go_on_the_base_without_limit():
    assert produce(table(player(agreements=["petes-office"], vp=9), options=NEW_ERA)).vp == 10


def test_spoils_can_be_held_for_a_later_round():
    me = produce(table(player(spoils=["rubble"])), spoils="hold")
    assert (me.vp, me.spoils) == (0, ["rubble"])


def test_a_player_who_asks_may_cash_only_some_spoils():
    match = table(player(spoils=["rubble", "pub", "quarry"]))
    produce(match, spoils="ask")
    assert len(match.moves(0)) == 8
    me = act(match, "cash quarry rubble")
    assert (me.vp, me.goods["brick"], me.spoils) == (2, 2, ["pub"])


def test_a_player_without_spoils_is_not_asked():
    match = table(player())
    produce(match, spoils="ask")
    assert "pass" in match.moves(0)


def test_goes_alternate_and_a_pass_lasts_for_the_round():
    match = table(player(goods="worker " * 6), player(), player(goods="worker " * 6))
    order = []
    for move in ("gather fuel", "pass", "gather fuel", "gather fuel", "pass", "gather fuel"):
        order += match.waiting()
        match.play(order[-1], move)
    assert (order, match.waiting()) == ([0, 1, 2, 0, 2, 0], (0,))


def test_a_player_with_no_cards_and_nothing_to_do_passes_unasked():
    match = table(player(goods="worker worker"), player(goods="fuel worker", spoils=["pub"]))
    match.position.state.players[1].hand.clear()
    act(match, "gather fuel")
    assert "⟦1⟧ passes." in said(match)


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (
            {"goods": "blue-3", "deals": [Deal(0, "quarry", "quarry")]},
            ("drop agreement new-york-quarry", "deal new-york quarry"),
        ),
        (
            {"sites": "engineers-team", "goods": "worker fuel", "agreements": ["pub"]},
            ("drop agreement pub", "use engineers-team"),
        ),
        (
            {"sites": "engineers-team", "goods": "worker fuel", "spoils": ["pub"]},
            ("drop spoils pub", "use engineers-team"),
        ),
    ],
)
def test_nobody_is_made_to_pass_who_could_act_after_freeing_a_slot(state, moves):
    rival = player(**state)
    match = table(player(sites="quarry", goods="worker worker"), rival, options=NEW_ERA)
    rival.hand.clear()
    act(match, "gather fuel")
    assert match.waiting() == (1,)
    act(match, *moves, seat=1)
    assert (rival.passed, match.waiting()) == (False, (0,))


def test_the_count_is_made_afresh_from_the_table():
    sites, leaders = [site("bunker", [2, 2]), site("pub")], [site("borgo", [1])]
    match = table(player("arena", sites, leaders=leaders, vp=3, agreements=["market"]))
    end_round(match)
    assert "⟦0⟧ 10 VP" in said(match)
    end_lookout(match)
    end_round(match)
    assert "⟦0⟧ 10 VP" in said(match)


def test_cleanup_discards_loose_goods_and_passes_the_first_player_token():
    goods = "fuel worker worker red-2 redevelopment weapon"
    match = table(player("quarry borgo", "market", goods), player(), player())
    act(match, "use market", "conquer quarry", "leader borgo")
    me = end_round(match)
    assert (me.goods, me.lines, me.sites[0].uses, me.recruited) == ({}, [], 0, False)
    assert (me.sites[0].tokens, me.spoils) == ([1], ["quarry"])
    assert match.position.state.first == 1


@pytest.mark.parametrize(("options", "goal"), [({}, 30), (NEW_ERA, 33)])
def test_the_game_ends_at_the_count_that_reaches_the_goal(options, goal):
    short = table(player(sites="pub", vp=goal - 2), options=options)
    end_round(short)
    assert not short.outcome()
    match = table(player(sites="pub", vp=goal - 1), player(vp=goal + 1), options=options)
    act(match, "pass")
    assert not match.outcome()
    end_round(match)
    assert (match.outcome().winners, match.outcome().scores) == ((1,), (goal, goal + 1))


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        ({"vp": 30, "goods": "worker"}, {"vp": 29, "sites": "pub", "goods": "red-3 red-1"}, (0,)),
        ({"vp": 30}, {"vp": 29, "sites": "pub"}, (1,)),
        (
            {"vp": 29, "sites": [site("marauders", weapon=1)]},
            {"vp": 28, "sites": "pub arena"},
            (0,),
        ),
        ({"vp": 30}, {"vp": 30}, (0, 1)),
    ],
)
def test_ties_go_to_leftovers_then_locations_and_are_then_shared(first, second, winners):
    match = table(player(**first), player(**second))
    end_round(match)
    assert match.outcome().winners == winners


def test_a_resigned_player_neither_ends_the_game_nor_can_be_visited():
    match = table(player(goods="worker"), player(sites="quarry", vp=40), player())
    match.resign(1)
    assert not starting(match, "visit")
    end_round(match)
    assert (match.outcome(), match.position.state.first) == (None, 2)


def test_a_player_who_resigns_in_the_lookout_produces_nothing():
    match = Match.start(GAME.key, 3, seed=b"resigning")
    match.resign(1)
    end_lookout(match)
    assert [bool(each.goods) for each in match.position.state.players] == [True, False, True]


def test_others_see_only_the_cards_that_were_taken_openly():
    match = table(player("pub arena", shown=["arena"]))
    assert match.view(1).board.players[0].hand == ["arena", "", ""]
    assert match.view(None).board.players[0].hand == ["arena", "", ""]
