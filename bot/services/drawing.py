"""The queue for drawing boards. Past the rate that it can draw, it turns work away.

A person who waits comes before a public post, and a newer redraw of a message takes the place of an
older one that has not begun.
"""

import asyncio
import bisect
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bot.runaways import watched
from bot.services.workers import Workers, cores

T = TypeVar("T")
# Draws one picture at a time.
Drawer = Callable[[Callable[[], Any]], Awaitable[Any]]

# Twice this, with Discord's own time, keeps a click's answer within 3 seconds.
LONGEST_WAIT = 1.2
# How long a post lets people go first. Whoever is up has had their ping by then.
_A_POST_GIVES_WAY = 5.0
# How long a panel waits for the process that has its sprites, while another is free.
_WAIT_FOR_HOME = 0.5
# Below the bot, so that clicks are acknowledged at once, and above the computers.
_NICER = 2
_RUNAWAY_SECONDS = 4
# The event loop cannot keep more of them busy.
_MOST_BY_DEFAULT = 4

# More would only fight the event loop for the interpreter.
_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="drawing")


class TooBusy(Exception):
    """The picture could not be begun within `LONGEST_WAIT`, or finished within twice that."""


class Superseded(Exception):
    """A later click will redraw the same message."""


async def in_thread(job: Callable[[], T]) -> T:
    """For pictures that are too rare to need the queue."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, job)


async def _in_process(worker: Workers, job: Callable[[], Any]) -> Any:
    return await worker.run(watched, _RUNAWAY_SECONDS, job)


def render_each(render: Callable[..., bytes], focuses: Sequence[str]) -> list[bytes]:
    """A message's pictures as one job, so that it gets all of them or none."""
    return [render(focus=focus) for focus in focuses]


@dataclass(eq=False)
class _Waiting:
    due: float
    turn: asyncio.Future[int]
    message_id: int | None
    # The only drawer that may take it, for the moment.
    home: int | None


class DrawingQueue:
    """It draws in two threads until it is given processes."""

    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []
        self._under_way: set[asyncio.Future[Any]] = set()
        self.use_processes(0)

    @property
    def length(self) -> int:
        return len(self._waiting)

    def use_processes(self, count: int | None) -> None:
        """Call it before the first picture. Each process starts when it is first needed."""
        count = min(cores(), _MOST_BY_DEFAULT) if count is None else count
        self._workers = [Workers(1, nicer=_NICER) for _ in range(count)]
        running: list[Drawer] = [partial(_in_process, each) for each in self._workers]
        self._drawers: list[Drawer] = running or [in_thread] * 2
        self._free = set(range(len(self._drawers)))

    def close(self) -> None:
        for each in self._workers:
            each.close()

    async def draw(
        self,
        job: Callable[[], T],
        *,
        kind: int | None = None,
        for_post: bool = False,
        message_id: int | None = None,
    ) -> T:
        """`job` must pickle. A post's picture waits as long as it takes.

        Pictures of one `kind` share sprites, so they go to the process that has those if it can
        take them soon.
        """
        for older in list(self._waiting) if message_id else ():
            if older.message_id == message_id:
                self._turn_away(older, Superseded())
        home = kind % len(self._workers) if self._workers and kind is not None else None
        due = time.monotonic() + (_A_POST_GIVES_WAY if for_post else 0)
        number = await self._wait(_Waiting(due, asyncio.Future(), message_id, home), for_post)
        drawing: asyncio.Future[T] = asyncio.ensure_future(self._drawers[number](job))
        self._under_way.add(drawing)
        drawing.add_done_callback(partial(self._finish, number))
        # A process may be slow to start. It is left to finish, and the next picture is quick.
        left = due + 2 * LONGEST_WAIT - time.monotonic()
        await asyncio.wait([drawing], timeout=left if self._workers and not for_post else None)
        if not drawing.done():
            raise TooBusy
        return drawing.result()

    def _finish(self, number: int, drawing: asyncio.Future[Any]) -> None:
        self._under_way.discard(drawing)
        if not drawing.cancelled():
            drawing.exception()  # nobody may be left to ask for it
        self._release(number)

    async def _wait(self, waiting: _Waiting, for_post: bool) -> int:
        bisect.insort(self._waiting, waiting, key=lambda each: each.due)
        self._hand_out()
        later, timers, turn = asyncio.get_running_loop().call_later, [], waiting.turn
        if not turn.done() and waiting.home is not None:
            timers.append(later(_WAIT_FOR_HOME * (4 if for_post else 1), self._let_go, waiting))
        if not turn.done() and not for_post:
            timers.append(later(LONGEST_WAIT, self._turn_away, waiting, TooBusy()))
        try:
            return await asyncio.shield(turn)
        except asyncio.CancelledError:
            if not turn.done():
                self._waiting.remove(waiting)
            elif not turn.exception():
                self._release(turn.result())
            raise
        finally:
            for timer in timers:
                timer.cancel()

    def _hand_out(self) -> None:
        for number in sorted(self._free):
            if waiting := next((w for w in self._waiting if w.home in (None, number)), None):
                self._free.remove(number)
                self._waiting.remove(waiting)
                waiting.turn.set_result(number)

    def _release(self, number: int) -> None:
        self._free.add(number)
        self._hand_out()

    def _let_go(self, waiting: _Waiting) -> None:
        waiting.home = None
        self._hand_out()

    def _turn_away(self, waiting: _Waiting, reason: Exception) -> None:
        if waiting in self._waiting:
            self._waiting.remove(waiting)
            waiting.turn.set_exception(reason)


# One for the process, as the cores are.
DRAWING = DrawingQueue()
