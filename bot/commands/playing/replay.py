"""`/replay`, the animation and the score chart."""

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import Card
from bot.messages.playing.replay import replay_card
from bot.services import replay_pictures
from bot.store import log
from bot.store.log import Turn
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.tables.upkeep.installed import installed_game
from renderers.animation import MOST_FRAMES, spread
from rules.record import listed

# Some servers allow more, but a phone would be slow to load it.
_MOST_UPLOAD = 8 << 20
_MOST_CHART_POINTS = 400


@offered(in_dms=True)
@app_commands.command(description="Step through this game from its start")
async def replay(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await _show_replay(request, await request.manager.read_started(request.channel_id), 0, "")


@click("replay", Reply.PRIVATE)
@click("replay-at", Reply.IN_PLACE)
async def step(request: Request, table: str, index: str = "0", eyes: str = "", _: str = "") -> None:
    await _show_replay(request, await request.manager.read(int(table)), int(index), eyes)


@click("replay-as", Reply.IN_PLACE)
async def change_eyes(request: Request, table: str, index: str) -> None:
    await step(request, table, index, request.values[0])


@click("animation", Reply.PRIVATE)
async def show_animation(request: Request, table: str) -> None:
    loaded, turns = await _for_a_picture(request, table, MOST_FRAMES)
    limit = min(request.interaction.filesize_limit, _MOST_UPLOAD)
    gif = await request.bot.long_jobs.run(replay_pictures.animation, turns, loaded.names, limit)
    await request.show(Card().picture(gif, f"{loaded.table.name}, turn by turn", "game.gif"))


@click("chart", Reply.PRIVATE)
async def show_chart(request: Request, table: str) -> None:
    loaded, turns = await _for_a_picture(request, table, _MOST_CHART_POINTS)
    png = await request.bot.long_jobs.run(replay_pictures.chart, turns, loaded.names)
    alt = f"A chart of the scores of {listed(loaded.names)}, turn by turn"
    await request.show(Card().picture(png, alt, "scores.png"))


async def _show_replay(request: Request, loaded: LoadedTable, index: int, eyes: str) -> None:
    installed_game(loaded.table.game)
    seat = loaded.number_of(request.person.id)
    # Once it is over, anyone may look through any player's eyes.
    if eyes and loaded.match.outcome():
        seat = int(eyes) if eyes.isdecimal() else None
    sql = request.manager.database.reads
    await request.show(await replay_card(sql, loaded, index, seat, request.pictures))


async def _for_a_picture(request: Request, table: str, most: int) -> tuple[LoadedTable, list[Turn]]:
    if not request.pictures:
        raise Refused("I need the permission Attach Files here. `/replay` works without it.")
    sql, loaded = request.manager.database.reads, await request.manager.read(int(table))
    installed_game(loaded.table.game)
    numbers = await log.turn_numbers(sql, loaded.table.id)
    turns = [await log.turn(sql, loaded.table.id, numbers[i]) for i in spread(len(numbers), most)]
    return loaded, [turn for turn in turns if turn]
