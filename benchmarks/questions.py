"""A draw that is offered and ignored, after 500 turns of that and after 5,000.

The two databases take turns, and are timed in CPU seconds over all threads.
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.figures import Figure, ratio
from benchmarks.stock import stocking
from tests.hosting.ignored_questions import offer_and_play_on, table_after

TURNS = (500, 5_000)
ROUNDS = 11
MOST_RATIO = 1.5


async def measure(folder: Path) -> list[float]:
    seconds: dict[int, list[float]] = {turns: [] for turns in TURNS}
    async with AsyncExitStack() as stack:
        managers = {n: await stack.enter_async_context(stocking(folder / f"{n}.db")) for n in TURNS}
        table_ids = {n: await table_after(managers[n], n) for n in TURNS}
        for _ in range(ROUNDS):
            for turns in TURNS:
                start = time.process_time()
                await offer_and_play_on(managers[turns], table_ids[turns])
                seconds[turns].append(time.process_time() - start)
    return [statistics.median(seconds[turns]) for turns in TURNS]


def figures() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        short, long = asyncio.run(measure(Path(folder)))
    return [
        ratio(f"a question after {TURNS[1]:,} turns, against {TURNS[0]}", long, short, MOST_RATIO)
    ]
