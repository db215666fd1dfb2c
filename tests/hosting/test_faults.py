"""Faults on the bot's own side. Discord's are in tests/wire."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.commands.playing import move
from bot.messages import board
from bot.messages.playing import posts
from bot.services import periodic
from bot.store import log
from tests.discord.harness import DAY, HOUR
from tests.hosting.meddling import damage_game, run_sql

pytestmark = pytest.mark.logs_errors


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


async def set_pragma(server, pragma):
    await server.bot.database._connections[0].run_all([(f"PRAGMA {pragma}", [])])


async def test_a_locked_database_refuses_moves_truthfully_and_still_shows_games(server):
    first, second = await server.start()
    await set_pragma(server, "busy_timeout = 0")
    with closing(sqlite3.connect(server.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "nothing was changed" in (await server.move(first, "warrior 1 a1")).text
        assert (await server.tap(first)).alt_text
    await server.move(first, "warrior 1 a1")
    assert server.posts()[-1].pinged == {second.id}


async def test_a_failure_after_the_commit_says_that_the_move_is_saved(server, monkeypatch):
    first, second = await server.start()
    monkeypatch.setattr(move, "show_panel", raising(KeyError()))
    assert "is saved" in (await server.move(first, "warrior 1 a1")).text
    assert server.posts()[-1].pinged == {second.id}


async def test_a_post_that_cannot_be_ticked_off_is_not_sent_again(server):
    first, _ = await server.start()
    trigger = "CREATE TRIGGER stuck BEFORE DELETE ON outbox BEGIN SELECT RAISE(FAIL, 'full'); END"
    run_sql(server.database, trigger)
    await server.move(first, "warrior 1 a1")
    sent = len(server.env.backend.http_requests)
    await server.wait(3 * HOUR)
    run_sql(server.database, "DROP TRIGGER stuck")
    await server.wait(HOUR)
    assert len(server.env.backend.http_requests) == sent
    assert run_sql(server.database, "SELECT * FROM outbox") == []


async def test_a_post_outlasts_a_database_that_cannot_be_read(server, monkeypatch):
    first, second = await server.start()
    with monkeypatch.context() as patch:
        patch.setattr(log, "turn", raising(sqlite3.OperationalError("disk I/O error")))
        await server.move(first, "warrior 1 a1")
        await server.wait(5 * HOUR)
    await server.wait(HOUR)
    assert (server.posts()[-1].pinged, "a1" in server.posts()[-1].text) == ({second.id}, True)


async def test_a_post_outlasts_a_reset_token(server):
    first, _ = await server.start()
    server.env.inject_error("POST", "/channels/*/messages", status=401, times=5)
    await server.move(first, "warrior 1 a1")
    await server.wait(6 * HOUR)
    assert "a1" in server.posts()[-1].text


async def test_a_turn_that_cannot_be_composed_still_pings(server, monkeypatch):
    first, second = await server.start()
    monkeypatch.setattr(posts, "_news", raising(KeyError()))
    await server.move(first, "warrior 1 a1")
    await server.wait(3 * HOUR)
    bare = server.posts()[-1]
    assert (bare.pinged, bare.labels) == ({second.id}, ["Play"])
    assert "could not post" in bare.text


async def test_the_text_board_stands_in_when_drawing_raises(server, monkeypatch, caplog):
    first, second = await server.start()
    secret = "the hidden " + "card"
    monkeypatch.setattr(board, "render", raising(ValueError(secret)))
    panel = await server.move(first, "warrior 1 a1")
    for shown in (panel, server.posts()[-1]):
        assert (shown.alt_text, "```" in shown.text) == (None, True)
    assert server.posts()[-1].pinged == {second.id}
    assert ("drawing armadora" in caplog.text, secret in caplog.text) == (True, False)


async def test_a_damaged_game_says_so_troubles_no_other_and_can_be_closed(server):
    first, _ = await server.start()
    elsewhere = server.guild.create_text_channel("elsewhere")
    mover, other = await server.start(channel=elsewhere)
    damage_game(server.database)
    for answer in (await server.tap(first), await server.move(first, "warrior 1 a1")):
        assert "damaged" in answer.text
    assert str(elsewhere.id) in (await server.slash(first, "turns")).text

    await server.move(mover, "warrior 1 a1", elsewhere)
    posted = len(server.posts(elsewhere))
    await server.wait(2 * DAY, step=6 * HOUR)
    assert server.posts(elsewhere)[posted].pinged == {other.id}

    admin = server.member("admin", manage_channels=True)
    await server.press(admin, "Call it off", await server.slash(admin, "game cancel"))
    assert "called off" in server.posts()[-1].text


async def test_a_hanging_job_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(periodic, "_SECONDS_TO_WAIT_FOR_ONE", 0)
    monkeypatch.setattr(periodic, "_SECONDS_BETWEEN_ROUNDS", 0)
    started, done = [], asyncio.Queue()

    async def hang():
        started.append(True)
        await asyncio.Event().wait()

    async def work():
        done.put_nowait(True)

    heartbeat = periodic.PeriodicJobs([hang, work])
    heartbeat.start()
    for _ in range(3):
        await asyncio.wait_for(done.get(), 300)
    await heartbeat.close()
    assert started == [True]
