"""Pairing 64 players, and what opening their 32 tables does to another table's posts."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import simcord

from benchmarks.figures import Figure
from bot import create_bot
from bot.community.leagues.pairing import Plan
from bot.store.community import leagues
from bot.store.outbox import TurnPost
from tests.community.leagues.organiser import Organiser
from tests.community.leagues.seasons import season
from tests.discord.harness import Server

PLAYERS = 64


def slowest_round(plan: Plan) -> float:
    """In CPU seconds. The first Swiss round includes importing NetworkX."""
    slowest, start = 0.0, time.process_time()
    for _ in season(plan):
        slowest, start = max(slowest, time.process_time() - start), time.process_time()
    return slowest


async def post_times(folder: Path) -> tuple[float, list[float]]:
    """The seconds that another table's board takes to post: alone, and while the tables open."""
    env = simcord.Env(create_bot(database=folder / "games.db"), shard_count=1, settle_timeout=120)
    await env.start()
    server, bot = Server(env, folder / "games.db"), env.bot
    channel = server.guild.create_text_channel("other")
    await server.start(channel=channel)
    other = await server.loaded(channel)

    async def post() -> float:
        start = time.perf_counter()
        async with bot.manager.change(other.table.id) as change:
            change.post(TurnPost(other.match.inputs))
        await bot.delivery.finished(other.table.id)
        return time.perf_counter() - start

    async def keep_posting() -> list[float]:
        seconds = []
        while await leagues.is_opening_tables(bot.database.reads, 1):
            seconds.append(await post())
        return seconds

    posting: list[asyncio.Task[list[float]]] = []

    async def begin(*_: object) -> None:
        posting[:] = posting or [asyncio.create_task(keep_posting())]

    try:
        alone = await post()
        bot.booked_tables.on_open.append(begin)
        await Organiser.start(server, "swiss", PLAYERS)
        assert len(server.channel.threads) == PLAYERS // 2
        return alone, await posting[0]
    finally:
        await bot.close()
        await env.shutdown()


def figures() -> Iterator[Figure]:
    for kind in ("swiss", "round-robin", "knock-out"):
        for table_size in (2, 3, 4):
            name = f"Slowest pairing of {PLAYERS}: {kind}, {table_size} a table"
            yield Figure(name, slowest_round(Plan(kind, PLAYERS, table_size)) * 1000, "ms", 1000)
    with tempfile.TemporaryDirectory() as folder:
        alone, meanwhile = asyncio.run(post_times(Path(folder)))
    detail = f"{len(meanwhile)} posts; {alone * 1000:.0f} ms alone"
    yield Figure(
        "Slowest other post while 32 tables open", max(meanwhile) * 1000, "ms", 3000, detail
    )
