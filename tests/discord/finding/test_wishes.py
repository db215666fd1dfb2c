"""Find me a game."""

from bot.store.people import personal
from bot.tables import privacy
from bot.tables.loaded import Person
from tests.discord.finding.steps import hidden_channel, name_place, put_to_sleep
from tests.discord.harness import DAY


async def draft(server, person, *choices, channel=None):
    listing = await server.slash(person, "tables", channel)
    await server.tap(person, "Find me a game", *choices, on=listing)
    return listing


async def wish(server, person, *choices, channel=None):
    page = await draft(server, person, *choices, channel=channel)
    await server.press(person, "Start looking", page)
    return page


async def made(server, channel=None):
    loaded = [await server.loaded(each) for each in (channel or server.channel).threads]
    return [(e.table.game, e.table.table_options["pace"], sorted(e.names)) for e in loaded]


async def test_matching_wishes_make_one_table_through_a_restart_and_a_double_tap(server):
    page = await wish(server, server.amber, "BattleLore", "Pace: 1 day")
    assert "looking for **BattleLore**" in page.text
    await wish(server, server.coral, "North River", "Pace: 1 day")
    await wish(server, server.dune, "BattleLore", "Pace: 7 days")
    assert (
        "3 people wish to play BattleLore or" in (await server.slash(server.birch, "tables")).text
    )
    assert server.posts() == []
    page = await draft(server, server.birch)
    await server.restart()
    await server.at_once(*[(server.birch, "Start looking", page)] * 2)
    await server.wait(120, 60)
    assert await made(server) == [("battlelore", "1 day", ["amber", "birch"])]
    pinged = [each for post in server.posts(server.channel.threads[0]) for each in post.pinged]
    assert sorted(pinged) == [server.amber.id, server.birch.id]


async def test_a_wish_for_several_games_is_counted_off(server):
    page = await wish(server, server.amber, "Armadöra", "2 games at once")
    await wish(server, server.birch, "Armadöra", "3 games at once")
    await wish(server, server.coral, "2 players")
    assert await made(server) == [
        ("armadora", "2 days", ["amber", "birch"]),
        ("armadora", "2 days", ["amber", "coral"]),
    ]
    assert "Find me a game" in (await server.press(server.amber, "All tables", page)).labels


async def test_a_wish_for_three_players_waits_for_three(server):
    for person in server.people[:2]:
        await wish(server, person, "Armadöra", "3 players")
    assert await made(server) == []
    await wish(server, server.coral)
    assert await made(server) == [("armadora", "2 days", ["amber", "birch", "coral"])]


async def test_a_wish_that_cannot_be_met_says_so(server):
    page = await draft(server, server.amber, "BattleLore", "4 players")
    assert "is for 4 players" in (await server.press(server.amber, "Start looking", page)).text


async def test_lapsed_withdrawn_erased_and_absent_people_are_not_matched(server):
    await wish(server, server.amber)
    await server.wait(7 * DAY, 7 * DAY)
    assert "wishes" not in await personal.rows_of(server.bot.database.reads, server.amber.id)
    await server.press(server.birch, "Withdraw", await wish(server, server.birch))
    await wish(server, server.coral)
    await privacy.erase(server.bot.manager, Person(server.coral.id, "coral"))
    await wish(server, server.dune)
    await server.slash(server.dune, "away", until="3 days")
    await wish(server, server.member("elm"))
    assert await made(server) == []


async def test_a_table_goes_where_all_its_players_can_see_it(server):
    staff = hidden_channel(server, server.amber)
    await wish(server, server.amber, "Armadöra", channel=staff)
    assert "wish" not in (await server.slash(server.birch, "tables")).text
    await wish(server, server.birch)
    assert (await made(server, staff), await made(server)) == (
        [],
        [("armadora", "2 days", ["amber", "birch"])],
    )


async def test_a_wish_from_a_hidden_channel_takes_nobody_there(server):
    staff = hidden_channel(server, server.amber)
    await wish(server, server.birch)
    await wish(server, server.amber, channel=staff)
    assert (len(await made(server, staff)), len(await made(server))) == (0, 1)


async def test_a_table_goes_in_the_servers_forum_and_wakes_nobody(server):
    forum = server.guild.create_forum_channel("tables")
    await name_place(server, "forum", forum)
    for person in server.people[:2]:
        await put_to_sleep(server, person)
        await wish(server, person)
    assert all(post.silent for post in server.posts(forum.threads[0]) if post.pinged)
    assert len(await made(server, forum)) == 1


async def test_a_server_without_threads_has_the_game_in_the_channel(server):
    admin = server.member("admin", manage_guild=True)
    await server.press(admin, "Never in a new thread", await server.slash(admin, "server"))
    for person in server.people[:2]:
        await wish(server, person)
    assert (server.channel.threads, (await server.loaded()).table.status) == ([], "playing")


async def test_a_missing_permission_is_named_before_the_wish_is_kept(server):
    channel = server.channel_denying(create_public_threads=True)
    page = await draft(server, server.amber, channel=channel)
    assert "Create Public Threads" in (await server.press(server.amber, "Start looking", page)).text


async def test_a_wish_that_was_passed_over_is_met_once_when_both_are_back(server):
    await wish(server, server.amber, "BattleLore", "3 games at once")
    await server.slash(server.amber, "away", until="5 days")
    await wish(server, server.birch, "BattleLore", "3 games at once")
    await server.slash(server.birch, "away", until="2 days")
    await server.slash(server.amber, "back")
    await server.restart()
    await server.wait(120, 60)
    assert await made(server) == []
    await server.wait(4 * DAY, 2 * DAY)
    await server.wait(120, 60)
    assert await made(server) == [("battlelore", "2 days", ["amber", "birch"])]


async def test_a_wish_that_was_passed_over_takes_nobody_to_a_hidden_channel(server):
    staff = hidden_channel(server, server.amber)
    await wish(server, server.amber, "BattleLore", channel=staff)
    await server.slash(server.amber, "away", until="5 days")
    await wish(server, server.birch, "BattleLore")
    await server.slash(server.amber, "back")
    await server.wait(120, 60)
    assert (len(await made(server, staff)), len(await made(server))) == (0, 1)
