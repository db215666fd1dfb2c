"""`/game export`."""

import asyncio

from bot.commands.clicks import click
from bot.commands.groups import game_group
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, Card
from bot.store import log
from bot.tables.loaded import LoadedTable
from bot.text import plain
from rules import Chance
from rules.export import export


@game_group.command(name="export", description="Get this game as a file that anyone can check")
async def export_here(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await _send_export(request, await request.here())


@click("export", Reply.PRIVATE)
async def export_finished(request: Request, table: str) -> None:
    await _send_export(request, await request.manager.read(int(table)))


async def _send_export(request: Request, loaded: LoadedTable) -> None:
    match, table = loaded.match, loaded.table
    entries = await log.whole(request.manager.database.reads, table.id)
    records = [e.record for e in entries if e.record and e.record.number <= match.inputs]
    order = Chance(match.seed, "seats").shuffled(range(match.players))
    names, seat = loaded.names[: match.players], loaded.number_of(request.person.id)
    shuffled = order if match.game.refereed else None
    file = await asyncio.to_thread(export, match, records, names, seat, shuffled)
    contents = (
        "Every move and draw, and the seed. `turnkeeper verify FILE` checks it offline."
        if match.outcome()
        else "What you have seen so far. The draws and the seed follow once the game is over."
    )
    card = Card(f"**{plain(table.name)}**. {contents}", GREY)
    await request.show(card.file(file, f"{table.game}-{table.id}.json"))
