"""Pictures a second with one drawing process and with two, beside the first release's threads."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

from benchmarks import length
from benchmarks.figures import Figure
from benchmarks.first_release import first_release
from benchmarks.games import history, late
from bot.services.drawing import DrawingQueue
from renderers import render
from rules import GAMES

_FIRST_RELEASE = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
from benchmarks.games import history, late
from renderers import render
from rules import GAMES

views = [history(key)[late(key)].match().view(None) for key in GAMES]
with ThreadPoolExecutor(2) as threads:
    for rounds in (2, int(sys.argv[1])):
        start = time.perf_counter()
        count = len(list(threads.map(render, views * rounds)))
print(count / (time.perf_counter() - start))
"""


async def _rate(workers: int, rounds: int) -> float:
    views = [history(key)[late(key)].match().view(None) for key in GAMES]
    queue = DrawingQueue()
    queue.use_processes(workers)
    try:
        for times in (4, rounds):  # the first pass starts the workers, and paints their sprites
            start = time.perf_counter()
            jobs = (queue.draw(partial(render, view), for_post=True) for view in views * times)
            count = len(await asyncio.gather(*jobs))
        return count / (time.perf_counter() - start)
    finally:
        queue.close()


def figures() -> Iterator[Figure]:
    rounds = length.of(100, short=25)
    first = float(first_release().run(_FIRST_RELEASE, rounds))
    yield Figure("Pictures a second: first release", first)
    one, two = (asyncio.run(_rate(workers, rounds)) for workers in (1, 2))
    yield Figure("Pictures a second: one worker", one)
    yield Figure("Pictures a second: two workers", two)
    yield Figure("Two workers against one", two / one, "×")
