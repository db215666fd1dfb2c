from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import ballots, hours_of, jump, reminders, shown_time


async def test_being_away_stops_the_clock_in_every_game_and_tells_the_tables(server):
    amber, other = server.amber, server.guild.create_text_channel("other")
    await server.start("freeform", 2, "Pace: 12 hours")
    await server.start("freeform", channel=other)
    await jump(server, 4 * HOUR)
    assert shown_time(await server.slash(amber, "away", until="3 days"), "until") == "01-04 04:00"
    for post in (server.posts()[-1], server.posts(other)[-1]):
        assert (shown_time(post, "is away until"), post.pinged) == ("01-04 04:00", set())
    assert "did not nudge" in (await server.slash(server.birch, "nudge")).text

    await server.restart()
    assert await hours_of(server, reminders, 72, step=6) == [72]
    assert len(reminders(server, other)) == 1
    assert await hours_of(server, ballots, 9) == [8]


async def test_someone_who_is_away_gets_no_turn_ping(server):
    first, second = await server.start()
    await server.slash(second, "away", until="friday")
    await server.move(first, "warrior 1 a1")
    post = server.posts()[-1]
    assert (shown_time(post, "away until"), post.pinged) == ("01-02 09:00", set())


async def test_back_ends_it_early(server):
    first, _ = await server.start()
    assert "not away" in (await server.slash(first, "back")).text
    await server.slash(first, "away", until="3 weeks")
    await jump(server, 3 * DAY)
    assert "Your turn" in (await server.slash(first, "back")).text
    assert "is back" in server.posts()[-1].text
    assert await hours_of(server, reminders, 30, step=6) == [24]


async def test_a_date_is_read_in_ones_own_zone_and_asked_about_when_ambiguous(server):
    amber = server.amber
    assert "not a date" in (await server.slash(amber, "away", until="whenever")).text
    await server.slash(amber, "settings", zone="Tokyo")
    question = await server.slash(amber, "away", until="3/4")
    assert question.labels == ["Wed 4 March 2026", "Fri 3 April 2026"]
    await server.restart()
    answer = await server.press(amber, "Fri 3 April 2026", question)
    assert shown_time(answer, "until") == "04-03 00:00"


async def test_the_others_may_act_after_fourteen_days_away(server):
    first, second = await server.start()
    await server.slash(first, "away", until="2 months")
    assert await hours_of(server, ballots, 30 * 24, step=48) == [14 * 24]
    assert not reminders(server)
    await server.slash(first, "back")
    assert "settled" in (await server.press(second, "Wait")).text


async def test_a_pause_stops_clocks_and_reminders_until_a_player_resumes(server):
    first, second = await server.start("armadora", 2, "Pace: 12 hours")
    assert "not paused" in (await server.slash(first, "game resume")).text
    assert "not playing" in (await server.slash(server.dune, "game pause")).text
    await jump(server, 4 * HOUR)
    await server.slash(first, "game pause")
    assert "paused already" in (await server.slash(second, "game pause")).text
    assert "paused" in (await server.slash(second, "nudge")).text
    assert "Paused" in (await server.tap(first)).text
    before = len(server.posts())
    await server.restart()
    await server.wait(40 * DAY, step=10 * DAY)
    assert len(server.posts()) == before

    await server.press(second, "Resume")
    assert await hours_of(server, ballots, 9) == [8]
    assert reminders(server)[0].pinged == {first.id}


async def test_a_break_never_ends_with_only_minutes_left(server):
    first, _ = await server.start("armadora", 2, "Pace: 12 hours")
    await server.wait(11.9 * HOUR, step=3 * HOUR)
    await server.slash(first, "game pause")
    await server.slash(first, "game resume")
    assert shown_time(await server.tap(first), "deadline") == "01-01 13:54"


async def test_a_move_wakes_a_sleeping_game(server):
    first, second = await server.start()
    await jump(server, 21 * DAY)
    await server.move(first, "warrior 1 a1")
    assert "asleep or paused" in (await server.press(second, "Shelve")).text
    assert await hours_of(server, reminders, 24, step=12) == [24]


async def test_a_shelved_game_is_taken_up_again_where_it_stopped(server):
    first, second = await server.start()
    await server.move(first, "warrior 1 a1")
    await jump(server, 21 * DAY)
    assert "not playing" in (await server.press(server.dune, "Shelve")).text
    await server.press(first, "Shelve")
    assert "shelved" in (await server.move(second, "warrior 1 a2")).text
    await server.restart(downtime=100 * DAY)

    assert "Only its players" in (await server.press(server.dune, "Take up again")).text
    await server.slash(first, "game resume")
    assert "a1" in server.posts()[-1].text
    await jump(server, HOUR)
    assert server.posts()[-1].pinged == {second.id}
    await server.move(second, "warrior 1 a2")
    assert server.posts()[-1].pinged == {first.id}


async def test_a_shelved_game_frees_its_channel_and_can_return_in_another(server):
    first, _ = await server.start()
    await server.slash(first, "game pause")
    await server.slash(server.member("warden", manage_channels=True), "game shelve")
    await server.start("freeform", [server.coral, server.dune])
    assert "Another game has that channel" in (await server.press(first, "Take up again")).text

    free = server.guild.create_text_channel("free")
    games = await server.slash(first, "turns", free)
    await server.tap(first, "Manage Armadöra", "Take up again", on=games)
    await server.move(first, "warrior 1 a1", free)
    assert "a1" in server.posts(free)[-1].text
