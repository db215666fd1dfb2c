"""`/server`: the admin's rules for games, and the server's tables."""

import discord
import msgspec
from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import RED, Button, Card, danger
from bot.messages.server import rules_card, tables_card
from bot.store import servers
from bot.store.servers import Threads
from bot.tables import ending
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.text import plain


@offered()
@app_commands.command(
    description="Choose where games go and who may open them; list and close tables"
)
@app_commands.default_permissions(manage_guild=True)
async def server(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await show_rules(request)


@click("server", Reply.IN_PLACE)
async def show_rules(request: Request) -> None:
    _require_admin(request)
    await request.show(rules_card(await places.server_rules(request)))


@click("server-rule", Reply.IN_PLACE)
async def set_rule(request: Request, rule: str) -> None:
    guild_id = _require_admin(request)
    async with request.manager.database.transaction() as sql:
        rules = await servers.rules_of(sql, guild_id)
        if rule == "threads":
            rules.threads = msgspec.convert(request.values[0], Threads)
        elif rule == "channels":
            rules.channels = list(map(int, request.values))
        else:
            # @everyone has the server's id, and allows all.
            rules.roles = [] if str(guild_id) in request.values else list(map(int, request.values))
        await servers.save(sql, rules)
    await request.show(rules_card(rules))


@click("server-tables", Reply.IN_PLACE)
async def list_tables(request: Request, page: str) -> None:
    sql = request.manager.database.reads
    await request.show(await tables_card(sql, _require_admin(request), int(page)))


@click("server-close", Reply.IN_PLACE)
async def ask_before_closing(request: Request) -> None:
    loaded = await request.manager.read(int(request.values[0]))
    _require_own_table(request, loaded)
    table = loaded.table
    card = Card(f"Close **{plain(table.name)}** in <#{table.channel_id}>, with no winner?", RED)
    buttons = danger("Close it", f"server-closed:{table.id}"), Button("Back", "server-tables:0")
    await request.show(card.buttons(*buttons))


@click("server-closed", Reply.IN_PLACE)
async def close_table(request: Request, table: str) -> None:
    async with request.change(table) as change:
        _require_own_table(request, change)
        ending.cancel_as_admin(change, request.person)
    await list_tables(request, "0")


def _require_admin(request: Request) -> int:
    """Gives the server's id. Checked at each click, since a panel outlives its reader's role."""
    allowed: discord.Permissions = request.interaction.permissions
    if not allowed.manage_guild or request.interaction.guild_id is None:
        raise Refused("That takes the permission Manage Server.")
    return request.interaction.guild_id


def _require_own_table(request: Request, loaded: LoadedTable) -> None:
    if loaded.table.guild_id != _require_admin(request):
        raise Refused("That table is on another server.")
