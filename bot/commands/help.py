"""`/rules` and `/help`."""

from collections.abc import Iterator
from contextlib import suppress

from discord import app_commands
from rapidfuzz import process, utils

from bot.commands.clicks import click
from bot.commands.groups import COMMANDS, GAME_CHOICES, MOST_SUGGESTIONS, offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.help import entry_card, games_card, help_card, rules_card
from bot.tables.errors import Refused
from bot.text import plain, shortened
from rules import GAMES
from rules.game import AnyGame


@offered(in_dms=True)
@app_commands.command(description="Learn a game, or look up one of its cards")
@app_commands.describe(game="This channel's game, if left out", card="A card or unit, by name")
@app_commands.choices(game=GAME_CHOICES)
async def rules(interaction: Interaction, game: str | None = None, card: str | None = None) -> None:
    async with answering(interaction) as request:
        meant = await _game_meant(request, game)
        if card:
            found = _look_up(meant, card)
            if not found:
                raise Refused(f"I know no card or unit called {plain(shortened(card, 100))}.")
            await request.show(entry_card(*found[0]))
        else:
            await request.show(
                await rules_card(meant, 0, request.pictures) if meant else games_card()
            )


@rules.autocomplete("card")
async def suggest_cards(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    meant = await _game_meant(Request(interaction), interaction.namespace.game)
    names = dict.fromkeys(name for _, name in _look_up(meant, typed))
    return [app_commands.Choice(name=name, value=name) for name in names]


@click("rules", Reply.PRIVATE)
async def open_rules(request: Request, game: str) -> None:
    await request.show(await rules_card(GAMES[game], 0, request.pictures))


@click("rules-page", Reply.IN_PLACE)
async def turn_page(request: Request, game: str, page: str = "") -> None:
    await request.show(
        await rules_card(GAMES[game], int(page or request.values[0]), request.pictures)
    )


@click("rules-game", Reply.IN_PLACE)
async def choose_game(request: Request) -> None:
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


async def _game_meant(request: Request, key: str | None) -> AnyGame | None:
    if key in GAMES:
        return GAMES[key]
    with suppress(Refused):
        return (await request.here()).game
    return None


def _look_up(game: AnyGame | None, typed: str) -> list[tuple[AnyGame, str]]:
    """The best matches in one game's glossary, or in them all."""
    games = [game] if game and game.glossary() else GAMES.values()
    entries = [(each, name) for each in games for name in each.glossary()]
    if not typed.strip():
        return entries[:MOST_SUGGESTIONS]
    names = [name for _, name in entries]
    found = process.extract(
        typed, names, processor=utils.default_process, limit=MOST_SUGGESTIONS, score_cutoff=60
    )
    return [entries[index] for _, _, index in found]
