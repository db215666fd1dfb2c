"""Tables that only wait cost the timed jobs nothing, in steps of SQLite's virtual machine."""

from tests.hosting.many_tables import multiply
from tests.hosting.sqlite_steps import steps_from_now


async def steps_in_five_minutes(server, tables):
    async with server.bot.database.transaction() as sql:
        await multiply(sql, 1, tables)
    steps = steps_from_now(server.bot.database)
    await server.wait(300, step=60)
    return len(steps)


async def test_a_minute_costs_no_more_among_a_hundred_times_the_tables(server):
    await server.start()
    await server.wait(300, step=60)
    few, many = [await steps_in_five_minutes(server, tables) for tables in (5, 500)]
    assert 0 < many <= 1.1 * few
