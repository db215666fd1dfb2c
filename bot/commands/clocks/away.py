"""`/away` and `/back`."""

from datetime import UTC, datetime
from functools import partial

from discord import app_commands

from bot.clocks import breaks
from bot.clocks.due_times import AWAY_DAYS
from bot.commands.clicks import click
from bot.commands.clocks.typed_times import read_or_ask
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, Card
from bot.messages.clocks.preferences import zone_hint
from bot.messages.clocks.turns import turns_card
from bot.messages.clocks.typed_times import suggestions
from bot.store.people import preferences
from bot.store.people.preferences import DAY
from bot.text import moment
from bot.times.periods import read_period

_EXAMPLES = ("tomorrow", "this weekend", "monday", "1 week", "2 weeks")


@offered(in_dms=True)
@app_commands.command(description="Stop your clocks and reminders in all your games for a while")
@app_commands.describe(until="When you are back, or a range: friday, 2 weeks, Jun 20-27")
async def away(interaction: Interaction, until: str) -> None:
    async with answering(interaction) as request:
        if period := await read_or_ask(request, read_period, until, "away"):
            start = period.start.timestamp() if period.start else 0
            await away_until(request, str(period.end.timestamp()), str(start))


@away.autocomplete("until")
async def show_reading(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    manager = interaction.client.manager
    person, now = await preferences.get(manager.database.reads, interaction.user.id), manager.now()
    if not typed.strip():
        return [app_commands.Choice(name=each, value=each) for each in _EXAMPLES]
    read = partial(read_period, now=datetime.fromtimestamp(now, UTC), zone=person.local)
    return suggestions(typed, read, person, now)


@click("away", Reply.IN_PLACE)
async def away_until(request: Request, back_at: str, leaves_at: str = "0") -> None:
    manager, until, start = request.manager, float(back_at), float(leaves_at)
    await breaks.go_away(manager, request.person.id, until, start)
    long_away = (
        f"Once a game has waited {AWAY_DAYS} days for you, the others may go on without you."
    )
    end = f"until {moment(until, 'F')}, {moment(until)}"
    card = Card(colour=GREY).text(
        f"You will be away from {moment(start, 'F')} {end}. Your clocks and reminders will stop "
        "then, and your tables know. `/back` calls it off, and another range replaces it."
        if start > manager.now()
        else f"You are away {end}. Your clocks and reminders are stopped, and your tables know. "
        "You can still play, and `/back` ends it early.",
        long_away if until - max(start, manager.now()) > AWAY_DAYS * DAY else "",
        zone_hint(await preferences.get(manager.database.reads, request.person.id)),
    )
    await request.show(card)


@offered(in_dms=True)
@app_commands.command(description="End your time away early")
async def back(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        if await breaks.come_back(request.manager, request.person.id):
            notice = "Welcome back. Your clocks are running again."
        else:
            notice = "Your time away is called off."
        await request.show(await turns_card(request.manager, request.person.id, notice=notice))
