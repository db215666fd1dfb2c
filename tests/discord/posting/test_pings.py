"""A phone shows only the plain content that a message was created with."""

import pytest

from bot.messages.ping import Ping
from bot.messages.playing import posts
from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import dms, jump
from tests.wire.screen import blank_notification

EDITING = ("PATCH", "/channels/*/messages/*")


def channel_requests(server):
    requests = server.env.backend.http_requests
    return [each.method for each in requests if each.path.startswith("/channels/")]


async def test_a_turn_ping_names_the_game_and_the_news_and_takes_two_requests(server):
    first, second = await server.start()
    before = len(channel_requests(server))
    await server.move(first, "warrior 5 a1")
    news = server.notifications()[-1].splitlines()[0]
    assert news.startswith(f"<@{second.id}> Your turn in Armadöra: {first.name} ")
    assert ("a1" in news, "5" in news.partition(">")[2]) == (True, False)
    assert channel_requests(server)[before:] == ["POST", "PATCH"]
    assert (server.posts()[-1].pinged, bool(server.posts()[-1].alt_text)) == ({second.id}, True)


async def test_a_ping_is_enough_to_play_by_and_gets_its_board_after_a_restart(server):
    first, second = await server.start()
    before = len(server.posts())
    server.env.inject_error(*EDITING, status=503)
    await server.move(first, "warrior 1 a1")
    (ping,) = server.posts()[before:]
    assert (ping.alt_text, ping.pinged) == (None, {second.id})
    assert "Palisade" in str((await server.press(second, "Play", ping)).labels)

    sent = channel_requests(server).count("POST")
    await server.restart(downtime=HOUR)
    assert ping.alt_text
    assert channel_requests(server).count("POST") == sent


@pytest.mark.logs_errors
async def test_a_board_that_cannot_be_composed_leaves_its_ping_and_blocks_none(server, monkeypatch):
    first, second = await server.start()
    monkeypatch.setattr(posts, "story", None)
    await server.move(first, "warrior 1 a1")
    await server.move(second, "warrior 1 a2")
    await server.wait(4 * HOUR)
    shown = [(post.pinged, "Play" in post.labels) for post in server.posts()[-2:]]
    assert shown == [({second.id}, True), ({first.id}, True)]


async def test_each_kind_of_ping_names_the_game_and_what_is_wanted(server):
    seen = []

    def says(*words):
        new = server.notifications()[len(seen) :]
        assert all("Armadöra" in shown.splitlines()[0] for shown in new), new
        assert any(all(each in shown for each in words) for shown in new), new
        seen.extend(new)

    first, second = await server.start("armadora", 2, "Pace: 3 days")
    await jump(server, 13 * HOUR)
    await server.slash(second, "nudge")
    says("nudge", "your turn")
    await jump(server, 2 * DAY)
    says("your t")
    await server.slash(first, "game draw")
    says("draw", "do you agree?")
    await server.slash(first, "game substitute", player=server.dune)
    says(f"<@{server.dune.id}>", "take over")
    await jump(server, 2 * DAY)
    says("what now?")
    await server.press(first, "Resign", await server.slash(first, "game resign"))
    says("is over", "wins")


async def test_an_invitation_pings_and_then_becomes_the_lobby(server):
    await server.slash(server.amber, "game new", game="armadora", **{"with": server.birch.mention})
    assert "reserved for you in Armadöra" in server.notifications()[-1]
    (lobby,) = server.posts()
    assert (lobby.pinged, "Start" in lobby.labels) == ({server.birch.id}, True)


async def test_a_digest_of_many_games_fits_one_message_and_names_the_game_first(server):
    await server.slash(server.birch, "settings", where="dm")
    for number in range(10):
        channel = server.guild.create_text_channel(f"table-{number}")
        first, _ = await server.start("armadora", 2, "Pace: 3 days", channel=channel)
        if first is server.amber:
            await server.move(first, "warrior 1 a1", channel)
    await jump(server, 2 * DAY)
    digest = dms(server, server.birch)[-1]
    assert digest.text.startswith("**Your turn in 10 games**: Armadöra\n")
    assert digest.text.endswith("stops these DMs.")


def test_a_ping_cannot_be_blank_or_lose_a_mention_to_its_length():
    with pytest.raises(ValueError, match="blank"):
        Ping(" ")
    content = Ping("<@1> " + "long " * 500 + "<@2>").content([1, 2])
    assert (content.count("<@1>"), content.count("<@2>"), len(content) <= 2000) == (1, 1, True)


@pytest.mark.parametrize(
    ("body", "is_dm"),
    [
        ({"allowed_mentions": {"users": [1]}}, False),
        ({"content": "<@1>", "allowed_mentions": {"users": [1]}}, False),
        ({"content": "Your turn", "allowed_mentions": {"users": [1]}}, False),
        ({}, True),
    ],
)
def test_both_simulated_discords_refuse_a_ping_that_a_phone_would_not_show(body, is_dm):
    assert blank_notification(body, is_dm)
