import asyncio

import pytest

from bot.commands.limits import MOST_AT_ONCE, MOST_OPEN_LOBBIES, Allowance, RequestLimiter
from bot.tables.errors import Refused


def test_an_allowance_is_a_burst_and_then_a_steady_pace_for_each_person():
    allowance = Allowance(3, 10, "Wait.")
    for now in (0, 0, 0, 10, 20, 1000, 1000, 1000):
        allowance.spend(1, now)
    with pytest.raises(Refused, match="Wait"):
        allowance.spend(1, 1009)
    allowance.spend(2, 1009)
    allowance.spend(3, 5000)
    assert list(allowance._full_at) == [3]


def test_hanging_requests_lock_nobody_out_for_more_than_a_minute():
    times = iter([0, 0, 0, 0, 59, 61])
    limiter = RequestLimiter(lambda: next(times), frozenset())
    with limiter.admitting(1), limiter.admitting(1), limiter.admitting(1), limiter.admitting(1):
        assert limiter.refusal(1, None)
        assert limiter.refusal(1, None) is None


async def test_closing_turns_newcomers_away_and_waits_for_those_inside():
    limiter = RequestLimiter(lambda: 0, frozenset())
    with limiter.admitting(1):
        closing = asyncio.create_task(limiter.close(patience=300))
        await asyncio.sleep(0)
        assert ("restarting" in limiter.refusal(2, None), closing.done()) == (True, False)
    await closing


async def test_a_flood_of_clicks_is_skipped_and_others_are_served(server):
    first, second = await server.start()
    post = server.posts()[-1]
    *flood, other = await server.at_once(*[(first, "Play", post)] * 20, (second, "Play", post))
    assert sum(bool(answer.alt_text) for answer in flood) == MOST_AT_ONCE
    assert all(a.private and "skipped" in a.text for a in flood if not a.alt_text)
    assert other.alt_text
    assert (await server.tap(first)).alt_text


async def test_a_flood_of_rolls_is_refused_in_private_until_time_has_passed(server):
    server.bot.limiter.rolls.burst = 2
    answers = [await server.slash(server.amber, "roll", dice="d6") for _ in range(3)]
    assert [answer.private for answer in answers] == [False, False, True]
    assert "many rolls" in (await server.press(server.amber, answers[0].labels[0], answers[0])).text
    assert not (await server.slash(server.birch, "roll", dice="d6")).private
    await server.wait(3)
    assert not (await server.slash(server.amber, "roll", dice="d6")).private


async def test_one_person_can_leave_only_so_many_lobbies_open(server):
    channels = [server.guild.create_text_channel(f"c{n}") for n in range(MOST_OPEN_LOBBIES)]
    for channel in channels:
        await server.slash(server.amber, "game new", channel, game="armadora")
    refusal = await server.slash(server.amber, "game new", game="armadora")
    assert (channels[0].mention in refusal.text, server.posts()) == (True, [])
    await server.slash(server.amber, "game cancel", channels[0])
    await server.slash(server.amber, "game new", game="armadora")
    assert server.post_with("Join")


async def test_opening_and_closing_lobbies_in_a_loop_runs_out(server):
    server.bot.limiter.lobbies.burst = 2
    for _ in range(3):
        answer = await server.slash(server.amber, "game new", game="armadora")
        await server.slash(server.amber, "game cancel")
    assert "many tables" in answer.text
