import asyncio
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot import create_bot
from bot.store import migrate as migrating
from bot.store.migrate import migrate, migrations
from bot.store.upkeep.backups import Shelf
from bot.store.upkeep.files import UnusableDatabase
from tests.hosting.meddling import damage_file, first_release, run_sql

NOW = datetime(2030, 1, 1, tzinfo=UTC)


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "games.db", dailies_kept=3)


def occasions(shelf):
    return [backup.occasion for backup in shelf.backups()]


def test_rotation_keeps_the_newest_dailies_and_all_that_the_host_made(shelf):
    migrate(shelf.database)
    for occasion in ("manual", "before-upgrade"):
        shelf.add(occasion, NOW)
    strangers = [shelf.folder / "notes.txt", shelf.folder / "other-2020-01-01-000000-daily.db"]
    cut_short = shelf.folder / "games-2029-01-01-000000-daily.db.77.partial"
    for path in (*strangers, cut_short):
        path.touch()
    for day in (1, 2, 3, 4, 30):
        shelf.add("daily", NOW + timedelta(days=day))
    shelf.rotate(NOW + timedelta(days=30))
    assert [backup.made.day for backup in shelf.backups()] == [1, 1, 4, 5, 31]
    shelf.rotate(NOW + timedelta(days=31))
    assert occasions(shelf) == ["manual", "daily", "daily", "daily"]
    assert [path.exists() for path in (*strangers, cut_short)] == [True, True, False]


def test_only_the_owner_can_read_the_games_secrets(shelf):
    migrate(shelf.database)
    paths = (shelf.database, shelf.add("manual", NOW), shelf.folder)
    assert [path.stat().st_mode & 0o077 for path in paths] == [0, 0, 0]


def test_a_damaged_database_makes_no_backup(shelf, turnkeeper):
    migrate(shelf.database)
    damage_file(shelf.database)
    status, said = turnkeeper("backup")
    assert (status, "Cannot back up" in said, list(shelf.folder.iterdir())) == (1, True, [])


def test_a_backup_does_not_take_the_last_of_the_disk(shelf, turnkeeper, disk):
    migrate(shelf.database)
    disk.free = 1_000_000
    status, said = turnkeeper("backup")
    assert (status, "too little free space" in said) == (1, True)


def test_an_upgrade_is_backed_up_first_and_can_be_rolled_back(shelf, turnkeeper):
    first_release(shelf.database)
    run_sql(shelf.database, "INSERT INTO facts VALUES ('commands', 'as the old release had them')")
    migrate(shelf.database)
    migrate(shelf.database)
    (backup,) = shelf.backups()
    assert run_sql(shelf.database, "PRAGMA user_version") == [(len(migrations()),)]

    assert turnkeeper("restore", backup.path.name)[0] == 0
    assert run_sql(shelf.database, "PRAGMA user_version") == [(1,)]
    assert run_sql(shelf.database, "SELECT key FROM facts") == [("kept",), ("restored",)]
    assert sorted(occasions(shelf)) == ["before-restore", "before-upgrade"]


def test_a_failing_upgrade_changes_nothing_and_its_retries_pile_up_no_copies(shelf, monkeypatch):
    first_release(shelf.database)
    monkeypatch.setattr(migrating, "migrations", lambda: [*migrations(), "DROP TABLE absent;"])
    for _ in range(3):
        with pytest.raises(UnusableDatabase, match="absent"):
            migrate(shelf.database)
    assert run_sql(shelf.database, "PRAGMA user_version") == [(1,)]
    assert occasions(shelf) == []


def test_there_is_no_upgrade_without_its_backup(shelf):
    first_release(shelf.database)
    shelf.folder.write_text("a file is in the way")
    with pytest.raises(UnusableDatabase, match="Cannot back up"):
        migrate(shelf.database)
    assert run_sql(shelf.database, "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "No such file"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("words " * 99), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "malformed"),
        (damage_file, "Cannot restore"),
        (lambda path: run_sql(path, "DROP TABLE matches"), "other program"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer"),
    ],
)
def test_a_bad_backup_is_refused_and_the_database_is_untouched(shelf, turnkeeper, spoil, cause):
    migrate(shelf.database)
    before, backup = shelf.database.read_bytes(), shelf.add("manual", NOW)
    spoil(backup)
    status, said = turnkeeper("restore", backup)
    assert (status, said.count("\n"), cause in said) == (1, 1, True), said
    assert shelf.database.read_bytes() == before


def test_a_damaged_database_is_replaced_and_its_bytes_are_kept(shelf, turnkeeper):
    migrate(shelf.database)
    backup = shelf.add("daily", NOW)
    damage_file(shelf.database)
    damaged = shelf.database.read_bytes()
    assert backup.name in turnkeeper("restore")[1]
    status, said = turnkeeper("restore", backup)
    assert (status, Path(said.split()[-1]).read_bytes()) == (0, damaged)
    assert run_sql(shelf.database, "PRAGMA integrity_check") == [("ok",)]


def test_a_killed_bots_last_writes_are_kept_aside_and_not_applied_to_the_backup(shelf, turnkeeper):
    live = Path("live.db")
    migrate(live)
    backup = Shelf(live).add("manual", NOW)
    writer = sqlite3.connect(live, isolation_level=None)
    writer.execute("INSERT INTO facts VALUES ('late', 'yes')")
    for ending in ("", "-wal"):
        shutil.copy(f"{live}{ending}", f"{shelf.database}{ending}")
    writer.close()
    kept = turnkeeper("restore", backup)[1].split()[-1]
    late = "SELECT value FROM facts WHERE key = 'late'"
    assert (run_sql(kept, late), run_sql(shelf.database, late)) == ([("yes",)], [])


async def test_after_a_restore_players_are_told_and_the_lost_future_has_no_hold(server, turnkeeper):
    first, second = await server.start()
    await server.slash(first, "roll", dice="d20")
    await server.move(first, "warrior 1 a1")
    _, backup = await asyncio.to_thread(turnkeeper, "backup")
    await server.move(second, "warrior 1 a2")
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(server.coral, "game new", elsewhere, game="armadora")
    lost_lobby = server.post_with("Join", elsewhere)

    await server.bot.close()
    assert turnkeeper("restore", backup.strip())[0] == 0
    await server.env.restart_bot(create_bot(database=server.database))
    notice, turn = server.posts()[-2:]
    assert "restored a backup" in notice.text
    assert ("a1" in turn.text, turn.pinged) == (True, {second.id})
    await server.move(second, "warrior 1 a3")
    assert server.posts()[-1].pinged == {first.id}

    await server.slash(first, "roll", dice="d20")
    secrets = run_sql(server.database, "SELECT count, revealed_at IS NULL FROM roll_secrets")
    assert secrets == [(1, False), (1, True)]
    await server.start("battlelore", channel=elsewhere)
    assert "no longer stored" in (await server.press(server.dune, "Join", lost_lobby)).text
    posted = len(server.posts())
    await server.restart()
    assert len(server.posts()) == posted
