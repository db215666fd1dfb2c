"""Whatever is done to a match inside a change is logged and saved, or it is an error."""

import pytest

from bot.store import log


async def changing(server):
    await server.start()
    return server.bot.manager.change((await server.loaded()).table.id)


async def test_each_call_on_the_match_is_logged_saved_and_posted(server):
    async with await changing(server) as change:
        change.match.play(0, "warrior 1 a1")
        change.remark("In between.")
        change.match.play(1, "warrior 1 a2")
    await server.env.settle()
    entries = await log.whole(server.bot.database.reads, change.table.id)
    assert [entry.record and entry.record.number for entry in entries] == [1, 2, None, 3]
    assert (await server.loaded()).match.inputs == 3
    assert "a2" in (await server.slash(server.amber, "log")).text


async def test_a_call_that_makes_no_record_is_saved_too(server):
    async with await changing(server) as change:
        change.match.play(0, "warrior 1 a1")
    assert (await server.loaded()).match.can_undo(0)
    async with server.bot.manager.change(change.table.id) as change:
        change.match.close_undo()
    assert not (await server.loaded()).match.can_undo(0)


async def test_a_move_after_the_block_is_an_error(server):
    async with await changing(server) as change:
        pass
    with pytest.raises(RuntimeError, match="would be lost"):
        change.match.play(0, "warrior 1 a1")


async def test_a_move_by_a_hook_undoes_the_whole_change(server):
    async def play_late(change, _effects):
        change.match.play(1, "warrior 1 a2")

    block = await changing(server)
    server.bot.manager.before_save.append(play_late)
    with pytest.raises(RuntimeError, match="would be lost"):
        async with block as change:
            change.match.play(0, "warrior 1 a1")
    assert (await server.loaded()).match.inputs == 1
