"""A command's `game` option: a fixed list while that fits Discord's limit, and else a search."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from discord import app_commands
from rapidfuzz import fuzz, process, utils

from bot.commands.groups import MOST_SUGGESTIONS
from bot.commands.request import Interaction
from bot.tables.errors import Refused
from bot.text import plain, shortened
from rules import GAMES
from rules.game import AnyGame

F = TypeVar("F", bound=Callable[..., Any])


def game_option(offers: Callable[[AnyGame], bool] = lambda game: True) -> Callable[[F], F]:
    """Its value may be anything that was typed, so read it with `game_named`."""
    games = [game for game in GAMES.values() if offers(game)]

    async def suggest(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return _choices(_like(typed, games) if typed.strip() else games[:MOST_SUGGESTIONS])

    if len(games) <= MOST_SUGGESTIONS:
        return app_commands.choices(game=_choices(games))
    return app_commands.autocomplete(game=suggest)


def game_named(typed: str) -> AnyGame:
    """By its key, or by its title from someone who took no suggestion."""
    if game := find_game(typed):
        return game
    near = _like(typed, list(GAMES.values()))
    guess = f"Did you mean **{plain(near[0].title)}**?" if near else "`/rules` lists them all."
    raise Refused(f"I have no game called {plain(shortened(typed, 100))}. {guess}")


def find_game(typed: str) -> AnyGame | None:
    wanted = typed.strip().casefold()
    titled = (game for game in GAMES.values() if game.title.casefold() == wanted)
    return GAMES.get(wanted) or next(titled, None)


def _like(typed: str, games: Sequence[AnyGame]) -> list[AnyGame]:
    found = process.extract(
        typed,
        [f"{game.title} {game.key}" for game in games],
        scorer=fuzz.partial_ratio,
        processor=utils.default_process,
        limit=MOST_SUGGESTIONS,
        score_cutoff=70,
    )
    return [games[index] for _, _, index in found]


def _choices(games: Sequence[AnyGame]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=game.title, value=game.key) for game in games]
