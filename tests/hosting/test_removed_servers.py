import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.store.community import memberships
from tests.discord.harness import DAY, HOUR

KEPT_BY_SERVER = ("tables", "servers", "ratings", "roll_secrets")


async def stored(server, guild=None):
    """The names of the database's tables that hold something of this server's."""
    sql, guild_id = server.bot.database.reads, (guild or server.guild).id
    return {
        name
        for name in KEPT_BY_SERVER
        if await sql.run(f"SELECT 1 FROM {name} WHERE guild_id = ?", guild_id)
    }


@pytest.fixture
async def used(server):
    """The server has settings, a rating, a game in play and a roll."""
    admin = server.member("warden", manage_guild=True)
    await server.press(admin, "Never in a new thread", await server.slash(admin, "server"))
    await server.start()
    await server.slash(server.amber, "roll", dice="d6")
    async with server.bot.database.transaction() as sql:
        row = {"game": "armadora", "user_id": 1, "name": "x", "mu": 1, "sigma": 1, "games": 1}
        await sql.put("ratings", row | {"guild_id": server.guild.id})
    await server.wait(2 * HOUR)
    assert await stored(server) == set(KEPT_BY_SERVER)
    return server


async def remove_bot(server):
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()


async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(used):
    other = used.env.create_guild()
    player = other.add_member(used.env.create_user("elm"))
    await player.slash(other.create_text_channel("games"), "roll", dice="d6")
    await remove_bot(used)
    await used.wait(30 * DAY - 2 * HOUR, step=30 * DAY)
    assert await stored(used) == set(KEPT_BY_SERVER)
    await used.wait(2 * HOUR)
    assert not await stored(used)
    for name in ("seats", "matches", "log", "turns", "outbox"):
        assert not await used.bot.database.reads.run(f"SELECT 1 FROM {name}")
    assert await stored(used, other) == {"roll_secrets"}
    assert await memberships.removal_times(used.bot.database.reads) == {other.id: None}


async def test_a_removal_while_the_bot_was_down_counts_from_when_it_finds_out(used):
    table_id = (await used.loaded()).table.id
    await used.bot.close()
    used.env.backend.guilds.pop(used.guild.id)
    await used.restart()
    await used.wait(120, step=60)
    assert (await used.bot.manager.read(table_id)).table.parked_at
    await used.wait(29 * DAY, step=29 * DAY)
    assert await stored(used)
    await used.wait(DAY + HOUR, step=2 * DAY)
    assert not await stored(used)


async def test_a_removal_between_two_gateway_sessions_is_found(used):
    used.env.backend.guilds.pop(used.guild.id)
    used.bot.dispatch("shard_connect", 0)
    await used.env.settle()
    await used.wait(2 * HOUR)
    assert used.bot.get_guild(used.guild.id)
    await used.wait(31 * DAY, step=31 * DAY)
    assert not await stored(used)


async def test_adding_the_bot_again_keeps_everything(used):
    async with used.bot.database.transaction() as sql:
        await memberships.save(sql, used.guild.id, used.bot.manager.now())
    await used.restart(downtime=40 * DAY)
    await used.wait(2 * HOUR)
    assert await stored(used) == set(KEPT_BY_SERVER)
    assert await memberships.removed_at(used.bot.database.reads, used.guild.id) is None


async def test_an_unavailable_server_has_not_removed_the_bot(used):
    used.env.backend.emit("GUILD_DELETE", {"id": str(used.guild.id), "unavailable": True})
    await used.wait(80 * DAY, step=40 * DAY)
    assert await stored(used) == set(KEPT_BY_SERVER)


@pytest.mark.parametrize(("status", "code"), [(403, 40333), (404, 0), (401, 0)])
async def test_nothing_is_deleted_without_discords_own_word(used, monkeypatch, status, code):
    await remove_bot(used)
    dispatch = router.dispatch

    def failing(backend, method, path, **rest):
        if path.startswith("/guilds/"):
            raise BackendError(status, code, "No")
        return dispatch(backend, method, path, **rest)

    monkeypatch.setattr(router, "dispatch", failing)
    await used.wait(40 * DAY, step=40 * DAY)
    assert await stored(used) == set(KEPT_BY_SERVER)


async def test_rolls_made_there_since_by_a_user_install_stay(used):
    await remove_bot(used)
    async with used.bot.database.transaction() as sql:
        await sql.run("UPDATE rolls SET at = ?", used.bot.manager.now() + DAY)
    await used.wait(80 * DAY, step=40 * DAY)
    assert await stored(used) == {"roll_secrets"}
