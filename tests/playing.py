"""Playing games in tests, for any game."""

import itertools
import random

from rules import GAMES, Match

# Weighted down, or a random game would be over at once.
RARE_VERBS = {"pass": 0.05}


def random_move(match, seat, rng):
    """Picks a kind of move first, so that a kind with few moves is tried as often as any."""
    by_verb = {}
    for move in match.moves(seat):
        by_verb.setdefault(move.split()[0], []).append(move)
    assert by_verb, f"Seat {seat} is at a dead end."
    (verb,) = rng.choices(list(by_verb), [RARE_VERBS.get(verb, 1) for verb in by_verb])
    return rng.choice(by_verb[verb])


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


def _is_set_in_vain(game, name, options):
    option = game.options[name]
    return options[name] != option.default and not option.only_with.items() <= options.items()


def every_mode(key):
    """Each playable pair of a player count and the lobby's options."""
    game = GAMES[key]
    for players in game.player_counts:
        offered = {
            name: option.values
            for name, option in game.options.items()
            if players in (option.players or game.player_counts)
        }
        for values in itertools.product(*offered.values()):
            options = dict(zip(offered, values, strict=True))
            if any(_is_set_in_vain(game, name, options) for name in options):
                continue
            try:
                game.full_options(players, options)
            except ValueError:
                continue
            yield players, options
