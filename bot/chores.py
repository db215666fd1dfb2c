"""Timed work: in order at the start, and then once a minute."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.logs import log, log_failure

Chore = Callable[[], Awaitable[None]]

_SECONDS_BETWEEN_ROUNDS = 60
_SECONDS_TO_WAIT_FOR_ONE = 30


async def keep_doing(chores: list[Chore]) -> None:
    """One that hangs is left to finish by itself, and the others go on without it."""
    running: dict[Chore, asyncio.Task[None]] = {}
    try:
        while True:
            for chore in list(chores):
                if chore not in running or running[chore].done():
                    running[chore] = asyncio.create_task(_do(chore))
                    await asyncio.wait([running[chore]], timeout=_SECONDS_TO_WAIT_FOR_ONE)
                else:
                    log.warning("The chore %s is still running.", chore.__qualname__)
            await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
    finally:
        for task in running.values():
            task.cancel()
        await asyncio.gather(*running.values(), return_exceptions=True)


async def _do(chore: Chore) -> None:
    try:
        await chore()
    except Exception as error:
        log_failure(f"doing the chore {chore.__qualname__}", error)
