import asyncio
import sqlite3

import pytest

from bot.store import key_values
from bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "games.db")
    await database.open()
    yield database
    await database.close()


async def test_a_cancelled_transaction_leaves_nothing_and_the_next_one_works(database):
    troubles = []
    asyncio.get_running_loop().set_exception_handler(lambda _, trouble: troubles.append(trouble))

    async def write():
        async with database.transaction() as sql:
            await key_values.put(sql, "first", "1")
            asyncio.current_task().cancel()
            await sql.run("SELECT 1")

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(write())
    async with database.transaction() as sql:
        await key_values.put(sql, "second", "2")
    assert await database.reads.column(str, "SELECT key FROM facts") == ["second"]
    assert not troubles


async def test_a_closed_database_refuses_rather_than_hangs(database):
    await database.close()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        await database.reads.run("SELECT 1")
