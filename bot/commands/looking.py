"""`/board` and `/log`."""

from typing import Literal

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.board import add_board, legend
from bot.messages.card import Card, primary
from bot.messages.story import ENTRIES_A_PAGE, log_card
from bot.store import log
from bot.tables.sitting import Sitting
from renderers import RENDERERS


@offered()
@app_commands.command(description="See the board as you know it")
@app_commands.describe(style="Text suits a screen reader")
async def board(interaction: Interaction, style: Literal["picture", "text"] = "picture") -> None:
    async with answering(interaction) as request:
        sitting, card = await request.here(), Card()
        view = sitting.match.view(sitting.number_of(request.person.id))
        await add_board(card, view, sitting.names, picture=style == "picture" and request.pictures)
        card.text(sitting.worded(RENDERERS[view.game].hand(view)), legend(sitting, view))
        await request.show(card.buttons(primary("Play", f"play:{sitting.table.id}")))


@offered()
@app_commands.command(name="log", description="Read what has happened in this game")
async def read_log(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await _show_log(request, await request.here(), 0)


@click("log", Reply.PRIVATE)
@click("log-page", Reply.IN_PLACE)
async def turn_page(request: Request, table: str, through: str = "0") -> None:
    await _show_log(request, await request.hall.read(int(table)), int(through))


async def _show_log(request: Request, sitting: Sitting, through: int) -> None:
    sql, seat = request.hall.database.reads, sitting.number_of(request.person.id)
    entries = await log.latest(sql, sitting.table.id, seat, ENTRIES_A_PAGE, through=through)
    await request.show(log_card(sitting, entries, seat, newest=not through))
