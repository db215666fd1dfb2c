"""Processes that think and animate at low priority, leaving a core for people's clicks.

These are plain child processes rather than a `ProcessPoolExecutor`, whose workers outlive a killed
parent, cannot be stopped one by one, and import the host program's main module again.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from rules import data_sets

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_JOB = 120  # seconds


class WorkerFailed(OSError):
    """A worker died, hung, or raised. The message holds no values, so it is safe to log."""


class Workers:
    def __init__(self) -> None:
        self.count = min(max(1, (os.cpu_count() or 1) - 1), 4)
        self._free = asyncio.Semaphore(self.count)
        self._idle: list[subprocess.Popen[bytes]] = []
        self._busy: set[subprocess.Popen[bytes]] = set()
        # The hashes of the data sets that each has been sent: a job's views only name theirs.
        self._sent: WeakKeyDictionary[subprocess.Popen[bytes], set[str]] = WeakKeyDictionary()

    async def run(self, job: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        """Call a module-level function in a worker, once one is free."""
        async with self._free:
            process = self._living_process()
            self._busy.add(process)
            sent = self._sent.setdefault(process, set())
            unsent = [each for each in data_sets.known() if each.hash not in sent]
            sent.update(each.hash for each in unsent)
            try:
                asking = asyncio.to_thread(_ask, process, (unsent, job, arguments, named))
                result: T = await asyncio.wait_for(asking, _LONGEST_JOB)
            except BaseException:
                _stop(process)
                raise
            finally:
                self._busy.discard(process)
            self._idle.append(process)
            return result

    def close(self) -> None:
        for process in (*self._idle, *self._busy):
            _stop(process)
        self._idle.clear()

    def _living_process(self) -> subprocess.Popen[bytes]:
        while self._idle:
            if (process := self._idle.pop()).poll() is None:
                return process
            _stop(process)
        environment = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )


def _ask(process: subprocess.Popen[bytes], job: object) -> Any:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        result, failure = pickle.load(process.stdout)
    except (EOFError, OSError, ValueError, pickle.UnpicklingError):
        raise WorkerFailed("the worker died") from None
    if failure:
        raise WorkerFailed(failure)
    return result


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _work() -> None:
    """Answer jobs until the bot's end of the pipe closes, however the bot ended."""
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            new_data, job, arguments, named = pickle.load(sys.stdin.buffer)
            for data_set in new_data:
                data_sets.remember(data_set)
            try:
                answer = (job(*arguments, **named), "")
            except Exception as error:
                frames = "".join(traceback.format_tb(error.__traceback__))
                answer = (None, f"{type(error).__name__} in the worker\n{frames}")
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
