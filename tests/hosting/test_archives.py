"""Ended games are packed, and read as they did before."""

import gzip
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.services import downloads
from bot.store import archives, log
from bot.store.database import Database
from bot.tables.manager import TableManager
from rules.errors import UnreadableMatch

RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "games.db.gz"
LATER = 4e9


@pytest.fixture
async def manager(tmp_path):
    """The first release's games, all of them ended."""
    (path := tmp_path / "games.db").write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("DELETE FROM outbox")
        old.execute("UPDATE tables SET status = 'cancelled', ended_at = 1 WHERE ended_at IS NULL")
    await (database := Database(path)).open()
    yield TableManager(database, lambda: datetime.now(UTC))
    await database.close()


async def played(manager):
    return await manager.database.reads.column(int, "SELECT table_id FROM matches")


async def loose(manager):
    query = "SELECT (SELECT count(*) FROM log) + (SELECT count(*) FROM turns)"
    return await manager.database.reads.value(int, query)


async def all_that_is_read(manager):
    sql, found = manager.database.reads, []
    for table in await played(manager):
        found += [
            await log.whole(sql, table),
            await log.latest(sql, table, 0, 5),
            await log.last_move_by(sql, table, 1),
            await downloads.game(table, 0, manager),
            [await log.turn(sql, table, number) for number in await log.turn_numbers(sql, table)],
        ]
    return found


async def test_the_first_releases_games_read_the_same_once_packed(manager):
    before = await all_that_is_read(manager)
    await archives.pack_ended(manager.database, LATER)
    assert await loose(manager) == 0
    assert await all_that_is_read(manager) == before


async def test_a_failure_in_mid_packing_loses_nothing(manager):
    before, rows = await all_that_is_read(manager), await loose(manager)
    async with manager.database.transaction() as sql:
        await sql.run("CREATE TRIGGER t BEFORE UPDATE ON archives BEGIN SELECT RAISE(FAIL,''); END")
    with pytest.raises(sqlite3.IntegrityError):
        await archives.pack_ended(manager.database, LATER)
    assert (await all_that_is_read(manager), await loose(manager)) == (before, rows)


async def test_what_is_logged_during_or_after_the_packing_is_kept(manager, monkeypatch):
    table, packed = (await played(manager))[0], archives._packed

    def overtaken(parts):
        with closing(sqlite3.connect(manager.database.path)) as other, other:
            other.execute("INSERT INTO log (table_id, at, remark) VALUES (?, 1, 'during')", [table])
        return packed(parts)

    with monkeypatch.context() as patch:
        patch.setattr(archives, "_packed", overtaken)
        patch.setattr(archives, "_GAMES_A_ROUND", 1)
        await archives.pack_ended(manager.database, LATER)
    await archives.pack_ended(manager.database, LATER)
    async with manager.database.transaction() as sql:
        await log.add(sql, table, 2, "after")
    *_, during, after = await log.whole(manager.database.reads, table)
    assert (during.remark, after.remark, await loose(manager)) == ("during", "after", 1)


async def test_a_packed_log_can_be_cut_short_and_a_damaged_snapshot_is_kept(manager):
    table, reads = (await played(manager))[0], manager.database.reads
    async with manager.database.transaction() as sql:
        await sql.run("UPDATE turns SET snapshot = x'00'")
    first = await log.turn(reads, table, (await log.turn_numbers(reads, table))[0])
    await archives.pack_ended(manager.database, LATER)
    async with manager.database.transaction() as sql:
        await log.forget_after(sql, table, first)
    assert await log.last_turn(reads, table) == first


async def test_a_damaged_archive_is_named_as_such(manager):
    await archives.pack_ended(manager.database, LATER)
    async with manager.database.transaction() as sql:
        await sql.run("UPDATE archives SET packed = substr(packed, 1, 100)")
    with pytest.raises(UnreadableMatch, match="log is damaged"):
        await log.whole(manager.database.reads, (await played(manager))[0])


async def test_the_bot_packs_a_game_soon_after_its_end_and_still_replays_it(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    await server.wait(3600)
    assert await loose(server.bot.manager)
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        change.now = change.table.opened_at  # out here, the clock is not the simulated one
        change.match.resign(1)
    before = [(await server.slash(second, name)).text for name in ("log", "replay")]
    await server.wait(3600)
    assert await loose(server.bot.manager) == 0
    assert [(await server.slash(second, name)).text for name in ("log", "replay")] == before
