"""`turnkeeper health`, the metrics and `doctor --discord`, against the real process."""

import re
import signal
import socket

import aiohttp

from bot.settings import PERMISSIONS
from rules import GAMES
from tests.wire.payloads import TOKEN
from tests.wire.stand_in import CLOUDFLARE_BLOCK, UPLOADS_LIMITED

_ATTACH_FILES = 1 << 15
_QUICK = {"bot.health.SECONDS_BETWEEN_REPORTS": 0.05}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def until_health(host, text):
    for _ in range(20):
        status, said = await host.run("health")
        if text in said:
            return status
    raise AssertionError(said)


async def test_health_is_0_only_while_the_bot_runs_and_its_loop_moves(host):
    host.patches |= _QUICK
    assert await until_health(host, "No bot is running") == 1
    await host.serve()
    assert await until_health(host, "is connected") == 0

    host.bot.send_signal(signal.SIGSTOP)
    host.patches["bot.health._SECONDS_TO_WAIT_FOR_A_REPORT"] = 0.3
    assert await until_health(host, "loop is stuck") == 1
    host.bot.kill()
    await host.bot.wait()
    assert await until_health(host, "No bot is running") == 1


async def test_metrics_tell_of_clicks_errors_and_the_outbox_but_of_no_player(discord, host):
    host.patches |= _QUICK | {"bot.services.monitoring.monitor._SECONDS_BETWEEN_COUNTS": 0}
    host.settings["TURNKEEPER_METRICS_PORT"] = str(port := free_port())
    channel = discord.channel()
    await host.serve()
    first, _ = await discord.seated(channel)
    fault = discord.fail("POST /channels/*/messages", CLOUDFLARE_BLOCK)
    await discord.slash(first, channel, "move", move="warrior 1 a1")
    await discord.until(lambda: fault.hits)
    await until_health(host, "is connected")

    async with (
        aiohttp.ClientSession() as session,
        session.get(f"http://127.0.0.1:{port}/metrics") as page,
    ):
        text = await page.text()
    values = {
        name: float(value) for name, value in re.findall(r"^turnkeeper_(\S+) (\S+)$", text, re.M)
    }
    assert values['discord_errors_total{code="40333",status="403"}'] >= 1
    assert values["click_seconds_count"] >= 4
    assert values['redraw_seconds_count{upload="yes"}'] >= 1
    assert (values["tables_in_play"], values["outbox_posts"], values["connected"]) == (1, 1, 1)
    assert values["outbox_age_seconds"] > 0
    assert not any(
        str(each) in text for each in (first.id, first.name, channel.id, channel.guild_id)
    )


async def test_a_metrics_port_that_is_taken_is_named(host):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        host.settings["TURNKEEPER_METRICS_PORT"] = str(taken.getsockname()[1])
        status, said = await host.run("serve")
    assert (status, "Cannot listen on TURNKEEPER_METRICS_PORT" in said) == (1, True)


async def test_doctor_tries_each_kind_of_message_and_leaves_none(discord, host):
    channel = discord.channel()
    await host.serve()
    sessions = len(discord.gateway.identified)
    link = f"https://discord.com/channels/{channel.guild_id}/{channel.id}"
    status, said = await host.run("doctor", "--discord", link)
    assert status == 0, said
    assert all(game.title in said for game in GAMES.values())
    assert said.count("posted, edited and deleted") == len(discord.deleted) > len(GAMES)
    assert (discord.posts[channel.id], len(discord.gateway.identified)) == ([], sessions)
    assert not any(each in said for each in (TOKEN, str(channel.id), str(host.folder), "A server"))


async def test_doctor_names_each_fault_of_the_set_up(discord, host):
    channel = discord.channel()
    discord.scopes, discord.permissions = ("applications.commands",), PERMISSIONS & ~_ATTACH_FILES
    discord.fail("* /channels/*/messages*", UPLOADS_LIMITED)
    status, said = await host.run("doctor", "--discord", str(channel.id))
    assert (status, discord.posts[channel.id]) == (1, [])
    for fault in (
        "lack the scope bot",
        "none of the commands",
        "lacks Attach Files",
        "error 400001",
    ):
        assert fault in said

    assert "cannot see that channel" in (await host.run("doctor", "--discord", "123"))[1]
    host.settings["DISCORD_TOKEN"] += "-but-reset"
    assert "refused DISCORD_TOKEN" in (await host.run("doctor", "--discord", "123"))[1]
