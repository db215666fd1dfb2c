import pytest


@pytest.fixture
def admin(server):
    return server.member("warden", manage_guild=True)


async def new_game(server, person, channel=None):
    return (await server.slash(person, "game new", channel, game="armadora")).text


async def test_games_keep_to_the_chosen_channels(server, admin):
    arena = server.guild.create_text_channel("arena")
    await server.select(admin, await server.slash(admin, "server"), "server-rule:channels", arena)
    await server.restart()
    assert f"games go in {arena.mention}" in await new_game(server, server.amber)
    assert "lobby is open" in await new_game(server, server.amber, arena)


async def test_opening_a_table_can_take_a_role(server, admin):
    role = server.guild.create_role("hosts")
    host = server.guild.add_member(server.env.create_user("elm"), roles=[role])
    await server.select(admin, await server.slash(admin, "server"), "server-rule:roles", role)
    assert role.mention in await new_game(server, server.amber)
    assert "lobby is open" in await new_game(server, host)
    await server.press(server.amber, "Join")
    assert len((await server.loaded()).seats) == 2


async def test_games_can_always_or_never_go_in_threads(server, admin):
    panel = await server.slash(admin, "server")
    await server.press(admin, "Always in a thread", panel)
    await new_game(server, server.amber)
    assert len(server.channel.threads) == 1
    assert not [post for post in server.posts() if "Join" in post.labels]

    await server.press(admin, "Never in a new thread", panel)
    await new_game(server, server.amber)
    assert "somewhere else" in await new_game(server, server.birch)


async def test_an_admin_lists_and_closes_tables(server, admin):
    await server.start()
    page = await server.tap(admin, "Tables", on=await server.slash(admin, "server"))
    assert server.channel.mention in page.text
    await server.tap(admin, "Armadöra", "Close it", on=page)
    assert "0 open tables" in page.text
    assert "called off" in server.posts()[-1].text
