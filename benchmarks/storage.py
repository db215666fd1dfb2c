"""The room that a finished game takes: how much a compacted database shrinks without it."""

import asyncio
import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.first_release import TODAY, Release, first_release, scratch
from bot.store import archives
from bot.store.database import Database
from rules import GAMES

# Several of each game, since a database grows by whole pages.
_COPIES = 6
_STOCK = """
import asyncio, pathlib, sys
from benchmarks.games import Moment, history
from benchmarks.stock import seat, stocking
from rules.computer import choose
from tests.wire.stand_in import StandIn

async def stock(folder, copies, *keys):
    for key in keys:
        discord, moments = StandIn(), history(key)
        match = moments[-1].match()
        while not match.outcome():
            view = match.view(match.waiting()[0])
            match.play(view.seat, choose(view, seconds=0))
            moments.append(Moment(match.last, match.dump()))
        async with stocking(pathlib.Path(folder, f"{key}.db")) as manager:
            for _ in range(int(copies)):
                await seat(manager, discord, moments)

asyncio.run(stock(*sys.argv[1:]))
"""


def _kilobytes(path: Path) -> float:
    with closing(sqlite3.connect(path)) as stored, closing(sqlite3.connect(":memory:")) as copy:
        copy.isolation_level, sizes = None, []
        stored.backup(copy)
        for step in ("PRAGMA foreign_keys = ON", "DELETE FROM tables"):
            copy.execute(step)
            copy.execute("VACUUM")
            sizes.append(len(copy.serialize()))
    return (sizes[0] - sizes[1]) / _COPIES / 1000


async def _pack(path: Path) -> None:
    await (database := Database(path)).open()
    await archives.pack_ended(database, math.inf)
    await database.close()


def _played_by(release: Release, keys: list[str]) -> list[Path]:
    folder = scratch() / f"finished by {release.name}"
    release.run(_STOCK, folder, _COPIES, *keys)
    return [folder / f"{key}.db" for key in keys]


def figures() -> Iterator[Figure]:
    released = first_release().run("from rules import GAMES; print(*GAMES)").split()
    keys = [key for key in released if GAMES[key].refereed]
    olds, news = (_played_by(release, keys) for release in (first_release(), TODAY))
    for key, old, new in zip(keys, olds, news, strict=True):
        before = _kilobytes(old)
        for name, path in (("The first release's game", old), ("Today's game", new)):
            asyncio.run(_pack(path))
            after = _kilobytes(path)
            detail = f"{after:.0f} KB against {before:.0f} KB"
            yield Figure(f"{name}: {key}", after / before, "×", 0.25, detail)
