import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot import create_bot
from bot.store.migrate import migrate
from bot.store.upkeep.backups import Shelf
from tests.hosting.meddling import damage_file, damage_game, first_release, run_sql

DATABASE = Path("games.db")


@pytest.fixture(autouse=True)
def _token(_own_machine, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not.a.token")


def problems(said):
    return [line for line in said.splitlines() if line.startswith("PROBLEM")]


def old_backup(days):
    return Shelf(DATABASE).add("daily", datetime.now(UTC) - timedelta(days=days))


def test_a_new_installation_is_well_and_the_doctor_leaves_no_trace(turnkeeper):
    status, said = turnkeeper("doctor")
    assert (status, "no database" in said, list(Path().iterdir())) == (0, True, [])
    assert "not.a.token" not in said


def test_an_old_database_is_checked_but_not_upgraded(turnkeeper):
    first_release(DATABASE)
    before = DATABASE.read_bytes()
    status, said = turnkeeper("doctor")
    assert (status, "upgrade" in said, DATABASE.read_bytes()) == (0, True, before)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: Path(".env").write_text("TURNKEEPER_BACKUP=x"), "TURNKEEPER_BACKUP in"),
        (lambda: Path("backups").touch(), "Cannot write"),
        (lambda: damage_file(DATABASE), "estore a backup"),
        (lambda: run_sql(DATABASE, "PRAGMA user_version = 999"), "newer"),
        (lambda: run_sql(DATABASE, "INSERT INTO matches VALUES (7, '')"), "left over"),
        (lambda: old_backup(days=3), "3 days old"),
        (lambda: damage_file(old_backup(days=0)), "is damaged"),
    ],
)
def test_each_problem_is_named(turnkeeper, spoil, cause):
    migrate(DATABASE)
    spoil()
    status, said = turnkeeper("doctor")
    assert (status, cause in problems(said)[0]) == (1, True), said


def test_a_low_disk_and_a_missing_token_are_problems(turnkeeper, disk, monkeypatch):
    disk.free = 50_000_000
    monkeypatch.delenv("DISCORD_TOKEN")
    token, space = problems(turnkeeper("doctor")[1])
    assert ("DISCORD_TOKEN" in token, "only 50 MB" in space) == (True, True)


async def test_the_outbox_is_checked_while_the_bot_runs(server, turnkeeper):
    first, _ = await server.start()
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    await server.move(first, "warrior 1 a1")
    status, said = turnkeeper("doctor")
    assert (status, "is parked" in said, "1 playing" in said) == (0, True, True)

    run_sql(DATABASE, "UPDATE outbox SET attempts = 9, due_at = 9e9, post = '{'")
    unreadable, stuck = problems(turnkeeper("doctor")[1])
    assert ("cannot be read" in unreadable, "failed 9 times" in stuck) == (True, True)
    await server.bot.close()
    assert (await asyncio.to_thread(turnkeeper, "doctor", "--mend"))[0] == 0


async def test_a_damaged_game_is_mended_to_its_last_turn_and_goes_on(server, turnkeeper):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    await server.move(second, "palisade a1-b1")
    await server.bot.close()
    damage_game(DATABASE)
    (problem,) = problems(turnkeeper("doctor")[1])
    assert f"Table 1, in channel {server.channel.id}" in problem

    status, said = await asyncio.to_thread(turnkeeper, "doctor", "--mend")
    assert (status, "back at its last turn" in said) == (0, True)
    # The doctor stamped its posts with the real time, which the simulated clock has to reach.
    run_sql(DATABASE, "UPDATE outbox SET due_at = 0")
    await server.env.restart_bot(create_bot(database=server.database))
    notice, turn = server.posts()[-2:]
    assert ("was damaged" in notice.text, turn.pinged) == (True, {second.id})
    await server.move(second, "warrior 1 a2")
    assert server.posts()[-1].pinged == {first.id}
    assert "palisade" not in server.posts()[-1].text.lower()


async def test_a_game_whose_snapshot_is_damaged_too_is_left_as_it_is(server, turnkeeper):
    await server.start()
    await server.bot.close()
    damage_game(DATABASE)
    run_sql(DATABASE, "UPDATE turns SET snapshot = x'00'")
    status, said = await asyncio.to_thread(turnkeeper, "doctor", "--mend")
    assert (status, "cannot be mended" in said) == (1, True)
