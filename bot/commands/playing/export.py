"""`/game export`."""

from functools import partial

from bot.commands.clicks import click
from bot.commands.downloads import make_files, send_files
from bot.commands.groups import game_group
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, Card
from bot.services import downloads
from bot.tables.loaded import LoadedTable
from bot.text import plain


@game_group.command(name="export", description="Get this game as a file that anyone can check")
async def export_here(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await _send_export(request, await request.manager.read_started(request.channel_id))


@click("export", Reply.PRIVATE)
async def export_finished(request: Request, table: str) -> None:
    await _send_export(request, await request.manager.read(int(table)))


async def _send_export(request: Request, loaded: LoadedTable) -> None:
    match, table = loaded.match, loaded.table
    write = partial(downloads.game, table.id, request.person.id)
    files = await make_files(request, f"{table.game}-{table.id}", write)
    contents = (
        "Every move and draw, and the seed. `turnkeeper verify FILE` checks it offline."
        if match.outcome()
        else "What you have seen so far. The draws and the seed follow once the game is over."
    )
    await send_files(request, Card(f"**{plain(table.name)}**. {contents}", GREY), files)
