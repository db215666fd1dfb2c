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
from bot.clocks.scheduler import Scheduler
from bot.clocks.table_clocks import keep_time
from bot.store import clocks
from bot.store.database import Database
from bot.store.people.preferences import DAY
from bot.tables.loaded import Person
from bot.tables.lobbies import lobby, starting
from bot.tables.manager import TableManager
from rules import GAMES
from tests.hosting.many_tables import multiply

SIZES = (1_000, 100_000)
DUE, ROUNDS = 50, 11
MOST_RATIO = 1.5
NOW = datetime(2026, 1, 1, tzinfo=UTC)


async def fill(manager: TableManager, games: int) -> None:
    """Start one game as players would, and copy its rows."""
    opener, guest = Person(1, "Amber"), Person(2, "Birch")
    table = lobby.new_table(manager, GAMES["armadora"], 1, 1, opener)
    await lobby.open_table(manager, table, opener, [])
    async with manager.change(table.id) as change:
        lobby.join(change, guest)
        starting.start(change, opener, salt=1)
    async with manager.database.transaction() as sql:
        await sql.run("DELETE FROM outbox")
        await multiply(sql, table.id, games)


async def timed_pass(
    manager: TableManager, scheduler: Scheduler, games: int, round_number: int
) -> float:
    """Make a day pass for tables from all over the database, and time their reminders."""
    now, chosen = manager.now(), list(range(1 + round_number, games + 1, games // DUE))
    among = "table_id IN (SELECT value FROM json_each(?))"
    async with manager.database.transaction() as sql:
        await sql.run(f"UPDATE waits SET told_at = ? WHERE {among}", now - DAY, chosen)
        await sql.run(f"UPDATE alarms SET due_at = ? WHERE {among}", now, chosen)
        await sql.run("DELETE FROM outbox")
    start = time.process_time()
    await scheduler.run()
    await clocks.digests_due(manager.database.reads, now, DUE)
    seconds = time.process_time() - start
    queued = await manager.database.reads.value(int, "SELECT count(*) FROM outbox")
    assert queued == DUE, f"{queued} reminders were queued, not {DUE}"
    return seconds


async def measure(folder: Path) -> list[float]:
    halls = {games: TableManager(Database(folder / f"{games}.db"), lambda: NOW) for games in SIZES}
    schedulers = {games: Scheduler(manager, lambda: True) for games, manager in halls.items()}
    seconds: dict[int, list[float]] = {games: [] for games in SIZES}
    try:
        for games, manager in halls.items():
            await manager.database.open()
            manager.before_save.append(keep_time)
            await fill(manager, games)
        for round_number in range(ROUNDS):
            for games, manager in halls.items():
                seconds[games].append(
                    await timed_pass(manager, schedulers[games], games, round_number)
                )
    finally:
        for manager in halls.values():
            await manager.database.close()
    return [statistics.median(seconds[games]) for games in SIZES]


def figures() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        few, many = asyncio.run(measure(Path(folder)))
    name = f"{DUE} due among {SIZES[1]:,} games, against {SIZES[0]:,}"
    return [ratio(name, many, few, MOST_RATIO)]
