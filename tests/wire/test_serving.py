"""The real `turnkeeper serve` process, and the real discord.py, against the stand-in."""

import pytest

from tests.wire.host import Host
from tests.wire.launcher import stay_on_loopback
from tests.wire.payloads import BOT, TOKEN
from tests.wire.screen import PATIENCE
from tests.wire.stand_in import StandIn

GUILDS_INTENT = 1


@pytest.mark.parametrize("shards", [1, 2])
async def test_a_day_in_the_life_of_the_bot(shards, tmp_path):
    async with StandIn(shards, guilds=shards) as discord, Host(discord, tmp_path) as host:
        channel = discord.channel(guild=shards - 1)
        host.patches = {"bot.app._SECONDS_TO_FINISH_ANSWERING": PATIENCE}
        await host.serve()
        await host.until_logged("Backed up")
        greetings = [(each["shard"], each["intents"]) for each in discord.gateway.identified]
        assert greetings == [([shard, shards], GUILDS_INTENT) for shard in range(shards)]
        assert {"game", "move", "roll"} <= {command["name"] for command in discord.commands}
        assert f"client_id={BOT.id}" in host.output

        first, second = await discord.seated(channel)
        await discord.slash(first, channel, "move", move="warrior 1 a1")
        post = await discord.post_number(channel, 2)
        assert post.pinged == {second.id}
        assert post.files["board.png"].startswith(b"\x89PNG")

        # A click made while the gateway is down is answered after the resume.
        shard = discord.gateway.shard_of(channel.guild_id)
        discord.gateway.drop(shard)
        panel = await discord.press(second, channel, post, "Play")
        assert "a1" in panel.text
        await discord.until(lambda: discord.gateway.resumed == [shard])
        assert len(discord.gateway.identified) == shards

        limited = discord.fail("POST /channels/*/messages", 429, times=1)
        await discord.slash(second, channel, "move", move="warrior 1 a2")
        assert (await discord.post_number(channel, 3)).pinged == {first.id}
        assert limited.hits == 1
        assert "Retrying in 0.25 seconds" in host.output

        # A click that is under way when the signal comes is still answered.
        slow = discord.fail("PATCH /webhooks/*", 429, times=1)
        exchange = await discord.send_command(first, channel, "play")
        await discord.until(lambda: slow.hits)
        assert await host.stop() == 0
        assert exchange.answers[0].files
        assert len(discord.posts[channel.id]) == 4
        assert not host.database.with_name("games.db-wal").exists()
        assert not any(word in host.output for word in (TOKEN, "Traceback", "ERROR"))


@pytest.mark.parametrize(
    ("event", "arguments"),
    [
        ("socket.getaddrinfo", ("host.invalid", 443, 0, 0, 0)),
        ("socket.gethostbyname", ("host.invalid",)),
        ("socket.connect", (None, ("192.0.2.1", 443))),
        ("socket.sendto", (None, ("2001:db8::1", 53))),
    ],
)
def test_the_launchers_hook_refuses_all_but_loopback(event, arguments):
    """The hook is called as a plain function: no socket is opened."""
    stay_on_loopback("socket.connect", (None, ("127.0.0.1", 443)))
    with pytest.raises(PermissionError):
        stay_on_loopback(event, arguments)
