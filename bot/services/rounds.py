"""Background work in lanes: one task for each key, so that none waits behind another's."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.logs import log_failure


class Rounds:
    def __init__(self, doing: str, step: Callable[[int], Awaitable[bool]]) -> None:
        """`step` does one piece of a key's work, and says whether there was any."""
        self._doing, self._step = doing, step
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._more: set[int] = set()
        self._closed = False

    def wake(self, key: int) -> None:
        self._more.add(key)
        if key not in self._tasks and not self._closed:
            self._tasks[key] = asyncio.create_task(self._round(key))

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _round(self, key: int) -> None:
        try:
            while key in self._more:
                self._more.discard(key)
                while await self._step(key):
                    pass
        except Exception as error:
            log_failure(f"{self._doing} {key}", error)
        finally:
            del self._tasks[key]
