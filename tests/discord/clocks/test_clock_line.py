"""At a table without deadlines, the panel still says what holds the game up."""

import pytest

from tests.hosting.meddling import run_sql


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("UPDATE alarms SET paused = 1", "Paused: no clocks"),
        ("UPDATE waits SET user_id = NULL", "the seat is open to anyone"),
        ("UPDATE waits SET overdue = 'time'", "out of time"),
    ],
)
async def test_the_panel_tells_of_a_hold_up(server, statement, said):
    first, _ = await server.start()
    assert said not in (await server.tap(first)).text
    run_sql(server.database, statement)
    assert said in (await server.tap(first)).text
