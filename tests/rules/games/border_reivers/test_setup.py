"""The maps, and both ways of setting up."""

import pytest

from rules import GAMES, Match
from rules.games.border_reivers import island
from tests.rules.games.border_reivers.staging import (
    BLUE,
    GREEN,
    ORANGE,
    armies,
    gold,
    hand,
    moves,
    play,
    refused,
    settlement,
    state,
)


def advanced(players=2):
    return Match.start("border-reivers", players, {"setup": "advanced"}, seed=b"advanced")


@pytest.mark.parametrize(("players", "tiles"), [(2, 32), (3, 37), (4, 54)])
def test_a_basic_island_has_a_mine_and_a_start_forest_and_mountain_each(players, tiles):
    match = Match.start("border-reivers", players, seed=b"basic")
    faces = list(state(match).land.values())
    assert len(faces) == tiles
    assert faces.count("plains-1") == faces.count("forest-4") == players
    assert faces.count("hills-3") == 1
    assert faces.count("plains-2") == tiles - 2 * players - 1
    assert (
        len(set(state(match).mountains) & set(island.borders(island.map_of(match.position))))
        == players
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_start_is_as_far_from_the_mine_and_every_tile_can_be_reached(players):
    at = Match.start("border-reivers", players, seed=b"basic").position
    away = island.distances(at, island.mine(at))
    assert set(away) == set(at.state.land)
    assert {away[clan.start] for clan in at.state.clans} == {11}


def test_a_triangle_touches_the_tiles_beside_it_and_one_across_its_level_side():
    around = island.neighbours(GAMES["border-reivers"].data.maps["2"])
    assert around["b4"] == ("b3", "b5", "c4")
    assert around["b5"] == ("a5", "b4", "b6")
    assert around["a4"] == ("a3", "a5")


def test_everyone_starts_with_a_city_and_five_armies_but_no_gold_or_cards():
    match = play(
        advanced(),
        "forest a3",
        "forest a4",
        "mountain b4-b5",
        "mountain b7-b8",
        "mine b6",
        "start c2",
    )
    for seat, tile in ((BLUE, "c10"), (ORANGE, "c2")):
        assert settlement(match, tile) == (seat, "city")
        assert armies(match, tile) == {seat: 5}
        assert hand(match, seat) == []
    assert gold(match) == [0, 0]
    assert match.waiting() == (BLUE,)


def test_any_start_may_go_first_and_the_rest_follow_clockwise():
    games = (Match.start("border-reivers", 3, seed=bytes([seed])) for seed in range(20))
    a, b, c = GAMES["border-reivers"].data.maps["3"].starts
    seatings = {tuple(clan.start for clan in state(match).clans) for match in games}
    assert seatings == {(a, b, c), (b, c, a), (c, a, b)}


def test_the_advanced_set_up_goes_forests_mountains_mine_then_starts_from_the_second_player():
    match, order = advanced(3), []
    assert set(state(match).land.values()) == {"plains-1", "plains-2"}
    assert state(match).mountains == []
    while not state(match).turn.round:
        order.append((match.waiting()[0], moves(match)[0].split()[0]))
        play(match, moves(match)[0])
    assert order == [
        *((seat, "forest") for seat in range(3)),
        *((seat, "mountain") for seat in range(3)),
        (BLUE, "mine"),
        (ORANGE, "start"),
        (GREEN, "start"),
    ]
    faces = list(state(match).land.values())
    assert (faces.count("forest-4"), faces.count("hills-3")) == (3, 1)


def test_forests_and_the_mine_replace_plains_2_only():
    match = play(advanced(), "forest a3")
    assert "plains 2" in refused(match, "forest a3")
    assert "plains 2" in refused(match, "forest c2")
    play(match, "forest a4", "mountain b4-b5", "mountain b7-b8")
    assert "plains 2" in refused(match, "mine a4")


def test_a_mountain_needs_a_free_inner_border_and_may_close_nothing_off():
    match = play(advanced(), "forest b6", "forest c6", "mountain a3-a4")
    assert "close off" in refused(match, "mountain a3-b3")
    assert "close off" in refused(match, "mountain a4-a5")
    assert "already" in refused(match, "mountain a4 a3")
    assert "share a side" in refused(match, "mountain a4-b4")
    assert "no tile a2" in refused(match, "mountain a2-a3")


def test_the_island_gets_its_mine_although_the_first_player_leaves():
    match = advanced(3)
    match.resign(BLUE)
    while not state(match).turn.round:
        play(match, moves(match)[0])
    assert island.mine(match.position)
    assert match.waiting() == (ORANGE,)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_later_seats_start_with_gold_only_in_the_fair_set_up(players):
    def purses(options):
        match = Match.start("border-reivers", players, options, seed=b"purse")
        return [clan.gold for clan in match.position.state.clans]

    game = GAMES["border-reivers"]
    assert purses({}) == [0] * players
    assert purses(game.lobby_options({})) == list(game.data.maps[str(players)].fair_gold)
    assert purses({"gold": "fair"})[-1] > 0
