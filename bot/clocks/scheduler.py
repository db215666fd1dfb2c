"""The pass that rings each alarm that is due, and keeps the bot's downtime off the clocks."""

import time
from collections.abc import Callable

from bot.clocks import reminders
from bot.logs import log_failure
from bot.store import clocks, installed, key_values
from bot.store.database import Sql
from bot.store.people.preferences import HOUR
from bot.tables.manager import TableManager

_MOST_TABLES_A_PASS = 500
_SECONDS_APART_AFTER_DOWNTIME = 5.0
_LEAST_SUSPENSION = 120
_LAST_PASS = "last pass"


async def last_pass(sql: Sql) -> float | None:
    stored = await key_values.get(sql, _LAST_PASS)
    return float(stored) if stored else None


class Scheduler:
    def __init__(self, manager: TableManager, online: Callable[[], bool]) -> None:
        self._manager = manager
        self._online = online
        # How far the manager's clock was ahead of the steady one; None unless the last pass ran.
        self._lead: float | None = None
        # Games are installed only between runs, so these tables are looked for once.
        self._not_installed: list[int] | None = None

    async def run(self) -> None:
        if not self._online():
            # Given back pass by pass, since a move may come before the first pass after the outage.
            self._lead = None
            await self._account_for_downtime()
            self._lead = None
            return
        await self._account_for_downtime()
        sql = self._manager.database.reads
        for table_id in await clocks.due(sql, self._manager.now(), _MOST_TABLES_A_PASS):
            await self._ring(table_id)

    async def _account_for_downtime(self) -> None:
        """The steady clock stands still while the machine is suspended, which is downtime too."""
        async with self._manager.database.transaction() as sql:
            now = self._manager.now()
            lead = now - time.monotonic()
            was_down = self._lead is None or lead - self._lead > _LEAST_SUSPENSION
            if self._not_installed is None:
                self._not_installed = await clocks.not_installed(sql)
            if last := await last_pass(sql):
                # For a table whose game is not installed, all time is downtime.
                owed = None if was_down else self._not_installed
                await clocks.give_back(sql, max(now - last, 0), now, owed)
                await installed.hold_leagues(sql, max(now - last, 0))
            if last and was_down:
                await clocks.spread(sql, now, _SECONDS_APART_AFTER_DOWNTIME, within=HOUR)
            await key_values.put(sql, _LAST_PASS, repr(now))
        self._lead = lead

    async def _ring(self, table_id: int) -> None:
        try:
            async with self._manager.change(table_id) as change:
                await reminders.ring(change)
        except Exception as error:
            # One damaged table must not keep the others from their reminders.
            log_failure(f"ringing the alarm of table {table_id}", error)
            async with self._manager.database.transaction() as sql:
                await clocks.postpone(sql, table_id, self._manager.now() + HOUR)
