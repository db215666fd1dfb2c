"""The real `turnkeeper serve` under a crowd: how many clicks it carries, and what it holds."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks import length, processes
from benchmarks.crowd import TABLES, Crowd, Stretch, Visit, crowd_on
from benchmarks.figures import Figure, percentile
from benchmarks.first_release import TODAY, Release, first_release

_STEP = 1.15
# The climb starts at this share of the rate at which the warm-up was answered.
_FIRST_STEP = 0.7
_MOST_MEGABYTES = 500
# Discord does not count these against its 50 requests a second.
_EXEMPT = ("/interactions/", "/webhooks/")


@dataclass(frozen=True)
class Climb:
    """`rate` is the last before two steps running that failed. The overload is twice that."""

    rate: float
    at_that_rate: Stretch
    steps: str
    overloaded: Stretch | None
    megabytes: list[float]
    requests_a_hand_over: float


async def climb(release: Release) -> Climb:
    async with crowd_on(release) as crowd:
        turns = crowd.count("turns")
        # Sprites are painted when they are first needed.
        began = time.perf_counter()
        held = await crowd.click_in_turn(length.of(1500, short=600))
        rate = _FIRST_STEP * len(held.clicks) / (time.perf_counter() - began)
        best, failures, steps = 0.0, 0, []
        while failures < 2:
            stretch = await crowd.click_for(length.of(25, short=7), rate)
            steps.append(f"{rate:.0f}/s: {stretch.pictured_within:.2f} s")
            if stretch.pictured_within <= 1:
                best, held, failures = rate, stretch, 0
            else:
                failures += 1
            rate *= _STEP
        overloaded = None
        if release is TODAY:
            overloaded = await crowd.click_for(length.of(20, short=6), 2 * (best or rate))
        megabytes = processes.family_peak_megabytes(crowd.host.bot.pid)
        sent = sum(not line.split()[1].startswith(_EXEMPT) for line in crowd.host.discord.requests)
        hand_overs = max(1, crowd.count("turns") - turns)
        return Climb(best, held, ", ".join(steps), overloaded, megabytes, sent / hand_overs)


def figures() -> Iterator[Figure]:
    first = asyncio.run(climb(first_release()))
    yield from _of_one(first, "first release", None)
    today = asyncio.run(climb(TODAY))
    yield from _of_one(today, "today", _MOST_MEGABYTES)
    assert first.rate, "the first release held no rate: is the machine busy?"
    yield Figure("Against the first release", today.rate / first.rate, "×", least=2)
    assert today.overloaded
    clicks = today.overloaded.clicks
    as_text = sum(not click.has_picture for click in clicks) / len(clicks)
    slowest = max(click.redrawn for click in clicks)
    yield Figure("At twice that rate: slowest redraw", slowest * 1000, "ms", 3000)
    yield Figure("At twice that rate: panels as text", as_text * 100, "%")


def _of_one(found: Climb, name: str, most_megabytes: int | None) -> Iterator[Figure]:
    clicks, each = found.at_that_rate.clicks, ", ".join(f"{mb:.0f}" for mb in found.megabytes)
    acknowledged = percentile((click.acknowledged for click in clicks), 99)
    cpu = found.at_that_rate.cpu_seconds / len(clicks)
    yield Figure(f"Clicks a second, 99% pictured in 1 s: {name}", found.rate, detail=found.steps)
    yield Figure(f"99% acknowledged within: {name}", acknowledged * 1000, "ms")
    yield Figure(f"CPU a click, workers included: {name}", cpu * 1000, "ms")
    yield Figure(f"Counted requests a hand-over: {name}", found.requests_a_hand_over)
    yield Figure(f"Peak memory: {name}", sum(found.megabytes), "MB", most_megabytes, each)


def many_tables() -> Iterator[Figure]:
    """Whatever the bot keeps for each table, it keeps once each has been looked at."""

    async def peak(crowd: Crowd) -> float:
        for table in crowd.tables:
            await crowd.click(Visit(table, table.people[0]))
        return processes.peak_megabytes(crowd.host.bot.pid)

    async def with_tables(count: int) -> float:
        async with crowd_on(TODAY, count) as crowd:
            return await peak(crowd)

    most = length.of(10, short=2) * TABLES
    few, many = (asyncio.run(with_tables(count)) for count in (TABLES, most))
    detail = f"{many:.0f} MB against {few:.0f} MB"
    yield Figure(
        f"The bot's memory, {most:,} tables against {TABLES}", many / few, "×", 1.1, detail
    )
