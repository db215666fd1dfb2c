"""The computer player, and one whole game."""

import json
import math
import random
from pathlib import Path

import pytest

from rules import Match
from rules.computer import choose, rank_moves
from rules.computer.advice import hint
from rules.computer.player import Skill, decide
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.strategy.duel import Duel
from rules.games.north_river.strategy.ending import Ending
from rules.games.north_river.wording import road_move
from rules.strategy import Thought
from tests.playing import random_move
from tests.rules.computer.clock import Ticks
from tests.rules.games.north_river.staging import roads_only, state, table


def chosen(match):
    return choose(match.view(match.waiting()[0]), seconds=0)


def test_it_closes_the_larger_area():
    match = table("hills forest river", roads="1nsw 2ns")
    assert chosen(match) in ("work 2 road east", "work 3 road west")


def test_it_offers_nothing_while_there_is_a_safe_road():
    match = roads_only("hills forest", "river river", roads="1nw 2ne")
    match.play(0, chosen(match))
    assert not enclosure_of(state(match).tiles).closable()


def test_with_no_safe_road_it_offers_the_smaller_area():
    match = roads_only("hills . hills forest river", roads="1ns 2ns 3ns 4ns", players=3)
    assert chosen(match).startswith("work 1 road")


def test_it_pays_to_wait_only_if_it_has_more_coins_than_a_rival():
    match = roads_only("hills hills", roads="1ns 2ns", players=3)
    assert " road " in chosen(match)
    state(match).players[1].coins = 2
    assert " move " in chosen(match)


def test_it_lays_a_tile_where_its_road_can_then_close_it():
    match = table("hills hills hills", "hills . hills", roads="2s 4e 5w", drawn="river")
    assert chosen(match).startswith("place 2s")


def test_an_area_in_reach_raises_the_movers_prospects():
    open_table, ripe = table("hills forest"), table("hills forest", roads="1nsw 2ns")
    evaluate = ripe.game.evaluate
    assert (
        evaluate(ripe.position, 0) > evaluate(open_table.position, 0) > evaluate(ripe.position, 1)
    )


@pytest.mark.parametrize("seed", range(4))
def test_it_beats_random_play(seed):
    match, rng = (
        Match.start("north-river", 2, {"tiles": "24"}, seed=b"%d" % seed),
        random.Random(seed),
    )
    while not match.outcome():
        (seat,) = match.waiting()
        match.play(seat, chosen(match) if seat == seed % 2 else random_move(match, seat, rng))
    assert match.outcome().winners == (seed % 2,)


def test_a_whole_game():
    game = json.loads((Path(__file__).parent / "whole_game.json").read_text(encoding="utf-8"))
    match = Match.start("north-river", game["players"], game["options"], seed=game["seed"].encode())
    used = set()
    for move in game["moves"]:
        used.update(match.play(match.waiting()[0], move).used)
        assert state(match).bank + sum(player.coins for player in state(match).players) == 100
    assert list(match.outcome().scores) == game["scores"]
    assert set(match.game.features(match.players, match.options)) - used == {"closing by a tile"}


def searched(match):
    return decide(match.view(match.waiting()[0]), Skill(seconds=1), clock=Ticks())


def test_the_search_splits_a_chain_so_as_to_get_a_part_of_it():
    match = roads_only("hills hills hills hills", roads="1ns 2ns 3ns 4ns")
    assert searched(match) in ("work 2 road east", "work 3 road west")


def test_with_three_players_the_search_closes_the_area_that_leaves_none():
    match = roads_only("hills forest river", roads="1nsw 2ns 3ns", players=3)
    assert searched(match) == "work 3 road east"


@pytest.mark.parametrize("players", [3, 4])
def test_among_several_rivals_the_search_wins_most_endings(players):
    wins = 0
    for seat in range(players):
        match = Match.start("north-river", players, {"tiles": "24"}, seed=bytes([seat]))
        while waiting := match.waiting():
            thinks = waiting[0] == seat and not state(match).tiles_left
            skill = Skill(seconds=0.1 * thinks)
            match.play(waiting[0], decide(match.view(waiting[0]), skill, clock=Ticks()))
        wins += match.outcome().winners == (seat,)
    assert wins >= players - 1


def test_the_search_takes_the_smaller_area_to_keep_the_last_road():
    match = roads_only(
        "hills hills . hills hills . river . river . river", roads="1nsw 2ns 3ns 4ns 5ns 6ns 7ns"
    )
    assert chosen(match) == "work 2 road east"
    assert searched(match) in ("work 1 road east", "work 2 road west")


def best_gain(ending, moment):
    """Minimax with no pruning and no memory."""
    afters = [ending.after(moment, gap) for gap in ending.closing(moment) or ending.options(moment)]
    return max(points - (best_gain(ending, m) if m.gaps else 0) for m, points in afters)


@pytest.mark.parametrize("seed", range(4))
def test_the_duel_agrees_with_plain_minimax(seed):
    match, rng = roads_only("hills forest river", "hills forest river"), random.Random(seed)
    while len(Ending(match.position, 0).start.gaps) > 9:
        enclosure = enclosure_of(state(match).tiles)
        safe = [road for road in sorted(enclosure.gaps) if not enclosure.exposes(road)]
        match.play(match.waiting()[0], road_move(rng.choice(safe or sorted(enclosure.gaps))))
    ending = Ending(match.position, seat := match.waiting()[0])
    gaps = ending.closing(ending.start) or ending.options(ending.start)
    gains = Duel(ending, Thought(seat, (), None, Ticks(), math.inf)).gains(gaps)
    assert max(gains.values()) == pytest.approx(best_gain(ending, ending.start))


@pytest.mark.parametrize("roads", ["", "1n"])
def test_the_last_tile_leaves_its_player_an_odd_number_of_gaps(roads):
    match = table("hills hills", "hills .", roads=roads, drawn="river", stack={}, seat=1)
    assert "building the last road" in hint(match.view(1), clock=Ticks()).best.reason
    match.play(1, searched(match))
    assert len(Ending(match.position, 1).start.gaps) % 2 == 1


def test_the_first_seat_keeps_a_tile_back_so_as_to_lay_the_last():
    match = table("hills hills", drawn="river", stack={"hills": 5})
    layers = []
    while state(match).laying:
        seat, laid = match.waiting()[0], len(state(match).tiles)
        match.play(seat, chosen(match) if seat else searched(match))
        layers += [seat] * (len(state(match).tiles) - laid)
    assert layers[-1] == 0
    assert not state(match).players[0].held


@pytest.mark.parametrize(("to_come", "is_avoided"), [("river", True), ("fields", False)])
def test_the_search_leaves_no_hole_that_the_next_tile_could_close(to_come, is_avoided):
    rows = "hills hills hills", "hills . hills", "hills hills hills"
    match = table(*rows, roads="2s 4e", stack={to_come: 9})
    trap, other = "work 5 road west", "work 1 road north"
    values = {c.move: c.value for c in rank_moves(match.view(0), 1, [trap, other], Ticks())}
    assert (values[trap] < values[other]) == is_avoided


@pytest.mark.parametrize("seed", range(3))
def test_the_ending_on_paper_closes_the_areas_that_the_rules_close(seed):
    match, rng = (
        Match.start("north-river", 2, {"tiles": "24"}, seed=b"%d" % seed),
        random.Random(seed),
    )
    while state(match).laying:
        match.play(match.waiting()[0], chosen(match))
    ending = Ending(match.position, match.waiting()[0])
    moment = ending.start
    while not match.outcome():
        (seat,) = match.waiting()
        road = rng.choice(sorted(enclosure_of(state(match).tiles).gaps))
        ends = ending.ends(ending.gap_of[road])
        moment, points = ending.after(
            moment, next(g for g in moment.gaps if ending.ends(g) == ends)
        )
        areas = len(state(match).areas)
        match.play(seat, road_move(road))
        closed = state(match).areas[areas:]
        assert points == ending.worth(sum(1 << tile for area in closed for tile in area.tiles))
    assert not moment.gaps
