"""The longest that the event loop is held while the bot works on a very long game.

A task that sleeps for a millisecond at a time notes its longest delay, so a thread that keeps the
interpreter to itself counts too. Each job runs up to its finished message, without the upload.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, ratio
from benchmarks.games import Moment
from benchmarks.stock import seat, stocking
from bot.clocks.table_clocks import clocks_of
from bot.commands.downloads import MOST_UPLOAD
from bot.messages.card import Card
from bot.messages.clocks.reminders import digest_ping
from bot.messages.dice import tell
from bot.messages.downloads import download_cards
from bot.services import downloads
from bot.services.workers import Workers
from bot.store import clocks
from bot.store.people.rolls import Secret
from bot.tables import rolling
from bot.tables.manager import TableManager
from rules import Match
from rules.dice import parse
from tests.wire.stand_in import StandIn

TURNS, ROUNDS = 5_600, 5
MOST_MILLISECONDS = 25

Job = Callable[[], Awaitable[object]]


def long_game() -> list[Moment]:
    """Every turn has a note of the full length, in letters that take two bytes each."""
    rng, match = random.Random(1), Match.start("freeform", 2, seed=bytes(32))
    moments = []
    for turn in range(TURNS + 1):
        assert match.last
        moments.append(Moment(match.last, match.dump()))
        match.play(turn % 2, "end-turn", "".join(rng.choices("абвгдежзиклмнопрстуфхцчшэюя", k=500)))
    return moments


async def full_secret(manager: TableManager) -> Secret:
    """Roll until the secret is retired for its size."""
    roller, dice, request = rolling.Roller(1, 1, None), parse("20d6 # " + "ж" * 40), 1
    while True:
        cast = await rolling.roll(manager, roller, request, dice, tell, private=True)
        if cast.secret.revealed_at:
            return cast.secret
        request += 1


async def digest(manager: TableManager, table_id: int, user_id: int) -> None:
    async with manager.change(table_id) as change, clocks_of(change):
        waits = await clocks.waits_for(change.sql, user_id)
    assert waits
    await digest_ping(manager, waits)


async def longest_hold(job: Job) -> float:
    """In seconds: the median of several runs' longest."""
    longest = []
    for _ in range(ROUNDS):
        working, delays = asyncio.ensure_future(job()), []
        while not working.done():
            began = time.perf_counter()
            await asyncio.sleep(0.001)
            delays.append(time.perf_counter() - began)
        await working
        longest.append(max(delays))
    return statistics.median(longest)


async def measure(path: Path, workers: Workers) -> list[Figure]:
    async def download(write: downloads.Writer) -> None:
        files = await workers.run(downloads.make, path, write, "file", MOST_UPLOAD)
        for card in download_cards(Card(), files):
            card.view()
            card.files()

    async with StandIn() as discord, stocking(path) as manager:
        table = await seat(manager, discord, long_game())
        user_id = table.people[TURNS % 2].id
        export = partial(downloads.game, table.id, user_id)
        jobs: dict[str, Job] = {
            "an export": partial(download, export),
            "a person's data": partial(download, partial(downloads.personal_data, user_id)),
            "a reveal": partial(download, partial(downloads.rolls, await full_secret(manager))),
            "a digest": partial(digest, manager, table.id, user_id),
        }
        held = {name: await longest_hold(job) for name, job in jobs.items()}
        unaided = await longest_hold(partial(export, manager))
    return [
        *(
            Figure(f"Loop held by {name}", seconds * 1000, "ms", MOST_MILLISECONDS)
            for name, seconds in held.items()
        ),
        ratio("An export without a worker, against one with", unaided, held["an export"]),
    ]


def figures() -> list[Figure]:
    workers = Workers()
    try:
        with tempfile.TemporaryDirectory() as folder:
            return asyncio.run(measure(Path(folder) / "turnkeeper.db", workers))
    finally:
        workers.close()
