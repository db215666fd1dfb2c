"""Reviews of finished games. A worker reads the game for itself, judges it and draws the result."""

import asyncio
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from bot.services.downloads import from_snapshot
from bot.services.workers import Workers
from bot.store import log
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable
from bot.tables.manager import TableManager
from renderers import render
from renderers.animation import spread
from renderers.chance_chart import chance_chart
from rules.computer import review
from rules.computer.review import Choice, Mistake
from rules.record import Record
from rules.view import AnyView

# A longer game is looked at in this many places, evenly apart.
MOST_POINTS, MOST_GOES = 150, 150
_MOST_MOVES_A_GO = 40
# Beside the time for judging the goes.
_FOR_THE_CHART = 0.25
_MOST_KEPT = 8
# Discord lets an answer wait for 15 minutes.
_MOST_WAITING = 12


@dataclass(frozen=True)
class Review:
    """Turns are hand-overs, numbered as in the replay."""

    chances: dict[int, float]
    chart: bytes
    mistakes: list[Mistake]
    boards: list[bytes]
    goes: int
    goes_weighed: int


class Reviews:
    """One at a time, so that the other worker for long jobs stays free. The latest are kept."""

    def __init__(self, manager: TableManager, workers: Workers) -> None:
        self._manager, self._workers = manager, workers
        self._kept: dict[tuple[object, ...], Review] = {}
        self._lock, self._waiting = asyncio.Lock(), 0

    async def of(self, loaded: LoadedTable, seat: int) -> Review:
        # The names are in the pictures, and one may since have been erased.
        key = (loaded.table.id, loaded.table.secret, seat, *loaded.names)
        if key in self._kept:
            return self._kept[key]
        if self._waiting >= _MOST_WAITING:
            raise Refused("I have many games to review just now. Try again in a few minutes.")
        self._waiting += 1
        try:
            async with self._lock:
                if key not in self._kept:
                    job = partial(make_review, loaded.table.id, seat, review.SECONDS)
                    path = self._manager.database.path
                    self._kept[key] = await self._workers.run(from_snapshot, path, job)
                    self._kept = dict(list(self._kept.items())[-_MOST_KEPT:])
                return self._kept[key]
        finally:
            self._waiting -= 1


async def make_review(table_id: int, seat: int, seconds: float, manager: TableManager) -> Review:
    clock = review.patient_clock()
    sql, loaded = manager.database.reads, await manager.read(table_id)
    numbers = await log.turn_numbers(sql, table_id)
    entries = await log.whole(sql, table_id)
    stretches = _by_turn([(e.record, not e.withdrawn) for e in entries if e.record], numbers)
    own = [
        turn
        for turn, records in enumerate(stretches)
        if any(stands and r.input.kind == "move" and r.input.seat == seat for r, stands in records)
    ]
    weighed = {own[index] for index in spread(len(own), MOST_GOES)}
    # A game that was called off has no result to end the line with, unless that is all it has.
    outcome = loaded.match.outcome()
    points = len(numbers) if outcome and outcome.winners else max(1, len(numbers) - 1)
    charted = set(spread(points, MOST_POINTS))

    views: dict[int, AnyView] = {}
    goes: dict[int, list[Choice]] = {}
    for index in sorted(weighed | charted):
        if turn := await log.turn(sql, table_id, numbers[index]):
            match = turn.match()
            views[index] = match.view(seat)
            if index in weighed:
                choices = review.choices_from(match, stretches[index], seat)
                goes[index] = list(islice(choices, _MOST_MOVES_A_GO))

    mistakes, goes_weighed = review.costliest_goes(goes, seconds, clock)
    marks = [each.turn for each in mistakes]
    chances = review.chances_over(views, seconds * _FOR_THE_CHART, clock)
    chances = dict(sorted((chances | {n: review.chance_then(views[n]) for n in marks}).items()))
    chart = chance_chart(loaded.game.title, seat, chances, marks)
    boards = [render(each.view, loaded.names, picked=each.better.move.split()) for each in mistakes]
    return Review(chances, chart, mistakes, boards, len(own), goes_weighed)


def _by_turn(
    records: Sequence[tuple[Record, bool]], numbers: Sequence[int]
) -> list[list[tuple[Record, bool]]]:
    """The records that followed each hand-over, up to the next."""
    stretches: list[list[tuple[Record, bool]]] = [[] for _ in numbers]
    for record, stands in records:
        if earlier := bisect_left(numbers, record.number):
            stretches[earlier - 1].append((record, stands))
    return stretches
