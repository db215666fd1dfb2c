"""Memory over a week: a day's clicks, and then the bot's clock jumps to the next day.

So reminders, backups and the packing of ended games all happen. The memory is what is resident in
the bot and its workers at the end of a day's clicks.
"""

import asyncio
from collections.abc import Iterator

from benchmarks import length, processes
from benchmarks.crowd import crowd_on
from benchmarks.figures import Figure
from benchmarks.first_release import TODAY, Release, first_release
from tests.wire.host import Host

_CLOCK = """
from datetime import UTC, datetime, timedelta
from pathlib import Path

def now():
    return datetime.now(UTC) + timedelta(days=Path("days").stat().st_size)
"""


def _set_clock(host: Host) -> None:
    (host.folder / "days").touch()
    (host.folder / "jumping_clock.py").write_text(_CLOCK)
    host.patches["discord.utils.utcnow"] = {"name": "jumping_clock.now"}


async def _days(release: Release) -> list[float]:
    async with crowd_on(release, prepare=_set_clock) as crowd:
        megabytes = []
        for day in range(7):
            (crowd.host.folder / "days").write_bytes(bytes(day))
            await crowd.click_in_turn(length.of(2000, short=500))
            megabytes.append(processes.family_megabytes(crowd.host.bot.pid))
        return megabytes


def figures() -> Iterator[Figure]:
    for release in (TODAY,) if length.SHORT else (first_release(), TODAY):
        days = asyncio.run(_days(release))
        detail = ", ".join(f"{each:.0f}" for each in days) + " MB"
        most = 1.1 if release is TODAY else None
        yield Figure(f"Day 7 against day 1: {release.name}", days[-1] / days[0], "×", most, detail)
