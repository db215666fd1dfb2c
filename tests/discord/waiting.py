"""What the tests of reminders share. The simulated clock starts on 1 January 2026, 00:00 UTC."""

import re
from datetime import UTC, datetime

from tests.discord.harness import HOUR

MINUTE = 60


def reminders(server, channel=None):
    return [post for post in server.posts(channel) if "Snooze" in post.labels]


def dms(server, person):
    return server.posts(person.user.dm_channel)


def ballots(server):
    return [post for post in server.posts() if "End unrated" in post.labels]


def shown_time(message, after):
    """The first Discord timestamp after these words, as `01-31 23:59` in UTC."""
    seconds = re.search(rf"{after}[^<]*<t:(\d+)", message.text)[1]
    return f"{datetime.fromtimestamp(int(seconds), UTC):%m-%d %H:%M}"


async def hours_of(server, found, hours, step=1):
    """Wait, and give the hours at which `found` gained a message."""
    times, count = [], len(found(server))
    for hour in range(step, hours + 1, step):
        await server.wait(step * HOUR, step * HOUR)
        times += [hour] * (len(found(server)) - count)
        count = len(found(server))
    return times


async def jump(server, seconds):
    await server.wait(seconds, step=seconds)


async def decide(server, person, label):
    """Vote for a remedy that has to be confirmed."""
    return await server.press(person, label, await server.press(person, label))
