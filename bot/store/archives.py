"""An ended game's log and snapshots, packed into one value.

One snapshot is much like the next, so together they compress to a tenth of what they do apart. To
be read, an archive is unpacked into a database in memory, where the log's usual queries run.
"""

import asyncio
import lzma
import sqlite3
import zlib
from functools import lru_cache
from typing import Any

import msgspec

from bot.store.database import Database, Rows, Sql, Statement
from rules.errors import UnreadableMatch

# A row as the queries below give it.
_Row = tuple[Any, ...]
_Parts = tuple[tuple[_Row, ...], tuple[_Row, ...]]

_READ = (
    """SELECT id, at, CAST(record AS BLOB), CAST(remark AS BLOB), withdrawn FROM log
       WHERE table_id = ? ORDER BY id""",
    """SELECT number, after_entry, last_entry, withdrawn, message_id, CAST(snapshot AS BLOB)
       FROM turns WHERE table_id = ? ORDER BY number""",
)
_WRITE = (
    """INSERT OR REPLACE INTO log (table_id, id, at, record, remark, withdrawn)
       VALUES (?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT), ?)""",
    """INSERT OR REPLACE INTO turns
       (table_id, number, after_entry, last_entry, withdrawn, message_id, snapshot)
       VALUES (?, ?, ?, ?, ?, ?, ?)""",
)
_IN_MEMORY = """
    CREATE TABLE log (id INTEGER PRIMARY KEY, table_id, at, record JSON, remark, withdrawn);
    CREATE TABLE turns (number INTEGER PRIMARY KEY, table_id, after_entry, last_entry, withdrawn,
                        message_id, snapshot)"""
_PACKED = "SELECT CAST(packed AS BLOB) FROM archives WHERE table_id = ? AND packed IS NOT NULL"
# The preset's own dictionary would take 94 MB of memory, and gain nothing.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 18}]

# Until then its last posts may be under way, and its players are looking back at it.
_SECONDS_AFTER_THE_END = 600
_GAMES_A_ROUND = 30


class WholeLog(Sql):
    """Runs queries on one table's `log` and `turns`, whether or not they are packed."""

    def __init__(self, sql: Sql, table_id: int) -> None:
        self._sql, self._table_id = sql, table_id

    async def each(self, *statements: Statement) -> list[Rows]:
        # The archive is looked for last, so that one which is made meanwhile is not missed.
        *found, archive = await self._sql.each(*statements, (_PACKED, self._table_id))
        if not archive:
            return found
        later = await _loose_rows(self._sql, self._table_id)

        def query() -> list[Rows]:
            copy = _opened(self._table_id, archive[0][0], later)
            return [copy.execute(each[0], each[1:]).fetchall() for each in statements]

        return await asyncio.to_thread(query)


async def pack_ended(database: Database, now: float) -> None:
    """Some of the games that have yet to be packed. Each takes one transaction."""
    query = """SELECT table_id FROM archives CROSS JOIN tables ON id = table_id
               WHERE packed IS NULL AND ended_at <= ?
               AND NOT EXISTS (SELECT 1 FROM outbox WHERE outbox.table_id = tables.id) LIMIT ?"""
    ended_by = now - _SECONDS_AFTER_THE_END
    for table_id in await database.reads.column(int, query, ended_by, _GAMES_A_ROUND):
        parts = await _loose_rows(database.reads, table_id)
        packed = await asyncio.to_thread(_packed, parts)
        async with database.transaction() as sql:
            if await _loose_rows(sql, table_id) == parts:
                await sql.write("DELETE FROM log WHERE table_id = ?", table_id)
                await sql.write("DELETE FROM turns WHERE table_id = ?", table_id)
                statement = "UPDATE archives SET packed = ? WHERE table_id = ?"
                await sql.write(statement, packed, table_id)


async def unpack(sql: Sql, table_id: int) -> None:
    """Put a packed game's rows back, so that they can be changed. It is packed again later."""
    for (packed,) in await sql.run(_PACKED, table_id):
        for statement, rows in zip(_WRITE, _unpacked(packed), strict=True):
            for row in rows:
                await sql.write(statement, table_id, *row)
        await sql.write("UPDATE archives SET packed = NULL WHERE table_id = ?", table_id)


async def _loose_rows(sql: Sql, table_id: int) -> _Parts:
    entries, turns = await sql.each(*((query, table_id) for query in _READ))
    return tuple(map(tuple, entries)), tuple(map(tuple, turns))


def _packed(parts: _Parts) -> bytes:
    """XZ of MessagePack: the entries, and the turns. Each turn ends with whether its snapshot was
    inflated, which a damaged one cannot be.
    """
    entries, turns = parts
    inflated = [(*turn[:-1], *_inflated(turn[-1])) for turn in turns]
    return lzma.compress(msgspec.msgpack.encode((entries, inflated)), filters=_FILTERS)


def _inflated(snapshot: bytes) -> tuple[bytes, bool]:
    try:
        return zlib.decompress(snapshot), True
    except zlib.error:
        return snapshot, False


def _unpacked(packed: bytes) -> _Parts:
    try:
        entries, turns = msgspec.msgpack.decode(lzma.decompress(packed))
    except (lzma.LZMAError, msgspec.DecodeError):
        raise UnreadableMatch("This game's log is damaged.") from None
    return entries, tuple(
        (*turn, zlib.compress(snapshot, 1) if inflated else snapshot)
        for *turn, snapshot, inflated in turns
    )


@lru_cache(maxsize=4)
def _opened(table_id: int, packed: bytes, later: _Parts) -> sqlite3.Connection:
    """`later` is what was logged after the packing, such as a roll in the game's channel."""
    copy = sqlite3.connect(
        ":memory:",
        detect_types=sqlite3.PARSE_DECLTYPES,
        check_same_thread=False,
        cached_statements=0,  # threads must not share one
    )
    copy.row_factory = sqlite3.Row
    copy.executescript(_IN_MEMORY)
    for statement, *both in zip(_WRITE, _unpacked(packed), later, strict=True):
        copy.executemany(statement, ((table_id, *row) for rows in both for row in rows))
    return copy
