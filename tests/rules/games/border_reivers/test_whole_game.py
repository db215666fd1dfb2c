"""A recorded game, and the piece limits over random ones."""

import random
from collections import Counter
from pathlib import Path

import pytest

from rules import Match
from rules.games.border_reivers import forces, hands
from rules.games.border_reivers.turn import Actions
from tests.playing import random_move


def test_a_recorded_game_with_the_advanced_set_up():
    """Each line is a seat and its move. Orange loses every settlement, and wins from the mine."""
    match = Match.start("border-reivers", 2, {"setup": "advanced"}, seed=b"fixture 0")
    for line in (Path(__file__).parent / "game.txt").read_text().splitlines():
        match.play(int(line[0]), line[2:])
    outcome = match.outcome()
    assert (outcome.winners, outcome.scores, outcome.ending) == ((1,), (5, 41), "gold")
    assert outcome.lines[1] == "⟦1⟧: 41 gold, 0 cities, 0 towns and 2 armies."


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_play_keeps_to_the_box_and_never_waits_out_of_turn(players):
    match, rng = Match.start("border-reivers", players, seed=b"limits"), random.Random(players)
    at = match.position
    while not match.outcome() and match.inputs < 1500:
        (seat,) = match.waiting()
        state = at.state
        assert seat == state.turn.seat
        assert forces.spare_armies(at, seat) >= 0
        assert len(forces.cities(at, seat)) <= 3
        assert min(clan.gold for clan in state.clans) >= 0
        assert not set(state.forts) & set(state.settlements)
        held = Counter(card for clan in state.clans for card in clan.hand)
        assert max((held + hands.on_the_table(at)).values(), default=0) <= 5
        if isinstance(at.steps[-1], Actions):
            assert all(a.seat == seat or a.card in ("", "reiving-party") for a in state.armies)
        match.play(seat, random_move(match, seat, rng))
