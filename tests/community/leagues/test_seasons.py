"""Whole seasons on the real bot, through restarts and kills."""

import asyncio
from collections import Counter
from itertools import combinations, count

import pytest

from bot.store import database
from tests.community.leagues.organiser import Organiser
from tests.discord.harness import DAY, HOUR


async def let_time_run_out(server, cup, vanished):
    """Everyone else plays on until it is the turn of the one who has vanished."""
    for thread, people in await cup.games():
        match = (await server.loaded(thread)).match
        if people[match.waiting()[0]] is not vanished:
            await server.move(people[match.waiting()[0]], "warrior 1 a1", thread)
    await server.wait(DAY + 6 * HOUR, 6 * HOUR)


async def test_a_season_of_16_runs_to_its_end_across_restarts_though_a_player_vanishes(server):
    cup = await Organiser.start(server, "swiss", 16)
    vanished, wins = cup.people[7], Counter()
    for number in range(1, 5):
        games = await cup.games()
        assert ((await cup.season()).league.round, len(games)) == (number, 8 if number < 3 else 7)
        await server.restart(HOUR)
        for index, (thread, people) in enumerate(games):
            loser = vanished if vanished in people else max(people, key=cup.people.index)
            wins.update(person.name for person in people if person is not loser)
            if loser is not vanished:
                await cup.resign(loser, thread)
            if index == 3:
                await server.restart(3 * DAY)
        if number < 3:
            await let_time_run_out(server, cup, vanished)

    season = await cup.season()
    byes = [season.names[each.players[0]] for each in season.pairings if each.decided == "bye"]
    assert len(set(byes)) == 2
    assert await cup.points() == {p.name: wins[p.name] + (p.name in byes) for p in cup.people}
    assert len({frozenset(each.players) for each in season.pairings}) == 32
    assert len(server.channel.threads) == await cup.count("tables") == 30
    assert cup.news().count(f"**{vanished.name}** is withdrawn after 2 forfeits on time") == 1
    assert [cup.news().count(f"**Round {n}**") for n in range(1, 6)] == [1, 1, 1, 1, 0]
    final = server.posts()[-1]
    assert "**amber** is the champion" in final.text
    assert final.alt_text.startswith("The standings, with points: 1. amber 4;")
    assert not any(post.pinged for post in server.posts())


@pytest.mark.parametrize("survived", [False, True], ids=["before", "after"])
async def test_a_kill_at_any_commit_opens_no_table_twice_and_loses_no_result(
    server, monkeypatch, survived
):
    """The league's background work dies at its first, second and third commit in turn."""
    cup = await Organiser.start(server, "knock-out", 4)
    each, allowed, kills = database._Transaction.each, None, 0

    async def each_or_die(self, *statements):
        nonlocal allowed
        wrote = self._connection.total_changes != getattr(self._connection, "seen", 0)
        is_work = asyncio.current_task().get_coro().__qualname__.startswith(("Leagues", "Booked"))
        if allowed is None or not is_work or statements != (("COMMIT",),):
            return await each(self, *statements)
        if not (wrote or self._held):
            return await each(self, *statements)
        allowed -= 1
        if allowed >= 0 or (survived and allowed == -1):
            rows = await each(self, *statements)
            self._connection.seen = self._connection.total_changes
            if allowed >= 0:
                return rows
        raise asyncio.CancelledError

    monkeypatch.setattr(database._Transaction, "each", each_or_die)
    winners = []
    for _ in range(2):
        allowed = 0
        winners.append(await cup.play_round())
        for attempt in count():
            if allowed >= 0:
                break
            # Making a thread takes two commits in a row.
            kills, allowed = kills + 1, (0, 1, 2)[attempt % 3]
            await server.restart()
            await server.wait(60)

    season = await cup.season()
    assert kills >= 4
    assert {cup.person(season, n) for n in season.pairings[-1].players} == set(winners[0])
    assert [cup.person(season, season.champion())] == winners[1]
    assert len(server.channel.threads) == await cup.count("tables") == 3
    assert cup.news().count("**Final**") == cup.news().count("is the champion") == 1


async def test_a_round_robin_at_three_to_a_table_runs_until_all_have_met(server):
    cup = await Organiser.start(server, "round-robin", 6, table_size=3)
    ((_, people), _), met = await cup.games(), set()
    while games := await cup.games():
        met |= {frozenset(pair) for _, each in games for pair in combinations(each, 2)}
        await cup.play_round()
        if len(met) == 6:  # all who resign share last place
            assert [(await cup.points())[each.name] for each in people] == [1, 0.25, 0.25]
    assert len(met) == 15
    assert (await cup.season()).league.status == "finished"


async def test_a_new_season_has_the_same_settings_and_opens_once(server):
    cup = await Organiser.start(server, "knock-out", 2, "Rules: advanced")
    ((thread, _),) = await cup.games()
    table = (await server.loaded(thread)).table
    assert (table.options["rules"], table.table_options["pace"]) == ("advanced", "1 day")
    await cup.play_round()
    assert "organiser" in (await server.press(server.birch, "New season")).text
    await server.press(server.amber, "New season")
    assert "opened already" in (await server.press(server.amber, "New season")).text
    text = server.post_with("Join").text
    assert all(each in text for each in ("Cup, season 2", "Rules: advanced", "0 of up to 64"))
    listing = await server.slash(server.coral, "league show")
    assert listing.labels == ["Cup, season 2", "Cup"]
    assert "is the champion" in (await server.press(server.coral, "Cup", listing)).text
