"""Each kind of channel holds a game, or is refused with the cause."""

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.builders import ChannelHandle
from simcord.http import router

KINDS = discord.ChannelType
CHANNELS = ["text", "news", "voice", "stage"]
THREADS = {
    "thread": ("text", KINDS.public_thread),
    "private thread": ("text", KINDS.private_thread),
    "announcement thread": ("news", KINDS.news_thread),
    "forum post": ("forum", KINDS.public_thread),
}


@pytest.fixture(autouse=True)
def _announcement_threads(monkeypatch):
    """simcord does not know them."""
    monkeypatch.setattr("simcord.backend.models.channel.THREAD_TYPES", (10, 11, 12))


async def place(server, kind, *denied, with_bot=True):
    """A new channel or thread, in which the bot lacks the `denied` permissions."""
    parent_kind, thread_kind = THREADS.get(kind, (kind, None))
    channel = getattr(server.guild, f"create_{parent_kind}_channel")(parent_kind)
    await server.env.settle()
    if denied:
        live = server.bot.get_channel(channel.id)
        await live.set_permissions(live.guild.me, **dict.fromkeys(denied, False))
    if thread_kind:
        thread = server.env.backend.create_thread(
            channel.id, kind, server.amber.id, type=thread_kind.value
        )
        for member in [*server.people, *[server.bot.user] * with_bot]:
            server.env.backend.add_thread_member(thread.id, member.id)
        channel = ChannelHandle(server.env, server.guild, thread)
    await server.env.settle()
    return channel


def fail(monkeypatch, request, status, code):
    dispatch = router.dispatch

    def failing(backend, method, path, **rest):
        if f"{method} {path}" == request:
            raise BackendError(status, code, "No")
        return dispatch(backend, method, path, **rest)

    monkeypatch.setattr(router, "dispatch", failing)


async def new_game(server, channel, person=None):
    return await server.slash(person or server.amber, "game new", channel, game="armadora")


async def refusal(server, channel):
    answer = await new_game(server, channel)
    assert not await server.bot.database.reads.run("SELECT id FROM tables")
    return answer.text


async def second_game(server, channel):
    await new_game(server, channel)
    offer = await new_game(server, channel, server.birch)
    return await server.press(server.birch, "Open a thread", offer)


@pytest.mark.parametrize("kind", [*CHANNELS, *THREADS])
async def test_a_game_is_played_with_pictures(server, kind):
    # In a thread, only the right to send in threads counts.
    channel = await place(server, kind, *["send_messages"] * (kind in THREADS))
    first, _ = await server.start(channel=channel)
    post = server.post_with("Play", channel)
    assert post.alt_text or await post.files()
    assert (await server.press(first, "Play", post)).alt_text


async def test_a_game_moves_to_each_kind_of_place(server):
    first, _ = await server.start()
    here = server.channel
    for kind in [*CHANNELS, *THREADS]:
        there = await place(server, kind)
        assert "is now in" in (await server.slash(first, "game relocate", here, to=there)).text
        assert server.post_with("Play", there)
        here = there


@pytest.mark.parametrize(
    ("kind", "denied", "named"),
    [
        ("news", "send_messages", "Send Messages."),
        ("voice", "connect", "Connect"),
        ("stage", "connect", "Connect"),
        ("forum post", "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named(server, kind, denied, named):
    assert named in await refusal(server, await place(server, kind, denied))


async def test_a_private_thread_without_the_bot_says_how_to_add_it(server):
    thread = await place(server, "private thread", "manage_threads", with_bot=False)
    server.bot.get_guild(server.guild.id)._threads.clear()
    assert f"Mention {server.bot.user.mention}" in await refusal(server, thread)

    first, _ = await server.start()
    game = str((await server.loaded()).table.id)
    assert "private thread" in (await server.slash(first, "game relocate", thread, game=game)).text

    server.env.backend.add_thread_member(thread.id, server.bot.user.id)
    assert "lobby is open" in (await new_game(server, thread)).text
    assert server.post_with("Join", thread)


async def test_a_locked_thread_is_refused(server):
    thread = await place(server, "thread", "manage_threads")
    server.bot.get_channel(thread.id).locked = True
    assert "locked" in await refusal(server, thread)


async def test_a_server_with_the_commands_but_not_the_bot_is_told(server, monkeypatch):
    server.bot._connection._guilds.clear()
    fail(monkeypatch, f"GET /channels/{server.channel.id}", 403, 50001)
    assert "I am not a member" in await refusal(server, server.channel)


@pytest.mark.parametrize(
    ("kind", "opened"),
    [
        ("news", KINDS.news_thread),
        ("announcement thread", KINDS.news_thread),
        ("private thread", KINDS.public_thread),
        ("forum post", KINDS.public_thread),
    ],
)
async def test_a_second_game_gets_a_thread_or_post_of_its_own(server, kind, opened):
    channel = await place(server, kind)
    answer = await second_game(server, channel)
    thread = max(server.bot.get_guild(server.guild.id).threads, key=lambda each: each.id)
    assert (thread.type, thread.mention in answer.text) == (opened, True)
    assert server.post_with("Join", thread)


async def test_a_thread_that_cannot_be_opened_says_why(server, monkeypatch):
    post = await place(server, "forum post", "send_messages")
    assert "give me Create Posts." in (await second_game(server, post)).text
    fail(monkeypatch, f"POST /channels/{server.channel.id}/threads", 400, 160006)
    assert "as many open threads" in (await second_game(server, server.channel)).text


async def test_a_voice_chat_has_no_threads(server):
    voice, admin = await place(server, "voice"), server.member("warden", manage_guild=True)
    await new_game(server, voice)
    assert "somewhere else" in (await new_game(server, voice, server.birch)).text
    await server.press(admin, "Always in a thread", await server.slash(admin, "server"))
    assert "has none" in (await new_game(server, await place(server, "voice"))).text


async def test_an_admin_can_choose_every_kind_of_channel_and_threads_count_as_theirs(server):
    admin, post = server.member("warden", manage_guild=True), await place(server, "forum post")
    parent = server.env.backend.get_channel(server.bot.get_channel(post.id).parent_id)
    forum = ChannelHandle(server.env, server.guild, parent)
    others = [await place(server, kind) for kind in CHANNELS]
    panel = await server.slash(admin, "server")
    await server.select(admin, panel, "server-rule:channels", forum, *others)
    (menu,) = (part for part in panel.parts if part.get("custom_id") == "server-rule:channels")
    assert sorted(menu["channel_types"]) == [0, 2, 5, 13, 15, 16]
    assert "games go in" in await refusal(server, server.channel)
    for channel in (post, *others):
        assert "lobby is open" in (await new_game(server, channel)).text
