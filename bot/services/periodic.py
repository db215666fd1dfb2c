"""Timed work: in order at the start, and then once a minute."""

import asyncio
from collections.abc import Awaitable, Callable

from discord import utils
from discord.ext import tasks

from bot.logs import log, log_failure

Job = Callable[[], Awaitable[None]]

_SECONDS_BETWEEN_ROUNDS = 60
_SECONDS_TO_WAIT_FOR_ONE = 30


class PeriodicJobs:
    """One that hangs is left to finish by itself, and the others go on without it."""

    def __init__(self, jobs: list[Job]) -> None:
        self._jobs = jobs
        self._running: dict[Job, asyncio.Task[None]] = {}
        self._extra: asyncio.Task[None] | None = None
        self._one_round_at_a_time = asyncio.Lock()

    def start(self) -> None:
        self._rounds.start()

    def hurry(self) -> None:
        """One extra round, at once. Later calls do nothing."""
        if self._rounds.is_running() and self._extra is None:
            self._extra = asyncio.create_task(self._round())

    async def close(self) -> None:
        rounds = filter(None, [self._rounds.get_task(), self._extra])
        unfinished = [*rounds, *self._running.values()]
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)

    async def _round(self) -> None:
        async with self._one_round_at_a_time:
            for job in list(self._jobs):
                if job not in self._running or self._running[job].done():
                    self._running[job] = asyncio.create_task(_do(job))
                    await asyncio.wait([self._running[job]], timeout=_SECONDS_TO_WAIT_FOR_ONE)
                else:
                    log.warning("The job %s is still running.", job.__qualname__)

    # Not a plain sleep, which simcord would wait out in real time before answering a click.
    @tasks.loop(seconds=_SECONDS_BETWEEN_ROUNDS)
    async def _rounds(self) -> None:
        await self._round()
        # The next round is counted from now, or the loop would make up for all that it missed.
        now, rounds = utils.utcnow(), self._rounds
        late = (now - (rounds.next_iteration or now)).total_seconds()
        rounds.change_interval(seconds=(rounds.seconds or 0) + late + _SECONDS_BETWEEN_ROUNDS)


async def _do(job: Job) -> None:
    try:
        await job()
    except Exception as error:
        log_failure(f"doing the job {job.__qualname__}", error)
