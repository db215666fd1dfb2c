"""`/server`: the admin's rules for games, and the server's tables."""

import discord
import msgspec
from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import RED, Button, Card, danger
from bot.messages.server import places_card, rules_card, tables_card
from bot.services.posting.threads import Parent, lacking_for_threads
from bot.store.community import servers
from bot.store.community.servers import ServerRules, Threads
from bot.tables import ending
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.text import plain
from rules.record import listed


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
    require_admin(request)
    await request.show(rules_card(await places.server_rules(request)))


@click("server-rule", Reply.IN_PLACE)
async def set_rule(request: Request, rule: str) -> None:
    guild_id = require_admin(request)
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


@click("server-places", Reply.IN_PLACE)
async def show_places(request: Request) -> None:
    require_admin(request)
    rules = await places.server_rules(request)
    await request.show(places_card(rules, _role_warning(request, rules)))


@click("server-place", Reply.IN_PLACE)
async def set_place(request: Request, purpose: str) -> None:
    guild_id, channel_id = require_admin(request), next(map(int, request.values), None)
    try:
        if channel_id:
            _require_usable(request.bot.get_channel(channel_id))
        async with request.manager.database.transaction() as sql:
            rules = await servers.rules_of(sql, guild_id)
            if purpose == "forum":
                rules.forum_id = channel_id
            elif purpose == "results":
                rules.results_channel_id = channel_id
            else:
                rules.announce_channel_id = channel_id
            await servers.save(sql, rules)
    finally:
        # Also after a refusal, or the menu would go on showing the refused choice.
        await show_places(request)


@click("server-role", Reply.IN_PLACE)
async def set_announced_role(request: Request) -> None:
    guild_id, role_id = require_admin(request), next(map(int, request.values), None)
    try:
        if role_id == guild_id:
            raise Refused("I never ping everyone. Choose a role that people take for themselves.")
        async with request.manager.database.transaction() as sql:
            rules = await servers.rules_of(sql, guild_id)
            rules.announce_role_id = role_id
            await servers.save(sql, rules)
    finally:
        await show_places(request)


@click("server-tables", Reply.IN_PLACE)
async def list_tables(request: Request, page: str) -> None:
    sql = request.manager.database.reads
    await request.show(await tables_card(sql, require_admin(request), int(page)))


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


def _require_usable(channel: object) -> None:
    if not isinstance(channel, Parent):
        raise Refused("I cannot see that channel. Give me View Channel there.")
    allowed = channel.permissions_for(channel.guild.me)
    if isinstance(channel, discord.ForumChannel):
        missing = lacking_for_threads(channel)
    else:
        # After a crash, the history tells whether a post arrived.
        history = [] if allowed.read_message_history else ["Read Message History"]
        missing = places.lacking(allowed, channel) + history
    if missing:
        raise Refused(f"I cannot post in {channel.mention}. Give me {listed(missing)} there.")


def _role_warning(request: Request, rules: ServerRules) -> str:
    guild, channel = (
        request.interaction.guild,
        request.bot.get_channel(rules.announce_channel_id or 0),
    )
    role = guild.get_role(rules.announce_role_id or 0) if guild else None
    if role is None:
        return ""
    if not isinstance(channel, discord.TextChannel):
        return "Choose a channel for announcements too."
    if role.mentionable or channel.permissions_for(channel.guild.me).mention_everyone:
        return ""
    return f"I cannot ping {role.mention}. In its settings, allow anyone to mention it."


def require_admin(request: Request) -> int:
    """Gives the server's id. Checked at each click, since a panel outlives its reader's role."""
    allowed: discord.Permissions = request.interaction.permissions
    if not allowed.manage_guild or request.interaction.guild_id is None:
        raise Refused("That takes the permission Manage Server.")
    return request.interaction.guild_id


def _require_own_table(request: Request, loaded: LoadedTable) -> None:
    if loaded.table.guild_id != require_admin(request):
        raise Refused("That table is on another server.")
