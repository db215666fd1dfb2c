import time

from tests.discord.harness import DAY, HOUR
from tests.discord.waiting import ballots, decide, hours_of, jump, reminders, shown_time


def warnings(server):
    return [post for post in reminders(server) if "running out" in post.text]


async def run_out(server):
    """Use up a turn of 12 hours."""
    await server.wait(12 * HOUR, step=3 * HOUR)


async def test_the_deadline_shows_on_the_post_the_panel_and_the_list(server):
    first, _ = await server.start("armadora", 2, "Pace: 2 days")
    shown = [server.posts()[-1], await server.tap(first), await server.slash(first, "turns")]
    assert [shown_time(message, "deadline") for message in shown] == ["01-03 00:00"] * 3


async def test_a_warning_comes_first_and_then_the_others_are_asked(server):
    first, second = await server.start("armadora", 2, "Pace: 12 hours")
    await server.slash(first, "settings", remind="never")
    assert await hours_of(server, warnings, 10) == [9]
    assert warnings(server)[0].pinged == {first.id}
    await server.restart()
    assert await hours_of(server, ballots, 10) == [2]
    (ballot,) = ballots(server)
    assert ballot.pinged == {second.id}
    assert ballot.labels == ["Wait", "Open the seat", "Computer takes over", "End unrated"]
    assert "other players to decide" in (await server.press(first, "Wait")).text
    assert "not playing" in (await server.press(server.dune, "Wait")).text


async def test_no_deadline_falls_in_quiet_hours(server):
    await server.slash(server.amber, "settings", quiet="11:00-19:00")
    await server.start("freeform", 2, "Pace: 12 hours")
    assert shown_time(server.posts()[-1], "deadline") == "01-01 21:00"
    assert await hours_of(server, ballots, 22) == [21]


async def test_a_warning_that_waits_for_the_morning_leaves_time_to_move(server):
    await server.slash(server.amber, "settings", quiet="04:00-12:00")
    await server.start("freeform", 2, "Pace: 12 hours")
    assert await hours_of(server, warnings, 12) == [12]
    assert await hours_of(server, ballots, 4) == [2]


async def test_downtime_does_not_count(server):
    first, _ = await server.start("armadora", 2, "Pace: 12 hours")
    await jump(server, 4 * HOUR)
    await server.restart(downtime=10 * DAY)
    assert shown_time(await server.tap(first), "deadline") == "01-11 12:00"
    assert await hours_of(server, ballots, 10) == [8]


async def test_time_without_a_connection_does_not_count(server):
    await server.start("armadora", 2, "Pace: 12 hours")
    await server.bot.get_shard(0).disconnect()
    await server.wait(2 * DAY, step=6 * HOUR)
    assert not reminders(server)
    await server.bot.get_shard(0).reconnect()
    assert await hours_of(server, ballots, 14) == [13]


async def test_time_with_the_machine_suspended_does_not_count(server, monkeypatch):
    first, _ = await server.start("armadora", 2, "Pace: 12 hours")
    with monkeypatch.context() as patch:
        stopped = time.monotonic()
        patch.setattr("bot.clocks.scheduler.time", type("Time", (), {"monotonic": lambda: stopped}))
        await jump(server, DAY)
    assert shown_time(await server.tap(first), "deadline") == "01-02 12:00"


async def test_waiting_gives_a_whole_new_turn(server):
    _, second = await server.start("armadora", 2, "Pace: 12 hours")
    await run_out(server)
    old = server.post_with("Wait")
    await server.press(second, "Wait")
    assert await hours_of(server, ballots, 15, step=3) == [12]
    assert "settled" in (await server.press(second, "Wait", old)).text


async def test_a_late_move_ends_the_vote(server):
    first, second = await server.start("armadora", 2, "Pace: 12 hours")
    await run_out(server)
    await server.move(first, "warrior 1 a1")
    assert "settled" in (await decide(server, second, "End unrated")).text
    assert (await server.loaded()).table.status == "playing"


async def test_half_a_turn_buys_no_time_and_can_be_skipped(server):
    first, second = await server.start("armadora", 2, "Pace: 12 hours")
    await jump(server, 6 * HOUR)
    await server.move(first, "palisade a1-b1")
    assert await hours_of(server, ballots, 6, step=3) == [6]
    await server.press(second, "Skip")
    assert (await server.loaded()).match.waiting() == (1,)
    assert "decide to skip" in server.posts()[-1].text


async def test_a_majority_decides_at_once(server):
    _, second, third, fourth = await server.start("freeform", 4, "Pace: 12 hours")
    await run_out(server)
    assert "Computer takes over" not in server.post_with("Skip").labels
    await server.press(second, "Skip")
    assert server.posts()[-1].pinged == {third.id, fourth.id}
    await server.press(second, "Skip")
    assert (await server.loaded()).match.waiting() == (0,)
    await server.restart()
    assert "Decided" in (await server.press(third, "Skip")).text
    assert (await server.loaded()).match.waiting() == (1,)


async def test_a_vote_that_nobody_answers_carries_after_a_day(server):
    _, second, _ = await server.start("freeform", 3, "Pace: 12 hours")
    await run_out(server)
    await server.press(second, "Skip")
    await server.restart(downtime=3 * DAY)
    await jump(server, 23 * HOUR)
    assert (await server.loaded()).match.waiting() == (0,)
    await jump(server, HOUR)
    assert server.posts()[-1].pinged == {second.id}
    assert (await server.loaded()).match.waiting() == (1,)


async def test_a_tie_goes_to_the_gentler_choice(server):
    _, second, third = await server.start("freeform", 3, "Pace: 12 hours")
    await run_out(server)
    await server.press(second, "Wait")
    assert "Decided: wait" in (await decide(server, third, "End unrated")).text


async def test_a_table_may_choose_to_skip_but_not_for_ever(server):
    _, second = await server.start("freeform", 2, "Pace: 12 hours", "Out of time: skip")
    await run_out(server)
    assert ("skipped" in server.posts()[-1].text, server.posts()[-1].pinged) == (True, {second.id})
    assert await hours_of(server, ballots, 72, step=3) == [48]


async def test_without_a_harmless_move_a_skip_becomes_a_vote(server):
    await server.start("armadora", 2, "Pace: 12 hours", "Out of time: skip")
    await run_out(server)
    assert "Skip" not in ballots(server)[0].labels


async def test_a_table_may_choose_to_open_the_seat(server):
    first, _ = await server.start("armadora", 2, "Pace: 12 hours", "Out of time: open seat")
    await run_out(server)
    assert "Take this seat" in server.posts()[-1].labels
    assert (await server.loaded()).seat_of(first.id) is None


async def test_a_late_seat_is_voted_on_once_someone_else_is_there(server):
    first, second = await server.start("freeform", 2, "Turns: at-once", "Pace: 12 hours")
    await run_out(server)
    assert not ballots(server)
    await server.move(second, "end-turn")
    await jump(server, HOUR)
    assert f"**{first.name}** is out of time" in ballots(server)[0].text


async def test_after_seven_silent_days_the_others_may_end_the_game_unrated(server):
    _, second = await server.start()
    await server.restart(downtime=5 * DAY)
    assert await hours_of(server, ballots, 9 * 24, step=24) == [7 * 24]
    assert ballots(server)[0].pinged == set()
    await decide(server, second, "End unrated")
    table = (await server.loaded()).table
    assert (table.status, table.rated) == ("cancelled", False)


async def test_half_a_turn_breaks_a_silence(server):
    first, _ = await server.start()
    await jump(server, 6 * DAY)
    await server.move(first, "palisade a1-b1")
    assert await hours_of(server, ballots, 8 * 24, step=24) == [7 * 24]


async def test_an_opened_seat_that_nobody_takes_can_go_to_a_computer(server):
    _, second = await server.start()
    await jump(server, 7 * DAY)
    await decide(server, second, "Open the seat")
    reminded = len(reminders(server))
    await server.wait(7 * DAY, step=DAY)
    assert len(reminders(server)) == reminded
    assert "Open the seat" not in ballots(server)[-1].labels
    await decide(server, second, "Computer takes over")
    assert (await server.loaded()).seats[0].computer == "hard"


async def test_time_that_quiet_hours_added_outlasts_downtime(server):
    await server.slash(server.amber, "settings", quiet="11:00-19:00")
    await server.start("freeform", 2, "Pace: 12 hours")
    await server.wait(19 * HOUR)
    await server.restart(downtime=8 * HOUR)
    assert await hours_of(server, ballots, 4) == [2]


async def test_dropping_quiet_hours_still_leaves_a_warning_and_time_to_move(server):
    await server.slash(server.amber, "settings", quiet="04:00-16:00")
    await server.start("freeform", 2, "Pace: 12 hours")
    await jump(server, 14 * HOUR)
    await server.slash(server.amber, "settings", quiet="off")
    assert await hours_of(server, ballots, 4) == [3]
    assert shown_time(warnings(server)[0], "deadline") == "01-01 17:00"


async def test_a_turn_starts_to_count_once_its_post_has_arrived(server):
    first, second = await server.start("armadora", 2, "Pace: 12 hours")
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=5)
    await server.move(first, "warrior 1 a1")
    await server.wait(25 * HOUR, step=5 * HOUR)
    assert server.posts()[-1].pinged == {second.id}
    assert shown_time(await server.tap(second), "deadline") == "01-02 13:00"


async def test_a_player_skipped_by_the_game_master_starts_the_next_round_afresh(server):
    master, slow = await server.start(
        "freeform", 2, "Turns: at-once", "Game master: on", "Pace: 12 hours"
    )
    await server.move(master, "end-turn")
    await run_out(server)
    await server.move(master, "skip 2")
    assert server.posts()[-1].pinged == {slow.id}
    assert "out of time" not in server.posts()[-1].text


async def test_a_skip_cannot_be_taken_back_without_asking(server):
    first, _ = await server.start("freeform", 2, "Pace: 12 hours", "Out of time: skip")
    await run_out(server)
    assert "have been asked" in (await server.slash(first, "undo")).text


async def test_late_seats_share_one_sentence(server):
    first, second, third = await server.start("freeform", 3, "Turns: at-once", "Pace: 12 hours")
    await server.move(third, "end-turn")
    await run_out(server)
    assert f"**{first.name}** and **{second.name}** are out of time." in ballots(server)[0].text
