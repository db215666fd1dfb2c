"""What the commands that open the database share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import filelock
import typer
from pydantic import ValidationError

from bot.dotenv import UnreadableFile
from bot.settings import Settings, explained
from bot.store.upkeep.files import UnusableDatabase


def fail(sentence: str) -> NoReturn:
    print(sentence, file=sys.stderr)
    raise typer.Exit(1)


def read_settings() -> Settings:
    try:
        return Settings()
    except UnreadableFile as error:
        fail(str(error))
    except ValidationError as error:
        fail(explained(error))


@contextmanager
def sole_use_of(database: Path) -> Iterator[None]:
    """Two bots on one database would answer every click twice."""
    if not database.name:
        fail(f"{database} is a folder, and the database should be a file in one.")
    lock = filelock.FileLock(database.with_name(f"{database.name}.lock"), blocking=False)
    try:
        database.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except filelock.Timeout:
        fail(f"Another Turnkeeper is already running on {database}.")
    except OSError as error:
        fail(f"Cannot write to {database.parent}: {error.strerror}.")
    try:
        yield
    except UnusableDatabase as error:
        fail(str(error))
    finally:
        lock.release()
