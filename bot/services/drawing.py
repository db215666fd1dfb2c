"""The queue for drawing boards. Past the rate that it can draw, it turns work away.

A person who waits comes before a public post, and a newer redraw of a message takes the place of an
older one that has not begun.
"""

import asyncio
import heapq
import itertools
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.services.workers import Workers, cores

T = TypeVar("T")
# Draws one picture at a time.
Drawer = Callable[[Callable[[], Any]], Awaitable[Any]]

# With a picture's own time and Discord's, this keeps a click's answer well within 3 seconds.
LONGEST_WAIT = 1.2
# How long a post lets people go first. Whoever is up has had their ping by then.
_A_POST_GIVES_WAY = 5.0
# Below the bot, so that clicks are acknowledged at once, and above the computers.
_NICER = 2
# The event loop cannot keep more of them busy.
_MOST_BY_DEFAULT = 4

# More would only fight the event loop for the interpreter.
_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="drawing")


class TooBusy(Exception):
    """The picture could not be begun within `LONGEST_WAIT`."""


class Superseded(Exception):
    """A later click will redraw the same message."""


async def in_thread(job: Callable[[], T]) -> T:
    """For pictures that are too rare to need the queue."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, job)


def render_each(render: Callable[..., bytes], focuses: Sequence[str]) -> list[bytes]:
    """A message's pictures as one job, so that it gets all of them or none."""
    return [render(focus=focus) for focus in focuses]


@dataclass(order=True)
class _Waiting:
    due: float
    arrival: int
    turn: asyncio.Future[Drawer] = field(compare=False)
    message_id: int | None = field(compare=False)


class DrawingQueue:
    """It draws in two threads until it is given processes."""

    def __init__(self) -> None:
        self._workers: list[Workers] = []
        self._free: list[Drawer] = [in_thread, in_thread]
        self._waiting: list[_Waiting] = []
        self._arrivals = itertools.count()

    @property
    def length(self) -> int:
        return sum(not each.turn.done() for each in self._waiting)

    def use_processes(self, count: int | None) -> None:
        """Call it before the first picture. Each process starts when it is first needed."""
        count = min(cores(), _MOST_BY_DEFAULT) if count is None else count
        self._workers = [Workers(1, nicer=_NICER) for _ in range(count)]
        self._free = [each.run for each in self._workers] or [in_thread, in_thread]

    def close(self) -> None:
        for each in self._workers:
            each.close()

    async def draw(
        self, job: Callable[[], T], *, for_post: bool = False, message_id: int | None = None
    ) -> T:
        """`job` must pickle. A post's picture waits as long as it takes."""
        drawer = self._free.pop() if self._free else await self._wait(for_post, message_id)
        try:
            result: T = await drawer(job)
        finally:
            self._pass_on(drawer)
        return result

    async def _wait(self, for_post: bool, message_id: int | None) -> Drawer:
        for older in self._waiting if message_id else ():
            if older.message_id == message_id:
                _turn_away(older.turn, Superseded())
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[Drawer] = loop.create_future()
        due = time.monotonic() + (_A_POST_GIVES_WAY if for_post else 0)
        heapq.heappush(self._waiting, _Waiting(due, next(self._arrivals), turn, message_id))
        timer = None if for_post else loop.call_later(LONGEST_WAIT, _turn_away, turn, TooBusy())
        try:
            return await turn
        except asyncio.CancelledError:
            if turn.done() and not turn.cancelled() and not turn.exception():
                self._pass_on(turn.result())
            raise
        finally:
            if timer:
                timer.cancel()

    def _pass_on(self, drawer: Drawer) -> None:
        while self._waiting:
            if not (turn := heapq.heappop(self._waiting).turn).done():
                turn.set_result(drawer)
                return
        self._free.append(drawer)


def _turn_away(turn: asyncio.Future[Drawer], reason: Exception) -> None:
    if not turn.done():
        turn.set_exception(reason)


# One for the process, as the cores are.
DRAWING = DrawingQueue()
