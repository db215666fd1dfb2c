"""Saved matches, and the maps, cards and help that they began with, each set stored once."""

import sqlite3
from contextlib import suppress

from bot.store.database import Sql
from rules import data_sets, saving
from rules.data_sets import DataSet
from rules.errors import UnusableData

_PACKED = "SELECT CAST(packed AS BLOB) FROM data_sets WHERE hash = ?"


async def save(sql: Sql, table_id: int, dump: bytes) -> None:
    """`dump` names its data, and need not carry it."""
    await sql.put("matches", {"table_id": table_id, "state": dump})
    if data_set := data_sets.find(saving.data_hash_in(dump) or ""):
        # Every time, so that a row that was lost or damaged is put right while it still can be.
        await save_data(sql, data_set)


async def save_data(sql: Sql, data_set: DataSet) -> None:
    statement = """INSERT INTO data_sets VALUES (?, ?) ON CONFLICT DO UPDATE
                   SET packed = excluded.packed WHERE packed != excluded.packed"""
    await sql.write(statement, data_set.hash, data_set.packed)


async def fetch_data(sql: Sql, dump: bytes) -> None:
    """Let `Match.load` open a stored dump, and the other dumps of its table."""
    if data_hash := _lacking(dump):
        await fetch_data_set(sql, data_hash)


async def fetch_data_set(sql: Sql, data_hash: str) -> None:
    if not data_sets.find(data_hash):
        for (packed,) in await sql.run(_PACKED, data_hash):
            _remember(data_hash, packed)


def fetch_data_now(connection: sqlite3.Connection, dump: bytes) -> None:
    """`fetch_data` for a plain connection, whose database may be from before the table."""
    has_table = "SELECT 1 FROM sqlite_master WHERE name = 'data_sets'"
    if (data_hash := _lacking(dump)) and connection.execute(has_table).fetchone():
        for (packed,) in connection.execute(_PACKED, (data_hash,)):
            _remember(data_hash, packed)


def _lacking(dump: bytes) -> str | None:
    data_hash = saving.data_hash_in(dump)
    return None if not data_hash or data_sets.find(data_hash) else data_hash


def _remember(data_hash: str, packed: bytes) -> None:
    # Opening the match reports a damaged set. Its table must still load, to be closed.
    with suppress(UnusableData):
        data_sets.remember(data_sets.checked(data_hash, packed))
