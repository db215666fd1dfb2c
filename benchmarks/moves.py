"""A move without its picture, from the click to the redrawn panel, over a real connection.

Each side of a ratio is a process of its own. They take turns move by move, and each is left to
finish its turn post before the next is timed. Files are not allowed, so the board is text.
"""

import asyncio
import statistics
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from discord import Permissions

from benchmarks import length, processes
from benchmarks.figures import Figure, ratio
from benchmarks.first_release import first_release
from benchmarks.games import Moment, history, late
from benchmarks.stock import Seated, seat, stocking
from bot.messages.playing.picker import Spot
from rules import GAMES
from rules.picker import Pick
from rules.record import Record
from tests.hosting.many_tables import multiply
from tests.wire import payloads
from tests.wire.host import Host
from tests.wire.screen import Message
from tests.wire.stand_in import StandIn

LATE_MOVES = 8
FEW, MANY = 100, 100_000
# The length of each stored game's log.
_STORED_MOVES = 10
_SECONDS_TO_COME_TO_REST = 0.01
# discord.py waits 2 seconds for servers, and then the bot makes its first round.
_SECONDS_TO_START = 3
_FIRST_RELEASE = """
import asyncio, sys
from benchmarks import moves

moves.MOVES_A_GAME = int(sys.argv[1])
cpu = asyncio.run(moves.against_a_bare_handler())[-1]
print(cpu.value, cpu.detail)
"""


class Side:
    """One process under test, and how long each game's moves have taken in it."""

    def __init__(self, discord: StandIn, host: Host) -> None:
        self.discord, self.host = discord, host
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self._panels: dict[int, Message] = {}

    def median(self, key: str) -> float:
        return statistics.median(self.seconds[key])

    def cpu_seconds(self) -> float:
        return processes.cpu_seconds(self.host.bot.pid)

    async def play(self, table: Seated, before: Moment, record: Record) -> None:
        """Press Confirm on the move that this record tells of."""
        number, posts = record.input.seat, self.discord.posts[table.channel.id]
        decision, posted = before.match().decision(number), len(posts)
        spot = Spot(table.id, number, decision).at(Pick(tuple(record.input.move.split())))
        panel = await self.click(table, number, spot.control("confirm"))
        assert not panel.files
        places = [control.split(":")[-6:-3] for _, control, _ in panel.controls]
        moved_on = [str(table.id), str(number), str(decision + 1)]
        assert moved_on in places, panel.text
        if record.handed_over:
            assert not (await self.discord.post_number(table.channel, posted)).files
        await asyncio.sleep(_SECONDS_TO_COME_TO_REST)

    async def click(self, table: Seated, number: int, control: str) -> Message:
        panel = self._panels.setdefault(table.id, Message(table.id, table.channel.id))
        exchange = await self.discord.send_click(
            table.people[number], table.channel, panel, control
        )
        await exchange
        self.seconds[table.game].append(exchange.seconds_to_answer)
        return panel


@asynccontextmanager
async def _sides(count: int) -> AsyncIterator[list[Side]]:
    no_files = payloads.PERMISSIONS & ~Permissions(attach_files=True).value
    async with AsyncExitStack() as stack:
        stack.enter_context(patch.object(payloads, "PERMISSIONS", no_files))
        guild = partial(payloads.guild, permissions=no_files)
        stack.enter_context(patch.object(payloads, "guild", guild))
        sides = []
        for _ in range(count):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            discord = await stack.enter_async_context(StandIn())
            sides.append(Side(discord, await stack.enter_async_context(Host(discord, folder))))
        yield sides


def _ratios(name: str, side: Side, yardstick: Side, most: float) -> list[Figure]:
    return [ratio(f"{name}: {key}", side.median(key), yardstick.median(key), most) for key in GAMES]


def _spread(key: str) -> list[int]:
    """Moments from all through the game, each of which has a next one."""
    moves, wanted = len(history(key)) - 1, _moves_a_game()
    return [index * moves // wanted for index in range(wanted)]


def _moves_a_game() -> int:
    return length.of(150, short=60)


def _late_starts() -> list[tuple[str, int]]:
    """Each game once a round, at a moment that leaves enough moves to play."""
    starts = [(key, min(late(key), len(history(key)) - 1 - LATE_MOVES)) for key in GAMES]
    return starts * length.of(5, short=2)


async def _seat_at(side: Side, places: list[tuple[str, int]], log: int) -> list[Seated]:
    """A table at each of these moments, with at most this many entries in its log."""
    async with stocking(side.host.database) as manager:
        return [
            await seat(manager, side.discord, history(key)[max(0, index + 1 - log) : index + 1])
            for key, index in places
        ]


async def against_a_bare_handler() -> list[Figure]:
    places = [(key, index) for key in GAMES for index in _spread(key)]
    async with _sides(2) as (ours, bare):
        tables = await _seat_at(ours, places, log=3)
        await ours.host.serve()
        quiet = {"stderr": asyncio.subprocess.DEVNULL}
        bare.host.bot = await bare.host.launch(launcher="benchmarks.bare_bot", **quiet)
        await bare.discord.until(lambda: bare.discord.gateway.identified)
        await asyncio.sleep(_SECONDS_TO_START)
        started = ours.cpu_seconds(), bare.cpu_seconds()
        for table, (key, index) in zip(tables, places, strict=True):
            await ours.play(table, history(key)[index], history(key)[index + 1].record)
            await bare.click(table, 0, "bare")
            await asyncio.sleep(_SECONDS_TO_COME_TO_REST)
        our_cpu, bare_cpu = (
            (side.cpu_seconds() - start) / len(places)
            for side, start in zip((ours, bare), started, strict=True)
        )
    return [
        *_ratios("Against a bare handler", ours, bare, 3),
        ratio("CPU a move, with its turn post: today", our_cpu, bare_cpu, 2.5),
    ]


async def late_in_a_game() -> list[Figure]:
    """One side plays on at a table with its whole log; the other has a new table for each move."""
    starts = _late_starts()
    places = [(key, start + move) for key, start in starts for move in range(LATE_MOVES)]
    async with _sides(2) as (long, empty):
        old_tables = await _seat_at(long, starts, log=max(start + 1 for _, start in starts))
        new_tables = await _seat_at(empty, places, log=1)
        async with stocking(empty.host.database) as manager, manager.database.transaction() as sql:
            await sql.run("DELETE FROM log")
            await sql.run("DELETE FROM turns")
        for side in (long, empty):
            await side.host.serve()
        for number, (key, index) in enumerate(places):
            move = history(key)[index], history(key)[index + 1].record
            pairs = [(long, old_tables[number // LATE_MOVES]), (empty, new_tables[number])]
            for side, table in pairs[:: (-1) ** number]:
                await side.play(table, *move)
    return _ratios("Late, against an empty log", long, empty, 1.5)


async def among_many_games() -> list[Figure]:
    starts = _late_starts()
    async with _sides(2) as sides:
        tables = []
        for side, total in zip(sides, (MANY, FEW), strict=True):
            tables.append(await _seat_at(side, starts, log=_STORED_MOVES))
            async with (
                stocking(side.host.database) as manager,
                manager.database.transaction() as sql,
            ):
                await multiply(sql, tables[-1][0].id, total)
                assert await sql.value(int, "SELECT count(*) FROM matches") == total
            await side.host.serve()
        for move in range(LATE_MOVES):
            for (key, start), *pair in zip(starts, *tables, strict=True):
                before, after = history(key)[start + move : start + move + 2]
                for side, table in list(zip(sides, pair, strict=True))[:: (-1) ** move]:
                    await side.play(table, before, after.record)
    return _ratios(f"{MANY:,} stored, against {FEW}", *sides, 1.5)


def figures() -> Iterator[Figure]:
    yield from asyncio.run(against_a_bare_handler())
    value, detail = first_release().run(_FIRST_RELEASE, _moves_a_game()).strip().split(" ", 1)
    yield Figure("CPU a move, with its turn post: first release", float(value), "×", None, detail)


def growth() -> Iterator[Figure]:
    for benchmark in (late_in_a_game, among_many_games):
        yield from asyncio.run(benchmark())
