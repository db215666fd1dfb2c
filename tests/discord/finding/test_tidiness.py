"""Threads, the forum, results and announcements."""

import discord
import pytest

from bot.messages.table_names import thread_name
from bot.services.posting import errands
from bot.tables import privacy
from bot.tables.loaded import Person
from tests.discord.finding.steps import (
    finish,
    hidden_channel,
    name_place,
    open_lobby,
    put_to_sleep,
    thread_of,
)
from tests.discord.harness import DAY, HOUR


def is_archived(server, thread):
    return server.env.backend.get_channel(thread.id).thread_metadata.archived


@pytest.fixture
async def post(server):
    """A forum's post, in which amber and birch are playing."""
    forum = server.guild.create_forum_channel("tables")
    await name_place(server, "forum", forum)
    await server.slash(server.amber, "game new", game="armadora")
    (post,) = forum.threads
    lobby = server.post_with("Join", post)
    await server.press(server.birch, "Join", lobby)
    await server.press(server.amber, "Start", lobby)
    return post


@pytest.fixture
async def results(server):
    channel = server.guild.create_text_channel("results")
    await name_place(server, "results", channel)
    return channel


@pytest.fixture
async def board(server):
    """The channel for announcements."""
    channel = server.guild.create_text_channel("looking")
    server.role = server.guild.create_role("Players", mentionable=True)
    await name_place(server, "announce", channel)
    await name_place(server, "role", server.role)
    return channel


def lose_the_next_answer(monkeypatch, sender):
    """The message arrives, but the bot never hears so, and Discord forgets its nonce."""
    send = getattr(errands, sender)

    async def lossy(*arguments, **named):
        monkeypatch.setattr(errands, sender, send)
        await send(*arguments, **named | {"nonce": "forgotten"})
        raise OSError("cut off")

    monkeypatch.setattr(errands, sender, lossy)


async def test_a_thread_is_named_for_its_players_and_forgets_an_erased_one(server, post):
    assert (post.name, server.posts()) == ("Armadöra: amber and birch", [])
    await privacy.erase(server.bot.manager, Person(server.birch.id, "birch"))
    await server.wait(60)
    assert post.name == "Armadöra: amber and Former player"


def test_a_threads_name_fits_and_keeps_every_player():
    name = thread_name("T" * 80, [letter * 32 for letter in "abcd"])
    assert len(name) <= 100
    assert "ddd" in name


async def test_a_finished_thread_is_archived_after_an_hour(server, post):
    await finish(server, server.people, post)
    await server.restart()
    await server.wait(HOUR - 120)
    assert not is_archived(server, post)
    await server.wait(120)
    assert is_archived(server, post)


async def test_a_rematch_keeps_the_thread_open(server, post):
    await finish(server, server.people, post)
    await server.press(server.amber, "Rematch", server.post_with("Rematch", post))
    await server.wait(2 * HOUR)
    assert not is_archived(server, post)


async def test_a_thread_that_a_person_made_is_left_alone(server):
    thread = thread_of(server, server.amber)
    await finish(server, await server.start(channel=thread), thread)
    await server.wait(2 * HOUR)
    assert (thread.name, is_archived(server, thread)) == ("ours", False)


async def test_a_result_is_reported_once_though_its_answer_is_lost(server, results, monkeypatch):
    players = await server.start()
    lose_the_next_answer(monkeypatch, "send_card")
    await finish(server, players)
    await server.restart(DAY)
    await server.wait(HOUR)
    (report,) = server.posts(results)
    assert f"Armadöra: **{players[1].name}** wins." in report.text
    assert (report.pinged, report.silent) == (set(), True)
    assert "The game is over" in (await server.press(server.dune, "Board", report)).text


async def test_a_result_waits_for_its_channel_and_holds_up_nothing(server, results):
    players = await server.start()
    path = f"/channels/{results.id}/messages"
    server.env.inject_error("POST", path, status=403, code=50013, times=2)
    await finish(server, players)
    assert (server.posts(results), "Rematch" in server.posts()[-1].labels) == ([], True)
    await server.wait(3 * HOUR)
    assert len(server.posts(results)) == 1
    assert not (await server.loaded()).table.parked_at


async def test_a_hidden_table_is_neither_announced_nor_reported(server, results, board):
    people = server.people[:2]
    for place in (hidden_channel(server, *people), thread_of(server, *people, private=True)):
        lobby = await open_lobby(server, "armadora", server.birch, channel=place)
        await server.wait(HOUR)
        assert server.posts(board) == []
        await server.press(server.amber, "Start", lobby)
        await finish(server, people, place)
    assert server.posts(results) == []


async def test_a_server_behind_one_role_still_gets_its_results(server):
    members = server.guild.create_role("Members")
    people = [server.guild.add_member(server.env.create_user(n), roles=[members]) for n in "ab"]
    games, results = hidden_channel(server, members), hidden_channel(server, members)
    await name_place(server, "results", results)
    await finish(server, await server.start("armadora", people, channel=games), games)
    assert len(server.posts(results)) == 1


async def test_lobbies_are_announced_at_a_limited_rate_until_they_start(server, board):
    lobby = await open_lobby(server)
    await open_lobby(server, "battlelore", channel=server.guild.create_text_channel("other"))
    await server.wait(9 * 60, 60)
    (first,) = server.posts(board)
    assert first.text.startswith("Armadöra wants players")
    assert (server.role.mention in first.text, first.silent) == (True, False)
    sent = [r.json for r in server.env.backend.http_requests if str(board.id) in r.path]
    assert list(map(int, sent[-1]["allowed_mentions"]["roles"])) == [server.role.id]
    await server.wait(3 * 60, 60)
    _, second = server.posts(board)
    assert (server.role.mention in second.text, second.silent) == (False, True)
    await server.press(server.birch, "Join", first)
    await server.press(server.amber, "Start", lobby)
    assert [post.id for post in server.posts(board)] == [second.id]


async def test_a_lobby_among_friends_is_not_announced(server, board):
    await server.start()
    other = server.guild.create_text_channel("other")
    await server.slash(
        server.amber, "game new", other, game="armadora", **{"with": server.dune.mention}
    )
    await server.wait(HOUR, 1200)
    assert server.posts(board) == []


async def test_an_announcement_is_made_once_and_keeps_a_role_holders_quiet_hours(
    server, board, monkeypatch
):
    await put_to_sleep(
        server, server.guild.add_member(server.env.create_user("e"), roles=[server.role])
    )
    lose_the_next_answer(monkeypatch, "send_ping")
    await open_lobby(server)
    await server.wait(HOUR, 1200)
    assert [post.silent for post in server.posts(board)] == [True]


async def test_an_admin_hears_what_stands_in_the_way(server):
    closed = server.channel_denying(send_messages=True)
    assert "Give me Send Messages" in (await name_place(server, "results", closed)).text
    await name_place(server, "announce", server.channel_denying(mention_everyone=True))
    role = server.guild.create_role("Quiet", permissions=discord.Permissions.none())
    assert "I cannot ping" in (await name_place(server, "role", role)).text


async def test_turns_and_the_digest_tell_tables_apart(server):
    amber = server.amber
    await server.slash(amber, "settings", where="dm")
    for other in (server.birch, server.birch, server.coral):
        channel = server.guild.create_text_channel("more")
        await server.start("freeform", [other, amber], channel=channel)
        await server.move(other, "end-turn", channel)
    await server.wait(60)
    title = (await server.loaded(channel)).game.title
    names = [f"{title} with {each}" for each in ("birch (table 1)", "birch (table 2)", "coral")]
    turns = await server.slash(amber, "turns")
    assert {f"Open {name}" for name in names} <= set(turns.labels)
    assert all(f"**{name}**" in server.notifications()[-1] for name in names)
