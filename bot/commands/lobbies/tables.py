"""`/tables`: joining, watching and following the server's games."""

import discord
from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.clocks.settings import welcome
from bot.commands.groups import offered
from bot.commands.lobbies.lobby import join_from_elsewhere
from bot.commands.playing.panel import show_panel
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.lobbies.open_tables import TABLES_A_PAGE, following_card, tables_card
from bot.messages.ping import game_name
from bot.services.posting.channels import can_see, find_channel
from bot.store.community import followers, servers, wishes
from bot.store.tables import Table
from bot.tables import ending
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from rules import GAMES


@offered()
@app_commands.command(description="Join or watch a game on this server, or have one found for you")
async def tables(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await show_tables(request, "0")


@click("tables", Reply.IN_PLACE)
async def show_tables(request: Request, page: str) -> None:
    manager, guild_id = request.manager, request.interaction.guild_id or 0
    every = await servers.open_tables(manager.database.reads, guild_id)
    listed = (t for t in every if t.status in ("lobby", "playing") and not t.parked_at)
    listed = (table for table in listed if table.game in GAMES)
    visible: list[Table] = []
    # Finding out can take a request to Discord, so it stops once the page is full.
    for table in sorted(listed, key=lambda table: (table.status != "lobby", -table.id)):
        if len(visible) > (int(page) + 1) * TABLES_A_PAGE:
            break
        if await _may_see(request, table):
            visible.append(table)
    number = min(int(page), max(len(visible) - 1, 0) // TABLES_A_PAGE)
    rest = visible[number * TABLES_A_PAGE :]
    shown = [await manager.read(table.id) for table in rest[:TABLES_A_PAGE]]
    looking = [
        wish
        for wish in await wishes.standing(manager.database.reads, guild_id, manager.now())
        if places.may_view(request, request.bot.get_channel(wish.channel_id))
    ]
    more = len(rest) > TABLES_A_PAGE
    await request.show(tables_card(shown, looking, request.person.id, number, more=more))


@click("tables-join", Reply.PRIVATE)
async def join(request: Request, table: str) -> None:
    loaded = await join_from_elsewhere(request, (await _visible(request, table)).table.id)
    begun = " The game has begun." if loaded.table.status == "playing" else ""
    where = f"<#{loaded.table.channel_id}>"
    await welcome(request, f"You have a seat at **{game_name(loaded)}**, in {where}.{begun}")


@click("watch", Reply.PRIVATE)
async def watch(request: Request, table: str) -> None:
    await show_panel(request, await _visible(request, table))


@click("follow", Reply.PRIVATE)
async def follow(request: Request, table: str) -> None:
    await set_following(request, table, "yes")


@click("following", Reply.IN_PLACE)
async def set_following(request: Request, table: str, answer: str) -> None:
    if answer == "yes":
        await _visible(request, table)
    async with request.manager.change(int(table)) as change:
        ending.require_running(change)
        store = followers.add if answer == "yes" else followers.remove
        await store(change.sql, change.table.id, request.person.id)
    await request.show(following_card(change, follows=answer == "yes"))


async def _visible(request: Request, table: str) -> LoadedTable:
    """Checked at each click, since a list outlives its reader's roles."""
    loaded = await request.manager.read(int(table))
    if not await _may_see(request, loaded.table):
        raise Refused("That table is in a channel that you cannot see.")
    return loaded


async def _may_see(request: Request, table: Table) -> bool:
    if table.channel_id == request.channel_id:
        return True
    member, channel = request.interaction.user, await find_channel(request.bot, table.channel_id)
    return isinstance(member, discord.Member) and bool(channel and await can_see(member, channel))
