"""Plays the computers' seats. The database is the queue, so a turn goes on after a restart.

A long think has a process of its own, so that it holds up nobody. There is one at a time: a second
expert who is up meanwhile thinks briefly, in the workers that everyone shares.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.logs import log_failure
from bot.runaways import watched
from bot.services.workers import Workers
from bot.store import tables
from bot.store.notices.tables import Trouble
from bot.store.tables import Seat
from bot.tables.change import Change
from bot.tables.loaded import LoadedTable
from bot.tables.manager import TableManager
from rules.catalogue import game_of
from rules.computer import STRENGTHS, choose_at, choose_within
from rules.computer.player import LONGEST_GO
from rules.view import AnyView

# The seconds for which one go may keep a shared worker.
_SHARED_GO = 2.0
# The part of a go's remaining time that one move may take.
_A_MOVE = 1 / 3
# The seconds by which a pack may make a move overrun, and the rest that a failure then earns.
_GRACE, _PACKED_REST = 4, 3600


@dataclass
class _Go:
    """Where a computer thinks about one go, and for how many seconds more."""

    workers: Workers
    seconds: float

    async def choose(self, view: AnyView, strength: str) -> str:
        if not _thinks_long(strength):
            return await self._run(choose_at, view, strength)
        started = time.monotonic()
        move = await self._run(choose_within, view, strength, self.seconds * _A_MOVE)
        self.seconds -= time.monotonic() - started
        return move

    async def _run(self, job: Callable[..., str], view: AnyView, *rest: object) -> str:
        if game_of(view).pack:
            return await self.workers.run(watched, self.seconds + _GRACE, job, view, *rest)
        return await self.workers.run(job, view, *rest)


class Computers:
    def __init__(self, manager: TableManager, workers: Workers) -> None:
        self._manager = manager
        self._workers = workers
        self._hands: set[asyncio.Task[None]] = set()
        self._in_hand: set[int] = set()
        self._called_again = False
        # Tables whose computer failed: left alone until the next minute, and told only once.
        self._resting: set[int] = set()
        self._told: set[int] = set()
        self._resting_until: dict[int, float] = {}
        self._thinking_long = False
        self._closed = False

    def notice(self, change: Change) -> None:
        if change.table.id not in self._in_hand and _thinking(change):
            self._wake()

    async def resume(self) -> None:
        now = self._manager.now()
        self._resting_until = {key: end for key, end in self._resting_until.items() if end > now}
        self._resting = set(self._resting_until)
        self._wake()

    async def close(self) -> None:
        self._closed = True
        for task in self._hands:
            task.cancel()
        await asyncio.gather(*self._hands, return_exceptions=True)

    def _wake(self) -> None:
        # One more than the workers, so that none idles while a move is being stored.
        self._called_again = True
        hands = len(self._hands) - self._thinking_long
        if hands <= self._workers.count and not self._closed:
            task = asyncio.create_task(self._play_waiting_tables())
            self._hands.add(task)
            task.add_done_callback(self._hands.discard)

    async def _play_waiting_tables(self) -> None:
        try:
            while self._called_again:
                self._called_again = False
                while (table_id := await self._longest_waiting()) is not None:
                    await self._attend(table_id)
        except Exception as error:
            log_failure("looking for computers' turns", error)

    async def _longest_waiting(self) -> int | None:
        spoken_for = len(self._in_hand) + len(self._resting) + self._workers.count
        waiting = await tables.awaiting_computers(self._manager.database.reads, spoken_for + 1)
        return next((each for each in waiting if each not in self._in_hand | self._resting), None)

    async def _attend(self, table_id: int) -> None:
        self._in_hand.add(table_id)
        loaded = None
        try:
            loaded = await self._manager.read(table_id)
            with self._go(_thinking(loaded)) as go:
                while await self._move(loaded, go):
                    self._told.discard(table_id)
                    loaded = await self._manager.read(table_id)
        except Exception as error:
            if await tables.get(self._manager.database.reads, table_id) is None:
                return  # a game in a DM goes at once with its player's data
            log_failure(f"playing for the computer at table {table_id}", error)
            self._resting.add(table_id)
            if loaded and loaded.game.pack:
                self._resting_until[table_id] = self._manager.now() + _PACKED_REST
            if table_id not in self._told:
                self._told.add(table_id)
                async with self._manager.change(table_id) as change:
                    change.post(Trouble("computer stuck"))
        finally:
            self._in_hand.discard(table_id)

    @contextmanager
    def _go(self, seat: Seat | None) -> Iterator[_Go]:
        if self._thinking_long or not (seat and seat.computer and _thinks_long(seat.computer)):
            yield _Go(self._workers, _SHARED_GO)
            return
        self._thinking_long, own = True, Workers()
        self._wake()  # another hand, for the tables that wait behind this one
        try:
            yield _Go(own, LONGEST_GO)
        finally:
            own.close()
            self._thinking_long = False

    async def _move(self, loaded: LoadedTable, go: _Go) -> bool:
        """Whether the same turn goes on. After a hand-over, other tables come first."""
        seat = _thinking(loaded)
        if seat is None or seat.computer is None:
            return False
        decision = loaded.match.decision(seat.number)
        move = await go.choose(loaded.match.view(seat.number), seat.computer)
        async with self._manager.change(loaded.table.id) as change:
            # People may have resigned, undone or ended the game while it thought.
            still_up = change.table.status == "playing" and move in change.match.moves(seat.number)
            if still_up and change.match.decision(seat.number) == decision:
                change.match.play(seat.number, move)
        return not any(record.handed_over for record in change.records)


def _thinks_long(strength: str) -> bool:
    return STRENGTHS[strength].skill.seconds > _SHARED_GO


def _thinking(loaded: LoadedTable) -> Seat | None:
    seats = loaded.seats if loaded.table.status == "playing" else []
    return next((seat for seat in seats if seat.computer and seat.awaited_since is not None), None)
