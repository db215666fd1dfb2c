"""`/replay`, the animation, the score chart and `/game export`."""

import asyncio

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import game_group, offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, Card
from bot.messages.replay import replay_card
from bot.store import log
from bot.store.log import Turn
from bot.tables import keepsakes
from bot.tables.errors import Refused
from bot.tables.sitting import Sitting
from bot.text import plain
from renderers.animation import MOST_FRAMES, spread
from rules import Chance
from rules.export import export
from rules.record import listed

# Some servers allow more, but a phone would be slow to load it.
_MOST_UPLOAD = 8 << 20
_MOST_CHART_POINTS = 400


@offered()
@app_commands.command(description="Step through this game from its start")
async def replay(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await _show_replay(request, await request.here(), 0, "")


@click("replay", Reply.PRIVATE)
@click("replay-at", Reply.IN_PLACE)
async def step(request: Request, table: str, index: str = "0", eyes: str = "", _: str = "") -> None:
    await _show_replay(request, await request.hall.read(int(table)), int(index), eyes)


@click("replay-as", Reply.IN_PLACE)
async def change_eyes(request: Request, table: str, index: str) -> None:
    await step(request, table, index, request.values[0])


@click("animation", Reply.PRIVATE)
async def show_animation(request: Request, table: str) -> None:
    sitting, turns = await _for_a_picture(request, table, MOST_FRAMES)
    limit = min(request.interaction.filesize_limit, _MOST_UPLOAD)
    gif = await request.bot.workers.run(keepsakes.animation, turns, sitting.names, limit)
    await request.show(Card().picture(gif, f"{sitting.table.name}, turn by turn", "game.gif"))


@click("chart", Reply.PRIVATE)
async def show_chart(request: Request, table: str) -> None:
    sitting, turns = await _for_a_picture(request, table, _MOST_CHART_POINTS)
    png = await request.bot.workers.run(keepsakes.chart, turns, sitting.names)
    alt = f"A chart of the scores of {listed(sitting.names)}, turn by turn"
    await request.show(Card().picture(png, alt, "scores.png"))


@game_group.command(name="export", description="Get this game as a file that anyone can check")
async def export_here(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await _send_export(request, await request.here())


@click("export", Reply.PRIVATE)
async def export_finished(request: Request, table: str) -> None:
    await _send_export(request, await request.hall.read(int(table)))


async def _show_replay(request: Request, sitting: Sitting, index: int, eyes: str) -> None:
    seat = sitting.number_of(request.person.id)
    # Once it is over, anyone may look through any player's eyes.
    if eyes and sitting.match.outcome():
        seat = int(eyes) if eyes.isdecimal() else None
    sql = request.hall.database.reads
    await request.show(await replay_card(sql, sitting, index, seat, request.pictures))


async def _for_a_picture(request: Request, table: str, most: int) -> tuple[Sitting, list[Turn]]:
    if not request.pictures:
        raise Refused("I need the permission Attach Files here. `/replay` works without it.")
    sql, sitting = request.hall.database.reads, await request.hall.read(int(table))
    numbers = await log.turn_numbers(sql, sitting.table.id)
    turns = [await log.turn(sql, sitting.table.id, numbers[i]) for i in spread(len(numbers), most)]
    return sitting, [turn for turn in turns if turn]


async def _send_export(request: Request, sitting: Sitting) -> None:
    match, table = sitting.match, sitting.table
    entries = await log.whole(request.hall.database.reads, table.id)
    records = [e.record for e in entries if e.record and e.record.number <= match.inputs]
    order = Chance(match.seed, "seats").shuffled(range(match.players))
    names, seat = sitting.names[: match.players], sitting.number_of(request.person.id)
    shuffled = order if match.game.refereed else None
    file = await asyncio.to_thread(export, match, records, names, seat, shuffled)
    contents = (
        "Every move and draw, and the seed. `turnkeeper verify FILE` checks it offline."
        if match.outcome()
        else "What you have seen so far. The draws and the seed follow once the game is over."
    )
    card = Card(f"**{plain(table.name)}**. {contents}", GREY)
    await request.show(card.file(file, f"{table.game}-{table.id}.json"))
