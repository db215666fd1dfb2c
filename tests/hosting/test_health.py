import asyncio
import socket
import time
from contextlib import asynccontextmanager

import pytest

from bot import health
from bot.services.monitoring.monitor import Monitor
from bot.store.database import Database
from tests.hosting.meddling import run_sql


@pytest.fixture
def systemd(monkeypatch, tmp_path):
    """Where the watchdog's word arrives."""
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setattr(health, "SECONDS_BETWEEN_REPORTS", 0.02)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        listener.setblocking(False)
        yield listener


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    yield database
    await database.close()


A_TABLE = """INSERT INTO tables (id, guild_id, channel_id, game, name, status, opener_id, options,
                                 customs, secret, opened_at, posted_through, rated)
             VALUES (1, 1, 1, 'armadora', '', 'playing', 1, '{}', '{}', x'00', 0, 0, 1)"""


def post(due_at, attempts=0):
    return f"""INSERT INTO outbox (table_id, post, nonce, attempts, due_at)
               VALUES (1, '{{}}', 'n', {attempts}, {due_at})"""


def scheduler_passed(seconds_ago):
    return f"INSERT INTO facts VALUES ('last pass', '{time.time() - seconds_ago}')"


@pytest.mark.parametrize(
    ("connected", "idle", "stored", "fault", "restarts"),
    [
        (True, 0, "SELECT 1", None, False),
        (False, 0, "SELECT 1", "not connected", False),
        (True, 400, "SELECT 1", "scheduler has not run for 6 minutes", True),
        (True, 0, post(1), "outbox has a post that is 60 minutes overdue", True),
        (True, 0, post(4e9, attempts=5), "failed 5 times", False),
        (True, 0, post("NULL", attempts=9), None, False),
    ],
)
async def test_what_is_wrong_is_named_and_only_a_stall_starves_the_watchdog(
    systemd, tmp_path, connected, idle, stored, fault, restarts
):
    async with opened(path := tmp_path / "games.db") as database:
        run_sql(path, scheduler_passed(idle))
        run_sql(path, A_TABLE)
        run_sql(path, stored)
        monitor = Monitor(path, database, lambda: connected)
        monitor._started_at -= 3600
        watch = asyncio.create_task(monitor.keep_watch())
        await asyncio.sleep(0)
        faults = await asyncio.to_thread(health.faults, path)
        await asyncio.to_thread(health.faults, path)  # by now a whole round is over
        watch.cancel()
        await asyncio.wait([watch])
    assert [fault in each for each in faults] == ([True] if fault else [])
    if restarts:
        with pytest.raises(BlockingIOError):
            systemd.recv(100)
    else:
        assert systemd.recv(100) == b"WATCHDOG=1"
