"""`turnkeeper backup` and `turnkeeper restore`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.store.upkeep import restoring
from bot.store.upkeep.files import UnusableDatabase
from bot.terminal.hosting import fail, read_settings, sole_use_of


def backup() -> None:
    """Copy the database to the backup folder. The bot can go on running."""
    settings = read_settings()
    if not settings.database.is_file():
        fail(f"There is no database at {settings.database}.")
    try:
        print(settings.shelf.add("manual", datetime.now(UTC)))
    except UnusableDatabase as error:
        fail(str(error))


def restore(
    file: Annotated[Path | None, typer.Argument(help="Leave it out to list the backups.")] = None,
) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    shelf = read_settings().shelf
    if file is None:
        listing = "".join(f"\n  {each.path.name}" for each in shelf.backups())
        advice = f"Name the backup to restore. In {shelf.folder}, oldest first:{listing}"
        fail(advice if listing else f"There are no backups in {shelf.folder}.")
    if not file.exists() and (shelf.folder / file).exists():
        file = shelf.folder / file
    with sole_use_of(shelf.database):
        kept = restoring.restore(shelf, file, datetime.now(UTC))
    print(f"Restored {file}. When the bot starts, it shows each table how its game stands.")
    if kept:
        print(f"The database that it replaced is kept as {kept}")
