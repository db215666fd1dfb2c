import re

import pytest

from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import MINUTE, hours_of, jump, reminders, shown_time

SENDING = ("POST", "/channels/*/messages")


async def test_reminders_come_less_and_less_often_and_then_the_game_sleeps(server):
    first, _ = await server.start()
    before = len(server.posts())
    assert await hours_of(server, reminders, 20 * 24, step=6) == [24, 72, 168, 360]
    assert "asleep" not in server.posts()[-1].text
    await server.restart()
    await jump(server, DAY)
    assert "asleep" in server.posts()[-1].text
    asleep = len(server.posts())
    await server.wait(200 * DAY, step=10 * DAY)
    assert len(server.posts()) == asleep
    assert set().union(*(post.pinged for post in server.posts()[before:])) == {first.id}


async def test_a_reminder_says_what_is_awaited_and_opens_the_panel(server):
    first, _ = await server.start()
    await jump(server, DAY)
    (reminder,) = reminders(server)
    assert f"your turn to {(await server.loaded()).match.view(None).task}" in reminder.text
    assert (await server.press(first, "Play", reminder)).private


async def test_a_taken_turn_gets_no_reminder_and_the_next_starts_from_nothing(server):
    first, second = await server.start()
    await jump(server, 23 * HOUR)
    await server.move(first, "warrior 1 a1")
    await server.restart()
    assert await hours_of(server, reminders, 30) == [24]
    assert reminders(server)[0].pinged == {second.id}


async def test_a_reminder_that_an_outage_held_up_is_dropped_once_the_turn_is_taken(server):
    first, second = await server.start()
    server.env.inject_error(*SENDING, status=503, times=1)
    await jump(server, DAY)
    await server.move(first, "warrior 1 a1")
    await server.wait(HOUR)
    assert not reminders(server)
    assert server.posts()[-1].pinged == {second.id}


async def test_a_finished_game_reminds_nobody(server):
    first, _ = await server.start()
    await server.press(first, "Resign", await server.slash(first, "game resign"))
    before = len(server.posts())
    await server.wait(30 * DAY, step=5 * DAY)
    assert len(server.posts()) == before


async def test_seats_that_are_awaited_together_share_a_reminder(server):
    first, second, third = await server.start("freeform", 3, "Turns: at-once")
    await jump(server, HOUR)
    await server.move(second, "end-turn")
    await jump(server, 23 * HOUR)
    assert [post.pinged for post in reminders(server)] == [{first.id, third.id}]


async def test_each_person_chooses_how_soon_or_never(server):
    first, second = await server.start()
    await server.slash(first, "settings", remind="2h")
    await server.slash(second, "settings", remind="never")
    assert await hours_of(server, reminders, 15) == [2, 6, 14]
    await server.move(first, "warrior 1 a1")
    assert server.posts()[-1].pinged == {second.id}
    assert await hours_of(server, reminders, 10 * 24, step=24) == []


async def test_snooze_moves_the_next_reminder_across_a_restart(server):
    first, second = await server.start()
    await jump(server, DAY)
    assert "nothing to snooze" in (await server.press(second, "Snooze")).text
    assert shown_time(await server.press(first, "Snooze"), "remind you") == "01-02 04:00"
    await server.restart()
    assert await hours_of(server, reminders, 8) == [4]

    await server.press(first, "3 days", await server.press(first, "Snooze"))
    assert await hours_of(server, reminders, 80, step=8) == [72]


async def test_a_snooze_can_be_typed(server):
    first, _ = await server.start()
    await jump(server, DAY)
    card = await server.press(first, "Snooze")
    assert "not a date" in (await server.fill_in(first, "Another time", card, "soonish")).text
    await server.fill_in(first, "Another time", card, "6pm")
    assert await hours_of(server, reminders, 24, step=2) == [18]


async def test_a_nudge_pings_the_awaited_player_once_in_four_hours(server):
    first, second, third = await server.start("armadora", 3)
    assert "waiting for you" in (await server.slash(first, "nudge")).text
    assert "not playing" in (await server.slash(server.dune, "nudge")).text
    assert "have nudged" in (await server.slash(second, "nudge")).text
    await server.restart()
    await jump(server, 3 * HOUR)
    assert shown_time(await server.slash(third, "nudge"), "another") == "01-01 04:00"
    assert [post.pinged for post in reminders(server)] == [{first.id}]
    await jump(server, HOUR)
    await server.slash(third, "nudge")
    assert len(reminders(server)) == 2


async def test_a_nudge_waits_for_the_end_of_quiet_hours(server):
    first, second = await server.start()
    await server.slash(first, "settings", quiet="22:00-08:00")
    assert shown_time(await server.slash(second, "nudge"), "quiet hours") == "01-01 08:00"
    assert not reminders(server)
    assert await hours_of(server, reminders, 12) == [8]
    assert "nudge" in reminders(server)[0].text


async def test_after_downtime_each_table_gets_one_reminder_and_they_are_spread_out(server):
    channels = [server.guild.create_text_channel(f"table-{n}") for n in range(3)]
    for channel in channels:
        await server.start(channel=channel)

    def counts():
        return [len(reminders(server, channel)) for channel in channels]

    await server.restart(downtime=30 * DAY)
    assert sum(counts()) == 1
    await jump(server, MINUTE)
    assert counts() == [1, 1, 1]
    await server.wait(DAY, step=6 * HOUR)
    assert [server.posts(channel)[-1].labels for channel in channels] == [["Play", "Snooze"]] * 3
    assert counts() == [1, 1, 1]


@pytest.mark.logs_errors
async def test_a_damaged_table_does_not_hold_up_the_others(server):
    await server.start()
    damaged = (await server.loaded()).table.id
    other = server.guild.create_text_channel("other")
    await server.start(channel=other)
    async with server.bot.database.transaction() as sql:
        await sql.run("UPDATE matches SET state = x'00' WHERE table_id = ?", damaged)
    await jump(server, 7 * DAY)
    assert (len(reminders(server)), len(reminders(server, other))) == (0, 1)


async def test_a_lobby_closes_after_seven_idle_days(server):
    await server.slash(server.amber, "game new", game="armadora")
    lobby = server.post_with("Join")
    await jump(server, 6 * DAY)
    await server.press(server.birch, "Join")
    await server.restart(downtime=9 * DAY)
    await jump(server, 6 * DAY)
    assert "Join" in lobby.labels
    await jump(server, DAY)
    assert "closed without a game" in lobby.text
    assert ("idle days" in server.posts()[-1].text, server.posts()[-1].pinged) == (True, set())
    assert "lobby is open" in (await server.slash(server.coral, "game new", game="armadora")).text


async def test_a_reminder_speaks_to_its_reader(server):
    seated = await server.start("border-reivers")
    while "their" not in (match := (await server.loaded()).match).view(None).task:
        await server.move(seated[match.waiting()[0]], match.moves(match.waiting()[0])[0])
    await jump(server, DAY)
    assert re.search(r"your turn to \w+ your", reminders(server)[0].text)
