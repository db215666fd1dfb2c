"""Setting out a table, so that a test can start in the middle of a game."""

import pytest

from rules import GAMES, IllegalMove, Match
from rules.games.north_river.grid import FACING, table_of
from rules.games.north_river.state import Tile
from rules.games.north_river.turn import BeginWork, NextTurn, Place, Work

BOX = GAMES["north-river"].data


def table(*rows, roads="", locked=(), items=None, drawn=None, stack=None, players=2, seat=0):
    """Rows of terrains, with `.` for an empty space, numbered in reading order.

    `seat` is about to make its move or, with `drawn`, to lay that tile. `roads` reads `1nw 2s`.
    `items` replaces what some tiles hold.
    """
    match = Match.start("north-river", players, seed=b"table")
    state = match.position.state
    for y, row in enumerate(rows):
        for x, terrain in enumerate(row.split()):
            if terrain != ".":
                number, kind = len(state.tiles) + 1, BOX.terrains[terrain]
                held = (items or {}).get(number, {kind.animal: 1, kind.herb: 1})
                state.tiles[number] = Tile(terrain, x, y, dict(held), locked=number in locked)
    for word in roads.split():
        number = int(word.rstrip("nesw"))
        for side in word.lstrip("0123456789"):
            state.tiles[number].roads += side
            if across := table_of(state.tiles).neighbours[number].get(side):
                state.tiles[across].roads += FACING[side]
    if stack is not None:
        state.stack = dict.fromkeys(BOX.terrains, 0) | stack
    turn = [BeginWork(seat), Place(seat, drawn, drawn=True)] if drawn else [Work(seat)]
    match.position.steps[:] = [NextTurn(seat), *turn]
    return match


def roads_only(*rows, **details):
    """A table on which no more tiles may be laid."""
    match = table(*rows, stack={}, **details)
    match.position.state.laying = False
    return match


def state(match):
    return match.position.state


def scores(match):
    return match.game.scores(match.position)


def refused(match, move, because):
    before = match.dump()
    with pytest.raises(IllegalMove, match=because):
        match.play(match.waiting()[0], move)
    assert match.dump() == before
