"""`/notes`."""

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import form, text_field
from bot.tables.errors import Refused
from bot.text import fixed_width

_LONGEST_NOTE = 400


@offered(in_dms=True)
@app_commands.command(description="Keep a private note on this game, shown in your panel")
@app_commands.describe(text="Leave this out to edit or clear your note")
async def notes(interaction: Interaction, text: str = "") -> None:
    async with answering(interaction, Reply.PRIVATE if text else Reply.UNDECIDED) as request:
        loaded = await request.here()
        seat = loaded.player(request.person.id)
        if text:
            await _keep_note(request, loaded.table.id, text)
        else:
            box = text_field("Only you see this", value=seat.note, longest=_LONGEST_NOTE)
            await request.ask(form(f"note:{loaded.table.id}", "Your note", box))


@click("note", Reply.PRIVATE)
async def note_written(request: Request, table: str) -> None:
    await _keep_note(request, int(table), request.values[0])


async def _keep_note(request: Request, table_id: int, text: str) -> None:
    if len(text) > _LONGEST_NOTE:
        limit = f"That is {len(text)} characters; a note holds {_LONGEST_NOTE}."
        raise Refused(f"{limit} You wrote:\n{fixed_width(text)}")
    async with request.change(table_id) as change:
        change.player(request.person.id).note = text.strip()
    await request.show("Noted. Your panel shows it." if text.strip() else "Your note is cleared.")
