from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import ballots, jump, reminders, shown_time

SENDING = ("POST", "/channels/*/messages")


async def test_with_no_games_the_list_says_how_to_open_one(server):
    assert "/game new" in (await server.slash(server.amber, "turns")).text


async def test_games_on_all_servers_are_listed_with_those_that_wait_for_me_first(server):
    amber = server.amber
    await server.start("freeform")
    await server.move(amber, "end-turn")
    await jump(server, HOUR)
    guild = server.env.create_guild()
    far = guild.create_text_channel("far")
    await server.start(
        "freeform", [guild.add_member(p.user) for p in (amber, server.coral)], channel=far
    )

    await server.restart()
    games = await server.slash(amber, "turns")
    mine, theirs = games.text.split("with birch")
    assert f"with coral · [channel](https://discord.com/channels/{guild.id}/{far.id})" in mine
    assert shown_time(games, "Your turn") == "01-01 01:00"
    assert "Waiting for birch" in theirs
    panel = await server.press(amber, "Play", games)
    assert (panel.id, "End turn" in panel.labels) == (games.id, True)


async def test_a_table_is_renamed_for_all_and_the_name_stays_text(server):
    first, second = await server.start()
    page = await server.tap(first, "Manage Armadöra", on=await server.slash(first, "turns"))
    await server.fill_in(first, "Rename", page, "**Gold** @everyone ⟦7⟧")
    games = await server.slash(second, "turns")
    assert "\\*\\*Gold\\*\\* @\u200beveryone" in games.text
    panel = await server.press(second, "Open **Gold** @everyone [7]", games)
    assert "renames the table" in panel.text


async def test_a_long_list_has_pages(server):
    amber = server.amber
    for number in range(7):
        channel = server.guild.create_text_channel(f"table-{number}")
        await server.slash(amber, "game new", channel, game="armadora")
    games = await server.slash(amber, "turns")
    assert games.text.count("A lobby") == 6
    assert (await server.press(amber, "More", games)).text.count("A lobby") == 1


async def test_a_parked_game_stops_its_clocks_and_the_list_says_how_to_recover_it(server):
    first, second = await server.start("armadora", 2, "Pace: 12 hours")
    # The first try, and one on each of ten days.
    server.env.inject_error(*SENDING, status=403, code=50013, times=11)
    await server.move(first, "warrior 1 a1")
    await server.wait(10 * DAY, step=DAY)
    games = await server.slash(second, "turns")
    assert ("cannot post" in games.text, "/game relocate" in games.text) == (True, True)

    await server.tap(second, "Manage Armadöra", "Try again", on=games)
    assert "a1" in server.posts()[-1].text
    await server.press(second, "Refresh", games)
    assert ("cannot post" in games.text, shown_time(games, "deadline")) == (False, "01-11 12:00")
    assert (reminders(server), ballots(server)) == ([], [])


async def test_erasing_a_person_takes_their_settings_and_stops_their_reminders(server):
    first, _ = await server.start()
    await server.slash(first, "settings", zone="Tokyo")
    choices = await server.slash(first, "privacy")
    await server.tap(first, "Erase my data", "Erase everything", on=choices)
    await jump(server, 3 * DAY)
    assert not reminders(server)
    assert "not set" in (await server.slash(first, "settings")).text
