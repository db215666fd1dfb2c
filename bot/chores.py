"""Timed work: in order at the start, and then once a minute."""

import asyncio
from collections.abc import Awaitable, Callable

from discord import utils
from discord.ext import tasks

from bot.logs import log, log_failure

Chore = Callable[[], Awaitable[None]]

_SECONDS_BETWEEN_ROUNDS = 60
_SECONDS_TO_WAIT_FOR_ONE = 30


class Chores:
    """One that hangs is left to finish by itself, and the others go on without it."""

    def __init__(self, chores: list[Chore]) -> None:
        self._chores = chores
        self._running: dict[Chore, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._rounds.start()

    async def close(self) -> None:
        unfinished = [*filter(None, [self._rounds.get_task()]), *self._running.values()]
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)

    # Not a plain sleep, which simcord would wait out in real time before answering a click.
    @tasks.loop(seconds=_SECONDS_BETWEEN_ROUNDS)
    async def _rounds(self) -> None:
        for chore in list(self._chores):
            if chore not in self._running or self._running[chore].done():
                self._running[chore] = asyncio.create_task(_do(chore))
                await asyncio.wait([self._running[chore]], timeout=_SECONDS_TO_WAIT_FOR_ONE)
            else:
                log.warning("The chore %s is still running.", chore.__qualname__)
        # The next round is counted from now, or the loop would make up for all that it missed.
        now, rounds = utils.utcnow(), self._rounds
        late = (now - (rounds.next_iteration or now)).total_seconds()
        rounds.change_interval(seconds=(rounds.seconds or 0) + late + _SECONDS_BETWEEN_ROUNDS)


async def _do(chore: Chore) -> None:
    try:
        await chore()
    except Exception as error:
        log_failure(f"doing the chore {chore.__qualname__}", error)
