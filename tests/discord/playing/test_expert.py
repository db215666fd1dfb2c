"""An expert's long think holds up nobody."""

import asyncio
from types import SimpleNamespace

from bot.services import computers
from bot.services.computers import Computers
from bot.services.workers import Workers
from rules import Match
from rules.computer import choose


async def waiting_for(server, *strengths, game="armadora"):
    """A table for each strength, where the computer is up and nothing plays for it."""
    await server.bot.computers.close()
    channels = [server.guild.create_text_channel(f"room{n}") for n in range(len(strengths))]
    for channel, strength in zip(channels, strengths, strict=True):
        await server.slash(server.amber, "game new", channel, game=game)
        lobby = server.post_with("Join", channel)
        await server.press(
            server.amber, strength, await server.press(server.amber, "Add computer", lobby)
        )
        await server.press(server.amber, "Start", lobby)
        if await persons_turn(server, channel):
            await server.move(server.amber, "warrior 1 a1", channel)
    return channels


async def persons_turn(server, channel):
    loaded = await server.loaded(channel)
    return loaded.match.waiting() == (loaded.seat_of(server.amber.id).number,)


async def test_other_tables_and_a_shutdown_do_not_wait_for_a_long_think(server, monkeypatch):
    first, *others = await waiting_for(server, "Expert", "Expert", "Medium")
    shared, long = [], []

    async def run(workers, _job, view, _strength, *seconds):
        (shared if workers is server.bot.workers else long).extend(seconds)
        if workers is not server.bot.workers:
            await asyncio.Event().wait()
        return choose(view, seconds=0)

    monkeypatch.setattr(Workers, "run", run)
    service = Computers(server.bot.manager, server.bot.workers)
    await service.resume()
    async with asyncio.timeout(60):
        while not all([await persons_turn(server, channel) for channel in others]):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert not await persons_turn(server, first)
        await service.close()
    assert len(long) == 1
    assert max(shared) < 1 < 6 < long[0]


async def test_an_expert_keeps_to_twenty_seconds_however_long_its_go(monkeypatch):
    now = 0.0

    async def run(_job, _view, _strength, seconds):
        nonlocal now
        now += seconds

    monkeypatch.setattr(computers, "time", SimpleNamespace(monotonic=lambda: now))
    go = computers._Go(SimpleNamespace(run=run), computers.LONGEST_GO)
    view = Match.start("armadora", 2, seed=b"any").view(0)
    for _ in range(40):
        await go.choose(view, "expert")
    assert 19 < now <= 20


async def test_an_expert_answers_from_a_process_of_its_own(server, monkeypatch):
    monkeypatch.setattr(computers, "LONGEST_GO", 0.1)
    (channel,) = await waiting_for(server, "Expert")
    assert "Expert bot" in (await server.loaded(channel)).names
    await server.restart()
    assert await persons_turn(server, channel)
