"""Playing games in tests, for any game."""

import random

from rules import Match
from turnkeeper.testing.playing import every_mode as every_mode
from turnkeeper.testing.playing import random_move as random_move


def played_at_random(game, players=2, options=None, *, moves, seed=1):
    rng = random.Random(seed)
    match = Match.start(game, players, options, seed=b"random %d" % seed)
    for _ in range(moves):
        if not match.outcome():
            seat = rng.choice(match.waiting())
            match.play(seat, random_move(match, seat, rng))
    return match


def play_all(match, *moves):
    """Each move is played by the first awaited seat."""
    for move in moves:
        match.play(match.waiting()[0], move)
    return match


def said(match, seat=None):
    """What a seat, or a spectator, read about the last input."""
    return " ".join(filter(None, (event.seen_by(seat) for event in match.last.events)))
