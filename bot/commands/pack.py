"""`/pack`: an admin adds, lists and removes the server's packs. And the lobby's menu of them."""

import aiohttp
import discord
from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import MOST_SUGGESTIONS, offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.commands.server import require_admin
from bot.messages import packs as cards
from bot.messages.card import GREY, Card
from bot.messages.lobbies.lobby import lobby_card
from bot.services.packs import Busy
from bot.store import packs
from bot.store.packs import StoredPack
from bot.tables.errors import Refused
from bot.tables.lobbies import packs as table_packs
from bot.tables.uploading import Why
from bot.text import one_line
from rules.packs.applying import MOST_BYTES

pack_group = offered()(
    app_commands.Group(
        name="pack",
        description="This server's own cards, units and maps",
        default_permissions=discord.Permissions(manage_guild=True),
    )
)


@pack_group.command(description="Check a pack, and offer it in this server's lobbies")
@app_commands.describe(file="A pack (.toml), or a spreadsheet of cards or units (.csv)")
async def add(interaction: Interaction, file: discord.Attachment) -> None:
    async with answering(interaction) as request:
        guild_id = require_admin(request)
        content = await _fetched(request, file)
        await request.show(Card("Checking it, with a few computer games…", GREY))
        try:
            result = await request.bot.packs.add(guild_id, content, one_line(file.filename, 100))
        except Busy:
            await request.show(Card("Another pack is being checked. Try again in a minute.", GREY))
            return
        if isinstance(result, list):
            await request.show(cards.mistakes_card(result))
        else:
            await request.show(cards.added_card(result.passed, result.replaced, request.pictures))


@pack_group.command(name="list", description="The packs that lobbies here offer")
async def list_packs(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await show_list(request)


@pack_group.command(description="Stop offering a pack. Tables that have it keep it")
@app_commands.describe(pack="One of this server's packs")
async def remove(interaction: Interaction, pack: str) -> None:
    async with answering(interaction) as request:
        own, typed = await _own(request), pack.strip().casefold()
        named = [p for p in own if typed in (p.name.casefold(), cards.label(p).casefold())]
        if len(named) != 1:
            raise Refused("Pick one of this server's packs from the list. The host removes theirs.")
        await request.show(cards.removal_card(named[0]))


@remove.autocomplete("pack")
async def suggest_packs(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    here = await packs.offered(interaction.client.database.reads, interaction.guild_id)
    labels = [cards.label(pack) for pack in here if pack.guild_id]
    fitting = [label for label in labels if typed.casefold() in label.casefold()]
    return [app_commands.Choice(name=label, value=label) for label in fitting[:MOST_SUGGESTIONS]]


@click("packs", Reply.IN_PLACE)
async def show_list(request: Request) -> None:
    here = await packs.offered(request.manager.database.reads, require_admin(request))
    await request.show(cards.list_card(here))


@click("pack-remove", Reply.IN_PLACE)
async def confirm_removal(request: Request, pack: str) -> None:
    if int(pack) not in (each.id for each in await _own(request)):
        raise Refused("That pack has been removed or replaced already.")
    async with request.manager.database.transaction() as sql:
        await packs.remove(sql, int(pack))
    await request.show(Card("The pack is removed. Tables that have it keep it.", GREY))


@click("pack", Reply.IN_PLACE)
async def choose_pack(request: Request, table: str) -> None:
    data_hash = None if request.values[0] == cards.NO_PACK else request.values[0]
    try:
        async with request.change(table) as change:
            await table_packs.choose(change, request.person, data_hash)
    finally:
        # Also after a refusal, or the menu would go on showing the refused choice.
        await request.show(lobby_card(await request.manager.read(int(table))))


async def _own(request: Request) -> list[StoredPack]:
    here = await packs.offered(request.manager.database.reads, require_admin(request))
    return [pack for pack in here if pack.guild_id]


async def _fetched(request: Request, file: discord.Attachment) -> bytes:
    if file.size > MOST_BYTES:
        raise Refused(f"That file is too big for a pack: the most is {MOST_BYTES // 1000} KB.")
    try:
        return await request.bot.http.get_from_cdn(file.url)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refused(Why.NOT_FETCHED) from None
