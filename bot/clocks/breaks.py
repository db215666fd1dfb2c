"""Breaks in play: a person who is away, and a game that is paused or shelved."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.clocks.errors import Why
from bot.clocks.table_clocks import clocks_of
from bot.store import clocks, log, tables
from bot.store.community import leagues
from bot.store.notices.clocks import (
    Away,
    Break,
)
from bot.store.outbox import Named, TurnPost
from bot.store.people import preferences
from bot.store.people.preferences import Preferences
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.tables.loaded import Person
from bot.tables.manager import TableManager
from bot.tables.upkeep.relocating import repeat_questions
from rules import GAMES


@asynccontextmanager
async def changing_preferences(manager: TableManager, user_id: int) -> AsyncIterator[Preferences]:
    """The tables that wait for the person are planned anew at the next pass."""
    async with manager.database.transaction() as sql:
        person = await preferences.get(sql, user_id)
        yield person
        await preferences.save(sql, person)
        await clocks.make_alarms_due(sql, user_id, manager.now())


async def go_away(manager: TableManager, user_id: int, until: float, start: float = 0) -> None:
    """One time away may be running and one planned. A new one replaces the one of its kind."""
    now = manager.now()
    if until <= now:
        raise Refused(Why.TIME_PASSED)
    async with changing_preferences(manager, user_id) as person:
        before = back_at, plan = person.back_at(now), person.plan(now)
        if start > now:
            plan = start, until
        else:
            back_at = until
        _set_away(person, back_at, plan)
    if (back_at, plan) != before:
        await _tell_tables(manager, user_id, until, start if start > now else None)


async def come_back(manager: TableManager, user_id: int) -> bool:
    """End the present time away, or else call off the planned one. True for the first."""
    async with changing_preferences(manager, user_id) as person:
        was_away, plan = person.is_away(manager.now()), person.plan(manager.now())
        if not was_away and not plan:
            raise Refused(Why.NOT_AWAY)
        _set_away(person, None, plan if was_away else None)
    await _tell_tables(manager, user_id, None, plan[0] if plan and not was_away else None)
    return was_away


def _set_away(person: Preferences, until: float | None, plan: tuple[float, float] | None) -> None:
    person.away_until = until
    person.planned_from, person.planned_until = plan or (None, None)


async def pause(change: Change, user_id: int) -> None:
    seat = change.player(user_id)
    if await leagues.playing_at(change.sql, change.table.id):
        raise Refused(Why.LEAGUE_WAITS)
    async with clocks_of(change) as table_clocks:
        if table_clocks.alarm.paused:
            raise Refused(Why.ALREADY_PAUSED)
        table_clocks.alarm.paused = True
    change.post(Break(Named.of(seat), "pause"))


async def resume(change: Change, user_id: int) -> None:
    seat = change.player(user_id)
    async with clocks_of(change) as table_clocks:
        if not table_clocks.alarm.paused:
            raise Refused(Why.NOT_PAUSED)
        table_clocks.alarm.paused = False
        table_clocks.wake(change.now)
        for due in table_clocks.due_times:
            if due.wait.user_id not in (None, user_id):
                due.wait.owed = "turn"
    change.post(Break(Named.of(seat), "resume", silent=True))


async def shelve(change: Change, person: Person, may_manage: bool) -> None:
    change.require_playing()
    if not may_manage:
        change.player(person.id)
    async with clocks_of(change) as table_clocks:
        if not (table_clocks.alarm.asleep or table_clocks.alarm.paused):
            raise Refused(Why.TOO_ACTIVE_TO_SHELVE)
    change.table.status = "shelved"
    change.post(Break(Named(person.id, person.name), "shelve", silent=True))


async def take_up(change: Change, user_id: int, channel_id: int) -> None:
    """Bring a shelved game back to a channel, with fresh clocks and a new turn post."""
    table, seat = change.table, change.seat_of(user_id)
    if table.status != "shelved":
        raise Refused(Why.NOT_SHELVED)
    if seat is None or seat.has_left:
        raise Refused(Why.MAY_NOT_TAKE_UP)
    if await tables.occupying(change.sql, channel_id):
        raise Refused(Why.CHANNEL_REUSED)
    table.status, table.channel_id = "playing", channel_id
    async with clocks_of(change) as table_clocks:
        table_clocks.alarm.paused = table_clocks.alarm.asleep = False
        for due in table_clocks.due_times:
            due.start_afresh(change.now)
            if due.wait.user_id not in (None, user_id):
                due.wait.owed = "turn"
    change.post(Break(Named.of(seat), "take up", silent=True))
    if turn := await log.last_turn(change.sql, table.id):
        change.post(TurnPost(turn.number, silent=True))
    await repeat_questions(change)


async def _tell_tables(
    manager: TableManager, user_id: int, until: float | None, start: float | None
) -> None:
    for table in await clocks.tables_of(manager.database.reads, user_id):
        if table.game not in GAMES:
            continue
        async with manager.change(table.id, user_id) as change:
            seat = change.seat_of(user_id)
            if seat and change.table.status == "playing":
                change.post(Away(Named.of(seat), until, start, silent=True))
