"""People who click on a real `turnkeeper serve`, of today or of the first release.

Clicks arrive at random moments, whether or not the bot keeps up. Each is the next click of one of
the people who are taking their turn just then: Play, and then any control on their panel that picks
or confirms. Both releases start from the same database, which the first release wrote.
"""

import asyncio
import math
import shutil
import sqlite3
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from benchmarks import processes
from benchmarks.figures import percentile
from benchmarks.first_release import Release, first_release, scratch
from benchmarks.stock import Seated
from tests.wire.host import Host
from tests.wire.payloads import Channel, Person
from tests.wire.screen import Message
from tests.wire.stand_in import StandIn

TABLES = 200
_PEOPLE_AT_ONCE = 30
_TABLES_A_SERVER = 10
_MEDIA_GALLERY = 12

# Every game, at every stage. Half of the refereed tables have a hard computer among the people, and
# at one table of each refereed game only computers play.
_STOCK = """
import asyncio, pathlib, sys
from benchmarks import load
from tests.wire.host import Host
from tests.wire.stand_in import StandIn

folder, tables, servers = sys.argv[1:]
asyncio.run(load._seat_all(Host(StandIn(guilds=int(servers)), pathlib.Path(folder)), int(tables)))
"""


@dataclass(frozen=True)
class Visit:
    """A person who is taking a turn, and their panel once they have opened it."""

    table: Seated
    person: Person
    panel: Message | None = None

    @property
    def picks(self) -> list[tuple[str, str | None]]:
        if self.panel is None:
            return [(f"play:{self.table.id}", None)]
        return [(name, value) for _, name, value in self.panel.controls if name.startswith("m:")]


@dataclass(frozen=True)
class Click:
    acknowledged: float
    redrawn: float
    has_picture: bool


@dataclass(frozen=True)
class Stretch:
    """Some seconds at one rate. The CPU time is that of the bot and all its workers."""

    clicks: list[Click]
    cpu_seconds: float

    @property
    def pictured_within(self) -> float:
        """For 99% of clicks. A panel that fell back to text counts as never."""
        return percentile((c.redrawn if c.has_picture else math.inf for c in self.clicks), 99)


class Crowd:
    def __init__(self, host: Host, database: sqlite3.Connection, tables: list[Seated]):
        self.host, self.database, self.tables = host, database, tables
        self._chance = Random(1)
        self._idle = deque(self._chance.sample(tables, len(tables)))
        self._ready: deque[Visit] = deque()

    async def click_in_turn(self, count: int) -> Stretch:
        """As fast as the bot answers, four at a time."""
        used = processes.family_cpu_seconds(self.host.bot.pid)

        async def one_after_another() -> list[Click]:
            return [await self.take_a_step() for _ in range(count // 4)]

        runs = await asyncio.gather(*(one_after_another() for _ in range(4)))
        return self._stretch([click for run in runs for click in run], used)

    async def click_for(self, seconds: float, rate: float) -> Stretch:
        arrivals, clicks = Random(seconds * rate), []
        start, used = time.perf_counter(), processes.family_cpu_seconds(self.host.bot.pid)
        for offset in sorted(arrivals.uniform(0, seconds) for _ in range(round(seconds * rate))):
            await asyncio.sleep(start + offset - time.perf_counter())
            clicks.append(asyncio.create_task(self.take_a_step()))
        return self._stretch(await asyncio.gather(*clicks), used)

    def _stretch(self, clicks: list[Click], cpu_before: float) -> Stretch:
        return Stretch(clicks, processes.family_cpu_seconds(self.host.bot.pid) - cpu_before)

    async def take_a_step(self) -> Click:
        if (visit := self._next_visit()) is None:
            # Every table is taken, so a new spectator looks at one, and the rate holds.
            person = self.host.discord.person("spectator")
            return (await self.click(Visit(self._chance.choice(self.tables), person)))[0]
        click, panel = await self.click(visit)
        visit = Visit(visit.table, visit.person, panel)
        if visit.picks:
            self._ready.append(visit)
        else:
            self._idle.append(visit.table)
        return click

    async def click(self, visit: Visit) -> tuple[Click, Message]:
        channel = visit.table.channel
        message = visit.panel or Message(visit.table.id, channel.id)
        pick = self._chance.choice(visit.picks)
        sent = await self.host.discord.send_click(visit.person, channel, message, *pick)
        panel = await sent
        has_picture = any(part["type"] == _MEDIA_GALLERY for part in panel.parts)
        assert sent.seconds_to_acknowledge
        assert sent.seconds_to_answer
        return Click(sent.seconds_to_acknowledge, sent.seconds_to_answer, has_picture), panel

    def count(self, table: str) -> int:
        return self.database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    def _next_visit(self) -> Visit | None:
        if len(self._ready) >= _PEOPLE_AT_ONCE:
            return self._ready.popleft()
        query = """SELECT number FROM seats
                   WHERE table_id = ? AND awaited_since IS NOT NULL AND computer IS NULL"""
        for _ in range(len(self._idle)):
            table = self._idle.popleft()
            if awaited := self.database.execute(query, [table.id]).fetchone():
                return Visit(table, table.people[awaited[0]])
            self._idle.append(table)
        return self._ready.popleft() if self._ready else None


def crowd_on(
    release: Release, tables: int = TABLES, prepare: Callable[[Host], None] | None = None
) -> AbstractAsyncContextManager[Crowd]:
    return serving(release, _stocked(tables), math.ceil(tables / _TABLES_A_SERVER), prepare)


@asynccontextmanager
async def serving(
    release: Release, stock: Path, servers: int = 1, prepare: Callable[[Host], None] | None = None
) -> AsyncIterator[Crowd]:
    """The bot, on a copy of this database."""
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn(guilds=servers) as discord, release.host(discord, Path(folder)) as host:
            shutil.copy(stock, host.database)
            # The first release's notifications are all blank, which would fail a test.
            discord.blank_notifications = deque(maxlen=0)
            if prepare:
                prepare(host)
            with closing(sqlite3.connect(host.database)) as database:
                seated = _seated(database)
                discord.channels += (table.channel for table in seated)
                await host.serve()
                yield Crowd(host, database, seated)
            assert "ERROR" not in host.output, host.output
            await host.stop()


@cache
def _stocked(tables: int) -> Path:
    folder = scratch() / f"{tables} tables"
    first_release().run(_STOCK, folder, tables, math.ceil(tables / _TABLES_A_SERVER))
    return folder / "games.db"


def _seated(database: sqlite3.Connection) -> list[Seated]:
    def people(table_id: int) -> list[Person]:
        query = "SELECT coalesce(user_id, 1), name FROM seats WHERE table_id = ? ORDER BY number"
        return [Person(*row) for row in database.execute(query, [table_id])]

    rows = database.execute("SELECT id, game, channel_id, guild_id FROM tables").fetchall()
    return [Seated(id_, game, Channel(*place), people(id_)) for id_, game, *place in rows]
