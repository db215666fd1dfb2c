"""`/turns`: all of a person's games, and renaming or recovering one."""

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.playing.panel import show_panel
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import form, text_field
from bot.messages.clocks.turns import table_card, turns_card
from bot.store.outbox import LobbyUpdate
from bot.store.tables import Seat
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.tables.upkeep import parking
from bot.text import one_line, plain
from rules.record import as_typed, who

_LONGEST_NAME = 50


@offered(in_dms=True)
@app_commands.command(description="All your games, with those that wait for you first")
async def turns(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await request.show(await turns_card(request.manager, request.person.id))


@click("turns", Reply.IN_PLACE)
async def turn_page(request: Request, page: str) -> None:
    await request.show(await turns_card(request.manager, request.person.id, int(page)))


@click("turns-open", Reply.IN_PLACE)
async def open_game(request: Request) -> None:
    await show_panel(request, await _own(request, request.values[0]))


@click("turns-manage", Reply.IN_PLACE)
async def manage(request: Request) -> None:
    loaded = await _own(request, request.values[0])
    await request.show(await table_card(request.manager, loaded, request.person.id))


@click("rename", Reply.UNDECIDED)
async def ask_for_name(request: Request, table: str) -> None:
    name = (await _own(request, table)).table.name
    field = text_field("Its name, for all its players", value=name, longest=_LONGEST_NAME)
    await request.ask(form(f"renamed:{table}", "Rename the table", field))


@click("renamed", Reply.IN_PLACE)
async def rename(request: Request, table: str) -> None:
    async with request.change(table) as change:
        seat = _require_seat(change, request.person.id)
        name = as_typed(one_line(request.values[0], _LONGEST_NAME)) or change.game.title
        if name != change.table.name:
            change.table.name = name
            if change.table.status == "lobby":
                change.post(LobbyUpdate())
            else:
                change.remark(f"{who(seat.number)} renames the table to {name}.")
    await request.show(await turns_card(request.manager, request.person.id, notice="Renamed."))


@click("unpark", Reply.IN_PLACE)
async def try_again(request: Request, table: str) -> None:
    """Anything that a person does at a parked table makes delivery try it again."""
    async with request.change(table) as change:
        _require_seat(change, request.person.id)
        await parking.try_channel(change)
    notice = f"I am trying the channel of **{plain(change.table.name)}**. Refresh shows the result."
    await request.show(await turns_card(request.manager, request.person.id, notice=notice))


async def _own(request: Request, table: str) -> LoadedTable:
    loaded = await request.manager.read(int(table))
    _require_seat(loaded, request.person.id)
    return loaded


def _require_seat(loaded: LoadedTable, user_id: int) -> Seat:
    seat = loaded.seat_of(user_id)
    if seat is None:
        raise Refused("You no longer have a seat at that table.")
    return seat
