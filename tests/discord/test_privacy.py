import json
import sqlite3
from contextlib import closing

from tests.discord.harness import DAY
from tests.discord.waiting import decide, jump


async def erase(server, person):
    await server.tap(
        person, "Erase my data", "Erase everything", on=await server.slash(person, "privacy")
    )


def everything_stored(server):
    with closing(sqlite3.connect(server.database)) as connection:
        return "\n".join(connection.iterdump())


async def test_an_export_holds_ones_own_data_and_nobody_elses(server):
    first, second = await server.start()
    await server.move(first, "warrior 5 c4")
    await server.move(second, "warrior 4 a1")
    await server.slash(first, "notes", text="first's note")
    await server.slash(second, "notes", text="second's note")
    await server.slash(first, "roll", dice="d6 # for luck")
    answer = await server.press(first, "Export my data", await server.slash(first, "privacy"))
    text = (await answer.files())["my-data.json"].decode()
    assert json.loads(text)["user_id"] == first.id
    assert all(own in text for own in ("warrior 5 c4", "first's note", "for luck"))
    assert not any(other in text for other in ("warrior 4", "second's note", str(second.id)))


async def test_erasing_leaves_no_trace_and_other_peoples_games_whole(server):
    old, lobby = (server.guild.create_text_channel(name) for name in ("old", "lobby"))
    for person in await server.start(channel=old):
        await server.move(person, "pass", old)
    await server.slash(server.amber, "game new", lobby, game="armadora")
    await server.start()
    await server.slash(server.amber, "notes", text="a private thought")
    await server.slash(server.amber, "roll", dice="d6 # a private thought")

    await erase(server, server.amber)
    stored = everything_stored(server)
    assert not any(trace in stored for trace in ("amber", str(server.amber.id), "private thought"))
    assert "**Former player** passes" in (await server.slash(server.birch, "log", old)).text
    assert "1 played" in (await server.slash(server.birch, "stats")).text

    await server.press(server.dune, "Take this seat")
    loaded = await server.loaded()
    awaited = loaded.seats[loaded.match.waiting()[0]].user_id
    await server.move(server.dune if awaited == server.dune.id else server.birch, "warrior 1 a1")
    assert "a1" in server.posts()[-1].text


async def test_a_finished_game_goes_with_its_last_person(server):
    for person in await server.start():
        await server.move(person, "pass")
    await erase(server, server.amber)
    await erase(server, server.birch)
    assert "no longer stored" in (await server.press(server.dune, "Log")).text


async def test_a_seat_that_was_opened_keeps_no_name_for_erasing_to_miss(server):
    first, second = await server.start()
    await jump(server, 7 * DAY)
    await decide(server, second, "Open the seat")
    assert f"**{first.name}** is open" in server.post_with("Take this seat").text
    assert "the seat is open" in (await server.tap(second)).text
    await erase(server, first)
    assert first.name not in everything_stored(server)


async def test_erasing_reaches_the_posts_that_a_parked_table_holds(server):
    await server.start()
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=9)
    await server.slash(server.amber, "game pause")
    await erase(server, server.amber)
    assert "amber" not in everything_stored(server)


async def test_offers_and_questions_go_with_their_erased_maker(server):
    first, *_ = await server.start("armadora", 3)
    await server.slash(first, "game substitute", player=server.dune)
    await server.slash(first, "game draw")
    question = server.post_with("Agree")
    await erase(server, first)
    assert "lapsed" in (await server.press(server.dune, "Accept")).text
    assert "moved on" in question.text


async def test_the_last_person_to_go_leaves_no_seat_on_offer(server):
    for person in await server.start():
        await erase(server, person)
    assert sum("Take this seat" in post.labels for post in server.posts()) == 1
    assert "No winner" in server.posts()[-1].text
