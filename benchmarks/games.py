"""Seeded computer games, for positions like those that people reach."""

import itertools
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from rules import GAMES, Match
from rules.computer import choose
from rules.record import Record

MOST_MOVES = 600
LATE = 0.85


@dataclass(frozen=True)
class Moment:
    """A match that is not over, as this record left it."""

    record: Record
    dump: bytes

    def match(self) -> Match:
        return Match.load(self.dump)


@cache
def history(key: str, number: int = 0) -> list[Moment]:
    """Game 0 is the fullest table with the default options. Others go through the lobby's."""
    match, moments = _start(key, number), []
    while not match.outcome() and len(moments) < MOST_MOVES:
        moments.append(Moment(match.last, match.dump()))
        view = match.view(match.waiting()[0])
        if not match.game.refereed:
            view = replace(view, moves=tuple(move for move in view.moves if move != "finish"))
        match.play(view.seat, choose(view, seconds=0))
    return moments


def late(key: str) -> int:
    """The index of a moment most of the way through game 0."""
    return int(len(history(key)) * LATE)


def _start(key: str, number: int) -> Match:
    game, seed = GAMES[key], f"benchmark {number}".encode()
    options = {
        name: option.values[number // place % len(option.values)] if number else option.default
        for place, (name, option) in enumerate(game.options.items(), start=1)
    }
    counts = sorted(game.player_counts, reverse=True)
    for players in itertools.islice(itertools.cycle(counts), number, number + len(counts)):
        # Some options seat fewer than the game's most.
        with suppress(ValueError):
            return Match.start(key, players, options, seed=seed)
    raise ValueError(f"{key} cannot be played with {options}")
