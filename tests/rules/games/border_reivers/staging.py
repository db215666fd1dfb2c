"""Setting pieces out, and playing on with loaded dice."""

from unittest.mock import patch

import pytest

from rules import Chance, IllegalMove, Match
from rules.game import ASK
from rules.games.border_reivers.muster import Muster
from rules.games.border_reivers.state import Army, Clan, Settlement, Turn
from rules.games.border_reivers.turn import Actions, NextTurn

BLUE, ORANGE, GREEN = 0, 1, 2


def table(*forces, gold=(), hands=(), land=None, forts=None, muster=False, ask=False, **options):
    """Blue's turn, at its actions or with `muster` at its start, on the map for so many players.

    Each clan's forces are written as `"c2 city market 2, c4 1"`: a tile, then what is on it.
    """
    match = Match.start("border-reivers", len(forces), options, seed=b"table")
    at = match.position
    state = at.state
    state.armies, state.settlements, state.clans = [], {}, []
    for seat, holdings in enumerate(forces):
        state.clans.append(Clan(start=holdings.split()[0]))
        for tile, *things in map(str.split, holdings.split(",")):
            if things[-1].isdigit():
                state.armies += [Army(seat, tile) for _ in range(int(things.pop()))]
            if things:
                state.settlements[tile] = Settlement(seat, things[0] == "city", things[1:])
                state.land[tile] = "plains-1"
    for clan, amount in zip(state.clans, gold, strict=False):
        clan.gold = amount
    for clan, hand in zip(state.clans, hands, strict=False):
        clan.hand = hand.split()
    state.land.update(land or {})
    state.forts.update(forts or {})
    state.turn = Turn(BLUE, 1, [tile for tile, held in state.settlements.items() if held.city])
    at.steps[:] = [NextTurn(BLUE), Actions(BLUE), *([Muster(BLUE)] if muster else [])]
    for seat in range(len(forces)) if ask else ():
        for key in match.game.orders:
            match.set_order(seat, key, ASK)
    return match


def play(match, *moves, dice=()):
    """Each move is played by the awaited seat. `dice` are the faces shown, and must all be used.

    Once they are, the reinforcement die shows 9.
    """
    faces = list(dice)

    class Loaded(Chance):
        def die(self, sides):
            if sides == 10:
                face = faces.pop(0) + 1 if faces else 10
            else:
                face = faces.pop(0) if sides == 6 else 1
            self.draws.append((sides, face))
            return face

    with patch("rules.match.Chance", Loaded):
        for move in moves:
            match.play(match.waiting()[0], move)
    assert not faces
    return match


def refused(match, move):
    with pytest.raises(IllegalMove) as refusal:
        play(match, move)
    return str(refusal.value)


def state(match):
    return match.position.state


def armies(match, tile):
    """How many armies each seat has on the tile."""
    seats = [army.seat for army in state(match).armies if army.tile == tile]
    return {seat: seats.count(seat) for seat in seats}


def settlement(match, tile):
    held = state(match).settlements.get(tile)
    return held and (held.seat, held.kind)


def gold(match):
    return [clan.gold for clan in state(match).clans]


def hand(match, seat):
    return sorted(state(match).clans[seat].hand)


def moves(match, start=""):
    return [move for move in match.moves(match.waiting()[0]) if move.startswith(start)]
