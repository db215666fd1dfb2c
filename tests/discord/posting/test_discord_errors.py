"""Discord's error code, and not the status, decides what is tried again."""

import pytest

from tests.discord.harness import DAY, HOUR
from tests.discord.posting.test_delivery import SENDING, attempts
from tests.discord.waiting import MINUTE, dms, jump, reminders


@pytest.mark.parametrize(("status", "code"), [(403, 40333), (400, 40333), (403, 0), (404, 0)])
async def test_a_passing_refusal_parks_nothing(server, status, code):
    first, second = await server.start()
    server.env.inject_error(*SENDING, status=status, code=code, times=4)
    await server.move(first, "warrior 1 a1")
    assert (await server.loaded()).table.parked_at is None
    await server.wait(4 * HOUR)
    assert (server.posts()[-1].pinged, "a1" in server.posts()[-1].text) == ({second.id}, True)


@pytest.mark.parametrize("code", [50001, 50013, 10003, 10004, 160005])
async def test_a_parked_table_is_tried_once_a_day_however_often_the_bot_restarts(server, code):
    first, second = await server.start()
    before = attempts(server)
    server.env.inject_error(*SENDING, status=403, code=code, times=2)
    await server.move(first, "warrior 1 a1")
    tries = []
    for _ in range(4):
        await server.restart(downtime=DAY / 2 + MINUTE)
        tries.append(attempts(server) - before)
    assert tries == [1, 2, 2, 3]
    assert server.posts()[-1].pinged == {second.id}
    assert (await server.loaded()).table.parked_at is None


async def test_a_table_parked_with_nothing_to_send_is_tried_daily_too(server):
    await server.start()
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        change.table.parked_at = server.env.now().timestamp()
    await jump(server, DAY + MINUTE)
    assert any("can post here again" in post.text for post in server.posts())
    assert (await server.loaded()).table.parked_at is None


@pytest.mark.parametrize(
    ("status", "code", "closed"),
    [(403, 40003, False), (403, 40333, False), (400, 50007, True), (400, 50278, True)],
)
async def test_only_closed_dms_are_switched_off(server, status, code, closed):
    first, _ = await server.start()
    await server.slash(first, "settings", where="dm")
    server.env.inject_error(*SENDING, status=status, code=code)
    await jump(server, DAY)
    await jump(server, 3 * MINUTE)
    assert (len(reminders(server)), len(dms(server, first))) == ((1, 0) if closed else (0, 1))


@pytest.mark.parametrize(("status", "code"), [(403, 400001), (400, 400001), (413, 40005)])
async def test_the_text_board_stands_in_for_a_refused_upload(server, status, code):
    first, second = await server.start()
    server.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    server.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    panel = await server.move(first, "warrior 1 a1")
    for shown in (panel, server.posts()[-1]):
        assert (shown.alt_text, "```" in shown.text) == (None, True)
    assert "Log" in panel.labels

    await server.move(second, "warrior 1 a2")
    assert server.posts()[-1].alt_text is None
    await jump(server, HOUR)
    await server.move(first, "warrior 1 a3")
    assert server.posts()[-1].alt_text


async def test_a_refused_file_is_named_with_the_cause(server):
    await server.start()
    choices = await server.slash(server.amber, "privacy")
    server.env.inject_error("PATCH", "/webhooks/*", status=403, code=400001)
    answer = await server.press(server.amber, choices.labels[0], choices)
    assert "Discord limits uploads here" in answer.text


@pytest.mark.logs_errors
async def test_a_question_that_automod_blocks_still_pings(server):
    first, second = await server.start()
    server.env.inject_error(*SENDING, status=400, code=200000, times=3)
    await server.slash(first, "game draw")
    await server.wait(3 * HOUR)
    bare = server.posts()[-1]
    assert (bare.pinged, "could not post" in bare.text) == ({second.id}, True)
