"""Counters, conditions, the map and rolls."""

import random

import pytest

from renderers import RENDERERS, describe, render
from rules import IllegalMove, Match
from rules.games.freeform.campaign.grid import Grid
from rules.picker import Picker
from tests.rules.engine.stated_secrets import stated_secrets
from tests.rules.games.freeform.typed_table import Table
from turnkeeper.testing import secrecy


@pytest.fixture
def table():
    table = Table(master="on")
    table.type(0, "monster Ogre", "ogre hp 12/20", "map 12x8 5 ft", "ogre c4", "birch a1")
    return table


def hp(table, seat=None):
    return table.board(seat).counters["m1"]["hp"].reading


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("ogre hp -5", "7/20"),
        ("Ogre's HP −5", "7/20"),
        ("m1 hp-5", "7/20"),
        ("counter ogre hp +3", "15/20"),
        ("ogre hp +30", "20/20"),
        ("ogre hp -30", "0/20"),
        ("ogre hp 25", "25/20"),
        ("ogre hp = 4", "4/20"),
        ("ogre hp 9/9", "9/9"),
        ("ogre hp full", "20/20"),
    ],
)
def test_changing_a_counter(table, typed, reading):
    table.type(1, typed)
    assert hp(table) == reading
    table.match.undo(1)
    assert hp(table) == "12/20"


def test_a_roll_changes_a_counter_by_its_whole_total(table):
    told = table.type(1, "ogre hp -2d4+3")
    left = 12 - sum(face for _, face in table.match.last.draws) - 3
    assert told.startswith(f"Ogre’s hp goes from 12 to {left}/20 (entered by Birch). Rolled 2d4+3")
    assert (hp(table), table.match.can_undo(1)) == (f"{left}/20", False)


def test_counters_for_seats_and_the_table(table):
    table.type(0, "table doom clock 0/6", "add counter birch, coral gold 5")
    table.type(1, "gold -7", "doom clock +1", "me hit points 8/8")
    text = describe(table.match.view(None))
    assert ("gold -2, hit points 8/8" in text, "The table: doom clock 1/6" in text) == (True, True)
    assert RENDERERS["freeform"].hand(table.match.view(1)) == "You have: gold -2, hit points 8/8"
    with pytest.raises(IllegalMove, match="another player's counters"):
        table.type(1, "coral gold -5")
    table.type(1, "drop counter me gold")
    assert list(table.board().counters["2"]) == ["hit-points"]


def test_a_hidden_counter_is_the_game_masters_alone(table):
    table.type(0, "hide ogre hp")
    before = table.match.view(1)
    assert "goes from 12" in table.type(0, "ogre rage 3", "ogre hp -d6")
    assert (table.told(1), table.match.view(1), before.board.counters) == ("", before, {})
    with pytest.raises(IllegalMove, match="no counter “hp”"):
        table.type(1, "ogre hp -1")
    table.type(0, "show ogre rage")
    assert list(table.board(1).counters["m1"]) == ["rage"]


def test_a_condition_ends_after_its_rounds_and_is_announced(table):
    table.type(0, "ogre stunned 2 rounds", "birch is prone")
    ended = []
    for _ in range(12):
        if "Ogre: stunned ends." in table.type(table.match.waiting()[0], "end-turn"):
            ended.append(table.board().table.round)
    assert ended == [3]
    assert table.type(1, "drop condition me prone") == "Birch: prone ends."


def test_a_removed_monster_leaves_nothing_to_the_next(table):
    table.type(0, "ogre is prone", "remove ogre", "monster Rat")
    board = table.board(0)
    assert (board.counters, board.table.conditions, list(board.tokens)) == ({}, {}, ["2"])


def test_a_move_says_its_distance(table):
    assert table.type(0, "ogre f6") == "Ogre moves from c4 to f6: 3 squares (15 ft)."
    assert table.type(1, "B2") == "Birch moves from a1 to b2: 1 square (5 ft)."
    assert table.type(1, "distance to ogre") == "From b2 to f6 is 4 squares (20 ft)."
    with pytest.raises(IllegalMove, match="only their own token"):
        table.type(1, "ogre a1")
    with pytest.raises(IllegalMove, match="from a1 to l8"):
        table.type(1, "me m9")


def test_the_distance_between_hexes():
    grid = Grid(8, 8, hexes=True)
    cells = [f"{column}{row}" for column in "abcdefgh" for row in range(1, 9)]
    assert {c for c in cells if grid.distance("c3", c) == 1} == {"c2", "c4", "b2", "b3", "d2", "d3"}
    assert {c for c in cells if grid.distance("d3", c) == 1} == {"d2", "d4", "c3", "c4", "e3", "e4"}
    assert grid.distance("a1", "h8") == 11


def test_hidden_tokens_are_the_game_masters_alone(table):
    table.type(0, "hide ogre")
    before = table.match.view(1)
    for move in ("ogre h8", "hidden marker Pit trap b2", "pit trap b3"):
        assert table.type(0, move).startswith("Hidden: ")
        assert (table.told(1), table.match.view(1)) == ("", before)
    assert render(table.match.view(0)) != render(table.match.view(1)) == render(before)
    with pytest.raises(IllegalMove, match="not on the map"):
        table.type(1, "distance to ogre")
    table.type(0, "show ogre")
    assert (table.told(1), table.board(1).tokens["m1"].came_from) == ("Ogre appears on h8.", "")


def test_a_new_map_keeps_the_tokens_that_fit_and_takes_its_shape_from_its_picture(table):
    table.type(0, "map 6", picture="0123-1200x600")
    board = table.board().map
    assert (board.grid, board.tokens["2"].cell, board.tokens["m1"].cell) == (Grid(6, 3), "a1", "")


@pytest.mark.parametrize("seat", [0, 1])
def test_a_secret_roll_is_seen_by_the_game_master_alone(table, seat):
    table.type(seat, "roll secret d1000000 # stealth")
    ((_, face),) = table.match.last.draws
    seeing = [each for each in (0, 1, 2, None) if str(face) in table.told(each).replace(",", "")]
    assert (seeing, "game master alone" in table.told(2)) == ([0], True)


def test_a_saved_roll_is_everyones(table):
    table.type(0, "save fireball 8d6")
    table.type(2, "roll fireball+1")
    assert len(table.match.last.draws) == 8
    table.type(2, "ogre hp -fireball")
    table.type(0, "drop roll fireball")
    with pytest.raises(IllegalMove):
        table.type(2, "roll fireball")


def test_a_roll_is_asked_of_several_at_once(table):
    table.type(0, "ask d20 # perception")
    assert (table.match.waiting(), table.match.view(None).task) == ((1, 2), "roll d20 (perception)")
    told = table.type(2, "roll +3")
    assert told.endswith(f"+3 = {table.match.last.draws[0][1] + 3}.")
    table.type(0, "skip birch", "ask secret coral d6")
    assert table.match.waiting() == (2,)
    assert table.type(2, "roll") == "Coral rolls d6 for the game master alone."
    assert table.match.waiting() == (0,)
    table.finish()
    assert table.verifies()


@pytest.mark.parametrize(
    ("moves", "limit"),
    [
        ([f"ogre count{letter} 1" for letter in "abcdef"], "6 counters, which is the most"),
        ([f"ogre is state{letter}" for letter in "abcdefg"], "6 conditions, which is the most"),
        (["ogre hp 1000001"], "most on a counter is 1,000,000"),
        (["ogre " + "g" * 25 + " 1"], "most is 24"),
        (["ogre dazed 1000 rounds"], "1 to 999 rounds"),
        (["map 27x8"], "2 to 26 columns"),
        ([f"marker Door {n} a1" for n in range(25)], "24 markers"),
        ([f"save roll_{n} d6" for n in range(21)], "20 saved rolls"),
        (["note " + "g" * 1801], "most is 1800"),
    ],
)
def test_a_limit_is_named_when_it_is_hit_and_nothing_changes(table, moves, limit):
    table.type(0, *moves[:-1])
    before = table.match.dump()
    with pytest.raises(IllegalMove, match=limit):
        table.type(0, moves[-1])
    assert table.match.dump() == before


@pytest.mark.parametrize("turns", ["in-order", "at-once"])
def test_whatever_is_done_no_secret_shows_and_the_game_replays(turns):
    rng, table = random.Random(turns), Table(master="on", deck="piquet", turns=turns)
    table.type(0, "monster Ogre", "map 4x4", "add bag 3 red, 3 blue", "deal deck 4")
    match = table.match
    for step in range(250):
        seat = rng.choice([0, *match.position.seats])
        is_aside = seat not in match.waiting() or rng.random() < 0.8
        kinds = {}
        for move in match.asides(seat) if is_aside else match.moves(seat):
            kinds.setdefault(move.split()[0], []).append(move)
        move = rng.choice(kinds[rng.choice(sorted(kinds.keys() - {"finish", "appoint", "remove"}))])
        Picker(match.view(seat), aside=is_aside).preview(move)
        (match.play_aside if is_aside else match.play)(seat, move)
        if rng.random() < 0.2 and match.can_undo(undoer := rng.randrange(3)):
            match.undo(undoer)
        viewer = rng.choice([None, 0, 1, 2])
        for secret in stated_secrets("freeform") if step % 2 else ():
            twin = Match.load(match.dump())
            secret.change(twin.position, viewer, rng)
            assert secrecy.shown(twin, viewer, False) == secrecy.shown(match, viewer, False)
    for seat in match.position.seats:
        match.play_aside(seat, "finish")
    assert table.verifies()
