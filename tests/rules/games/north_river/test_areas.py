"""Roads, closing and scoring areas, and the end of the game."""

import random

import pytest

from rules.games.north_river.enclosure import enclosure_of, numbers_in
from rules.games.north_river.grid import SIDES, beyond
from rules.games.north_river.scoring import exposed_score, road_score
from rules.saving import copied
from tests.playing import play_all, played_at_random, said
from tests.rules.games.north_river.staging import BOX, refused, roads_only, scores, state, table


def test_a_road_is_free_covers_one_side_and_serves_both_tiles():
    match = play_all(roads_only("hills river"), "work 1 road east")
    assert [tile.roads for tile in state(match).tiles.values()] == ["e", "w"]
    assert (state(match).roads_left, scores(match)) == (199, [5, 5])
    refused(match, "work 2 road west", "already has a road on its west side")


@pytest.mark.parametrize(
    ("row", "roads", "points", "products"),
    [
        ("hills", "1nes", 8, {}),
        ("hills forest", "1ns 2nes", 20, {"cheese": 1, "bread": 1}),
        ("hills forest river", "1ns 2ns 3nes", 28, {"cheese": 1, "alcohol": 1}),
    ],
)
def test_the_worked_cases(row, roads, points, products):
    match = play_all(table(row, roads=roads), "work 1 road west")
    (area,) = state(match).areas
    assert (area.seat, area.points, area.products) == (0, points, products)
    assert (scores(match), state(match).bank) == ([points + 10, 5], 85)


def test_the_score_is_explained_line_by_line():
    match = play_all(table("hills forest", roads="1ns 2nes"), "work 1 road west")
    assert [event.text for event in match.last.events][1:8] == [
        "⟦0⟧ closes tiles 1 and 2, for 20 points and 5 coins:",
        "+4 for 2 tiles",
        "+6 for 6 sides with a road",
        "+2 for 2 animals",
        "+2 for 2 herbs",
        "+3 for 1 × cheese",
        "+3 for 1 × bread",
    ]


def test_each_animal_scores():
    match = table("hills", roads="1nes", items={1: {"goat": 3, "hill-herb": 1}})
    assert state(play_all(match, "work 1 road west")).areas[0].points == 10


def test_an_inner_road_counts_for_both_its_tiles():
    match = table("hills hills", "hills hills", roads="1ne 2ne 3sw 4es")
    assert state(play_all(match, "work 1 road west")).areas[0].points == 8 + 10 + 4 + 4


def test_a_road_counts_again_for_the_next_area_and_only_the_closer_scores():
    match = roads_only("hills hills", roads="1nsw 2ns")
    play_all(match, "work 1 road east", "work 2 road east")
    assert [(area.seat, area.tiles, area.points) for area in state(match).areas] == [
        (0, (1,), 8),
        (1, (2,), 8),
    ]


def test_an_area_around_a_hole_is_open_until_a_tile_fills_it():
    ring = ("hills hills hills", "hills . hills", "hills hills hills")
    match = table(*ring, roads="1nw 2n 3ne 4w 5e 6sw 7s 8es", drawn="hills")
    assert not enclosure_of(state(match).tiles).closed
    match.play(0, "place 2s")
    assert state(match).areas[0].points == 18 + 12 + 9 + 9
    assert all(tile.locked for tile in state(match).tiles.values())


def test_whoever_closes_an_area_with_a_tile_still_makes_a_move():
    ring = ("hills hills hills", "hills . hills", "hills hills hills")
    match = play_all(table(*ring, roads="2s 4e 5w 7n", drawn="river"), "place 2s mate")
    assert [(area.tiles, area.points) for area in state(match).areas] == [((9,), 9)]
    assert "work 1 road north" in match.moves(0)


def test_a_closed_area_is_locked_scores_once_and_gives_no_second_turn():
    match = play_all(roads_only("hills river", roads="1nes"), "work 1 road west")
    assert match.waiting() == (1,)
    refused(match, "work 1 move goat", "Tile 1 is locked")
    match.play(1, "work 2 road north")
    assert scores(match) == [18, 5]


def test_the_bank_pays_only_what_it_has():
    match = table("hills", roads="1nes")
    state(match).bank = 2
    match.play(0, "work 1 road west")
    assert (state(match).players[0].coins, state(match).bank) == (7, 0)
    assert "2 coins (the bank has no more)" in said(match)


def test_the_round_of_the_last_draw_is_finished_and_then_no_tile_is_laid():
    match = table("river river river", stack={"river": 1}, players=3)
    for player in state(match).players:
        player.held.append("river")
    play_all(match, "work 1 road north", "draw", "place 1w", "work 2 road north")
    assert match.moves(2) == ["skip", "use river"]
    refused(match, "draw", "stack is empty")
    play_all(match, "use river", "place 3e", "work 3 road north")
    assert "No more tiles may be laid" in said(match)
    refused(match, "use river", "No more tiles may be laid")
    assert "work 1 road south" in match.moves(0)


def test_the_last_round_of_tiles_ends_although_the_first_player_has_resigned():
    match = table("river river", stack={}, players=3, seat=2)
    match.resign(0)
    assert "No more tiles may be laid" in said(play_all(match, "work 1 road north"))


def test_locking_every_tile_does_not_end_the_game_while_the_stack_lasts():
    assert play_all(table("hills", roads="1nes"), "work 1 road west").outcome() is None


def test_the_game_ends_with_every_tile_locked_on_areas_plus_coins_less_held_tiles():
    match = roads_only("hills", roads="1nes")
    state(match).players[0].held += ["river", "river"]
    outcome = play_all(match, "work 1 road west").outcome()
    assert (outcome.winners, outcome.scores) == ((0,), (16, 5))
    assert outcome.lines[0] == "⟦0⟧: 8 from 1 area + 10 coins − 2 held tiles = 16"


def test_the_last_road_ends_the_game_open_areas_score_nothing_and_a_tie_is_shared():
    match = roads_only("hills river")
    state(match).roads_left = 1
    outcome = play_all(match, "work 1 road west").outcome()
    assert (outcome.winners, outcome.scores, outcome.ending) == ((0, 1), (5, 5), "roads used up")


def test_the_last_road_ends_the_game_even_while_the_stack_lasts():
    match = table("hills river")
    state(match).roads_left = 1
    assert play_all(match, "work 1 road west").outcome().ending == "roads used up"


def test_a_player_who_has_resigned_cannot_win():
    match = roads_only("hills", roads="1nes", players=3)
    state(match).players[2].coins = 50
    match.resign(2)
    assert play_all(match, "work 1 road west").outcome().winners == (0,)


def shut_in(tiles, *roads):
    """By flooding in from every empty space: the open tiles that these roads would close in."""
    cells = {(tile.x, tile.y): number for number, tile in tiles.items()}
    built = [(number, side) for number, tile in tiles.items() for side in tile.roads]
    walls = {
        frozenset((cell := (tiles[number].x, tiles[number].y), beyond(cell, side)))
        for number, side in [*built, *roads]
    }
    dry = {cell for cell, number in cells.items() if not tiles[number].locked}
    while wet := {
        cell
        for cell in dry
        for other in (beyond(cell, side) for side in SIDES)
        if other not in dry and frozenset((cell, other)) not in walls
    }:
        dry -= wet
    return sorted(cells[cell] for cell in dry)


@pytest.mark.parametrize("seed", range(6))
def test_what_one_and_two_roads_would_close_agrees_with_flooding(seed):
    match = played_at_random("north-river", 2, {"tiles": "24"}, moves=55 + 4 * seed, seed=seed)
    tiles = state(match).tiles
    enclosure = enclosure_of(tiles)
    harmless = [road for road in enclosure.gaps if not enclosure.closes(road)]
    for road in enclosure.gaps:
        assert numbers_in(enclosure.closes(road)) == shut_in(tiles, road)
    for road in random.Random(seed).sample(harmless, 8):
        closable = {tuple(shut_in(tiles, road, second)) for second in harmless} - {()}
        assert {tuple(numbers_in(area)) for area in enclosure.exposes(road)} == closable


@pytest.mark.parametrize("seed", range(4))
def test_the_points_promised_for_a_road_are_the_points_scored(seed):
    match = played_at_random("north-river", 2, {"tiles": "24"}, moves=60, seed=seed)
    rng, closed = random.Random(seed), 0
    while not match.outcome():
        seat, tiles = match.waiting()[0], copied(state(match), match.game.state_type).tiles
        if match.view(seat).task != "make a move":
            match.play(seat, match.harmless(seat))
            continue
        road, before = rng.choice(list(enclosure_of(tiles).gaps)), len(state(match).areas)
        match.play(seat, f"work {road.tile} road {SIDES[road.side]}")
        scored = sum(area.points for area in state(match).areas[before:])
        assert road_score(BOX, tiles, road) == scored
        closed += bool(scored)
        offered, area = exposed_score(BOX, tiles, road)
        now = state(match).tiles
        if area:
            gaps = enclosure_of(now).gaps
            last = next(gap for gap in gaps if numbers_in(enclosure_of(now).closes(gap)) == area)
            assert road_score(BOX, now, last) == offered
    assert closed
