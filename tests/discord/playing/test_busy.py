"""The drawing queue, past the rate that it can draw."""

import asyncio
import os
import threading
from contextlib import asynccontextmanager
from functools import partial

import pytest

from bot.services import drawing
from bot.services.drawing import DrawingQueue, Superseded, TooBusy
from bot.services.workers import WorkerFailed


@asynccontextmanager
async def full(queue):
    """Both threads are taken. Gives what frees one of them."""
    gates = [threading.Event(), threading.Event()]
    held = [asyncio.create_task(queue.draw(gate.wait)) for gate in gates]
    await asyncio.sleep(0)
    try:
        yield gates[0].set
    finally:
        for gate in gates:
            gate.set()
        await asyncio.gather(*held)


async def queued(queue, job, **how):
    task = asyncio.create_task(queue.draw(job, **how))
    await asyncio.sleep(0)
    return task


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(drawing, "LONGEST_WAIT", 300)
    return DrawingQueue()


@pytest.mark.parametrize(("gives_way", "order"), [(300, ["panel", "post"]), (0, ["post", "panel"])])
async def test_a_post_lets_people_go_first_but_not_for_ever(queue, monkeypatch, gives_way, order):
    monkeypatch.setattr(drawing, "_A_POST_GIVES_WAY", gives_way)
    drawn = []
    async with full(queue) as free_one:
        post = await queued(queue, partial(drawn.append, "post"), for_post=True)
        panel = await queued(queue, partial(drawn.append, "panel"))
        free_one()
        await asyncio.gather(post, panel)
    assert drawn == order


async def test_only_the_latest_redraw_of_a_message_is_drawn(queue):
    drawn = []
    async with full(queue) as free_one:
        older, other, newer = [
            await queued(queue, partial(drawn.append, name), message_id=message_id)
            for name, message_id in (("older", 1), ("other", 2), ("newer", 1))
        ]
        free_one()
        await asyncio.gather(other, newer)
    assert isinstance(older.exception(), Superseded)
    assert drawn == ["other", "newer"]


async def test_a_panel_that_waits_too_long_is_turned_away_and_a_post_never(queue, monkeypatch):
    monkeypatch.setattr(drawing, "LONGEST_WAIT", 0)
    async with full(queue):
        post = await queued(queue, lambda: "post", for_post=True)
        with pytest.raises(TooBusy):
            await queue.draw(lambda: "panel")
        assert queue.length == 1
    assert await post == "post"


async def test_processes_draw_side_by_side_and_outlive_a_failed_picture(queue):
    queue.use_processes(2)
    try:
        pids = set(await asyncio.gather(*(queue.draw(os.getpid) for _ in range(4))))
        with pytest.raises(WorkerFailed, match="ValueError"):
            await queue.draw(partial(int, "no number"))
        assert set(await asyncio.gather(queue.draw(os.getpid), queue.draw(os.getpid))) == pids
    finally:
        queue.close()
    assert len(pids - {os.getpid()}) == 2


async def test_a_kind_of_picture_keeps_to_its_process_unless_that_is_slow(queue, monkeypatch):
    async def drawn_by(*kinds):
        return await asyncio.gather(*(queue.draw(None, kind=kind) for kind in kinds))

    async def drawer(name, _job):
        await asyncio.sleep(0.01)
        return name

    queue.use_processes(2)
    queue._drawers = [partial(drawer, name) for name in "ab"]
    monkeypatch.setattr(drawing, "_WAIT_FOR_HOME", 300)
    assert await drawn_by(1, 1, 3, 0) == list("bbba")
    monkeypatch.setattr(drawing, "_WAIT_FOR_HOME", 0)
    assert await drawn_by(1, 1) == list("ba")


async def test_a_slow_process_holds_up_no_panel_and_is_used_again(queue, monkeypatch):
    ready = asyncio.Event()
    queue.use_processes(1)
    queue._drawers = [lambda _job: ready.wait()]
    monkeypatch.setattr(drawing, "LONGEST_WAIT", 0)
    with pytest.raises(TooBusy):
        await asyncio.wait_for(queue.draw(None), 30)
    ready.set()
    assert await queue.draw(None, for_post=True)


async def test_a_busy_bot_answers_with_the_text_board_and_working_controls(server, monkeypatch):
    first, _ = await server.start()

    async def busy(job, *, for_post, **_):
        if not for_post:
            raise TooBusy
        return job()

    monkeypatch.setattr(drawing.DRAWING, "draw", busy)
    panel = await server.tap(first)
    assert "very busy" in panel.text
    assert "```" in panel.text
    assert any(each.startswith("m:") for each in panel.buttons.values())
