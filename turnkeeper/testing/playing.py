"""Playing any game at random, in each of its modes."""

import itertools
import random
from collections.abc import Iterator

from rules import GAMES, Match
from rules.game import AnyGame
from rules.record import Record

Mode = tuple[int, dict[str, str]]

# Weighted down, or a random game would be over at once.
RARE_VERBS = {"pass": 0.05}


def random_move(match: Match, seat: int, rng: random.Random) -> str:
    """Picks a kind of move first, so that a kind with few moves is tried as often as any."""
    by_verb: dict[str, list[str]] = {}
    for move in match.moves(seat):
        by_verb.setdefault(move.split()[0], []).append(move)
    assert by_verb, f"Seat {seat} is at a dead end."
    (verb,) = rng.choices(list(by_verb), [RARE_VERBS.get(verb, 1) for verb in by_verb])
    return rng.choice(by_verb[verb])


def play_out(
    match: Match, rng: random.Random, most: int
) -> tuple[list[tuple[int, str]], list[Record]]:
    moves: list[tuple[int, str]] = []
    records: list[Record] = []
    while not match.outcome() and len(moves) < most:
        seat = rng.choice(match.waiting())
        moves.append((seat, random_move(match, seat, rng)))
        records.append(match.play(*moves[-1]))
    return moves, records


def every_mode(key: str) -> Iterator[Mode]:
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


def _is_set_in_vain(game: AnyGame, name: str, options: dict[str, str]) -> bool:
    option = game.options[name]
    return options[name] != option.default and not option.only_with.items() <= options.items()
