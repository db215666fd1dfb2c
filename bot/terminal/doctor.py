"""`turnkeeper doctor`: checks an installation, and with `--discord` its set-up on Discord."""

import asyncio
import os
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

from bot.findings import Finding
from bot.game_checks import data_faults
from bot.health import FAILURES_THAT_MEAN_STUCK
from bot.pack_folder import MOST_OF_A_GAME, files_in
from bot.services import confined
from bot.settings import Settings, misspellings, token_fault
from bot.store import outbox
from bot.store.database import Database
from bot.store.migrate import known_version, migrate, migrations
from bot.store.upkeep import checkup, files
from bot.store.upkeep.backups import Shelf
from bot.store.upkeep.files import UnusableDatabase
from bot.tables.manager import TableManager
from bot.tables.upkeep import recovery
from bot.terminal.hosting import fail, read_settings, sole_use_of
from rules import GAMES
from rules.plugins import Skipped
from rules.record import counted


def doctor(
    repair: Annotated[
        bool, typer.Option("--mend", help="Take damaged games back to their last turn.")
    ] = False,
    channel: Annotated[
        str | None,
        typer.Option(
            "--discord",
            metavar="CHANNEL",
            help="Instead, log in and try each kind of message in this channel (an id or link).",
        ),
    ] = None,
) -> None:
    """Check the settings, data files, database, stored games, outbox and backups."""
    settings = read_settings()
    if repair:
        _mend(settings.shelf)
    if channel is not None:
        raise typer.Exit(asyncio.run(_on_discord(settings, channel)))
    findings = [
        *_settings(settings),
        *_plugins(),
        *_data_files(),
        *_packs(settings.packs),
        *_database(settings.database),
        *_backups(settings.shelf),
    ]
    for verdict, sentence in findings:
        print(f"{verdict:8}{sentence}")
    if any(verdict == "PROBLEM" for verdict, _ in findings):
        raise typer.Exit(1)


async def _on_discord(settings: Settings, channel: str) -> int:
    """Prints each finding as it comes, since Discord's rate limits make this take a minute."""
    # Imported here so that the other commands start without discord.py.
    from bot.services.discord_check import check

    named = re.fullmatch(r"(?:\S*/channels/\d+/|<#)?(\d{1,20})(?:/\d*|>)?", channel.strip())
    if not named:
        fail("Give --discord a channel's id or link: right-click the channel, and copy either.")
    if fault := token_fault(settings):
        fail(fault)
    assert settings.token
    status = 0
    async for verdict, sentence in check(
        settings.token.get_secret_value(), int(named[1]), settings.servers
    ):
        print(f"{verdict:8}{sentence}", flush=True)
        status |= verdict == "PROBLEM"
    return status


def _settings(settings: Settings) -> Iterator[Finding]:
    fault = token_fault(settings)
    yield ("PROBLEM", fault) if fault else ("ok", "DISCORD_TOKEN is set. Only Discord can test it.")
    if too_old := files.sqlite_fault():
        yield "PROBLEM", too_old
    for sentence in misspellings():
        yield "PROBLEM", sentence
    allowed = counted(len(settings.servers), "server") if settings.servers else "Any server"
    yield "ok", f"{allowed} may use the bot."
    if settings.host_id is None:
        yield "note", "TURNKEEPER_HOST_ID is not set, so trouble is only logged."
    for folder in (settings.database.parent, settings.shelf.folder):
        nearest = files.nearest(folder)
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            yield "PROBLEM", f"Cannot write to {folder}."
    if shortage := checkup.low_disk(settings.shelf):
        yield "PROBLEM", shortage


def _plugins() -> Iterator[Finding]:
    for found in GAMES.plugins():
        yield "PROBLEM" if isinstance(found, Skipped) else "ok", str(found)


def _data_files() -> Iterator[Finding]:
    faults = data_faults(draw=True)
    for fault in faults:
        yield "PROBLEM", fault
    if not faults:
        yield "ok", "Each game starts from its data files."


def _packs(folder: Path | None) -> Iterator[Finding]:
    if folder is None:
        return
    try:
        found = files_in(folder)
    except OSError as error:
        yield "PROBLEM", f"TURNKEEPER_PACKS: cannot read {folder}: {error.strerror}."
        return
    games: Counter[str] = Counter()
    for name, content in found.items():
        result = asyncio.run(confined.check_pack(content, name))
        if isinstance(result, list):
            yield "PROBLEM", f"The pack {folder / name} is not taken in. {result[0]}"
        elif not result.note.changes:
            yield "PROBLEM", f"The pack {folder / name} changes nothing."
        else:
            games[result.game] += 1
            if games[result.game] > MOST_OF_A_GAME:
                yield "PROBLEM", f"{folder} has over {MOST_OF_A_GAME} packs for {result.game}."
    yield "ok", f"{folder} holds {counted(games.total(), 'sound pack')}."


def _database(path: Path) -> Iterator[Finding]:
    if files.nearest(path) != path:
        yield "note", f"There is no database at {path} yet. `turnkeeper serve` makes it."
        return
    try:
        with files.reading(path) as connection:
            version = known_version(connection, path)
            yield from _soundness(connection, path)
            if version < len(migrations()):
                yield "note", "The next start will back the database up, and upgrade it."
            if version:
                yield from _games(connection)
                yield from _outbox(connection)
    except UnusableDatabase as error:
        yield "PROBLEM", str(error)
    except sqlite3.Error as error:
        yield "PROBLEM", f"Cannot read {path}: {error}. If it is damaged, restore a backup."


def _soundness(connection: sqlite3.Connection, path: Path) -> Iterator[Finding]:
    if flaws := files.flaws(connection):
        yield "PROBLEM", f"{path} is damaged ({flaws[0]}). Restore a backup."
    elif orphans := checkup.orphans(connection):
        yield "PROBLEM", f"{path} has {counted(orphans, 'row')} left over from something deleted."
    else:
        yield "ok", f"{path} ({path.stat().st_size / 1e6:.1f} MB) passes its integrity check."


def _games(connection: sqlite3.Connection) -> Iterator[Finding]:
    absent = checkup.without_their_game(connection)
    for key, count in absent.items():
        waiting = counted(count, "table waits", "tables wait")
        yield "note", f"The game {key} is not installed. {waiting} for it, unharmed."
    damaged = checkup.damaged_games(connection)
    for damage in damaged:
        if damage.in_data_file:
            yield "note", str(damage)
        else:
            yield "PROBLEM", f"{damage} Stop the bot, and run `turnkeeper doctor --mend`."
    tally = ", ".join(f"{count} {status}" for status, count in checkup.statuses(connection).items())
    every = f"Every {'other ' * bool(damaged or absent)}stored game"
    yield "ok", f"{every} opens, draws and, unless over, takes a move. Tables: {tally or 'none'}."


def _outbox(connection: sqlite3.Connection) -> Iterator[Finding]:
    if unreadable := checkup.unreadable_posts(connection):
        yield "PROBLEM", f"{counted(len(unreadable), 'post')} cannot be read. `--mend` drops such."
    backlogs = checkup.backlogs(connection)
    for each in backlogs:
        where = f"Table {each.table_id}, in channel {each.channel_id},"
        if each.held:
            yield "note", f"{where} is parked: the bot may not post there."
        elif each.attempts >= FAILURES_THAT_MEAN_STUCK:
            yield "PROBLEM", f"{where} has a post that failed {each.attempts} times. See the log."
    yield "ok", f"The outbox holds {counted(sum(each.posts for each in backlogs), 'post')}."


def _backups(shelf: Shelf) -> Iterator[Finding]:
    backups = shelf.backups()
    if not backups:
        yield "note", f"There are no backups in {shelf.folder} yet. A running bot makes one a day."
        return
    newest = backups[-1]
    try:
        with files.reading(newest.path) as connection:
            flaws = files.flaws(connection)
    except sqlite3.Error as error:
        flaws = [str(error)]
    age = datetime.now(UTC) - newest.made
    if flaws:
        yield "PROBLEM", f"The newest backup, {newest.path}, is damaged ({flaws[0]})."
    elif age > timedelta(days=2):
        yield "PROBLEM", f"The newest backup, {newest.path}, is {age.days} days old."
    else:
        yield "ok", f"The newest of {counted(len(backups), 'backup')} is sound: {newest.path}"


def _mend(shelf: Shelf) -> None:
    if not shelf.database.is_file():
        fail(f"There is no database at {shelf.database}.")
    with sole_use_of(shelf.database):
        migrate(shelf.database, shelf)
        with files.reading(shelf.database) as connection:
            damaged = [each for each in checkup.damaged_games(connection) if not each.in_data_file]
            posts = checkup.unreadable_posts(connection)
        if damaged or posts:
            print(f"Backed up to {shelf.add('before-restore', datetime.now(UTC))}")
            asyncio.run(_mend_all(Database(shelf.database), damaged, posts))


async def _mend_all(database: Database, damaged: list[checkup.Damage], posts: list[int]) -> None:
    await database.open()
    try:
        async with database.transaction() as sql:
            await outbox.drop(sql, posts)
        for damage in damaged:
            repaired = await recovery.repair(
                TableManager(database, lambda: datetime.now(UTC)), damage.table_id
            )
            failure = "cannot be mended: restore a backup, or close it with /game cancel"
            print(f"Table {damage.table_id} {'is back at its last turn' if repaired else failure}.")
    finally:
        await database.close()
