"""Quick statements run on the event loop, and nothing slow does."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store import database as module
from bot.store import key_values, proposals
from bot.store.database import Database

COUNT = """SELECT count(*), thread() FROM (
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
    SELECT n FROM numbers)"""


@pytest.fixture
async def database(tmp_path):
    await (database := Database(tmp_path / "games.db")).open()
    for connection in database._connections:
        connection.create_function("thread", 0, threading.get_ident)
    yield database
    await database.close()


async def test_a_long_query_moves_to_the_thread_and_its_transaction_stands(database, monkeypatch):
    monkeypatch.setattr(module, "_SECONDS_ON_THE_LOOP", 0)
    async with database.transaction() as sql:
        await key_values.put(sql, "key", "kept")
        (short,), (long,) = await sql.run(COUNT, 3), await sql.run(COUNT, 50_000)
    assert tuple(short) == (3, threading.get_ident())
    assert long[0] == 50_000
    assert long[1] != threading.get_ident()
    assert await key_values.get(database.reads, "key") == "kept"


async def test_the_loop_goes_on_while_a_write_waits_for_another_programs_lock(database):
    async def write():
        async with database.transaction() as sql:
            await key_values.put(sql, "key", "late")

    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(write())
        await asyncio.sleep(0)
        assert await key_values.get(database.reads, "key") is None
        assert not writing.done()
    await writing
    assert await key_values.get(database.reads, "key") == "late"


async def test_a_run_of_quick_queries_lets_others_in_now_and_then(database):
    pauses = 0
    for _ in range(100):
        other = asyncio.create_task(asyncio.Event().wait())
        other.cancel()
        await database.reads.run("SELECT 1")
        pauses += other.done()
    assert 5 <= pauses <= 20


async def test_a_table_without_questions_writes_nothing_to_age_them(database):
    assert await proposals.count_inputs(database.reads, table_id=1, inputs=1) == []
