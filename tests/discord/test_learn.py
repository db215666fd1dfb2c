"""Each lesson played through by real clicks, and leaving, straying and finishing."""

import pytest

from rules import GAMES
from rules.lessons import Place, lesson_of, scenes
from rules.picker.trips import shortest_way
from rules.record import Input

REFEREED = [key for key, game in GAMES.items() if game.refereed]
MOST_CLICKS = 40


async def make(server, panel, view, move, person=None):
    """Click the way to a move on the panel's own controls. Gives the panel and the clicks."""
    person = person or server.amber
    _, *trips = shortest_way([(view, Input("move", 0, move))])
    for trip in trips:
        if trip.control == "menu":
            menu = next(menu for menu, value in panel.choices.values() if value == trip.keys[0])
            panel = await server.select(person, panel, menu, *trip.keys)
        else:
            label = next(
                label
                for label, each in panel.buttons.items()
                if each.split(":")[1::4] == [trip.control, trip.keys[0]]
            )
            panel = await server.press(person, label, panel)
    return panel, len(trips)


async def play_through(server, key, panel):
    game, clicks = GAMES[key], 0
    for number, step in enumerate(lesson_of(game).step):
        assert step.idea in panel.text
        for done, task in enumerate(step.task):
            assert task.ask in panel.text
            assert step.result not in panel.text
            panel, made = await make(server, panel, scenes(game)[number, done].view, task.move)
            clicks += made
        assert step.result in panel.text
        assert panel.alt_text
        assert panel.private
        panel = await server.press(server.amber, *panel.buttons, panel)
        clicks += 1
    return panel, clicks


async def finished(server):
    panel = await server.slash(server.amber, "learn", game="armadora")
    return (await play_through(server, "armadora", panel))[0]


def opening(key="armadora"):
    return scenes(GAMES[key])[Place()].view


@pytest.mark.parametrize("key", REFEREED)
async def test_a_lesson_is_played_through_in_private_and_leaves_nothing(server, key):
    end, clicks = await play_through(
        server, key, await server.slash(server.amber, "learn", game=key)
    )
    assert clicks <= MOST_CLICKS
    assert end.labels == ["Play a computer", "Find a table", "Rules"]
    assert server.posts() == []
    for table in ("tables", "results", "lessons"):
        assert not await server.bot.database.reads.run(f"SELECT * FROM {table}")


@pytest.mark.parametrize("key", REFEREED)
async def test_show_me_leads_to_each_move_and_does_not_play_it(server, key):
    panel = await server.slash(server.amber, "learn", game=key)
    for step in lesson_of(GAMES[key]).step:
        for task in step.task:
            if "Show me" in panel.buttons:
                panel = await server.press(server.amber, "Show me", panel)
            assert task.ask in panel.text
            (label,) = (label for label, each in panel.buttons.items() if ":confirm:" in each)
            panel = await server.press(server.amber, label, panel)
        assert step.result in panel.text
        panel = await server.press(server.amber, *panel.buttons, panel)


@pytest.mark.parametrize(
    ("move", "remark"),
    [("warrior 1 b4", "Right square!"), ("palisade a1-a2", "That is a legal move")],
)
async def test_another_move_gets_a_kind_word_and_loses_nothing(server, move, remark):
    panel = await server.slash(server.amber, "learn", game="armadora")
    before = panel.labels, panel.alt_text
    panel, _ = await make(server, panel, opening(), move)
    assert remark in panel.text
    assert (panel.labels, panel.alt_text) == before
    panel, _ = await make(server, panel, opening(), "warrior 4 b4")
    assert panel.labels == ["Next"]


async def test_a_double_click_plays_one_move(server):
    panel = await server.slash(server.amber, "learn", game="51st-state")
    take = next(label for label in panel.buttons if "Fuel Tank" in label)
    await server.at_once(*[(server.amber, take, panel)] * 2)
    assert "Take the **Quarry**" in panel.text


async def test_a_lesson_is_taken_up_in_mid_step_after_a_restart_by_its_learner_alone(server):
    panel = await server.slash(server.amber, "learn", game="armadora")
    panel, _ = await make(server, panel, opening(), "warrior 4 b4")
    panel = await server.press(server.amber, "Next", panel)
    await make(server, panel, scenes(GAMES["armadora"])[1, 0].view, "palisade b4-c4")
    await server.restart(downtime=40 * 86400)

    panel = await server.slash(server.amber, "learn", game="armadora")
    assert "Welcome back" in panel.text
    assert "b5 and c5" in panel.text
    assert "1 of" in (await server.slash(server.birch, "learn", game="armadora")).text
    assert "1 of" in (await server.slash(server.amber, "learn", game="battlelore")).text

    await server.press(server.amber, "Start over", panel)
    assert "1 of" in (await server.slash(server.amber, "learn", game="armadora")).text


async def test_erasure_forgets_a_lesson(server):
    panel = await server.slash(server.amber, "learn", game="armadora")
    await make(server, panel, opening(), "warrior 4 b4")
    privacy = await server.slash(server.amber, "privacy")
    await server.tap(server.amber, "Erase my data", "Erase everything", on=privacy)
    assert "Welcome back" not in (await server.slash(server.amber, "learn", game="armadora")).text


async def test_a_lesson_ends_in_a_game_with_a_computer(server):
    await server.press(server.amber, "Play a computer", await finished(server))
    await server.press(server.amber, "Start")
    loaded = await server.loaded()
    assert (loaded.table.status, sorted(loaded.names)) == ("playing", ["Easy bot", "amber"])


async def test_a_lesson_needs_no_free_channel_and_its_game_gets_a_thread(server):
    await server.slash(server.birch, "game new", game="armadora")
    end = await finished(server)
    assert (
        "The lobby is open in <#" in (await server.press(server.amber, "Play a computer", end)).text
    )
    assert (await server.loaded()).names == ["birch"]
    tables = await server.press(server.amber, "Find a table", end)
    assert "birch" in tables.text
    assert "Easy bot" in tables.text


async def test_help_and_rules_lead_to_lessons(server):
    assert "`/learn`" in (await server.slash(server.amber, "help")).text
    rules = await server.slash(server.amber, "rules", game="north-river")
    assert "Lay a tile" in (await server.press(server.amber, "Learn by playing", rules)).text
    freeform = await server.slash(server.amber, "rules", game="freeform")
    assert "Learn by playing" not in freeform.labels

    menu = await server.slash(server.amber, "learn")
    assert menu.labels == [GAMES[key].title for key in REFEREED]
    assert "command card" in (await server.press(server.amber, "BattleLore", menu)).text
