"""`/rules` and `/help`."""

from collections.abc import Iterator
from contextlib import suppress

from discord import app_commands
from rapidfuzz import process, utils

from bot.commands.clicks import click
from bot.commands.game_option import find_game, game_named, game_option
from bot.commands.groups import COMMANDS, MOST_SUGGESTIONS, offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import Card
from bot.messages.help import entry_card, games_card, help_card, rules_card
from bot.tables.errors import Refused
from bot.tables.upkeep.installed import installed_game
from bot.text import plain, shortened
from data import DataError
from rules import GAMES
from rules.game import AnyGame

_OTHER_GUESSES = 3


@offered(in_dms=True)
@app_commands.command(description="Read a game's rules, or look up one of its cards or words")
@app_commands.describe(
    game="This channel's game, if left out", card="A card, a unit or a word of the rules"
)
@game_option()
async def rules(interaction: Interaction, game: str | None = None, card: str | None = None) -> None:
    async with answering(interaction) as request:
        meant, table_id = await _meant_here(request, game and game_named(game).key)
        if card:
            await request.show(await _entry(meant, card, request.pictures))
        else:
            await request.show(
                await rules_card(meant, 0, request.pictures, table_id) if meant else games_card()
            )


@rules.autocomplete("card")
async def suggest_cards(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    named = find_game(interaction.namespace.game or "")
    meant, _ = await _meant_here(Request(interaction), named.key if named else None)
    names = dict.fromkeys(name for _, name in _look_up(meant, typed))
    return [app_commands.Choice(name=name, value=name) for name in names]


@click("rules", Reply.PRIVATE)
async def open_rules(request: Request, key: str) -> None:
    await turn_page(request, key, "0")


@click("rules-page", Reply.IN_PLACE)
async def turn_page(request: Request, key: str, page: str = "") -> None:
    """`key` is a `rules_key`, or a game's own key for whatever that means in this channel."""
    game_key, is_exact, table = key.partition("@")
    game, table_id = (None, None) if is_exact else await _meant_here(request, game_key)
    if table:
        with suppress(Refused):
            game, table_id = (await request.manager.read(int(table))).game, int(table)
    number = int(page or request.values[0])
    await request.show(
        await rules_card(game or installed_game(game_key), number, request.pictures, table_id)
    )


@click("rules-game", Reply.IN_PLACE)
async def choose_game(request: Request, _menu: str = "") -> None:
    await open_rules(request, request.values[0])


@offered(in_dms=True)
@app_commands.command(name="help", description="How to play here, and what each command does")
async def show_help(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await request.show(help_card())


@click("commands", Reply.IN_PLACE)
async def list_commands(request: Request) -> None:
    await request.show("\n".join(("### Commands", *sorted(_command_lines()))))


def _command_lines() -> Iterator[str]:
    for command in COMMANDS:
        for each in command.commands if isinstance(command, app_commands.Group) else [command]:
            yield f"`/{each.qualified_name}` {each.description}"


async def _meant_here(request: Request, key: str | None) -> tuple[AnyGame | None, int | None]:
    """The game, and the table whose data it has. Naming a game that has ended here gets today's."""
    with suppress(Refused):
        here = await request.here()
        if not key or (key == here.table.game and here.table.ended_at is None):
            return here.game, here.table.id
    return GAMES.get(key or ""), None


async def _entry(game: AnyGame | None, typed: str, picture: bool) -> Card:
    found = _look_up(game, typed)
    if not found:
        raise Refused(f"I know no card, unit or word called {plain(shortened(typed, 100))}.")
    best, name = found[0]
    if _spelling(typed) in _forms(name):
        return await entry_card(best, name, picture)
    others = dict.fromkeys(other for _, other in found if other != name)
    return await entry_card(best, name, picture, typed, list(others)[:_OTHER_GUESSES])


def _spelling(name: str) -> str:
    """Without what people type either way: case, spaces, hyphens and apostrophes."""
    return "".join(filter(str.isalnum, name.casefold()))


def _forms(name: str) -> set[str]:
    """A name, in the singular and the plural."""
    word = _spelling(name)
    return {word, f"{word}s", word.removesuffix("s"), f"{word.removesuffix('y')}ies"}


def _look_up(game: AnyGame | None, typed: str) -> list[tuple[AnyGame, str]]:
    """The best matches in one game's glossary, or in them all."""
    entries = [(game, name) for name in game.glossary()] if game else []
    for each in () if entries else GAMES.values():
        with suppress(DataError):
            entries += [(each, name) for name in each.glossary()]
    if not typed.strip():
        return entries[:MOST_SUGGESTIONS]
    names = [name for _, name in entries]
    found = process.extract(
        typed, names, processor=utils.default_process, limit=MOST_SUGGESTIONS, score_cutoff=60
    )
    exact = [entry for entry in entries if _spelling(typed) in _forms(entry[1])]
    exact.sort(key=lambda entry: _spelling(entry[1]) != _spelling(typed))
    near = (entries[index] for _, _, index in found)
    return list(dict.fromkeys([*exact, *near]))[:MOST_SUGGESTIONS]
