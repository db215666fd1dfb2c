"""The real `turnkeeper serve` under a crowd: how soon it answers, what it sends, what it holds.

Clicks arrive at random moments, whether or not the bot keeps up. Each is the next click of one of
the people who are taking their turn just then: Play, and then any control that picks or confirms.
"""

import asyncio
import itertools
import math
import sqlite3
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from benchmarks import processes
from benchmarks.figures import Figure, percentile
from benchmarks.games import history
from benchmarks.stock import Seated, seat, stocking
from rules import GAMES
from tests.wire.host import Host
from tests.wire.payloads import Person
from tests.wire.screen import Exchange, Message
from tests.wire.stand_in import StandIn

TABLES, CLICKS_A_SECOND, SECONDS = 200, 10, 100
WARM_UP_SECONDS = 20
_HIGHER_RATES = (15, 20, 30)
_GAMES_OF_EACH = 6
_PEOPLE_AT_ONCE = 30
_TABLES_A_SERVER = 10
# Discord does not count these against its 50 requests a second.
_EXEMPT = ("/interactions/", "/webhooks/")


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


class Crowd:
    def __init__(self, discord: StandIn, database: sqlite3.Connection, tables: list[Seated]):
        self._discord, self._database = discord, database
        self._chance = Random(1)
        self._idle = deque(self._chance.sample(tables, len(tables)))
        self._ready: deque[Visit] = deque()

    async def click_for(self, seconds: float, rate: float) -> list[Exchange]:
        arrivals, clicks = Random(seconds), []
        start = time.perf_counter()
        for offset in sorted(arrivals.uniform(0, seconds) for _ in range(round(seconds * rate))):
            await asyncio.sleep(start + offset - time.perf_counter())
            while (visit := self._next_visit()) is None:
                # Every table waits for the bot, so nobody has anything to click.
                unanswered = [click for click in clicks if not click.done()]
                await asyncio.wait(unanswered, return_when=asyncio.FIRST_COMPLETED)
            clicks.append(asyncio.create_task(self._go_on(visit)))
        return await asyncio.gather(*clicks)

    async def click(self, visit: Visit) -> Exchange:
        channel = visit.table.channel
        message = visit.panel or Message(visit.table.id, channel.id)
        pick = self._chance.choice(visit.picks)
        exchange = await self._discord.send_click(visit.person, channel, message, *pick)
        panel = await exchange
        assert panel.files, panel.text
        return exchange

    async def _go_on(self, visit: Visit) -> Exchange:
        exchange = await self.click(visit)
        visit = Visit(visit.table, visit.person, exchange.answers[0])
        if visit.picks:
            self._ready.append(visit)
        else:
            self._idle.append(visit.table)
        return exchange

    def _next_visit(self) -> Visit | None:
        if len(self._ready) >= _PEOPLE_AT_ONCE:
            return self._ready.popleft()
        query = """SELECT number FROM seats
                   WHERE table_id = ? AND awaited_since IS NOT NULL AND computer IS NULL"""
        for _ in range(len(self._idle)):
            table = self._idle.popleft()
            if awaited := self._database.execute(query, [table.id]).fetchone():
                return Visit(table, table.people[awaited[0]])
            self._idle.append(table)
        return self._ready.popleft() if self._ready else None


@dataclass(frozen=True)
class Run:
    """`clicks`, `seconds` and the shares of a core leave out the warm-up; the rest include it."""

    warm_up: list[Exchange]
    clicks: list[Exchange]
    seconds: float
    bot_share: float
    workers_share: float
    hand_overs: int
    counted_requests: int
    bot_megabytes: float
    workers_megabytes: float

    @property
    def megabytes(self) -> float:
        return self.bot_megabytes + self.workers_megabytes


async def run(tables: int, rate: float, seconds: float) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        servers = math.ceil(tables / _TABLES_A_SERVER)
        async with StandIn(guilds=servers) as discord, Host(discord, Path(folder)) as host:
            seated = await _seat_all(host, tables)
            await host.serve()
            with closing(sqlite3.connect(host.database)) as database:
                found = await _watch(host, database, seated, rate, seconds)
            assert "ERROR" not in host.output, host.output
            return found


async def _seat_all(host: Host, count: int) -> list[Seated]:
    """Every game, at every stage. Half of the refereed tables have a computer among the people.

    At one table of each refereed game only computers play, so that the workers never rest.
    """
    chance, tables = Random(0), []
    async with stocking(host.database) as manager:
        for key in (key for key, game in GAMES.items() if game.refereed):
            everyone = range(history(key)[0].match().players)
            tables.append(await seat(manager, host.discord, history(key)[:1], everyone))
        for key in itertools.islice(itertools.cycle(GAMES), count - len(tables)):
            moments = history(key, chance.randrange(_GAMES_OF_EACH))
            end = chance.randrange(len(moments)) + 1
            match = moments[end - 1].match()
            resting = [each for each in range(match.players) if each not in match.waiting()]
            computers = resting[: chance.randrange(2)] if match.game.refereed else []
            tables.append(
                await seat(manager, host.discord, moments[max(0, end - 3) : end], computers)
            )
    return tables


async def _watch(
    host: Host, database: sqlite3.Connection, tables: list[Seated], rate: float, seconds: float
) -> Run:
    discord, pid, crowd = host.discord, host.bot.pid, Crowd(host.discord, database, tables)

    def count(name: str) -> int:
        return database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]

    def cpu_seconds() -> tuple[float, float]:
        return processes.cpu_seconds(pid), sum(map(processes.cpu_seconds, processes.children(pid)))

    turns_before, requests_before = count("turns"), len(discord.requests)
    warm_up = await crowd.click_for(WARM_UP_SECONDS, rate)
    before, start = cpu_seconds(), time.perf_counter()
    clicks = await crowd.click_for(seconds, rate)
    taken = time.perf_counter() - start
    shares = [(now - then) / taken for now, then in zip(cpu_seconds(), before, strict=True)]
    # Whatever the bot keeps for each table, it now keeps for all of them.
    for table in tables:
        await crowd.click(Visit(table, table.people[0]))
    megabytes = (
        processes.peak_megabytes(pid),
        sum(map(processes.peak_megabytes, processes.children(pid))),
    )
    await host.stop()
    requests = discord.requests[requests_before:]
    counted = sum(not line.split()[1].startswith(_EXEMPT) for line in requests)
    hand_overs = count("turns") - turns_before - count("outbox")
    return Run(warm_up, clicks, taken, *shares, hand_overs, counted, *megabytes)


def answering(found: Run) -> list[Figure]:
    def timing(name: str, seconds: list[float], percent: int, most: int | None) -> Figure:
        detail = f"{len(seconds):,} clicks; median {percentile(seconds, 50) * 1000:.0f} ms"
        return Figure(name, percentile(seconds, percent) * 1000, "ms", most, detail)

    acknowledged = [each.seconds_to_acknowledge for each in found.warm_up + found.clicks]
    redrawn = [each.seconds_to_answer for each in found.warm_up + found.clicks]
    warm = len(found.warm_up)
    return [
        timing("99% acknowledged within", acknowledged[warm:], 99, 250),
        timing("99% redrawn within", redrawn[warm:], 99, 1000),
        timing("Slowest acknowledgement, warm-up included", acknowledged, 100, 3000),
        timing(f"Slowest redraw in the first {WARM_UP_SECONDS} s", redrawn[:warm], 100, None),
        Figure("Clicks answered a second", len(found.clicks) / found.seconds),
        Figure("The bot's use of a core", found.bot_share * 100, "%"),
        Figure("The computers' use of a core", found.workers_share * 100, "%"),
        Figure(
            "Counted requests a hand-over",
            found.counted_requests / found.hand_overs,
            most=2,
            detail=f"{found.counted_requests} for {found.hand_overs} hand-overs",
        ),
    ]


def memory(found: Run, tables: int) -> Figure:
    detail = f"bot {found.bot_megabytes:.0f}, workers {found.workers_megabytes:.0f}"
    return Figure(f"Peak memory, {tables:,} tables", found.megabytes, "MB", 400, detail)


def figures() -> Iterator[Figure]:
    few = asyncio.run(run(TABLES, CLICKS_A_SECOND, SECONDS))
    yield from answering(few)
    yield memory(few, TABLES)
    many = asyncio.run(run(10 * TABLES, CLICKS_A_SECOND, SECONDS))
    yield memory(many, 10 * TABLES)
    yield Figure("Memory at ten times the tables", many.megabytes / few.megabytes, "×", 1.1)


def headroom() -> Iterator[Figure]:
    """More clicks than the target asks for, to see what gives out first."""
    for rate in _HIGHER_RATES:
        for figure in answering(asyncio.run(run(TABLES, rate, SECONDS / 4))):
            yield replace(figure, name=f"{rate}/s: {figure.name}", most=None)
