"""Posts, edits and deletes one of each kind of message, made by the code that makes real ones."""

import secrets
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.findings import Finding
from bot.messages.card import Card
from bot.messages.lobbies.lobby import lobby_card
from bot.messages.ping import Ping
from bot.messages.playing.panel import Panel
from bot.messages.playing.picker import Spot
from bot.messages.playing.posts import turn_card, turn_ping
from bot.messages.server import rules_card
from bot.services.posting.sending import edit_to_card, send_card, send_ping
from bot.store import log
from bot.store.community import servers
from bot.store.database import Database
from bot.store.tables import Seat
from bot.store.upkeep import restoring
from bot.tables.loaded import LoadedTable, Person
from bot.tables.lobbies import lobby, starting
from bot.tables.manager import TableManager
from bot.text import shortened
from renderers.animation import animate
from renderers.odds import render_odds
from rules import GAMES
from rules.dice import parse
from rules.game import AnyGame

# No real table has so high a number, so a press on a trial's button can change nothing.
_FIRST_TABLE = 1 << 40
# What it is, what is posted, and what that is edited to.
Trial = tuple[str, Card | Ping, Card]


async def try_each(channel: discord.PartialMessageable) -> AsyncIterator[Finding]:
    with TemporaryDirectory() as folder:
        database = Database(Path(folder, "trial.db"))
        await database.open()
        try:
            async for trial in _trials(TableManager(database, lambda: datetime.now(UTC))):
                for finding in await _try(channel, *trial):
                    yield finding
        finally:
            await database.close()


async def _try(
    channel: discord.PartialMessageable, name: str, first: Card | Ping, edited: Card
) -> list[Finding]:
    nonce, problems = secrets.token_hex(12), []
    try:
        if isinstance(first, Ping):
            message_id = await send_ping(channel, first, nonce=nonce, silent=True)
        else:
            message_id = await send_card(channel, first, nonce=nonce, silent=True)
    except discord.HTTPException as error:
        return [_problem(name, "posted", error)]
    message = channel.get_partial_message(message_id)
    try:
        await edit_to_card(message, edited, ())
    except discord.HTTPException as error:
        problems.append(_problem(name, "edited", error))
    try:
        await message.delete()
    except discord.HTTPException as error:
        problems.append(_problem(name, "deleted", error))
    return problems or [("ok", f"{name}: posted, edited and deleted.")]


def _problem(name: str, step: str, error: discord.HTTPException) -> Finding:
    reason = shortened(" ".join(error.text.split()), 300)
    return "PROBLEM", f"{name}: not {step}. Status {error.status}, error {error.code}: {reason}"


async def _trials(manager: TableManager) -> AsyncIterator[Trial]:
    async with manager.database.transaction() as sql:
        await restoring.number_tables_after(sql, _FIRST_TABLE - 1)
    sql = manager.database.reads
    for number, game in enumerate(GAMES.values(), _FIRST_TABLE):
        waiting, playing = await _table(manager, game, number)
        turn = await log.last_turn(sql, number)
        assert turn
        user_id = playing.seats[playing.match.waiting()[0]].user_id or 0
        panel = await Panel(sql, playing, user_id, Spot(number)).card(picture=True)
        if number == _FIRST_TABLE:
            board = await turn_card(sql, playing, turn, (), picture=True)
            text_board = await turn_card(sql, playing, turn, (), picture=False)
            yield "A plain ping that becomes a board", await turn_ping(sql, playing, turn), board
            yield "A text board", text_board, board
            views = [playing.match.view(seat) for seat in (None, 0)]
            gif = Card().picture(animate(views, playing.names, 8 << 20), "A replay", "game.gif")
            yield "An animation", gif, gif
        yield f"{game.title}'s lobby, then its panel", lobby_card(waiting), panel
    chart = Card().picture(render_odds("2d6", parse("2d6").odds(), None), "Odds", "odds.png")
    yield "A file, then a chart", Card("An export").file(b"{}", "game.json"), chart
    menus = rules_card(await servers.rules_of(sql, 0))
    yield "Menus of channels and roles", menus, menus


async def _table(
    manager: TableManager, game: AnyGame, number: int
) -> tuple[LoadedTable, LoadedTable]:
    """A table as a lobby, and once started."""
    table = lobby.new_table(manager, game, 0, number, Person(1, "Player 1"))
    async with manager.open(table) as change:
        seats = range(min(game.player_counts))
        change.seats += [Seat(number=n, user_id=n + 1, name=f"Player {n + 1}") for n in seats]
    waiting = await manager.read(table.id)
    async with manager.change(table.id) as change:
        starting.begin(change, number)
    return waiting, await manager.read(table.id)
