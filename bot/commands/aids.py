"""Help at the table: computer players, `/hint` and `/notes`."""

from discord import app_commands

from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.panel import show_panel
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import Button, Card, form, text_field
from bot.messages.picker import Spot
from bot.store.outbox import LobbyUpdate
from bot.tables import lobby
from bot.tables.customs import custom
from bot.tables.errors import Refused
from bot.tables.sitting import Sitting
from bot.text import fixed_width
from rules.computer import STRENGTHS, choose
from rules.picker import Pick
from rules.record import who

_LONGEST_NOTE = 400


@click("computer", Reply.PRIVATE)
async def offer_strengths(request: Request, table: str) -> None:
    lobby.require_opener(await request.hall.read(int(table)), request.person, "add a computer")
    card = Card().text(*(f"**{each.label}**: {each.line}." for each in STRENGTHS.values()))
    card.buttons(*(Button(s.label, f"add-computer:{table}:{key}") for key, s in STRENGTHS.items()))
    await request.show(card.text("-# A game with a computer is unrated."))


@click("add-computer", Reply.IN_PLACE)
async def add_computer(request: Request, table: str, strength: str) -> None:
    async with request.change(table) as change:
        lobby.add_computer(change, request.person, strength)
        change.post(LobbyUpdate())
    card = Card(f"**{change.seats[-1].name}** has a seat. Add another, or start the game.")
    await request.show(card.buttons(Button("Add another", f"computer:{table}")))


@offered()
@app_commands.command(description="Have the computer suggest a move, where the table allows it")
async def hint(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        sitting = await request.here()
        seat = _seat_that_may_ask(sitting, request.person.id)
        move = await request.bot.workers.run(choose, sitting.match.view(seat), seconds=1.0)
        async with request.change(sitting.table.id) as change:
            if move not in change.match.moves(_seat_that_may_ask(change, request.person.id)):
                raise Refused("The game moved on while I was thinking. Ask again.")
            change.table.rated = False
            change.remark(f"{who(seat)} takes a hint.")
        spot = Spot(change.table.id).at(Pick(tuple(move.split())))
        await show_panel(request, change, spot, f"Hint: `{move}`")


@offered()
@app_commands.command(description="Keep a private note on this game, shown in your panel")
@app_commands.describe(text="Leave this out to edit or clear your note")
async def notes(interaction: Interaction, text: str = "") -> None:
    async with answering(interaction, Reply.PRIVATE if text else Reply.UNDECIDED) as request:
        sitting = await request.here()
        seat = sitting.player(request.person.id)
        if text:
            await _keep_note(request, sitting.table.id, text)
        else:
            box = text_field("Only you see this", value=seat.note, longest=_LONGEST_NOTE)
            await request.ask(form(f"note:{sitting.table.id}", "Your note", box))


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


def _seat_that_may_ask(sitting: Sitting, user_id: int) -> int:
    seat = sitting.player(user_id).number
    if custom(sitting.table, "hints") != "on" or not sitting.game.refereed:
        raise Refused("This table plays without hints. They can be turned on in a game's lobby.")
    if seat not in sitting.match.waiting():
        raise Refused("It is not your turn.")
    return seat
