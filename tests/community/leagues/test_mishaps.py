"""Ties, people who leave, tables that cannot go on, and what an organiser does about them."""

import json

from bot.tables import privacy
from bot.tables.loaded import Person
from bot.tables.upkeep import relocating
from tests.community.leagues.organiser import Organiser
from tests.discord.harness import DAY, HOUR


async def test_a_draw_is_half_a_point_and_the_standings_have_a_text_form(server):
    cup = await Organiser.start(server, "round-robin", 3)
    ((thread, people),) = await cup.games()
    await cup.agree("game draw", thread, people)
    assert sorted((await cup.points()).values()) == [0, 0.5, 0.5]
    shown = await server.press(people[0], "Standings")
    assert shown.alt_text
    assert "Your game:" in shown.text
    assert f"0-1-0 {people[0].name}" in (await server.press(people[0], "As text", shown)).text
    games = await server.tap(people[0], "Games", "Round 1", on=shown)
    assert f"{people[0].name} and {people[1].name} drew <#{thread.id}>" in games.text


async def test_a_knock_out_replays_a_tie_with_seats_changed_and_then_takes_the_higher_seed(server):
    cup, first_seats = await Organiser.start(server, "knock-out", 2), []
    while games := await cup.games():
        first_seats.append(games[0][1][0])
        await cup.agree("game draw", *games[0])
    assert first_seats[0] is first_seats[2] is not first_seats[1]
    assert (len(first_seats), (await cup.season()).champion()) == (3, 0)


async def test_partners_who_win_a_knock_out_table_play_off(server):
    cup = await Organiser.start(server, "knock-out", 4, table_size=4)
    ((thread, people),) = await cup.games()
    for person in people[1::2]:
        await cup.resign(person, thread)
    assert (await cup.games())[0][1] == [people[2], people[0]]


async def test_a_game_that_is_called_off_is_replayed_and_in_the_end_counts_for_nobody(server):
    cup = await Organiser.start(server, "swiss", 2)
    for _ in range(3):
        await cup.agree("game cancel", *(await cup.games())[0])
    assert set((await cup.points()).values()) == {0}
    assert "Nobody is the champion" in cup.news()


async def test_someone_who_withdraws_forfeits_now_and_in_later_rounds(server):
    cup = await Organiser.start(server, "round-robin", 4)
    await server.tap(server.dune, "Standings", "Withdraw", "Withdraw", on=server.post_with("Games"))
    assert "**dune** has withdrawn" in cup.news()
    while games := await cup.games():
        assert [server.dune in people for _, people in games] == [False]
        await cup.play_round()
    points = await cup.points()
    assert (points["dune"], sum(points.values()), await cup.count("tables")) == (0, 6, 4)


async def test_an_erased_player_forfeits_and_leaves_no_trace(server):
    cup = await Organiser.start(server, "knock-out", 4)
    manager, amber = server.bot.manager, server.amber
    exported = json.loads(await privacy.export(manager, amber.id))
    assert {"league_members", "league_organisers"} <= set(exported)
    await privacy.erase(manager, Person(amber.id, "amber"))
    await server.wait(60)
    await cup.play_round()
    await cup.play_round()
    assert "is the champion" in server.posts()[-1].text
    assert set(json.loads(await privacy.export(manager, amber.id))) == {"user_id", "games"}
    shown = await server.tap(server.birch, "Standings", "As text", on=server.posts()[-1])
    assert "Former player" in shown.text
    assert "amber" not in shown.text


async def test_players_who_are_all_out_of_time_at_once_all_forfeit(server):
    cup = await Organiser.start(server, "swiss", 2)
    table = (await server.loaded((await cup.games())[0][0])).table
    async with server.bot.manager.change(table.id) as change:
        change.now = server.env.now().timestamp()
        for seat in change.seats:  # as where both choose at once
            change.start_turn(seat)
    await server.wait(30 * HOUR, 6 * HOUR)
    assert (await cup.season()).league.status == "finished"
    assert set((await cup.points()).values()) == {0}


async def test_a_weeks_silence_does_not_forestall_a_deadline_that_quiet_hours_have_moved(server):
    for person in server.people[:2]:
        await server.slash(person, "settings", zone="UTC", quiet="23:00-07:00")
    await server.start("armadora", 2, "Pace: 7 days", "Out of time: forfeit")
    await server.wait(7 * DAY, DAY / 2)
    await server.wait(8 * HOUR, 4 * HOUR)
    assert (await server.loaded()).table.status == "playing"
    await server.wait(2 * HOUR)
    assert (await server.loaded()).match.outcome().winners == (1,)
    assert any("is out of time. That forfeits the game." in post.text for post in server.posts())


async def test_a_long_absence_forfeits_but_a_short_one_does_not(server):
    cup = await Organiser.start(server, "swiss", 2)
    ((_, (first, second)),) = await cup.games()
    await server.slash(first, "away", until="30 days")
    await server.wait(13 * DAY, DAY)
    assert await cup.games()
    await server.wait(2 * DAY, DAY)
    assert await cup.points() == {first.name: 0, second.name: 1}


async def test_a_parked_table_is_reported_once_and_after_a_week_starts_again(server):
    cup = await Organiser.start(server, "swiss", 2)
    ((thread, people),) = await cup.games()
    server.env.inject_error("POST", f"/channels/{thread.id}/*", status=404, code=10003, times=99)
    await relocating.park(server.bot.manager, (await server.loaded(thread)).table.id)
    await server.wait(6 * DAY, DAY)
    (told,) = [post for post in server.posts() if "held up" in post.text]
    assert told.pinged == {server.amber.id}
    await server.wait(2 * DAY, DAY)
    ((another, again),) = await cup.games()
    assert (another.id != thread.id, again) == (True, people)


async def test_without_uploads_the_bracket_is_posted_as_text(server):
    server.channel = server.channel_denying(attach_files=True)
    await Organiser.start(server, "knock-out", 4)
    assert server.posts()[-1].alt_text is None
    assert "Semi-finals amber" in server.posts()[-1].text


async def test_a_correction_is_public_and_sends_the_right_player_on(server):
    cup = await Organiser.start(server, "knock-out", 4)
    (_, (won, lost)), _ = await cup.games()
    _, other = await cup.play_round()
    ((wrong_final, _),) = await cup.games()
    game = f"{won.name} beat {lost.name}"
    await cup.manage("Set a result", "Round 1", game, lost.name, "Set the result")
    text = server.post_with("Standings").text
    assert "held up" not in cup.news()
    assert f"<@{server.amber.id}> has set a result" in text
    assert f"It was: {game}" in text
    assert (await server.loaded(wrong_final)).table.status == "cancelled"
    assert set((await cup.games())[0][1]) == {lost, other}
    await cup.play_round()
    game = f"{lost.name} beat {won.name} (organiser's ruling)"
    refused = await cup.manage("Set a result", "Round 1", game, won.name, "Set the result")
    assert "cannot be changed" in refused.text


async def test_the_organiser_can_give_the_order_of_a_game_in_play(server):
    cup = await Organiser.start(server, "swiss", 3, table_size=3)
    ((thread, people),) = await cup.games()
    a, b, c = (person.name for person in people)
    await cup.manage("Set a result", f"{a} v {b} v {c}", c, a, "Set the result")
    assert await cup.points() == {c: 1, a: 0.5, b: 0}
    assert (await server.loaded(thread)).table.status == "cancelled"


async def test_a_replacement_takes_the_points_and_the_seat_and_is_told_quietly_at_night(server):
    cup, heir = await Organiser.start(server, "swiss", 4), server.member("heir")
    former, _ = await cup.play_round()
    await server.slash(heir, "settings", zone="UTC", quiet="23:00-07:00")
    assert "already" in (await cup.replace(former.name, (await cup.games())[1][1][0])).text
    await cup.replace(former.name, heir)
    post = server.posts()[-1]
    assert f"the place of **{former.name}**" in post.text
    assert (post.pinged, post.silent) == ({heir.id}, True)
    thread, people = next(game for game in await cup.games() if heir in game[1])
    assert (await server.loaded(thread)).plays(heir.id)
    await cup.resign(next(each for each in people if each is not heir), thread)
    assert (await cup.points())["heir"] == 2


async def test_someone_who_hands_over_their_seat_forfeits_whatever_the_result(server):
    cup = await Organiser.start(server, "swiss", 2)
    ((thread, (first, second)),) = await cup.games()
    async with server.bot.manager.change((await server.loaded(thread)).table.id) as change:
        change.seats[0].user_id = server.dune.id
    await cup.resign(second, thread)
    assert await cup.points() == {first.name: 0, second.name: 1}


async def test_a_cancelled_league_lets_its_games_go_on_and_pairs_no_more(server):
    cup = await Organiser.start(server, "swiss", 4)
    games = await cup.games()
    await cup.manage("Cancel league", "Cancel it")
    for thread, people in games:
        await cup.resign(people[0], thread)
    assert "has cancelled the league" in server.posts()[-1].text
    assert await cup.count("tables WHERE status = 'finished'") == await cup.count("tables") == 2


async def test_a_rematch_of_a_league_game_does_not_bear_the_leagues_name(server):
    cup = await Organiser.start(server, "knock-out", 2)
    ((thread, people),) = await cup.games()
    await cup.play_round()
    await server.press(people[0], "Rematch", server.post_with("Rematch", thread))
    assert server.post_with("Join", thread).text.startswith("## Armadöra\n")


async def test_a_pause_cannot_hold_a_league_up(server):
    cup = await Organiser.start(server, "swiss", 2)
    ((thread, people),) = await cup.games()
    assert "`/away`" in (await server.slash(people[0], "game pause", thread)).text
    await server.wait(3 * DAY, DAY // 4)
    assert (await cup.season()).league.status == "finished"
