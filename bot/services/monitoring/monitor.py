"""Looks at the running bot every few seconds, for `turnkeeper health`, systemd and the metrics."""

import asyncio
import os
import socket
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot import health
from bot.clocks.scheduler import last_pass
from bot.health import Report
from bot.services.monitoring import metrics
from bot.store.database import Database
from bot.store.upkeep import vital_signs

_SECONDS_BETWEEN_COUNTS = 60


class Monitor:
    def __init__(self, path: Path, database: Database, connected: Callable[[], bool]) -> None:
        self._path, self._database, self._connected = path, database, connected
        self._started_at = time.time()
        self._counted_at = 0.0
        # The oldest post's nonce, and since when it has waited. A retry overwrites its due time.
        self._oldest = ("", 0.0)

    async def keep_watch(self) -> None:
        with health.reporting_lock(self._path):
            while True:
                report = await self._look()
                with suppress(OSError):  # `health` tells of a report that does not come
                    await asyncio.to_thread(health.write, self._path, report)
                # A restart would not cure an outage at Discord, and uses up the day's connections.
                if not report.stalls:
                    _tell_systemd("WATCHDOG=1")
                await asyncio.sleep(health.SECONDS_BETWEEN_REPORTS)

    async def _look(self) -> Report:
        sql, connected = self._database.reads, self._connected()
        metrics.CONNECTED.set(connected)
        try:
            waiting, passed_at = await vital_signs.waiting(sql), await last_pass(sql)
            if time.time() > self._counted_at + _SECONDS_BETWEEN_COUNTS and metrics.is_served():
                self._counted_at = time.time()
                metrics.TABLES_IN_PLAY.set(await vital_signs.tables_in_play(sql))
        except sqlite3.Error as error:
            return Report(time.time(), connected, database_error=str(error))
        now = time.time()
        if waiting.oldest_nonce != self._oldest[0]:
            self._oldest = (waiting.oldest_nonce, min(waiting.first_due_at or now, now))
        metrics.OUTBOX_POSTS.set(waiting.posts)
        metrics.OUTBOX_AGE.set(now - self._oldest[1] if waiting.posts else 0)
        return Report(
            written_at=now,
            connected=connected,
            scheduler_paused=now - max(passed_at or 0, self._started_at),
            post_overdue=now - max(waiting.first_due_at or now, self._started_at),
            post_failures=waiting.most_attempts,
        )


def _tell_systemd(state: str) -> None:
    """sd_notify(3). An address that starts with @ is in the abstract namespace."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + address[1:] if address[0] == "@" else address)
