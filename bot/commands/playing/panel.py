"""The panel's controls."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.commands.clicks import click
from bot.commands.request import Reply, Request
from bot.messages.playing.orders import orders_card
from bot.messages.playing.panel import Panel
from bot.messages.playing.picker import Spot
from bot.messages.playing.questions import taken_back
from bot.messages.queues import left_out_text
from bot.messages.wording import refusal_text
from bot.services.drawing import Superseded
from bot.store.people import preferences
from bot.tables import moves, undoing
from bot.tables.change import Change
from bot.tables.errors import AgainstRules, Refused, Stale
from bot.tables.loaded import LoadedTable
from rules.game import ASK
from rules.picker import Confirming, Pick, Picker, key_after_move, key_of_picks
from rules.steps import Field

T = TypeVar("T")


async def show_panel(
    request: Request, loaded: LoadedTable, spot: Spot | None = None, notice: str = ""
) -> None:
    spot = spot or Spot(loaded.table.id)
    confirming = await _confirming(request)
    # A notice must be read, so no later click may take its place.
    sql, replaced = request.manager.database.reads, None if notice else request.redrawn_message_id
    panel = Panel(sql, loaded, request.person.id, spot, confirming, replaced)
    with suppress(Superseded):
        card = await panel.card(picture=request.pictures, notice=notice)
        await request.show(card.name_pictures_by_content())


@click("play", Reply.PRIVATE)
async def open_panel(request: Request, table: str) -> None:
    await show_panel(request, await request.manager.read(int(table)))


@click("more", Reply.PRIVATE)
async def open_asides(request: Request, table: str) -> None:
    await show_panel(request, await request.manager.read(int(table)), Spot(int(table), mode="a"))


@click("panel", Reply.IN_PLACE)
async def go_to(request: Request, *place: str) -> None:
    spot = Spot.parse(*place)
    await show_panel(request, await request.manager.read(spot.table), spot)


@click("focus", Reply.IN_PLACE)
async def look_closer(request: Request, *place: str) -> None:
    spot = replace(Spot.parse(*place), focus=request.values[0])
    await show_panel(request, await request.manager.read(spot.table), spot)


@click("m", Reply.IN_PLACE)
@click("q", Reply.IN_PLACE)
@click("a", Reply.IN_PLACE)
async def pick(request: Request, action: str, *place: str) -> None:
    """Take more words. A whole move is played unless it has yet to be confirmed."""
    spot = Spot.parse(*place)
    if action == "confirm":
        await _act(
            request, spot, lambda change, seat: moves.confirm(change, seat, spot.mode, spot.key)
        )
        return
    if action == "several":
        await _queue_picked(request, spot)
        return
    if action == "menu":
        spot = replace(spot, key=key_of_picks(request.values))
    loaded = await request.manager.read(spot.table)
    try:
        picker, found = _found(request, loaded, spot, await _confirming(request))
    except Stale as stale:
        await show_panel(request, loaded, replace(spot, key=""), refusal_text(stale))
        return
    if move := picker.played_at_once(found):
        await _play(request, spot, move)
    else:
        await show_panel(request, loaded, spot)


@click("undo", Reply.IN_PLACE)
async def undo(request: Request, *place: str) -> None:
    await _act(
        request,
        Spot.parse(*place),
        undoing.take_back,
        lambda unqueued: taken_back(unqueued) if unqueued else "",
    )


@click("unqueue", Reply.IN_PLACE)
async def unqueue(request: Request, *place: str) -> None:
    await _act(request, Spot.parse(*place), lambda change, seat: change.match.unqueue(seat))


@click("empty-queue", Reply.IN_PLACE)
async def empty_queue(request: Request, *place: str) -> None:
    await _act(request, Spot.parse(*place), moves.empty_queue)


@click("orders", Reply.IN_PLACE)
async def show_orders(request: Request, table: str) -> None:
    loaded = await request.manager.read(int(table))
    await request.show(orders_card(loaded, loaded.player(request.person.id).number))


@click("order", Reply.IN_PLACE)
async def set_order(request: Request, table: str, key: str) -> None:
    async with request.change(table) as change:
        seat = change.player(request.person.id).number
        change.match.set_order(seat, key, request.values[0])
    await request.show(orders_card(change, seat))


@click("ask", Reply.IN_PLACE)
async def ask_me_instead(request: Request, table: str, keys: str) -> None:
    async with request.change(table) as change:
        seat = change.player(request.person.id).number
        for key in keys.split(","):
            change.match.set_order(seat, key, ASK)
    await show_panel(request, change, notice="You will be asked. Standing orders changes that.")


async def _confirming(request: Request) -> Confirming:
    return (await preferences.get(request.manager.database.reads, request.person.id)).confirming


def _found(
    request: Request, loaded: LoadedTable, spot: Spot, confirming: Confirming = "menus"
) -> tuple[Picker, Pick]:
    moves.require_fresh(loaded, request.person.id, spot.seat, spot.decision)
    view = moves.view_for(loaded.match.view(spot.seat), spot.mode)
    picker = moves.picker_for(view, spot.mode, confirming)
    found = picker.find(spot.key)
    if found is None:
        raise Stale
    return picker, found


def picked_move(request: Request, loaded: LoadedTable, spot: Spot) -> tuple[str, Field]:
    """The move that a form is for, and its field."""
    picker, found = _found(request, loaded, spot)
    move = picker.page(found).move
    field = picker.field(move) if move else None
    if move is None or field is None:
        raise Stale
    return move, field


async def _play(request: Request, spot: Spot, move: str) -> None:
    await _act(request, spot, lambda change, seat: moves.play(change, seat, spot.mode, move))


async def _queue_picked(request: Request, spot: Spot) -> None:
    """Then show the table as it is: a picture of the planned go would look like one's turn."""

    def queue(change: Change, seat: int) -> str:
        return left_out_text(moves.queue_picked(change, seat, request.values), change.names)

    await _act(request, replace(spot, mode="m", key=""), queue, lambda notice: notice)


async def _act(
    request: Request,
    spot: Spot,
    deed: Callable[[Change, int], T],
    notice: Callable[[T], str] | None = None,
) -> None:
    """Do something once, however often it is clicked, and show the panel as it then is."""
    try:
        async with request.change(spot.table) as change:
            moves.require_fresh(change, request.person.id, spot.seat, spot.decision)
            done = deed(change, spot.seat)
    except Refused as refusal:
        if isinstance(refusal, AgainstRules):
            refusal.near = ()  # the panel shows what can be played
        reason = refusal_text(refusal)
        await show_panel(
            request, await request.manager.read(spot.table), replace(spot, key=""), reason
        )
    else:
        onward = replace(spot, key=key_after_move(spot.key))
        await show_panel(request, change, onward, notice(done) if notice else "")
