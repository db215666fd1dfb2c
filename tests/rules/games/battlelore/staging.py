"""Setting up a BattleLore position, and loading the dice."""

from collections import deque
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from rules import GAMES, Chance, IllegalMove, Match
from rules.games.battlelore.board import field
from rules.games.battlelore.combat.dice import FACES
from rules.games.battlelore.upkeep import NextTurn
from rules.referee import Referee
from tests.playing import said

DAQAN, UTHUK = 0, 1
BOX = GAMES["battlelore"].data
_KINDS = {kind.short.lower().split()[-1]: key for key, kind in BOX.units.items()}
_LETTERS = dict(zip("SCPMLH", FACES, strict=True))


def started(scenario="skirmish", packs="1", seed=b"battle", **options):
    return Match.start("battlelore", 2, {"scenario": scenario, "packs": packs} | options, seed=seed)


def battle(
    daqan,
    uthuk,
    *,
    turn=DAQAN,
    card="battlelore",
    lore=((), ()),
    tokens=(0, 0),
    scenario="skirmish",
    cards=("the-long-ford", "burning-march"),
    banners="",
    night="all",
    **terrain,
):
    """A bare field at the start of a turn. An army reads `guards e5, archers e7 1`: 1 is health.

    The default scenario cards change no unit.
    """
    match = started(scenario, night=night)
    play = match.position
    state = play.state
    state.units, state.banners, state.first = {}, dict.fromkeys(banners.split(), 1), DAQAN
    state.terrain = {place: kind for kind, places in terrain.items() for place in places.split()}
    for seat, (army, camp) in enumerate(zip((daqan, uthuk), state.camps, strict=True)):
        for kind, place, *health in map(str.split, army.split(",")):
            unit = field.enlist(play, seat, _KINDS[kind], place)
            unit.health = int(health[0]) if health else unit.health
        camp.scenario = "" if scenario == "dash" else cards[seat]
        camp.lore, camp.lore_hand, camp.razorwings = tokens[seat], list(lore[seat]), 1
        camp.hand = [card, "patrol-left", "patrol-centre", "patrol-right"]
    state.deck = BOX.command_deck()
    play.steps[:] = [NextTurn(turn)]
    Referee(play).settle()
    return match


def duel(daqan, uthuk, *, turn=DAQAN, **rest):
    """As `battle`, in the Attack step, with the active side's first unit ordered in place."""
    match = battle(daqan, uthuk, turn=turn, **rest)
    place = (daqan, uthuk)[turn].split(",")[0].split()[1]
    return do(match, "single patrol-left", f"hold {place}")


@contextmanager
def _loaded(letters):
    faces, pick = deque(_LETTERS[letter] for letter in letters if letter != " "), Chance.pick

    def loaded(chance, items):
        drawn = pick(chance, items)
        if items != FACES:
            return drawn
        assert faces, "more dice were rolled than expected"
        return faces.popleft()

    with patch.object(Chance, "pick", loaded):
        yield
    assert not faces, "fewer dice were rolled than expected"


def do(match, *moves, roll=""):
    """Play on. `roll` is every die that is thrown, by its face's initial: no more, and no fewer."""
    with _loaded(roll):
        for move in moves:
            match.play(match.waiting()[0], move)
    return match


def finish_turn(match):
    seat = state(match).turn.seat
    while not match.outcome() and state(match).turn.seat == seat:
        match.play(seat, match.harmless(seat))
    return match


def state(match):
    return match.position.state


def camp(match, seat):
    return state(match).camps[seat]


def unit(match, place):
    return state(match).units[place]


def health(match):
    return {place: unit.health for place, unit in state(match).units.items()}


def moves(match, start=""):
    return [move for move in match.moves(match.waiting()[0]) if move.startswith(start)]


def ends(match, start):
    """The last word of each legal move that starts so."""
    return {move.split()[-1] for move in moves(match, f"{start} ")}


def refused(match, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        match.play(match.waiting()[0], move)


def heard(match, words, seat=None):
    return words in said(match, seat)
