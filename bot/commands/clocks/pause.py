"""`/game pause`, `/game resume` and `/game shelve`."""

from bot.clocks import breaks
from bot.commands import places
from bot.commands.clicks import click
from bot.commands.groups import game_group
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.clocks.reminders import link
from bot.store import tables


@game_group.command(description="Stop this game's clocks and reminders, until a player resumes it")
async def pause(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        async with request.change_here() as change:
            await breaks.pause(change, request.person.id)
        await request.show("Paused. Any player can resume the game.")


@game_group.command(description="Carry on with a paused or shelved game")
async def resume(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await resume_table(request, str(await request.manager.find(request.channel_id)))


@click("resume", Reply.PRIVATE)
async def resume_table(request: Request, table: str) -> None:
    if (await request.manager.read(int(table))).table.status == "shelved":
        await take_up(request, table)
        return
    async with request.change(table) as change:
        await breaks.resume(change, request.person.id)
    await request.show("The game is on again.")


@game_group.command(description="Put a sleeping or paused game aside, to free its channel")
async def shelve(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await shelve_table(request, str(await request.manager.find(request.channel_id)))


@click("shelve", Reply.PRIVATE)
async def shelve_table(request: Request, table: str) -> None:
    async with request.change(table) as change:
        await breaks.shelve(change, request.person, request.interaction.permissions.manage_channels)
    await request.show("Shelved. Its players can take it up again from `/turns`.")


@click("take-up", Reply.PRIVATE)
async def take_up(request: Request, table: str) -> None:
    """The game returns to its own channel, or where that is taken, to this one."""
    interaction, shelved = request.interaction, (await request.manager.read(int(table))).table
    channel_id, same_server = shelved.channel_id, (interaction.guild_id or 0) == shelved.guild_id
    if same_server and await tables.occupying(request.manager.database.reads, channel_id):
        places.require_game_channel(await places.server_rules(request), interaction.channel)
        await places.require_right_to_post_here(request)
        channel_id = request.channel_id
    async with request.change(table) as change:
        await breaks.take_up(change, request.person.id, channel_id)
    await request.show(f"The game is on again in its {link(change.table)}.")
