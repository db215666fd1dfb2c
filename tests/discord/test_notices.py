"""Notices that wait in the outbox: the first release's, and typed ones."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from rules.referee import pending
from tests.discord.harness import DAY, HOUR
from tests.discord.test_privacy import erase, everything_stored
from tests.discord.waiting import jump, reminders

# Rows that the first release wrote, with the ids that amber and the others had then.
RELEASED = Path(__file__).parent.parent / "released" / "notices-1.jsonl"
FIRST_ID = 1456074443980800030
SENDING = ("POST", "/channels/*/messages")


async def queue_released_rows(server):
    await server.start()
    text = RELEASED.read_text("utf-8")
    for number in range(len(server.people)):
        text = text.replace(str(FIRST_ID + number), f"person-{number}")
    for number, person in enumerate(server.people):
        text = text.replace(f"person-{number}", str(person.id))
    with closing(sqlite3.connect(server.database)) as sql, sql:
        sql.executemany(
            "INSERT INTO outbox (table_id, post, nonce, attempts, due_at) VALUES (1, ?, ?, 0, 0)",
            [(row, str(number)) for number, row in enumerate(text.splitlines())],
        )
    return [json.loads(row) for row in text.splitlines()]


async def test_the_first_releases_notices_are_delivered(server):
    rows = await queue_released_rows(server)
    before = len(server.posts())
    await server.restart()
    for row, post in zip(rows, server.posts()[before:], strict=True):
        assert post.text.endswith(row["text"])
        assert post.buttons == dict(row.get("buttons", []))
        assert (post.pinged, post.silent) == (set(row.get("pings", [])), "silent" in row)


async def test_the_first_releases_notices_are_erased(server):
    await queue_released_rows(server)
    server.env.inject_error(*SENDING, status=503, times=100)
    await erase(server, server.amber)
    stored = everything_stored(server)
    assert not any(trace in stored for trace in ("amber", str(server.amber.id)))
    assert "**birch** pauses the game" in stored


async def test_a_typed_notice_is_erased_with_the_person_in_it(server):
    await server.start()
    server.env.inject_error(*SENDING, status=503, times=100)
    await server.slash(server.amber, "game pause")
    await server.slash(server.birch, "game resume")
    await erase(server, server.amber)
    stored = everything_stored(server)
    assert not any(trace in stored for trace in ("amber", str(server.amber.id)))
    assert '"action":"resume"' in stored


async def test_a_held_up_notice_names_people_as_they_were(server):
    await server.start()
    server.env.inject_error(*SENDING, status=503, times=1)
    await server.slash(server.amber, "game pause")
    async with server.bot.manager.change(1) as change:
        change.seat_of(server.amber.id).name = "A successor"
    await server.wait(2 * HOUR)
    assert "**amber** pauses" in server.post_with("Resume").text


async def test_a_reminder_uses_the_task_of_a_step_that_has_no_own_task(server, monkeypatch):
    await server.start()
    step = type(pending((await server.loaded()).match.position))
    monkeypatch.setattr(step, "task", lambda _step, _at: "guess their number")
    await jump(server, DAY)
    assert "your turn to guess their number." in reminders(server)[0].text
