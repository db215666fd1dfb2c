"""One scheduler pass among 1,000 waiting games and among 100,000, with the same number due.

A pass is the bot's own: it finds the due tables, queues a reminder at each, and looks for digests
to send. The two databases take turns, and are timed in CPU seconds over all threads.
"""

import asyncio
import statistics
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.figures import Figure, ratio
from benchmarks.stock import multiply
from bot.store import clocks
from bot.store.database import Database
from bot.store.preferences import DAY
from bot.tables import lobby
from bot.tables.hall import Hall
from bot.tables.scheduler import Scheduler
from bot.tables.sitting import Person
from bot.tables.timetable import keep_time
from rules import GAMES

SIZES = (1_000, 100_000)
DUE, ROUNDS = 50, 11
MOST_RATIO = 1.5
NOW = datetime(2026, 1, 1, tzinfo=UTC)


async def fill(hall: Hall, games: int) -> None:
    """Start one game as players would, and copy its rows."""
    opener, guest = Person(1, "Amber"), Person(2, "Birch")
    table = lobby.new_table(hall, GAMES["armadora"], 1, 1, opener)
    await lobby.open_table(hall, table, opener, [])
    async with hall.change(table.id) as change:
        lobby.join(change, guest)
        lobby.start(change, opener, salt=1)
    async with hall.database.transaction() as sql:
        await sql.run("DELETE FROM outbox")
        await multiply(sql, table.id, games)


async def timed_pass(hall: Hall, scheduler: Scheduler, games: int, round_number: int) -> float:
    """Make a day pass for tables from all over the database, and time their reminders."""
    now, chosen = hall.now(), list(range(1 + round_number, games + 1, games // DUE))
    among = "table_id IN (SELECT value FROM json_each(?))"
    async with hall.database.transaction() as sql:
        await sql.run(f"UPDATE waits SET told_at = ? WHERE {among}", now - DAY, chosen)
        await sql.run(f"UPDATE alarms SET due_at = ? WHERE {among}", now, chosen)
        await sql.run("DELETE FROM outbox")
    start = time.process_time()
    await scheduler.run()
    await clocks.digests_due(hall.database.reads, now, DUE)
    seconds = time.process_time() - start
    queued = await hall.database.reads.value(int, "SELECT count(*) FROM outbox")
    assert queued == DUE, f"{queued} reminders were queued, not {DUE}"
    return seconds


async def measure(folder: Path) -> list[float]:
    halls = {games: Hall(Database(folder / f"{games}.db"), lambda: NOW) for games in SIZES}
    schedulers = {games: Scheduler(hall, lambda: True) for games, hall in halls.items()}
    seconds: dict[int, list[float]] = {games: [] for games in SIZES}
    try:
        for games, hall in halls.items():
            await hall.database.open()
            hall.watchers.append(keep_time)
            await fill(hall, games)
        for round_number in range(ROUNDS):
            for games, hall in halls.items():
                seconds[games].append(
                    await timed_pass(hall, schedulers[games], games, round_number)
                )
    finally:
        for hall in halls.values():
            await hall.database.close()
    return [statistics.median(seconds[games]) for games in SIZES]


def figures() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        few, many = asyncio.run(measure(Path(folder)))
    name = f"{DUE} due among {SIZES[1]:,} games, against {SIZES[0]:,}"
    return [ratio(name, many, few, MOST_RATIO)]
