"""Each table's alarm, and each awaited seat's clock."""

from typing import Literal

import msgspec
from msgspec.structs import asdict

from bot.store import installed
from bot.store.database import Sql, structs
from bot.store.people import preferences
from bot.store.people.preferences import Preferences
from bot.store.tables import Table

# Why someone is to be pinged.
PingReason = Literal["turn", "reminder", "nudge", "warning"]
Remedy = Literal["wait", "skip", "open", "computer", "end"]
Overdue = Literal["time", "silent", "away"]
ClockState = Literal["running", "away", "stopped"]

_AMONG = "table_id IN (SELECT value FROM json_each(?))"


class Alarm(msgspec.Struct, kw_only=True):
    """`due_at` is never later than the next timed event. `skips` and `votes` are by seat."""

    table_id: int
    due_at: float | None = None
    lobby_closes_at: float | None = None
    paused: bool = False
    asleep: bool = False
    nudged_at: float | None = None
    skips: dict[int, int] = {}
    # Counts the votes that have been opened, so that an old button cannot join a new one.
    ballot: int = 0
    votes: dict[int, Remedy] = {}
    ballot_closes_at: float | None = None
    # The people whose quiet hours held back the ping for a question.
    sleepers: list[int] = []


class Wait(msgspec.Struct, kw_only=True):
    """A seat's present turn. `user_id` is None where the seat is open."""

    table_id: int
    seat: int
    user_id: int | None
    clock: ClockState = "running"
    # Three counts of seconds, as they stood at `counted_at`: of the turn's time, of silence since
    # the holder last did anything, and of the time since then that they were away.
    counted_at: float
    used: float = 0
    silent: float = 0
    excused: float = 0
    told_at: float
    reminders: int = 0
    snoozed_until: float | None = None
    warned: bool = False
    # A ping that has yet to be sent, and when to try it if it goes by DM.
    owed: PingReason | None = None
    digest_at: float | None = None
    overdue: Overdue | None = None
    on_ballot: bool = False


async def of_table(
    sql: Sql, table_id: int, user_ids: list[int]
) -> tuple[Alarm | None, list[Wait], dict[int, Preferences], bool]:
    """Its alarm and waits, these people's preferences, and whether its next post has failed."""
    alarm, waits, people, post = await sql.each(
        ("SELECT * FROM alarms WHERE table_id = ?", table_id),
        ("SELECT * FROM waits WHERE table_id = ? ORDER BY seat", table_id),
        (preferences.OF_SEVERAL, user_ids),
        ("SELECT attempts FROM outbox WHERE table_id = ? ORDER BY id LIMIT 1", table_id),
    )
    return (
        next(iter(structs(Alarm, alarm)), None),
        structs(Wait, waits),
        preferences.or_defaults(user_ids, structs(Preferences, people)),
        any(row["attempts"] for row in post),
    )


async def any_held_up(sql: Sql, table_id: int) -> bool:
    """Whether the table is paused, or waits for a seat that is open, away or overdue."""
    query = """SELECT 1 FROM alarms WHERE table_id = ? AND paused
               UNION ALL SELECT 1 FROM waits WHERE table_id = ?
               AND (user_id IS NULL OR clock = 'away' OR overdue IS NOT NULL)"""
    return bool(await sql.run(query, table_id, table_id))


async def save_alarm(sql: Sql, alarm: Alarm) -> None:
    await sql.put("alarms", asdict(alarm))


async def due(sql: Sql, now: float, limit: int) -> list[int]:
    query = f"""SELECT table_id FROM alarms WHERE due_at <= ? AND {installed.TABLE}
                ORDER BY due_at LIMIT ?"""
    return await sql.column(int, query, now, installed.keys(), limit)


async def postpone(sql: Sql, table_id: int, until: float) -> None:
    await sql.run("UPDATE alarms SET due_at = ? WHERE table_id = ?", until, table_id)


async def make_alarms_due(sql: Sql, user_id: int, now: float) -> None:
    """Have the next pass look at every table that waits for this person."""
    statement = """UPDATE alarms SET due_at = ?
                   WHERE table_id IN (SELECT table_id FROM waits WHERE user_id = ?)"""
    await sql.run(statement, now, user_id)


async def forget(sql: Sql, table_id: int) -> None:
    await sql.run("DELETE FROM alarms WHERE table_id = ?", table_id)
    await sql.run("DELETE FROM waits WHERE table_id = ?", table_id)


async def waits_for(sql: Sql, user_id: int) -> list[Wait]:
    query = f"SELECT * FROM waits WHERE user_id = ? AND {installed.TABLE} ORDER BY table_id"
    return await sql.all(Wait, query, user_id, installed.keys())


async def save_wait(sql: Sql, wait: Wait) -> None:
    await sql.put("waits", asdict(wait))


async def drop_wait(sql: Sql, wait: Wait) -> None:
    await sql.write("DELETE FROM waits WHERE table_id = ? AND seat = ?", wait.table_id, wait.seat)


async def digests_due(sql: Sql, now: float, limit: int) -> list[int]:
    query = f"""SELECT user_id FROM waits WHERE digest_at <= ? AND {installed.TABLE}
                ORDER BY digest_at LIMIT ?"""
    return list(dict.fromkeys(await sql.column(int, query, now, installed.keys(), limit)))


async def postpone_digest(sql: Sql, user_id: int, until: float) -> None:
    statement = "UPDATE waits SET digest_at = ? WHERE user_id = ? AND digest_at IS NOT NULL"
    await sql.run(statement, until, user_id)


async def give_back(
    sql: Sql, seconds: float, now: float, table_ids: list[int] | None = None
) -> None:
    """Take a stretch that ends now off every clock, or off those of these tables."""
    owed, values = ("TRUE", ()) if table_ids is None else (_AMONG, (table_ids,))
    statement = f"UPDATE waits SET counted_at = min(counted_at + ?, ?) WHERE {owed}"
    await sql.write(statement, seconds, now, *values)
    statement = f"""UPDATE alarms SET lobby_closes_at = lobby_closes_at + ?,
                                      ballot_closes_at = ballot_closes_at + ?
                    WHERE (lobby_closes_at IS NOT NULL OR ballot_closes_at IS NOT NULL)
                    AND {owed}"""
    await sql.write(statement, seconds, seconds, *values)


async def not_installed(sql: Sql) -> list[int]:
    """The tables with a clock whose game is missing. It reads every table's."""
    query = f"SELECT table_id FROM alarms WHERE NOT {installed.TABLE}"
    return await sql.column(int, query, installed.keys())


async def spread(sql: Sql, now: float, apart: float, within: float) -> None:
    """Space out the alarms that are late, in their order."""
    await sql.run(
        """UPDATE alarms SET due_at = ? + late.place * min(?, ? / late.total)
           FROM (SELECT table_id, row_number() OVER (ORDER BY due_at) - 1 AS place,
                        count(*) OVER () AS total
                 FROM alarms WHERE due_at <= ?) AS late
           WHERE late.table_id = alarms.table_id""",
        *(now, apart, within, now),
    )


async def tables_of(sql: Sql, user_id: int) -> list[Table]:
    """A person's tables that are not over: first those that have waited longest for them."""
    query = """SELECT tables.* FROM seats JOIN tables ON id = table_id
               WHERE user_id = ? AND NOT has_left AND status IN ('lobby', 'playing', 'shelved')
               ORDER BY status = 'shelved', status = 'lobby', awaited_since NULLS LAST, id"""
    return await sql.all(Table, query, user_id)
