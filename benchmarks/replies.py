"""From a person's move to the computer's, with and without an animation being made meanwhile."""

import asyncio
import statistics
import time
from collections.abc import Iterator

from benchmarks import length
from benchmarks.crowd import Crowd, Visit, serving
from benchmarks.figures import Figure
from benchmarks.first_release import TODAY, Release, first_release, scratch
from benchmarks.stock import Seated
from tests.wire.screen import Message

# A long game to animate, and then tables at which a person moves before computers.
_STOCK = """
import asyncio, pathlib, sys
from benchmarks.games import history
from benchmarks.stock import seat, stocking
from tests.wire.stand_in import StandIn

async def stock():
    discord = StandIn()
    async with stocking(pathlib.Path(sys.argv[1])) as manager:
        await seat(manager, discord, history("51st-state"))
        for _ in range(12):
            await seat(manager, discord, history("armadora")[:1], [1])

asyncio.run(stock())
"""
_HEAD_START = 0.5


async def _reply(crowd: Crowd, table: Seated) -> float:
    """From the click that hands over, until its panel has come and the computer has moved."""

    def seat(number: int) -> tuple[int, float | None]:
        query = "SELECT turns_taken, awaited_since FROM seats WHERE table_id = ? AND number = ?"
        return crowd.database.execute(query, [table.id, number]).fetchone()

    visit = Visit(table, table.people[0])
    while not seat(0)[0]:
        start = time.perf_counter()
        visit = Visit(table, visit.person, (await crowd.click(visit))[1])
    for _ in range(12_000):
        if seat(1)[0]:
            break
        await asyncio.sleep(0.01)
    return time.perf_counter() - start


async def _replies(release: Release) -> tuple[float, float]:
    async with serving(release, scratch() / "replies.db") as crowd:
        (long, *tables), alone, meanwhile = crowd.tables, [], []
        await _reply(crowd, tables.pop())  # starts the workers
        for _ in range(length.of(5, short=1)):
            alone.append(await _reply(crowd, tables.pop()))
            post = Message(long.id, long.channel.id)
            animation = await crowd.host.discord.send_click(
                long.people[0], long.channel, post, f"animation:{long.id}"
            )
            await asyncio.sleep(_HEAD_START)
            assert not animation.answers
            meanwhile.append(await _reply(crowd, tables.pop()))
            assert "game.gif" in (await animation).files
        return statistics.median(alone), statistics.median(meanwhile)


def figures() -> Iterator[Figure]:
    first_release().run(_STOCK, scratch() / "replies.db")
    for release, most in ((first_release(), None), (TODAY, 1000)):
        alone, meanwhile = asyncio.run(_replies(release))
        detail = f"{meanwhile:.2f} s against {alone:.2f} s"
        name = f"Later during an animation: {release.name}"
        yield Figure(name, max(0, meanwhile - alone) * 1000, "ms", most, detail)
