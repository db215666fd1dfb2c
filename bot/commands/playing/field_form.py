"""The panel's forms: opening the one for a move's free field, and playing what it holds."""

from dataclasses import replace

from bot.commands.clicks import click
from bot.commands.playing import uploads
from bot.commands.playing.panel import picked_move, show_panel
from bot.commands.request import Reply, Request
from bot.messages.playing.field_form import field_form, filled_in
from bot.messages.playing.picker import Spot
from bot.messages.wording import refusal_text
from bot.tables import moves, uploading
from bot.tables.errors import Refused
from bot.text import fixed_width


@click("write", Reply.UNDECIDED)
async def ask_for_field(request: Request, *place: str, photo: bool = False) -> None:
    spot = Spot.parse(*place)
    loaded = await request.manager.read(spot.table)
    _, field = picked_move(request, loaded, spot)
    await request.ask(field_form(f"written:{spot}", field, loaded.names, photo=photo))


@click("photo", Reply.UNDECIDED)
async def ask_for_photo(request: Request, *place: str) -> None:
    await ask_for_field(request, *place, photo=True)


@click("written", Reply.IN_PLACE)
async def play_with_field(request: Request, *place: str) -> None:
    spot, filled = Spot.parse(*place), filled_in(request.interaction.data or {})
    try:
        move, field = picked_move(request, await request.manager.read(spot.table), spot)
        file = filled.file
        upload = (
            await uploads.fetch(request, file["url"], file["filename"], file["size"])
            if file
            else None
        )
        if field.required and not (filled.text.strip() or upload):
            raise Refused("The form was empty, so nothing was done.")
        async with request.change(spot.table) as change:
            moves.require_fresh(change, request.person.id, spot.seat, spot.decision)
            await uploading.keep(change, request.person.id, upload)
            text, picture = uploading.filling(field, filled.text, upload)
            moves.play(change, spot.seat, spot.mode, move, text, picture)
    except Refused as refusal:
        echo = f" You wrote:\n{fixed_width(filled.text)}" if filled.text else ""
        raise Refused(f"{refusal_text(refusal)}{echo}") from None
    await show_panel(request, change, replace(spot, key=""))
