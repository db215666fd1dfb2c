"""Processes for work that would hold up people's clicks. Each kind of work has its own.

These are plain child processes rather than a `ProcessPoolExecutor`, whose workers outlive a killed
parent, cannot be stopped one by one, and import the host program's main module again.
"""

import asyncio
import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Timer
from typing import Any, ParamSpec, Self, TypeVar
from weakref import WeakKeyDictionary

from rules import data_sets

P = ParamSpec("P")
T = TypeVar("T")

_Process = subprocess.Popen[bytes]

_LONGEST_JOB = 120  # seconds
# Pillow then keeps a picture in pieces, which fit the holes that sprites leave in the heap.
_SMALL_BLOCKS = {"PILLOW_BLOCK_SIZE": "64k"}


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class WorkerFailed(OSError):
    """A worker died, hung, or raised. The message holds no values, so it is safe to log."""


class Workers:
    """Up to `count` processes, started as they are needed. By default, one fewer than the cores.

    Each runs this much `nicer` than the bot. With `idle_seconds`, it ends after that long
    without a job, and so gives its memory back.
    """

    def __init__(
        self, count: int | None = None, *, nicer: int = 10, idle_seconds: float | None = None
    ) -> None:
        self.count = count or min(max(1, cores() - 1), 4)
        self._nicer, self._idle_seconds = nicer, idle_seconds
        self._free = asyncio.Semaphore(self.count)
        self._idle: list[_Process] = []
        self._busy: set[_Process] = set()
        self._retiring: Timer | None = None
        # The loop's own threads are few, and slow jobs could take them all.
        self._threads = ThreadPoolExecutor(self.count, "worker")
        # The hashes of the data sets that each has been sent: a job's views only name theirs.
        self._sent: WeakKeyDictionary[_Process, set[str]] = WeakKeyDictionary()

    @classmethod
    def for_long_jobs(cls) -> Self:
        """Two, so that a download need not wait for a review. They give way to all other work."""
        return cls(2, nicer=13, idle_seconds=20)

    async def run(self, job: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        """Call a module-level function in a worker, once one is free."""
        async with self._free:
            process, loop = self._living_process(), asyncio.get_running_loop()
            self._busy.add(process)
            sent = self._sent.setdefault(process, set())
            unsent = [each for each in data_sets.known() if each.hash not in sent]
            sent.update(each.hash for each in unsent)
            try:
                async with asyncio.timeout(_LONGEST_JOB):
                    answer: tuple[T, str] = await loop.run_in_executor(
                        self._threads, _ask, process, (unsent, job, arguments, named)
                    )
            except BaseException:
                _stop(process)
                raise
            finally:
                self._busy.discard(process)
            self._idle.append(process)
            if self._idle_seconds is not None:
                self._stop_timer()
                # Not the loop's timer, which a simulated Discord would wait for.
                self._retiring = Timer(self._idle_seconds, self._stop_idle)
                self._retiring.daemon = True
                self._retiring.start()
        result, failure = answer
        if failure:
            raise WorkerFailed(failure)
        return result

    def close(self) -> None:
        self._stop_timer()
        self._stop_idle()
        for process in self._busy:
            _stop(process)

    def _stop_timer(self) -> None:
        if self._retiring:
            self._retiring.cancel()

    def _stop_idle(self) -> None:
        while process := self._take_idle():
            _stop(process)

    def _take_idle(self) -> _Process | None:
        """In one step, since the timer's thread takes them too."""
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _living_process(self) -> _Process:
        while process := self._take_idle():
            if process.poll() is None:
                return process
            _stop(process)
        environment = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(self._nicer)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_SMALL_BLOCKS
            | environment
            | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )


def _ask(process: _Process, job: object) -> Any:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, ValueError, pickle.UnpicklingError):
        raise WorkerFailed("the worker died") from None


def _stop(process: _Process) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _work() -> None:
    """Answer jobs until the bot's end of the pipe closes, however the bot ended."""
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    gc.freeze()  # or each full collection would go through all that was imported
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
