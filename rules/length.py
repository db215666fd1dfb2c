"""How long a game will be under its options, and its shorter form."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.game import AnyGame

# A month, at two turns a day.
_LONG = 60
_WORTH_OFFERING = 0.8


class ShortForm(NamedTuple):
    turns: int
    option: str
    value: str


def turns(game: AnyGame, players: int, chosen: Mapping[str, str]) -> int | None:
    """None where the game does not say, or cannot be played so."""
    with suppress(ValueError):
        return game.typical_turns(players, game.full_options(players, chosen))
    return None


def short_form(game: AnyGame, players: int, chosen: Mapping[str, str]) -> ShortForm | None:
    """For a long game, the one change of an option that shortens it most."""
    whole = turns(game, players, chosen) or 0
    best = min(_variants(game, players, chosen), default=None)
    return best if best and whole >= _LONG and best.turns <= whole * _WORTH_OFFERING else None


def _variants(game: AnyGame, players: int, chosen: Mapping[str, str]) -> Iterator[ShortForm]:
    for key, option in game.options.items():
        for value in option.choices:
            if found := turns(game, players, {**chosen, key: value}):
                yield ShortForm(found, key, value)
