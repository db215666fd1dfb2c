"""Brings a database up to this release's schema."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path


class UnusableDatabase(Exception):
    """The message is one plain sentence for the host."""


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` counts those that it has run."""
    folder = files("bot.store") / "migrations"
    scripts = sorted(folder.iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def migrate(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _run_scripts(connection, path)
    except OSError as error:
        raise UnusableDatabase(f"Cannot write to {path.parent}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise UnusableDatabase(f"Cannot use the database {path}: {error}.") from error


def _run_scripts(connection: sqlite3.Connection, path: Path) -> None:
    scripts = migrations()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(scripts):
        raise UnusableDatabase(
            f"{path} was written by a newer Turnkeeper: upgrade, or restore an older backup."
        )
    connection.execute("PRAGMA journal_mode = WAL")
    for number, script in enumerate(scripts[version:], start=version + 1):
        connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
