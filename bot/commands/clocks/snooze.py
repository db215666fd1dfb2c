"""The `Snooze` button of a reminder."""

from bot.clocks import reminders
from bot.commands.clicks import click
from bot.commands.clocks.typed_times import read_or_ask
from bot.commands.request import Reply, Request
from bot.messages.card import GREY, Button, Card, form, text_field
from bot.messages.clocks.reminders import EVERY_TABLE
from bot.store import clocks
from bot.store.people.preferences import DAY, HOUR
from bot.tables.errors import Refused
from bot.text import moment
from bot.times.periods import read_end

_SNOOZE = 4 * HOUR
_OTHER_SNOOZES = {"1 hour": HOUR, "1 day": DAY, "3 days": 3 * DAY}


@click("snooze", Reply.PRIVATE)
async def snooze(request: Request, table: str) -> None:
    await snooze_for(request, table, str(_SNOOZE))


@click("snooze-for", Reply.IN_PLACE)
async def snooze_for(request: Request, table: str, seconds: str) -> None:
    await snooze_until(request, table, str(request.manager.now() + float(seconds)))


@click("snooze-form", Reply.UNDECIDED)
async def ask_when(request: Request, table: str) -> None:
    field = text_field("Remind me in, or on", hint="90m, 6pm, friday", required=True)
    await request.ask(form(f"snooze-typed:{table}", "Snooze", field))


@click("snooze-typed", Reply.IN_PLACE)
async def snooze_as_typed(request: Request, table: str) -> None:
    if period := await read_or_ask(request, read_end, request.values[0], f"snooze-until:{table}"):
        await snooze_until(request, table, str(period.end.timestamp()))


@click("snooze-until", Reply.IN_PLACE)
async def snooze_until(request: Request, table: str, until: str) -> None:
    user_id, snoozed = request.person.id, []
    for wait in await clocks.waits_for(request.manager.database.reads, user_id):
        if int(table) in (EVERY_TABLE, wait.table_id):
            async with request.change(wait.table_id) as change:
                if due := await reminders.snooze(change, user_id, float(until)):
                    snoozed.append(due)
    if not snoozed:
        raise Refused("There is nothing to snooze: it is not your turn.")
    at = snoozed[0].person.awake(float(until))
    card = Card(f"I will remind you {moment(at)} ({moment(at, 'f')}). Or choose:", GREY)
    if deadline := min(filter(None, (each.deadline for each in snoozed)), default=None):
        card.text(f"Snoozing does not move your deadline, {moment(deadline)}.")
    others = (Button(label, f"snooze-for:{table}:{s:.0f}") for label, s in _OTHER_SNOOZES.items())
    await request.show(card.buttons(*others, Button("Another time", f"snooze-form:{table}")))
