import os

import pytest

from bot.services.workers import WorkerFailed, Workers
from rules.computer import choose


async def against_computers(server, *strengths, game="armadora"):
    await server.slash(server.amber, "game new", game=game)
    for strength in strengths:
        await server.press(server.amber, strength, await server.press(server.amber, "Add computer"))
    await server.press(server.amber, "Start")
    return (await server.loaded()).seat_of(server.amber.id).number


async def test_each_computer_answers_with_one_post(server):
    mine = await against_computers(server, "Easy", "Easy")
    loaded = await server.loaded()
    assert sorted(loaded.names) == ["Easy bot", "Easy bot 2", "amber"]
    assert loaded.match.waiting() == (mine,)
    assert not loaded.table.rated

    before = len(server.posts())
    await server.move(server.amber, choose(loaded.match.view(mine), seconds=0))
    if (await server.loaded()).match.harmless(mine):
        await server.move(server.amber, "done")
    assert [post.pinged for post in server.posts()[before:]] == [set(), set(), {server.amber.id}]


async def test_only_the_opener_adds_a_computer(server):
    await server.slash(server.amber, "game new", game="armadora")
    assert "Only **amber**" in (await server.press(server.birch, "Add computer")).text


async def test_another_computer_is_not_offered_at_a_full_table(server):
    await server.slash(server.amber, "game new", game="battlelore")
    told = await server.press(
        server.amber, "Easy", await server.press(server.amber, "Add computer")
    )
    assert "fills the table" in told.text
    assert not told.labels


async def test_a_computer_plays_on_to_the_end_after_the_person_has_passed(server):
    await against_computers(server, "Medium")
    await server.move(server.amber, "pass")
    assert "**Medium bot** wins" in server.post_with("Rematch").text
    await server.press(server.amber, "Rematch")
    assert "Medium bot" in server.post_with("Start").text


async def test_a_table_with_no_person_left_stops(server):
    await against_computers(server, "Medium", "Medium")
    await server.press(server.amber, "Resign", await server.slash(server.amber, "game resign"))
    assert (await server.loaded()).table.status == "cancelled"
    assert "No person is left" in server.posts()[-1].text


@pytest.mark.logs_errors
async def test_a_failed_turn_is_told_once_and_goes_on_after_a_restart(server, monkeypatch):
    mine = await against_computers(server, "Medium")

    async def dead(*_):
        raise WorkerFailed("the worker died")

    monkeypatch.setattr(server.bot.workers, "run", dead)
    await server.move(server.amber, (await server.loaded()).match.moves(mine)[0])
    await server.wait(180, step=60)
    assert sum("could not make its move" in post.text for post in server.posts()) == 1
    await server.restart()
    assert (await server.loaded()).match.waiting() == (mine,)


async def test_against_a_computer_undo_needs_nobody(server):
    mine = await against_computers(server, "Medium")
    before = (await server.loaded()).match.view(mine)
    await server.move(server.amber, before.moves[0])
    assert "Taken back" in (await server.slash(server.amber, "undo")).text
    assert (await server.loaded()).match.view(mine) == before


async def test_a_worker_that_dies_is_replaced_and_its_errors_hold_no_values():
    workers = Workers()
    try:
        with pytest.raises(WorkerFailed, match="ValueError") as failure:
            await workers.run(int, "a hidden card")
        assert "hidden card" not in str(failure.value)
        with pytest.raises(WorkerFailed, match="died"):
            await workers.run(os._exit, 1)
        assert await workers.run(os.nice, 0) == min(os.nice(0) + 10, 19)
    finally:
        workers.close()


async def test_a_hint_needs_the_tables_consent(server):
    first, _ = await server.start()
    assert "without hints" in (await server.slash(first, "hint")).text
    assert (await server.loaded()).table.rated


async def test_a_hint_is_ready_to_confirm_and_unrates_the_game(server):
    first, second = await server.start("armadora", 2, "Hints: on")
    assert "not your turn" in (await server.slash(second, "hint")).text
    panel = await server.slash(first, "hint")
    await server.press(first, "Confirm", panel)
    loaded = await server.loaded()
    assert (loaded.match.inputs, loaded.table.rated) == (2, False)
    assert f"**{first.name}** takes a hint" in (await server.slash(second, "log")).text


async def test_a_note_shows_in_its_writers_panel_alone(server):
    first, second = await server.start()
    await server.slash(first, "notes", text="c4 is a **bluff**")
    await server.restart()
    assert r"c4 is a \*\*bluff\*\*" in (await server.tap(first)).text
    assert "bluff" not in (await server.tap(second)).text
    assert "x" * 500 in (await server.slash(first, "notes", text="x" * 500)).text

    await server.submit(first, await first.slash(server.channel, "notes"), "")
    assert "Your note" not in (await server.tap(first)).text


async def test_a_move_taken_back_while_the_computer_thinks_is_no_failure(server, monkeypatch):
    mine = await against_computers(server, "Medium")
    loaded = await server.loaded()

    async def overtaken(_job, view, _strength):
        async with server.bot.manager.change(loaded.table.id, server.amber.id) as change:
            change.match.undo(mine)
        return view.moves[0]

    monkeypatch.setattr(server.bot.workers, "run", overtaken)
    await server.move(server.amber, loaded.match.moves(mine)[0])
    assert (await server.loaded()).match.waiting() == (mine,)
    assert not any("could not make its move" in post.text for post in server.posts())


async def test_computers_stop_however_the_last_person_goes_out(server):
    mine = await against_computers(server, "Medium", "Medium")
    async with server.bot.manager.change((await server.loaded()).table.id) as change:
        change.match.resign(mine)  # as a game's own rules may put a seat out
    assert (await server.loaded()).table.status == "cancelled"
