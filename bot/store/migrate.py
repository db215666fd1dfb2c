"""Brings a database up to this release's schema."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from bot.logs import log
from bot.store.upkeep.backups import Shelf
from bot.store.upkeep.files import UnusableDatabase, sqlite_fault, version_of


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` counts those that it has run."""
    folder = files("bot.store") / "migrations"
    scripts = sorted(folder.iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def migrate(path: Path, shelf: Shelf | None = None) -> None:
    """A database that needs changing is backed up first, and changed wholly or not at all."""
    if fault := sqlite_fault():
        raise UnusableDatabase(fault)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it will hold the secrets of games in play
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _run_scripts(connection, path, shelf or Shelf(path))
    except OSError as error:
        raise UnusableDatabase(f"Cannot write to {path.parent}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise UnusableDatabase(f"Cannot use the database {path}: {error}.") from error


def known_version(connection: sqlite3.Connection, path: Path) -> int:
    """The database's version, unless it is not for this release to open."""
    version = version_of(connection)
    if version > len(migrations()):
        raise UnusableDatabase(
            f"{path} was written by a newer Turnkeeper: upgrade, or restore an older backup."
        )
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if names and not (version and {"matches", "outbox"} <= names):
        raise UnusableDatabase(f"{path} is some other program's database.")
    return version


def _run_scripts(connection: sqlite3.Connection, path: Path, shelf: Shelf) -> None:
    scripts, version = migrations(), known_version(connection, path)
    connection.execute("PRAGMA journal_mode = WAL")
    if version == len(scripts):
        return
    copy = shelf.add("before-upgrade", datetime.now(UTC)) if version else None
    pending = ";\n".join(scripts[version:])
    try:
        connection.executescript(f"BEGIN; {pending}; PRAGMA user_version = {len(scripts)}")
    except sqlite3.Error:
        # Nothing has changed, and a service that keeps restarting must not fill the disk.
        if copy:
            copy.unlink()
        raise
    connection.commit()
    if copy:
        log.info("Upgraded the database. To roll back, restore %s", copy)
