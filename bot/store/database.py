"""The two connections: one for writes, which take turns, and one for reads."""

import asyncio
import itertools
import math
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

import msgspec

from bot.store.migrate import migrate

T = TypeVar("T")

# The SQL, and then its values.
Statement = tuple[str, *tuple[object, ...]]
Rows = list[sqlite3.Row]

_BEGIN = "BEGIN IMMEDIATE"
_ONE_NEW_ROW = re.compile(r"INSERT INTO \w+ (\([^)]*\) )?VALUES")
_STORED_AS_JSON = (dict, list, tuple, msgspec.Struct)
_WORTH_A_SECOND_TRY = (sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_BUSY)
# A query that keeps the event loop for longer is stopped, and run again on the thread.
_SECONDS_ON_THE_LOOP = 0.002
_STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 10_000
# Without pauses, a long run of quick queries would keep the loop. Each costs more than a query.
_QUICK_RUNS_BETWEEN_PAUSES = 10

sqlite3.register_converter("JSON", msgspec.json.decode)


class _Connection(sqlite3.Connection):
    """Whatever may be slow runs on a thread of its own: commits, long queries, waits for a lock.

    A trip there costs several times what a look-up by key does, so those run on the event loop.
    An executor would add a half to the cost of each trip.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(path, detect_types=sqlite3.PARSE_DECLTYPES, check_same_thread=False)
        self.isolation_level, self.row_factory = None, sqlite3.Row
        self._jobs = SimpleQueue[tuple[Callable[[], object], asyncio.Future[Any]]]()
        self._closing = False
        self._unanswered = 0
        self._quick_runs = itertools.count(1)
        self._stop_at = math.inf
        self.set_progress_handler(
            lambda: time.perf_counter() > self._stop_at, _STEPS_BETWEEN_LOOKS_AT_THE_CLOCK
        )
        Thread(target=self._work, daemon=True).start()

    async def run_all(self, statements: list[tuple[str, list[object]]]) -> list[Rows]:
        """Those that need the thread share one trip."""
        found: list[Rows] = []
        if not self._unanswered and not self._closing:
            for statement in statements:
                if (rows := self._if_quick(*statement)) is None:
                    break
                found.append(rows)
        if rest := statements[len(found) :]:
            return found + await self.on_thread(lambda: [self._rows(*each) for each in rest])
        if next(self._quick_runs) % _QUICK_RUNS_BETWEEN_PAUSES == 0 or _is_cancelling():
            await asyncio.sleep(0)
        return found

    def _rows(self, statement: str, values: Sequence[object] = ()) -> Rows:
        return self.execute(statement, values).fetchall()

    def _if_quick(self, statement: str, values: list[object]) -> Rows | None:
        """None, with nothing done, for a statement that needs the thread."""
        try:
            if statement.startswith("SELECT"):
                self._stop_at = time.perf_counter() + _SECONDS_ON_THE_LOOP
                return self._rows(statement, values)
            if self.in_transaction and _ONE_NEW_ROW.match(statement):
                return self._rows(statement, values)
            return self._begin_without_waiting() if statement == _BEGIN else None
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", 0) not in _WORTH_A_SECOND_TRY:
                raise
            return None
        finally:
            self._stop_at = math.inf

    def _begin_without_waiting(self) -> Rows:
        patience = self._rows("PRAGMA busy_timeout")[0][0]
        self._rows("PRAGMA busy_timeout = 0")
        try:
            return self._rows(_BEGIN)
        finally:
            self._rows(f"PRAGMA busy_timeout = {patience}")

    async def on_thread(self, job: Callable[[], T]) -> T:
        if self._closing:
            raise sqlite3.ProgrammingError("the database is closed")
        self._closing = job == self.close
        self._unanswered += 1
        self._jobs.put((job, answer := asyncio.Future[T]()))
        return await answer

    def _work(self) -> None:
        job = None
        while job != self.close:
            job, answer = self._jobs.get()
            try:
                settle = partial(answer.set_result, job())
            except Exception as error:
                settle = partial(answer.set_exception, error)
            answer.get_loop().call_soon_threadsafe(self._answer, answer, settle)

    def _answer(self, answer: asyncio.Future[Any], settle: Callable[[], None]) -> None:
        self._unanswered -= 1
        if not answer.cancelled():
            settle()


class Sql:
    """Runs statements, and turns rows into structs whose fields are named as the columns are."""

    def __init__(self, connection: _Connection) -> None:
        self._connection = connection

    async def each(self, *statements: Statement) -> list[Rows]:
        """Run several statements in order, and give the rows of each."""
        return await self._connection.run_all(list(map(_bound, statements)))

    async def run(self, statement: str, *values: object) -> Rows:
        return (await self.each((statement, *values)))[0]

    async def write(self, statement: str, *values: object) -> None:
        """Run a statement that has no answer to wait for."""
        await self.run(statement, *values)

    async def all(self, kind: type[T], query: str, *values: object) -> list[T]:
        return structs(kind, await self.run(query, *values))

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
        await self.write(statement, *row.values())


class _Transaction(Sql):
    """Holds each `write` until the next statement that is waited for: at the latest, the commit."""

    def __init__(self, connection: _Connection) -> None:
        super().__init__(connection)
        self._held = [_bound((_BEGIN,))]

    async def each(self, *statements: Statement) -> list[Rows]:
        held, self._held = self._held, []
        return (await self._connection.run_all([*held, *map(_bound, statements)]))[len(held) :]

    async def write(self, statement: str, *values: object) -> None:
        self._held.append(_bound((statement, *values)))


class Database:
    reads: Sql

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[_Connection] = []
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        await self._connect("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
        self.reads = Sql(await self._connect("query_only = ON"))

    async def open_snapshot(self) -> None:
        """Only for reading, from another process. All its reads see the same moment."""
        self.reads = Sql(await self._connect("query_only = ON"))
        await self.reads.run("BEGIN")

    async def close(self) -> None:
        async with self._turn:
            while self._connections:
                last = self._connections.pop()
                await last.on_thread(last.close)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        """Coroutines that share a connection share its transaction, so only one writes at a time.

        Never wait for Discord inside it.
        """
        async with self._turn:
            writer = self._connections[0]
            try:
                yield (sql := _Transaction(writer))
                await sql.run("COMMIT")
            except BaseException:
                await asyncio.shield(writer.on_thread(writer.rollback))
                raise

    async def _connect(self, *pragmas: str) -> _Connection:
        self._connections.append(connection := _Connection(self.path))
        await connection.run_all([(f"PRAGMA {pragma}", []) for pragma in pragmas])
        return connection


def structs(kind: type[T], rows: Rows) -> list[T]:
    return [msgspec.convert(dict(row), kind, strict=False) for row in rows]


def _is_cancelling() -> bool:
    """A task learns of it only at a pause, which must come before its commit."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())


def _bound(statement: Statement) -> tuple[str, list[object]]:
    return statement[0], [_stored(value) for value in statement[1:]]


def _stored(value: object) -> object:
    return msgspec.json.encode(value).decode() if isinstance(value, _STORED_AS_JSON) else value
