"""`/tables`, and following a game."""

from bot.tables import privacy
from bot.tables.loaded import Person
from tests.discord.finding.steps import finish, hidden_channel, open_lobby, put_to_sleep, thread_of


async def test_lobbies_are_joined_and_games_watched_from_the_list(server):
    await server.start("north-river")
    other = server.guild.create_text_channel("other")
    lobby = await open_lobby(server, channel=other)
    listing = await server.slash(server.coral, "tables")
    assert listing.private
    assert listing.text.index("Armadöra** with amber") < listing.text.index("North River")
    assert "Needs 1 more · no deadline · about 40 turns" in listing.text
    await server.restart()
    await server.at_once(*[(server.coral, "Join", listing)] * 2)
    assert lobby.text.count("**coral**") == 1
    assert "watching" in (await server.press(server.coral, "Watch", listing)).text


async def test_only_what_the_asker_may_see_is_listed(server):
    amber, birch = server.amber, server.birch
    await open_lobby(server, "armadora", channel=hidden_channel(server, amber, birch))
    await open_lobby(server, "battlelore", channel=thread_of(server, amber, birch, private=True))
    await open_lobby(server, "north-river", channel=thread_of(server, amber))
    far = server.env.create_guild()
    await open_lobby(
        server,
        "freeform",
        channel=far.create_text_channel("far"),
        opener=far.add_member(amber.user),
    )

    async def seen_by(person):
        text = (await server.slash(person, "tables")).text
        return [each in text for each in ("Armadöra", "BattleLore", "North River", "reeform")]

    assert await seen_by(birch) == [True, True, True, False]
    assert await seen_by(server.coral) == [False, False, True, False]
    server.bot.get_guild(server.guild.id)._threads.clear()  # as when they are archived
    assert await seen_by(server.coral) == [False, False, True, False]
    assert await seen_by(server.member("mod", manage_threads=True)) == [False, True, True, False]


async def test_a_list_that_outlives_its_readers_access_lets_nobody_in(server):
    thread = thread_of(server, server.amber, server.birch, private=True)
    lobby = await open_lobby(server, channel=thread)
    listing = await server.slash(server.birch, "tables")
    server.env.backend.remove_thread_member(thread.id, server.birch.id)
    assert "cannot see" in (await server.press(server.birch, "Join", listing)).text
    assert "birch" not in lobby.text


async def test_a_long_list_has_pages(server):
    for number in range(7):
        await open_lobby(server, channel=server.guild.create_text_channel(f"table-{number}"))
    listing = await server.slash(server.birch, "tables")
    assert listing.text.count("with amber") == 6
    await server.press(server.birch, "More", listing)
    assert (listing.text.count("with amber"), "More" in listing.labels) == (1, False)


async def test_followers_hear_the_result_once_and_sleepers_in_silence(server):
    players = await server.start()
    coral, dune, elm, fir = server.coral, server.dune, server.member("elm"), server.member("fir")
    for person in (coral, coral, dune, elm, fir):
        answer = await server.tap(
            person, "Watch", "Follow", on=await server.slash(person, "tables")
        )
    await server.press(fir, "Unfollow", answer)
    await put_to_sleep(server, dune)
    await privacy.erase(server.bot.manager, Person(elm.id, "elm"))
    await server.restart()
    await finish(server, players)
    told = [post for post in server.posts() if "you follow" in post.text]
    assert [(post.pinged, post.silent) for post in told] == [({coral.id}, False), ({dune.id}, True)]
    assert f"is over. **{players[1].name}** wins." in told[0].text
    assert "Rematch" in server.posts()[-1].labels
