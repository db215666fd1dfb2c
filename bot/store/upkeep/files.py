"""Database files as wholes: looking into one, and copying one while it is in use."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

# A copy must never take the last of a disk that the games may share.
_BYTES_TO_LEAVE = 20 << 20
_OLDEST_SQLITE = (3, 35)  # for RETURNING, and ON CONFLICT without a target


class UnusableDatabase(Exception):
    """The message is one plain sentence for the host."""


def sqlite_fault() -> str | None:
    if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
        return None
    found, needed = (".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
    return f"This Python has SQLite {found}, and Turnkeeper needs {needed}: install a newer Python."


def uri_of(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so that of a Windows share goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def reading(path: Path) -> closing[sqlite3.Connection]:
    """A connection that changes nothing, and makes no file where there is none."""
    # Not mode=ro, which would leave -wal and -shm files behind.
    connection = sqlite3.connect(f"{uri_of(path.absolute())}?mode=rw", uri=True)
    connection.execute("PRAGMA query_only = ON")
    return closing(connection)


def version_of(connection: sqlite3.Connection) -> int:
    """How many migrations the database has run."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def flaws(connection: sqlite3.Connection) -> list[str]:
    found = [row[0] for row in connection.execute("PRAGMA integrity_check(5)") if row[0] != "ok"]
    return [" ".join(flaw.split()) for flaw in found]


def nearest(path: Path) -> Path:
    """The path itself, or the closest folder above it that can be seen to exist."""
    return next(each for each in (path, *path.parents) if os.access(each, os.F_OK))


def free_bytes(path: Path) -> int:
    return shutil.disk_usage(nearest(path)).free


def copy(source: Path, target: Path) -> None:
    """The target appears only once it is whole, checked and on the disk."""
    target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if free_bytes(target) < source.stat().st_size + _BYTES_TO_LEAVE:
        raise OSError(0, "there is too little free space")
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)  # it holds the secrets of games in play
        with reading(source) as original, closing(sqlite3.connect(partial)) as duplicate:
            # In one step, which reads one moment and lets the bot write on.
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")
            if found := flaws(duplicate):
                raise sqlite3.DatabaseError(f"it is damaged ({found[0]})")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def cause(error: OSError | sqlite3.Error) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
