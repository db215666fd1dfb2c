"""Runs a job on a stranger's data in a process of its own, which is killed at a limit."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot import pack_checks
from bot.services.workers import WorkerFailed, Workers
from rules.packs.mistakes import Mistake

T = TypeVar("T")

# CPU time, so that a busy machine turns nothing down. Workers limit the time on the clock too.
PACK_SECONDS = 60
_MOST_MEMORY = 2 << 30


class Stopped(Exception):
    """The job ran out of time or memory, or failed."""


async def run(seconds: int, job: Callable[[], T]) -> T:
    """`job` is a module-level function, or a `partial` of one."""
    # Nice enough to give way to clicks, but not to be starved into the limit on the clock.
    own = Workers(1, nicer=2)
    try:
        return await own.run(_within, seconds, job)
    except (WorkerFailed, TimeoutError) as error:
        raise Stopped from error
    finally:
        own.close()


async def check_pack(
    content: bytes, file_name: str, *, play: bool = True
) -> pack_checks.Passed | list[Mistake]:
    try:
        return await run(PACK_SECONDS, partial(pack_checks.check, content, file_name, play=play))
    except Stopped:
        return [Mistake(0, "The check failed, or ran out of time or memory. Try smaller numbers.")]


def _within(seconds: int, job: Callable[[], T]) -> T:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_AS, _MOST_MEMORY)):
            with suppress(ValueError, OSError):  # the system's own limit is lower, or it has none
                resource.setrlimit(kind, (most, most))
    return job()
