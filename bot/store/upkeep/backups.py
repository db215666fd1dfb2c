"""A database's backups: making them, and rotating them out."""

import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from bot.store.upkeep import files
from bot.store.upkeep.files import UnusableDatabase

Occasion = Literal["daily", "manual", "before-upgrade", "before-restore"]

_STAMP = "%Y-%m-%d-%H%M%S"
# People are promised that what they erase leaves the backups too.
_SAFETY_COPIES_LAST = timedelta(days=30)


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    occasion: str
    path: Path


class Shelf:
    """The backups of one database. Other files in its folder are never touched."""

    def __init__(self, database: Path, folder: Path | None = None, dailies_kept: int = 7) -> None:
        self.database = database
        self.folder = folder or database.parent / "backups"
        self._dailies_kept = dailies_kept

    def backups(self, occasion: Occasion | None = None) -> list[Backup]:
        """Oldest first."""
        found = self._named(rf"({occasion or '[a-z-]+'})\.db")
        return sorted(Backup(_moment(name[1]), name[2], path) for path, name in found)

    def place_for(self, occasion: Occasion, now: datetime) -> Path:
        while (path := self.folder / f"{self.database.stem}-{now:{_STAMP}}-{occasion}.db").exists():
            now += timedelta(seconds=1)
        return path

    def add(self, occasion: Occasion, now: datetime) -> Path:
        try:
            path = self.place_for(occasion, now)
            files.copy(self.database, path)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f"Cannot back up {self.database} to {self.folder}: {files.cause(error)}."
            ) from error
        return path

    def rotate(self, now: datetime) -> None:
        """Call it after a good backup. What the host made on purpose is the host's to delete."""
        safety = (*self.backups("before-upgrade"), *self.backups("before-restore"))
        old = [each.path for each in self.backups("daily")[: -self._dailies_kept]]
        old += [each.path for each in safety if now - each.made > _SAFETY_COPIES_LAST]
        cut_short = self._named(r"[a-z-]+\.db\.\d+\.partial(-\w+)?")
        old += [path for path, name in cut_short if now - _moment(name[1]) > timedelta(hours=1)]
        for path in old:
            path.unlink(missing_ok=True)

    def _named(self, ending: str) -> list[tuple[Path, re.Match[str]]]:
        pattern = rf"{re.escape(self.database.stem)}-(\d{{4}}-\d\d-\d\d-\d{{6}})-{ending}"
        with suppress(OSError):
            paths = self.folder.iterdir()
            return [(path, name) for path in paths if (name := re.fullmatch(pattern, path.name))]
        return []


def _moment(stamp: str) -> datetime:
    return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
