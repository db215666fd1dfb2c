"""`/nudge`, `Snooze`, votes on an overdue seat, and breaks: away, paused and shelved."""

from datetime import UTC, datetime

from discord import app_commands

from bot.commands import places
from bot.commands.clicks import click
from bot.commands.groups import game_group, offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import GREY, RED, Button, Card, danger, form, text_field
from bot.messages.preferences import which_one, zone_hint
from bot.messages.reminders import EVERY_TABLE, link
from bot.messages.turns import turns_card
from bot.store import clocks, preferences, tables
from bot.store.clocks import Remedy
from bot.store.preferences import DAY, HOUR
from bot.tables import breaks, overdue, reminding
from bot.tables.errors import Refused
from bot.tables.schedule import AWAY_DAYS
from bot.text import moment
from bot.times.reading import AmbiguousTime, UnreadableTime, read_moment

_SNOOZE = 4 * HOUR
_OTHER_SNOOZES = {"1 hour": HOUR, "1 day": DAY, "3 days": 3 * DAY}


@offered()
@app_commands.command(description="Politely ping whoever this game is waiting for")
async def nudge(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        async with request.change_here() as change:
            lines = await reminding.nudge(change, request.person.id)
        await request.show("\n".join(lines))


@click("snooze", Reply.PRIVATE)
async def snooze(request: Request, table: str) -> None:
    await snooze_for(request, table, str(_SNOOZE))


@click("snooze-for", Reply.IN_PLACE)
async def snooze_for(request: Request, table: str, seconds: str) -> None:
    await snooze_until(request, table, str(request.hall.now() + float(seconds)))


@click("snooze-form", Reply.UNDECIDED)
async def ask_when(request: Request, table: str) -> None:
    field = text_field("Remind me in, or on", hint="90m, 6pm, friday", required=True)
    await request.ask(form(f"snooze-typed:{table}", "Snooze", field))


@click("snooze-typed", Reply.IN_PLACE)
async def snooze_as_typed(request: Request, table: str) -> None:
    if until := await _read_moment(request, request.values[0], f"snooze-until:{table}"):
        await snooze_until(request, table, str(until))


@click("snooze-until", Reply.IN_PLACE)
async def snooze_until(request: Request, table: str, until: str) -> None:
    user_id, snoozed = request.person.id, []
    for wait in await clocks.waits_for(request.hall.database.reads, user_id):
        if int(table) in (EVERY_TABLE, wait.table_id):
            async with request.change(wait.table_id) as change:
                if schedule := await reminding.snooze(change, user_id, float(until)):
                    snoozed.append(schedule)
    if not snoozed:
        raise Refused("There is nothing to snooze: it is not your turn.")
    at = snoozed[0].person.awake(float(until))
    card = Card(f"I will remind you {moment(at)} ({moment(at, 'f')}). Or choose:", GREY)
    if deadline := min(filter(None, (each.deadline for each in snoozed)), default=None):
        card.text(f"Snoozing does not move your deadline, {moment(deadline)}.")
    others = (Button(label, f"snooze-for:{table}:{s:.0f}") for label, s in _OTHER_SNOOZES.items())
    await request.show(card.buttons(*others, Button("Another time", f"snooze-form:{table}")))


@click("ballot", Reply.PRIVATE)
async def choose_remedy(request: Request, table: str, ballot: str, remedy: Remedy) -> None:
    if remedy in ("wait", "skip"):
        await vote(request, table, ballot, remedy)
        return
    (await request.hall.read(int(table))).player(request.person.id)
    label, words = overdue.REMEDIES[remedy]
    card = Card(f"Vote to {words}? Once that is decided, it cannot be taken back.", RED)
    await request.show(card.buttons(danger(label, f"ballot-sure:{table}:{ballot}:{remedy}")))


@click("ballot-sure", Reply.IN_PLACE)
async def vote(request: Request, table: str, ballot: str, remedy: Remedy) -> None:
    async with request.change(table) as change:
        answer = await overdue.vote(change, request.person.id, int(ballot), remedy)
    await request.show(answer)


@offered(in_dms=True)
@app_commands.command(description="Stop your clocks and reminders in all your games for a while")
@app_commands.describe(until="When you are back: friday, 3 Jan, 2 weeks")
async def away(interaction: Interaction, until: str) -> None:
    async with answering(interaction) as request:
        if back_at := await _read_moment(request, until, "away"):
            await away_until(request, str(back_at))


@click("away", Reply.IN_PLACE)
async def away_until(request: Request, back_at: str) -> None:
    hall, until = request.hall, float(back_at)
    await breaks.go_away(hall, request.person.id, until)
    long_away = (
        f"Once a game has waited {AWAY_DAYS} days for you, the others may go on without you."
    )
    card = Card(colour=GREY).text(
        f"You are away until {moment(until, 'F')}, {moment(until)}. Your clocks and reminders are "
        "stopped, and your tables know. You can still play, and `/back` ends it early.",
        long_away if until - hall.now() > AWAY_DAYS * DAY else "",
        zone_hint(await preferences.get(hall.database.reads, request.person.id)),
    )
    await request.show(card)


@offered(in_dms=True)
@app_commands.command(description="End your time away early")
async def back(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await breaks.come_back(request.hall, request.person.id)
        notice = "Welcome back. Your clocks are running again."
        await request.show(await turns_card(request.hall, request.person.id, notice=notice))


@game_group.command(description="Stop this game's clocks and reminders, until a player resumes it")
async def pause(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        async with request.change_here() as change:
            await breaks.pause(change, request.person.id)
        await request.show("Paused. Any player can resume the game.")


@game_group.command(description="Carry on with a paused or shelved game")
async def resume(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await resume_table(request, str(await request.hall.find(request.channel_id)))


@click("resume", Reply.PRIVATE)
async def resume_table(request: Request, table: str) -> None:
    if (await request.hall.read(int(table))).table.status == "shelved":
        await take_up(request, table)
        return
    async with request.change(table) as change:
        await breaks.resume(change, request.person.id)
    await request.show("The game is on again.")


@game_group.command(description="Put a sleeping or paused game aside, to free its channel")
async def shelve(interaction: Interaction) -> None:
    async with answering(interaction) as request:
        await shelve_table(request, str(await request.hall.find(request.channel_id)))


@click("shelve", Reply.PRIVATE)
async def shelve_table(request: Request, table: str) -> None:
    async with request.change(table) as change:
        await breaks.shelve(change, request.person, request.interaction.permissions.manage_channels)
    await request.show("Shelved. Its players can take it up again from `/turns`.")


@click("take-up", Reply.PRIVATE)
async def take_up(request: Request, table: str) -> None:
    """The game returns to its own channel, or where that is taken, to this one."""
    interaction, rules = request.interaction, await places.server_rules(request)
    async with request.change(table) as change:
        channel_id = change.table.channel_id
        same_server = interaction.guild_id == change.table.guild_id
        if same_server and await tables.occupying(change.sql, channel_id):
            places.require_game_channel(rules, interaction.channel)
            places.require_right_to_post(interaction.app_permissions, interaction.channel)
            channel_id = request.channel_id
        await breaks.take_up(change, request.person.id, channel_id)
    await request.show(f"The game is on again in its {link(change.table)}.")


async def _read_moment(request: Request, text: str, click_id: str) -> float | None:
    """None where the person has been asked which moment they mean."""
    now = request.hall.now()
    person = await preferences.get(request.hall.database.reads, request.person.id)
    try:
        return read_moment(text, datetime.fromtimestamp(now, UTC), person.local).timestamp()
    except AmbiguousTime as question:
        await request.show(which_one(question, person, click_id, now))
        return None
    except UnreadableTime as error:
        raise Refused(str(error)) from None
