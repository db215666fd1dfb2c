"""Setting up, and drawing, laying and keeping tiles."""

import itertools

import pytest

from rules import GAMES, Match
from rules.games.north_river.grid import table_of
from tests.playing import play_all, played_at_random, said
from tests.rules.games.north_river.staging import BOX, refused, scores, state, table

OPPOSITES = [{"hills", "fields"}, {"forest", "oasis"}, {"river", "marsh"}]


def test_two_to_six_may_play():
    assert GAMES["north-river"].player_counts == (2, 3, 4, 5, 6)


@pytest.mark.parametrize("players", [2, 6])
def test_each_player_starts_with_5_of_the_100_coins_and_no_tile(players):
    start = state(Match.start("north-river", players, seed=b"a"))
    assert [(each.coins, each.held) for each in start.players] == [(5, [])] * players
    assert (start.bank, start.roads_left, start.tiles) == (100 - 5 * players, 200, {})


@pytest.mark.parametrize(
    ("options", "each"), [({}, 12), ({"tiles": "48"}, 8), ({"tiles": "24"}, 4)]
)
def test_the_stack_has_as_many_of_each_terrain(options, each):
    match = Match.start("north-river", 2, options, seed=b"a")
    drawn = match.position.steps[-1].terrain
    assert state(match).stack == dict.fromkeys(BOX.terrains, each) | {drawn: each - 1}


def test_a_player_with_no_tile_draws_unasked_and_face_up():
    match = Match.start("north-river", 2, seed=b"a")
    assert f"draws {match.position.steps[-1].terrain}" in said(match)
    assert match.moves(0) == ["place centre", "place centre mate", "keep"]


def test_a_turn_is_one_tile_and_then_one_move():
    match = table("hills", drawn="river")
    refused(match, "work 1 road north", "Lay your river tile first")
    match.play(0, "place 1e")
    refused(match, "place 1w", "one tile a turn")
    assert all(move.startswith("work ") for move in match.moves(0))
    match.play(0, "work 1 road north")
    assert match.waiting() == (1,)


@pytest.mark.parametrize(
    ("terrain", "animal", "herb"),
    [
        ("hills", "goat", "hill-herb"),
        ("fields", "cattle", "field-herb"),
        ("forest", "pig", "forest-herb"),
        ("oasis", "chicken", "oasis-herb"),
        ("river", "duck", "river-herb"),
        ("marsh", "goose", "marsh-herb"),
    ],
)
def test_a_tile_comes_with_its_own_animal_and_herb(terrain, animal, herb):
    match = play_all(table(drawn=terrain), "place centre")
    assert state(match).tiles[1].items == {animal: 1, herb: 1}


def test_every_colour_but_the_opposite_may_touch():
    for lying, drawn in itertools.product(BOX.terrains, repeat=2):
        match = table(f"{lying} .", drawn=drawn)
        assert ("place 1e" in match.moves(0)) == ({lying, drawn} not in OPPOSITES)


def test_a_tile_must_share_a_side_and_may_meet_its_opposite_at_a_corner():
    match = table("hills river", drawn="fields")
    assert {move.split()[1] for move in match.moves(0)[:-1]} == {"2n", "2e", "2s"}
    refused(match, "place 1s", "Fields may not touch hills, as on tile 1")


def test_every_neighbour_of_a_space_counts():
    match = table("river river", "hills .", drawn="fields")
    refused(match, "place 2s", "may not touch hills, as on tile 3")


def test_neither_a_road_nor_a_lock_lifts_the_colour_rule():
    match = table("hills river", roads="1nesw", locked=[1], drawn="fields")
    refused(match, "place 1n", "may not touch")


def test_a_tile_may_be_laid_against_a_road_which_then_serves_it_too():
    match = play_all(table("hills", roads="1e", drawn="river"), "place 1e")
    assert state(match).tiles[2].roads == "w"


def test_a_mate_costs_a_coin_and_leaves_the_move():
    match = play_all(table("hills", drawn="river"), "place 1e mate")
    assert state(match).tiles[2].items["duck"] == 2
    assert (state(match).players[0].coins, state(match).bank) == (4, 91)
    assert "work 2 road north" in match.moves(0)


def test_no_coin_no_mate():
    match = table("hills", drawn="river")
    state(match).players[0].coins = 0
    refused(match, "place 1e mate", "costs 1 coin")


def test_a_pair_has_one_young_at_the_start_of_the_next_turn():
    match = play_all(table("river", drawn="river"), "place 1e mate", "work 1 road north")
    assert [tile.items["duck"] for tile in state(match).tiles.values()] == [1, 3]
    assert "duck pair on tile 2 has a young one" in said(match)
    play_all(match, "keep", "work 2 road north")
    assert state(match).tiles[2].items["duck"] == 3


def test_herbs_and_locked_pairs_do_not_breed():
    items = {1: {"goat": 2}, 2: {"river-herb": 2}}
    match = table("hills river", roads="1nesw", locked=[1], items=items)
    match.play(0, "work 2 road north")
    assert {number: tile.items for number, tile in state(match).tiles.items()} == items


def test_a_kept_tile_is_public_and_costs_a_point_until_it_is_used_in_place_of_a_draw():
    match = table("hills hills", drawn="river", stack={"forest": 9})
    play_all(match, "keep", "work 1 road north")
    assert match.view(1).board.players[0].held == ["river"]
    assert scores(match) == [4, 5]
    play_all(match, "place 1w", "work 2 road north")
    assert match.moves(0) == ["draw", "use river"]
    refused(match, "use marsh", "hold no marsh")
    match.play(0, "use river")
    refused(match, "keep", "chose to lay")
    match.play(0, "place 2e")
    assert (scores(match), state(match).tiles_left) == ([5, 5], 8)


def test_a_tile_that_fits_nowhere_is_kept_unasked():
    match = play_all(table("hills", stack={"fields": 5}), "work 1 road north")
    assert "keeps the fields tile, which fits nowhere" in said(match)
    assert state(match).players[1].held == ["fields"]
    assert match.view(1).task == "make a move"


def test_a_held_tile_that_fits_nowhere_cannot_be_used_so_its_holder_draws_unasked():
    match = table("hills", stack={"river": 5})
    state(match).players[1].held.append("fields")
    assert "draws river" in said(play_all(match, "work 1 road north"))


def test_with_no_unlocked_tile_there_is_no_move_to_make():
    assert play_all(table(drawn="river"), "keep").waiting() == (1,)


def test_a_player_who_resigns_takes_the_drawn_tile_along():
    match = table("hills", drawn="river", players=3)
    match.resign(0)
    assert (state(match).players[0].held, match.waiting()) == (["river"], (1,))


def test_the_name_of_a_space_never_changes_as_the_table_grows():
    tiles, names = state(played_at_random("north-river", moves=150)).tiles, {}
    for count in range(1, len(tiles) + 1):
        so_far = {number: tiles[number] for number in range(1, count + 1)}
        for name, space in table_of(so_far).spaces.items():
            assert names.setdefault(space.cell, name) == name
    assert len(set(names.values())) == len(names) > 50
    assert max(map(len, names.values())) == 3
