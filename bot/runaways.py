"""Stops rules that a pack has sent into a loop, in whichever thread they run.

A pack's limits and computer games make that rare, but cannot rule it out, and moves are played on
the event loop. A signal could not reach the other threads, nor work on Windows.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

from rules.position import Position

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 0.2
_WATCHED = ("rules.", "renderers")


class Runaway(Exception):
    """Raised inside a call on a packed game that has gone on for too long."""


class Watchdog:
    """Allows one call this much CPU time, and a tenth of it once its pack has been stopped."""

    def __init__(self, seconds: float = 2) -> None:
        self.seconds = seconds
        self._closed = threading.Event()
        self._calls: dict[int, tuple[FrameType, float]] = {}
        self._stopped: set[str] = set()

    def start(self) -> None:
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_LOOKS):
            self._look()

    def _look(self) -> None:
        now, earlier, self._calls = time.process_time(), self._calls, {}
        for thread, innermost in sys._current_frames().items():
            if not (frames := _in_rules(innermost)):
                continue
            call, since = earlier.get(thread, (None, now))
            since = since if call is frames[-1] else now
            self._calls[thread] = frames[-1], since
            data_hash = _packed_data(frames) if now - since > self.seconds / 10 else None
            if data_hash and (now - since > self.seconds or data_hash in self._stopped):
                self._stopped.add(data_hash)
                _interrupt(thread, frames[-1])


def watched(seconds: float, job: Callable[..., T], *arguments: object) -> T:
    """For a worker, which has no watchdog of its own."""
    watchdog = Watchdog(seconds)
    watchdog.start()
    try:
        return job(*arguments)
    finally:
        watchdog.close()


def _in_rules(frame: FrameType | None) -> list[FrameType]:
    """Innermost first."""
    frames = []
    while frame:
        if frame.f_globals.get("__name__", "").startswith(_WATCHED):
            frames.append(frame)
        frame = frame.f_back
    return frames


def _packed_data(frames: list[FrameType]) -> str | None:
    for value in (value for frame in frames for value in list(frame.f_locals.values())):
        if isinstance(value, Position):
            game = value.game
            return getattr(game, "data_hash", None) if getattr(game, "pack", None) else None
    return None


def _interrupt(thread: int, call: FrameType) -> None:
    """Unless the call has ended in the meantime."""
    if call in _in_rules(sys._current_frames().get(thread)):
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread), ctypes.py_object(Runaway)
        )
