"""Positions for Armadöra's tests. The gold is d1 3, b2 4, f2 4, h2 5, a4 5, e4 6, c5 6, g5 7."""

import pytest

from rules import IllegalMove, Match
from rules.games.armadora import actions
from rules.games.armadora.state import Warrior
from tests.playing import play_all

PILES = "3,4,4,5,5,6,6,7"
# Palisades that close off the named squares.
A1_TO_B2 = "b1-c1 b2-c2 a2-a3 b2-b3"
A1_TO_D2 = "d1-e1 d2-e2 a2-a3 b2-b3 c2-c3 d2-d3"
G1_TO_H2 = "f1-g1 f2-g2 g2-g3 h2-h3"
A4_TO_B5 = "a3-a4 b3-b4 b4-c4 b5-c5"
G4_TO_H5 = "g3-g4 h3-h4 f4-g4 f5-g5"
# All 35 palisades.
WHOLE_POOL = " ".join(
    [f"{column}{row}-{column}{row + 1}" for column in "abcdefgh" for row in (1, 2, 3, 4)]
    + ["d3-e3", "d4-e4", "d5-e5"]
)


def table(players=2, *, walls="", armies=(), factions="", **options):
    """A game at seat 0's turn. `armies` has a text for each seat, such as "a1=3 b1=1"."""
    options = {"gold": PILES, "rules": "advanced" if factions else "basic"} | options
    match = Match.start("armadora", players, options, seed=b"table")
    state = match.position.state
    state.palisades.extend(walls.split())
    for seat, army in enumerate(armies):
        for square, value in (posted.split("=") for posted in army.split()):
            state.camps[seat].reserve.remove(int(value))
            state.warriors[square] = Warrior(seat, int(value))
    for camp, faction in zip(state.camps, factions.split(), strict=False):
        camp.faction, camp.powers = faction, match.game.data.factions[faction].tokens
    return match


def crowd(match, but=()):
    """Fill the empty squares with the seats' weakest warriors in turn."""
    state = match.position.state
    squares = [square for square in actions.empty_squares(match.position) if square not in but]
    for i, square in enumerate(squares):
        seat = i % match.players
        state.warriors[square] = Warrior(seat, state.camps[seat].reserve.pop(0))
    return match


def refused(match, move):
    """Why the awaited seat may not play the move."""
    with pytest.raises(IllegalMove) as refusal:
        play_all(match, move)
    return str(refusal.value)


def places(match, verb):
    """The last words of the awaited seat's moves that begin with `verb`."""
    return {move.split()[-1] for move in match.moves(match.waiting()[0]) if move.startswith(verb)}


def passed_out(match):
    while not match.outcome():
        play_all(match, "pass")
    return match.outcome()
