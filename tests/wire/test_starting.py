"""Each way in which `turnkeeper serve` cannot start gets one plain sentence."""

from bot.store.migrate import migrate
from tests.hosting.meddling import run_sql
from tests.wire.payloads import TOKEN


async def refusal(host, *command):
    status, said = await host.run(*command or ["serve"])
    assert (status, said.count("\n"), TOKEN in said) == (1, 1, False), said
    return said


async def test_a_missing_token(host):
    del host.settings["DISCORD_TOKEN"]
    assert "DISCORD_TOKEN is not set" in await refusal(host)
    assert host.discord.requests == []


async def test_a_refused_token(host):
    host.settings["DISCORD_TOKEN"] += "-but-reset"
    assert "Discord refused DISCORD_TOKEN" in await refusal(host)


async def test_a_folder_that_cannot_be_written(host):
    """A file is in the way, since permissions mean nothing where the tests run as root."""
    (host.folder / "taken").touch()
    host.settings["TURNKEEPER_DATABASE"] = "taken/data/games.db"
    assert "Cannot write to" in await refusal(host)


async def test_a_database_from_a_newer_release(host):
    migrate(host.database)
    run_sql(host.database, "PRAGMA user_version = 999")
    assert "newer Turnkeeper" in await refusal(host)


async def test_discord_being_down(host):
    host.discord.fail("GET *", 503)
    assert "Cannot reach Discord" in await refusal(host)


async def test_a_second_copy_is_refused_and_the_first_ends_when_its_token_is_reset(host):
    token = host.settings.pop("DISCORD_TOKEN")
    (host.folder / ".env").write_text(f"DISCORD_TOKEN={token}\r\n", "utf-16")
    await host.serve()
    assert "already running" in await refusal(host)
    assert "already running" in await refusal(host, "restore", "any.db")

    await host.discord.gateway.close(4004)
    assert await host.bot.wait() == 1
    assert "Discord refused DISCORD_TOKEN" in host.output
    assert "Traceback" not in host.output


async def test_refused_commands_are_not_called_a_network_fault(host):
    host.discord.fail("PUT /applications/*/commands", 403, code=50001)
    assert "refused the bot's commands, with error 50001" in await refusal(host)
