"""Undo, ranking, initiative, orders and refusals at a table with a game master."""

import pytest

from rules import IllegalMove
from tests.rules.games.freeform.typed_table import Table


def test_each_aside_is_taken_back_by_itself():
    table = Table(master="on")
    table.type(0, "end-turn", "monster Ogre", "score 2 5", "score 3 500")
    table.match.undo(0)
    assert (table.board().table.scores, len(table.board().table.monsters)) == ([0, 5, 0], 1)
    table.match.undo(0)
    table.match.undo(0)
    assert (table.board().table.monsters, table.match.waiting()) == ([], (1,))
    table.finish()
    assert table.verifies()


def test_a_score_is_taken_back_alone_after_the_asides_of_others():
    table = Table(master="on")
    table.type(1, "score 2 500")
    table.type(0, "monster Ogre", "score 3 4")
    table.match.undo(1)
    assert (table.board().table.scores, len(table.board().table.monsters)) == ([0, 0, 4], 1)


def test_an_aside_stands_once_another_seat_has_built_on_it():
    table = Table()
    table.type(0, "table clock 0/6")
    table.type(1, "table clock +1")
    assert not table.match.can_undo(0)
    table.match.undo(1)
    assert table.match.can_undo(0)


def test_a_card_stays_played_once_another_seat_has_answered():
    table = Table(deck="standard")
    table.type(0, "deal 1")
    for seat in (1, 2):
        table.type(seat, f"play {table.hand(seat)[0]}")
    assert (table.match.can_undo(1), table.match.can_undo(2)) == (False, True)


def test_a_game_master_without_a_score_is_no_contestant():
    table = Table(master="on", winner="lowest")
    table.type(0, "score 2 7", "score 3 4")
    outcome = table.finish()
    assert (outcome.winners, outcome.lines) == ((2,), ("⟦2⟧: 4 points", "⟦1⟧: 7 points"))


def test_a_game_master_who_has_scored_is_ranked():
    table = Table(master="on", winner="lowest")
    table.type(0, "score 2 7", "score 3 4", "score 1 0")
    assert table.finish().winners == (0,)


def test_a_game_master_wins_nothing_by_resignation_or_a_draw():
    left, drawn = Table(2, master="on").match, Table(master="on").match
    left.resign(1)
    drawn.agree_draw()
    assert (left.outcome().winners, drawn.outcome().winners) == ((), (1, 2))


@pytest.mark.parametrize(
    "moves", [["initiative result ogre 30", "initiative sort"], ["initiative newcomers d20"]]
)
def test_sorting_in_a_monster_keeps_the_round_and_the_turn(moves):
    table = Table(master="on")
    table.type(0, "initiative roll d20")
    table.type(table.match.waiting()[0], "end-turn")
    before = table.board().table
    table.type(0, "monster Ogre", "initiative bonus ogre 30", *moves)
    after = table.board().table
    assert (after.round, after.current, after.order[0].key) == (1, before.current, "m1")
    assert after.order[1:] == before.order


def test_in_a_long_order_the_new_place_is_typed():
    table = Table(12, master="on")
    table.type(0, *["monster Rat"] * 12, "reorder rat 12 2")
    assert table.board().table.order[1].monster == "Rat 12"
    assert len(table.match.asides(0)) < 200


def test_the_game_master_calls_for_orders_in_anothers_turn():
    table = Table(master="on")
    table.type(0, "end-turn", "call-orders")
    assert table.match.last.newly_awaited == (0, 1, 2)
    for seat in range(3):
        table.type(seat, "seal hold")
    assert table.match.waiting() == (1,)


def test_orders_that_were_never_revealed_are_not_exported():
    table = Table(4, turns="at-once")
    table.type(0, "seal burn the fleet")
    table.match.undo(0)
    table.type(0, "seal hold")
    table.type(1, "seal betray Amber")
    table.match.resign(1)
    table.type(2, "end-turn")
    table.type(3, "end-turn")
    table.finish()
    exported = table.export()
    assert (b"burn" in exported, b"betray" in exported, b"hold" in exported) == (False, False, True)
    assert table.verifies()


def test_the_orders_of_the_last_to_resign_stay_hidden():
    table = Table(2, turns="at-once")
    table.type(0, "seal betray")
    table.match.resign(0)
    assert (table.board().orders, b"betray" in table.export()) == ({}, False)


@pytest.mark.parametrize(
    ("seat", "typed", "reason"),
    [
        (0, "score m1 -5", "Ogre is a monster, and has no score"),
        (2, "score 2 -5", "only their own score"),
        (2, "score 9 1", "Name a player"),
        (2, "skip 2", "Only the game master"),
        (0, "skip 3", "awaited"),
        (2, "draw", "no cards"),
        (1, "draw", "no cards"),
        (0, "move ogre c4", "no map"),
        (0, "ogre hpp -3", "Ogre has no counter “hpp”"),
        (0, "add pony", "comes one of"),
        (2, "play-on", "Nobody has proposed"),
        (2, "end-turn", "not your turn"),
    ],
)
def test_a_refusal_names_its_cause(seat, typed, reason):
    table = Table(master="on")
    table.type(0, "monster Ogre", "end-turn")
    with pytest.raises(IllegalMove, match=reason):
        table.type(seat, typed)


def test_a_table_that_uses_nothing_offers_only_a_way_to_add_something():
    match = Table().match
    assert match.moves(0) == ["end-turn", "hand 2", "hand 3", "call-orders", "finish"]
    assert {move.split()[0] for move in match.asides(1)} == {"score", "note", "finish", "add"}


def test_a_name_in_a_move_takes_nothing_from_the_note_after_it():
    table = Table()
    assert table.type(0, "hand birch 🎲 go") == "Amber hands the turn to Birch: “🎲 go”"
