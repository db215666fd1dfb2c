"""Looks for what is wrong in a database, changing nothing. It may run beside the bot."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from bot.game_checks import fault_in
from bot.store import matches
from bot.store.outbox import any_post
from bot.store.upkeep import files
from bot.store.upkeep.backups import Shelf
from data import DataError
from rules import GAMES

_BYTES_TO_SPARE = 200_000_000


@dataclass(frozen=True)
class Damage:
    table_id: int
    channel_id: int
    reason: str
    # The saved game may well be sound: it cannot be opened until a data file is corrected.
    in_data_file: bool = False

    def __str__(self) -> str:
        return f"Table {self.table_id}, in channel {self.channel_id}: {self.reason}"


@dataclass(frozen=True)
class Backlog:
    """A table's unsent posts. Held ones wait for someone to act at a parked table."""

    table_id: int
    channel_id: int
    posts: int
    attempts: int
    held: bool


def low_disk(shelf: Shelf) -> str | None:
    """A warning, where there is little room beyond what the next backup takes."""
    size = shelf.database.stat().st_size if files.nearest(shelf.database).is_file() else 0
    for folder in (shelf.database.parent, shelf.folder):
        if (free := files.free_bytes(folder)) < size + _BYTES_TO_SPARE:
            return f"The disk that holds {folder} has only {free // 1_000_000} MB free."
    return None


def statuses(connection: sqlite3.Connection) -> dict[str, int]:
    return dict(connection.execute("SELECT status, count(*) FROM tables GROUP BY status"))


def without_their_game(connection: sqlite3.Connection) -> dict[str, int]:
    """How many unfinished tables each game has that is not installed."""
    query = """SELECT game, count(*) FROM tables WHERE status IN ('lobby', 'playing', 'shelved')
               GROUP BY game"""
    return {game: count for game, count in connection.execute(query) if game not in GAMES}


def orphans(connection: sqlite3.Connection) -> int:
    return len(connection.execute("PRAGMA foreign_key_check").fetchall())


def damaged_games(connection: sqlite3.Connection) -> list[Damage]:
    """Ended games too, and each is drawn."""
    return list(_damaged(connection, "status = 'playing' OR state IS NOT NULL", draw=True))


def damaged_among(database: Path, table_ids: list[int]) -> list[Damage]:
    """A job for a worker, which has no connection of the bot's."""
    with files.reading(database) as connection:
        marks = ", ".join("?" * len(table_ids))
        found = _damaged(connection, f"id IN ({marks})", *table_ids, draw=False)
        return [damage for damage in found if not damage.in_data_file]


def _damaged(
    connection: sqlite3.Connection, condition: str, *values: int, draw: bool
) -> Iterator[Damage]:
    query = f"""SELECT id, channel_id, game, CAST(state AS BLOB) FROM tables
                LEFT JOIN matches ON table_id = id WHERE {condition}"""
    for table_id, channel_id, game, state in connection.execute(query, values):
        if game not in GAMES:
            continue
        matches.fetch_data_now(connection, state or b"")
        try:
            if reason := fault_in(state or b"", draw=draw):
                yield Damage(table_id, channel_id, reason)
        except DataError as error:
            yield Damage(table_id, channel_id, f"It waits for {error}", in_data_file=True)


def backlogs(connection: sqlite3.Connection) -> list[Backlog]:
    query = """SELECT table_id, channel_id, count(*), max(attempts), max(due_at) IS NULL
               FROM outbox JOIN tables ON tables.id = table_id GROUP BY table_id"""
    return [Backlog(*row) for row in connection.execute(query)]


def unreadable_posts(connection: sqlite3.Connection) -> list[int]:
    """Their ids in the outbox."""
    rows = connection.execute("SELECT id, CAST(post AS BLOB) FROM outbox")
    return [post_id for post_id, post in rows if not _is_post(post)]


def _is_post(stored: bytes) -> bool:
    try:
        msgspec.json.decode(stored, type=any_post())
    except ValueError:
        return False
    return True
