"""Queueing roads from the panel."""

from rules.games.north_river.turn import NextTurn, Work
from tests.rules.games.north_river.staging import roads_only

SAFE = ["Road north of 1", "Road north of 2", "Road south of 2"]


async def after_a_go(server, roads=""):
    """The first player has just built a road, in a game with no tile left to lay."""
    first, second = await server.start("north-river")
    staged = roads_only("hills . forest . river . marsh", roads=roads).position
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        at = change.match.position
        at.state, at.steps[:] = staged.state, [NextTurn(0), Work(0)]
        change.match.play(0, "work 4 road north")
    return first, second, await server.tap(first)


async def pick(server, person, panel, labels):
    menus, values = zip(*(panel.choices[label] for label in labels), strict=True)
    return await server.select(person, panel, menus[0], *values)


async def queue_of(server):
    return [each.move for each in (await server.loaded()).match.view(0).queue]


async def test_one_menu_at_the_end_of_a_go_queues_several_roads(server):
    first, second, panel = await after_a_go(server)
    assert "queue your next moves" in panel.text
    panel = await pick(server, first, panel, SAFE)
    assert await queue_of(server) == ["work 1 road north", "work 2 road north", "work 2 road south"]
    assert "Your queue: `work 1 road north` → " in panel.text
    assert "Waiting for" in panel.text

    posts = len(server.posts())
    assert "builds a road on the north side of tile 1" in (await server.move(second, "3 r n")).text
    assert len(server.posts()) == posts
    await server.tap(first, "Unqueue all")
    assert await queue_of(server) == []


async def test_a_pick_that_the_others_make_unsafe_is_left_out(server):
    first, _, panel = await after_a_go(server, roads="2w")
    panel = await pick(server, first, panel, SAFE)
    assert await queue_of(server) == ["work 1 road north", "work 2 road north"]
    assert "`work 2 road south`\nIt would now leave tile 2 one road from closed" in panel.text


async def test_why_a_queue_stopped_stands_once_and_beside_the_prompt(server):
    first, second, panel = await after_a_go(server, roads="3ns")
    await pick(server, first, panel, SAFE[:1])
    assert "queue stopped" not in (await server.move(second, "3 road east")).text
    panel = await server.tap(first)
    reason = "You can close an area: a road west of tile 3 scores 8 points."
    assert f"{reason}**\nWork one tile" in panel.text
    assert panel.text.count(reason) == 1
    await server.move(first, "3 road west")
    await server.move(second, "1 road west")
    assert "queue stopped" not in (await server.tap(first)).text
