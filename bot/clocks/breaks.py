"""Breaks in play: a person who is away, and a game that is paused or shelved."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.clocks.table_clocks import clocks_of
from bot.store import clocks, log, preferences, tables
from bot.store.outbox import TextNotice, TurnPost
from bot.store.preferences import Preferences
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.tables.loaded import Person
from bot.tables.manager import TableManager
from bot.tables.relocating import repeat_questions
from bot.text import moment, plain
from rules.record import who


@asynccontextmanager
async def changing_preferences(manager: TableManager, user_id: int) -> AsyncIterator[Preferences]:
    """The tables that wait for the person are planned anew at the next pass."""
    async with manager.database.transaction() as sql:
        person = await preferences.get(sql, user_id)
        yield person
        await preferences.save(sql, person)
        await clocks.ring_for(sql, user_id, manager.now())


async def go_away(manager: TableManager, user_id: int, until: float) -> None:
    if until <= manager.now():
        raise Refused("That time has already passed.")
    async with changing_preferences(manager, user_id) as person:
        unchanged, person.away_until = person.away_until == until, until
    if not unchanged:
        news = f"is away until {moment(until, 'f')}, and their clock is stopped."
        await _tell_tables(manager, user_id, news)


async def come_back(manager: TableManager, user_id: int) -> None:
    async with changing_preferences(manager, user_id) as person:
        if not person.is_away(manager.now()):
            raise Refused("You are not away. `/turns` shows your games.")
        person.away_until = None
    await _tell_tables(manager, user_id, "is back.")


async def pause(change: Change, user_id: int) -> None:
    seat = change.player(user_id)
    async with clocks_of(change) as table_clocks:
        if table_clocks.alarm.paused:
            raise Refused("This game is paused already. `/game resume` starts it again.")
        table_clocks.alarm.paused = True
    news = f"{who(seat.number)} pauses the game: no clocks and no reminders. Moves still count."
    change.post(TextNotice(change.worded(news), (("Resume", f"resume:{change.table.id}"),)))


async def resume(change: Change, user_id: int) -> None:
    seat = change.player(user_id)
    async with clocks_of(change) as table_clocks:
        if not table_clocks.alarm.paused:
            raise Refused("This game is not paused.")
        table_clocks.alarm.paused = False
        table_clocks.wake(change.now)
        for schedule in table_clocks.schedules:
            if schedule.wait.user_id not in (None, user_id):
                schedule.wait.owed = "turn"
    change.post(TextNotice(change.worded(f"{who(seat.number)} resumes the game."), silent=True))


async def shelve(change: Change, person: Person, may_manage: bool) -> None:
    change.require_playing()
    if not may_manage:
        change.player(person.id)
    async with clocks_of(change) as table_clocks:
        if not (table_clocks.alarm.asleep or table_clocks.alarm.paused):
            raise Refused("Only a game that is asleep or paused can be shelved.")
    table = change.table
    table.status = "shelved"
    news = f"**{plain(person.name)}** shelves **{plain(table.name)}**, so this channel is free."
    change.post(TextNotice(news, (("Take up again", f"take-up:{table.id}"),), silent=True))


async def take_up(change: Change, user_id: int, channel_id: int) -> None:
    """Bring a shelved game back to a channel, with fresh clocks and a new turn post."""
    table, seat = change.table, change.seat_of(user_id)
    if table.status != "shelved":
        raise Refused("This game is not shelved.")
    if seat is None or seat.has_left:
        raise Refused("Only its players can take this game up again.")
    if await tables.occupying(change.sql, channel_id):
        raise Refused(
            "Another game has that channel now. Use `/turns` in a free channel or thread of the "
            "same server, and take this one up there."
        )
    table.status, table.channel_id = "playing", channel_id
    async with clocks_of(change) as table_clocks:
        table_clocks.alarm.paused = table_clocks.alarm.asleep = False
        for schedule in table_clocks.schedules:
            schedule.start_afresh(change.now)
            if schedule.wait.user_id not in (None, user_id):
                schedule.wait.owed = "turn"
    change.post(
        TextNotice(change.worded(f"{who(seat.number)} takes this game up again."), silent=True)
    )
    if turn := await log.last_turn(change.sql, table.id):
        change.post(TurnPost(turn.number, silent=True))
    await repeat_questions(change)


async def _tell_tables(manager: TableManager, user_id: int, news: str) -> None:
    for table in await clocks.tables_of(manager.database.reads, user_id):
        async with manager.change(table.id, user_id) as change:
            seat = change.seat_of(user_id)
            if seat and change.table.status == "playing":
                change.post(TextNotice(f"**{plain(seat.name)}** {news}", silent=True))
