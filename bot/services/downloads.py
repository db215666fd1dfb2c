"""Makes the files that people ask for, ready to upload. These run in a worker.

A long log is tens of thousands of objects. Even in a thread, building and collecting them would
hold up every click, so the worker reads the database for itself.
"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from bot.store import log
from bot.store.database import Database
from bot.store.people.rolls import Secret
from bot.tables import privacy, rolling
from bot.tables.manager import TableManager
from rules import Chance
from rules.export import export
from rules.files.packing import File, pack

T = TypeVar("T")
Writer = Callable[[TableManager], Awaitable[bytes]]


def make(database: Path, write: Writer, stem: str, most_bytes: int) -> list[File]:
    return pack(stem, from_snapshot(database, write), most_bytes)


async def game(table_id: int, user_id: int, manager: TableManager) -> bytes:
    loaded = await manager.read(table_id)
    match = loaded.match
    entries = await log.whole(manager.database.reads, table_id)
    records = [e.record for e in entries if e.record and e.record.number <= match.inputs]
    order = Chance(match.seed, "seats").shuffled(range(match.players))
    names, seat = loaded.names[: match.players], loaded.number_of(user_id)
    remarks: dict[int, list[str]] = {}
    number = 1
    for entry in entries:
        number = entry.record.number if entry.record else number
        if entry.remark:
            remarks.setdefault(number, []).append(entry.remark)
    return export(match, records, names, seat, order if match.game.refereed else None, remarks)


async def rolls(secret: Secret, manager: TableManager) -> bytes:
    return await rolling.file_of(manager.database.reads, secret)


async def personal_data(user_id: int, manager: TableManager) -> bytes:
    return await privacy.export(manager, user_id)


def from_snapshot(database: Path, job: Callable[[TableManager], Awaitable[T]]) -> T:
    """Do a job that only reads, on the database as it stands when the job begins."""
    return asyncio.run(_with_manager(database, job))


async def _with_manager(path: Path, job: Callable[[TableManager], Awaitable[T]]) -> T:
    database = Database(path)
    try:
        await database.open_snapshot()
        return await job(TableManager(database, lambda: datetime.now(UTC)))
    finally:
        await database.close()
