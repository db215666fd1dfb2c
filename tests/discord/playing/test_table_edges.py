"""Corners of votes, undo, shelving and reminders that a plain game does not reach."""

import sqlite3
from contextlib import closing

from tests.discord.harness import DAY
from tests.discord.waiting import hours_of, jump, reminders


async def resign(server, person):
    await server.press(person, "Resign", await server.slash(person, "game resign"))


async def test_an_old_button_cannot_answer_a_question_of_another_table(server):
    first, second = await server.start()
    other = server.guild.create_text_channel("other")
    await server.start(channel=other)
    await server.slash(first, "game draw")
    # As after a restore, when the question's number has been given out again.
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute(
            "UPDATE proposals SET table_id = ?", [(await server.loaded(other)).table.id]
        )
    assert "no longer stored" in (await server.press(second, "Agree")).text
    assert (await server.loaded()).table.status == "playing"


async def test_an_undo_cannot_bring_back_a_player_who_has_resigned(server):
    first, second, third = await server.start("armadora", 3)
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    await resign(server, third)
    assert "joined or left" in (await server.slash(first, "undo")).text
    assert not any("Agree" in post.labels for post in server.posts())


async def test_a_player_who_has_resigned_cannot_take_a_shelved_game_up(server):
    first, _, third = await server.start("armadora", 3)
    await resign(server, third)
    await server.slash(first, "game pause")
    await server.slash(first, "game shelve")
    assert "Only its players" in (await server.press(third, "Take up again")).text
    await server.press(first, "Take up again")
    assert (await server.loaded()).table.status == "playing"


async def test_half_a_turn_brings_reminders_back_to_their_first_gap(server):
    first, _ = await server.start()
    assert await hours_of(server, reminders, 72, step=24) == [24, 72]
    await server.move(first, "palisade a1-b1")
    assert await hours_of(server, reminders, 48, step=24) == [24]


async def test_a_snooze_does_not_lengthen_the_gap_after_it(server):
    first, _ = await server.start()
    await jump(server, DAY)
    await server.press(first, "Snooze")
    assert await hours_of(server, reminders, 4, step=4) == [4]
    assert await hours_of(server, reminders, 72, step=24) == [48]
