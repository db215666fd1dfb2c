"""Putting a backup in the database's place."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from bot.store.database import Sql
from bot.store.migrate import known_version
from bot.store.upkeep import files
from bot.store.upkeep.backups import Shelf
from bot.store.upkeep.files import UnusableDatabase

_RESTORED = "restored"
_SIDE_FILES = ("-wal", "-shm")


def restore(shelf: Shelf, backup: Path, now: datetime) -> Path | None:
    """No bot may be running. Gives where the replaced database is kept, if there was one."""
    database = shelf.database
    incoming = database.with_name(f"{database.name}.incoming")
    try:
        backup.stat()
        with files.reading(backup) as connection:
            if not known_version(connection, backup):
                raise UnusableDatabase(f"{backup} is empty.")
        files.copy(backup, incoming)
        _prepare(incoming, now)
        kept = _set_aside(shelf, now) if database.exists() else None
        # SQLite would apply the old database's write-ahead log to the new one.
        for ending in _SIDE_FILES:
            Path(f"{database}{ending}").unlink(missing_ok=True)
        incoming.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Cannot restore {backup}: {files.cause(error)}.") from error
    finally:
        incoming.unlink(missing_ok=True)
    return kept


async def untold(sql: Sql) -> bool:
    """Whether the database was restored, and the players have yet to hear of it."""
    return bool(await sql.run("SELECT 1 FROM facts WHERE key = ?", _RESTORED))


async def settle(sql: Sql, now: float) -> None:
    # A secret may have been revealed since the backup, and its next rolls have been seen.
    await sql.run("UPDATE roll_secrets SET revealed_at = ? WHERE revealed_at IS NULL", now)
    await sql.run("DELETE FROM facts WHERE key = ?", _RESTORED)


def _prepare(path: Path, now: datetime) -> None:
    """Discord has moved on since the backup. This must work on every release's schema."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM outbox")
        connection.execute("DELETE FROM facts WHERE key = 'commands'")
        connection.execute("REPLACE INTO facts VALUES (?, '')", [_RESTORED])
        # Buttons that are still on Discord carry ids that the backup has never heard of. New
        # ids go on from the time in seconds, so that such a button cannot act on a new table.
        floor = int(now.timestamp())
        counted = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        for (name,) in connection.execute(counted).fetchall():
            gone = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq"
            last = max([floor, *(seq for (seq,) in connection.execute(gone, [name]))])
            connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, last])


async def number_tables_after(sql: Sql, last: int) -> None:
    """For a new database whose buttons must not be taken for those of another."""
    await sql.run("INSERT INTO sqlite_sequence VALUES ('tables', ?)", last)


def _set_aside(shelf: Shelf, now: datetime) -> Path:
    try:
        return shelf.add("before-restore", now)
    except UnusableDatabase:
        # Too damaged to back up, which may be why it is being replaced: keep its bytes.
        kept = Path(f"{shelf.database}.damaged-{now:%Y-%m-%d-%H%M%S}")
        for ending in ("", *_SIDE_FILES):
            if Path(f"{shelf.database}{ending}").exists():
                shutil.copy(f"{shelf.database}{ending}", f"{kept}{ending}")
        return kept
