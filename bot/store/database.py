"""The two connections: one for writes, which take turns, and one for reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
import msgspec

from bot.store.migrate import migrate

T = TypeVar("T")

sqlite3.register_converter("JSON", msgspec.json.decode)


class Sql:
    """Runs statements, and turns rows into structs whose fields are named as the columns are."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(statement, list(map(_stored, values))))

    async def all(self, kind: type[T], query: str, *values: object) -> list[T]:
        rows = await self.run(query, *values)
        return [msgspec.convert(dict(row), kind, strict=False) for row in rows]

    async def one(self, kind: type[T], query: str, *values: object) -> T | None:
        return next(iter(await self.all(kind, query, *values)), None)

    async def column(self, kind: type[T], query: str, *values: object) -> list[T]:
        return [
            msgspec.convert(row[0], kind, strict=False) for row in await self.run(query, *values)
        ]

    async def value(self, kind: type[T], query: str, *values: object) -> T | None:
        rows = await self.run(query, *values)
        return None if not rows or rows[0][0] is None else msgspec.convert(rows[0][0], kind)

    async def insert(self, table: str, row: Mapping[str, object]) -> int:
        """Add a row, and give its id."""
        names, marks = ", ".join(row), ", ".join("?" * len(row))
        statement = f"INSERT INTO {table} ({names}) VALUES ({marks}) RETURNING rowid"
        return int((await self.run(statement, *row.values()))[0][0])

    async def put(self, table: str, row: Mapping[str, object]) -> None:
        """Add a row, or change the one that has its key."""
        names, marks = ", ".join(row), ", ".join("?" * len(row))
        changes = ", ".join(f"{name} = excluded.{name}" for name in row)
        statement = (
            f"INSERT INTO {table} ({names}) VALUES ({marks}) ON CONFLICT DO UPDATE SET {changes}"
        )
        await self.run(statement, *row.values())


class Database:
    reads: Sql

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[aiosqlite.Connection] = []
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        await self._connect("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
        self.reads = Sql(await self._connect("query_only = ON"))

    async def close(self) -> None:
        async with self._turn:
            while self._connections:
                await self._connections.pop().close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        """Coroutines that share a connection share its transaction, so only one writes at a time.

        Never wait for Discord inside it.
        """
        async with self._turn:
            writer = self._connections[0]
            try:
                await writer.execute_fetchall("BEGIN IMMEDIATE")
                yield Sql(writer)
                await writer.commit()
            except BaseException:
                await asyncio.shield(writer.rollback())
                raise

    async def _connect(self, *pragmas: str) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(
            self.path, isolation_level=None, detect_types=sqlite3.PARSE_DECLTYPES
        )
        self._connections.append(connection)
        connection.row_factory = sqlite3.Row
        for pragma in pragmas:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        return connection


def _stored(value: object) -> Any:
    is_json = isinstance(value, dict | list | tuple | msgspec.Struct)
    return msgspec.json.encode(value).decode() if is_json else value
