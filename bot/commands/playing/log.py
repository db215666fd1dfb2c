"""`/log`."""

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.playing.story import ENTRIES_A_PAGE, log_card
from bot.store import log
from bot.tables.loaded import LoadedTable


@offered(in_dms=True)
@app_commands.command(name="log", description="Read what has happened in this game")
async def read_log(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await _show_log(request, await request.manager.read_started(request.channel_id), 0)


@click("log", Reply.PRIVATE)
@click("log-page", Reply.IN_PLACE)
async def turn_page(request: Request, table: str, through: str = "0") -> None:
    await _show_log(request, await request.manager.read(int(table)), int(through))


async def _show_log(request: Request, loaded: LoadedTable, through: int) -> None:
    sql, seat = request.manager.database.reads, loaded.number_of(request.person.id)
    entries = await log.latest(sql, loaded.table.id, seat, ENTRIES_A_PAGE, through=through)
    await request.show(log_card(loaded, entries, seat, newest=not through))
