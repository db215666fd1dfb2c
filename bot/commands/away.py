"""`/away` and `/back`."""

from discord import app_commands

from bot.clocks import breaks
from bot.clocks.due_times import AWAY_DAYS
from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.commands.typed_times import read_or_ask
from bot.messages.card import GREY, Card
from bot.messages.preferences import zone_hint
from bot.messages.turns import turns_card
from bot.store import preferences
from bot.store.preferences import DAY
from bot.text import moment


@offered(in_dms=True)
@app_commands.command(description="Stop your clocks and reminders in all your games for a while")
@app_commands.describe(until="When you are back: friday, 3 Jan, 2 weeks")
async def away(interaction: Interaction, until: str) -> None:
    async with answering(interaction) as request:
        if back_at := await read_or_ask(request, until, "away"):
            await away_until(request, str(back_at))


@click("away", Reply.IN_PLACE)
async def away_until(request: Request, back_at: str) -> None:
    manager, until = request.manager, float(back_at)
    await breaks.go_away(manager, request.person.id, until)
    long_away = (
        f"Once a game has waited {AWAY_DAYS} days for you, the others may go on without you."
    )
    card = Card(colour=GREY).text(
        f"You are away until {moment(until, 'F')}, {moment(until)}. Your clocks and reminders are "
        "stopped, and your tables know. You can still play, and `/back` ends it early.",
        long_away if until - manager.now() > AWAY_DAYS * DAY else "",
        zone_hint(await preferences.get(manager.database.reads, request.person.id)),
    )
    await request.show(card)


@offered(in_dms=True)
@app_commands.command(description="End your time away early")
async def back(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await breaks.come_back(request.manager, request.person.id)
        notice = "Welcome back. Your clocks are running again."
        await request.show(await turns_card(request.manager, request.person.id, notice=notice))
