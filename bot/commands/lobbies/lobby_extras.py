"""The lobby's `More`: choosing a seat, and starting when full."""

from collections.abc import Callable

from bot.commands.clicks import click
from bot.commands.request import Reply, Request
from bot.messages.lobbies.lobby_extras import ANY_SEAT, extras_card
from bot.store.outbox import LobbyUpdate
from bot.tables.change import Change
from bot.tables.lobbies import lobby, starting


@click("lobby-more", Reply.PRIVATE)
async def show_extras(request: Request, table: str) -> None:
    loaded = await request.manager.read(int(table))
    await request.show(extras_card(loaded, lobby.seat_in_lobby(loaded, request.person)))


@click("seat", Reply.IN_PLACE)
async def choose_seat(request: Request, table: str) -> None:
    number = None if request.values[0] == ANY_SEAT else int(request.values[0])
    await _use(request, table, lambda change: lobby.choose_seat(change, request.person, number))


@click("start-when", Reply.IN_PLACE)
async def choose_start(request: Request, table: str) -> None:
    person, value = request.person, request.values[0]
    await _use(request, table, lambda change: lobby.choose_start(change, person, value))


@click("start-now", Reply.IN_PLACE)
async def start_from_notice(request: Request, table: str) -> None:
    async with request.change(table) as change:
        starting.start(change, request.person, salt=request.interaction.id)
        change.post(LobbyUpdate())
    await request.show("The table filled, and the game has begun.")


async def _use(request: Request, table: str, use: Callable[[Change], None]) -> None:
    try:
        async with request.change(table) as change:
            use(change)
            starting.proceed_if_full(change, salt=request.interaction.id)
            change.post(LobbyUpdate())
    finally:
        # Also after a refusal, or the menu would go on showing the refused choice.
        loaded = await request.manager.read(int(table))
        if loaded.table.status != "lobby":
            await request.show("The game has begun." if request.stored else "It is too late.")
        elif seat := loaded.seat_of(request.person.id):
            await request.show(extras_card(loaded, seat))
