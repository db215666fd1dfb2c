"""A transaction holds its writes back to save trips. Nobody may be able to tell."""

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


async def test_a_transaction_reads_its_own_writes_and_others_read_them_after_the_commit(database):
    async with database.transaction() as sql:
        await key_values.put(sql, "turn", "first")
        await key_values.put(sql, "turn", "second")
        assert await key_values.get(sql, "turn") == "second"
        await key_values.put(sql, "turn", "third")
        assert await key_values.get(database.reads, "turn") is None
    assert await key_values.get(database.reads, "turn") == "third"


async def test_a_write_that_fails_at_the_commit_takes_the_others_with_it(database):
    async def write_three():
        async with database.transaction() as sql:
            await key_values.put(sql, "before", "kept?")
            await sql.put("matches", {"table_id": 404, "state": b""})
            await key_values.put(sql, "after", "kept?")

    with pytest.raises(sqlite3.IntegrityError):
        await write_three()
    async with database.transaction() as sql:
        assert await sql.run("SELECT * FROM facts") == []


async def test_a_write_keeps_its_values_as_they_were_when_it_was_made(database):
    seats = [1]
    async with database.transaction() as sql:
        await sql.put("facts", {"key": "seats", "value": seats})
        seats.append(2)
    assert await key_values.get(database.reads, "seats") == "[1]"
