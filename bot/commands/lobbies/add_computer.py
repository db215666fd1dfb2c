"""The lobby's button that seats a computer."""

from bot.commands.clicks import click
from bot.commands.request import Reply, Request
from bot.messages.card import Button, Card
from bot.store.outbox import LobbyUpdate
from bot.tables.lobbies import lobby, starting
from bot.tables.options import seats_wanted
from rules.computer import STRENGTHS


@click("computer", Reply.PRIVATE)
async def offer_strengths(request: Request, table: str) -> None:
    lobby.require_opener(await request.manager.read(int(table)), request.person, "computer")
    card = Card().text(*(f"**{each.label}**: {each.line}." for each in STRENGTHS.values()))
    card.buttons(*(Button(s.label, f"add-computer:{table}:{key}") for key, s in STRENGTHS.items()))
    await request.show(card.text("-# A game with a computer is unrated."))


@click("add-computer", Reply.IN_PLACE)
async def add_computer(request: Request, table: str, strength: str) -> None:
    async with request.change(table) as change:
        lobby.add_computer(change, request.person, strength)
        name = change.seats[-1].name
        starting.proceed_if_full(change, salt=request.interaction.id)
        change.post(LobbyUpdate())
    if change.table.status != "lobby":
        await request.show(f"**{name}** fills the table, and the game has begun.")
    elif len(change.seats) >= seats_wanted(change):
        await request.show(f"**{name}** fills the table. Press Start in the lobby.")
    else:
        card = Card(f"**{name}** has a seat. Add another, or start the game.")
        await request.show(card.buttons(Button("Add another", f"computer:{table}")))
