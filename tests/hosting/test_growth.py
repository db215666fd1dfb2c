"""Work that must not grow with a game's log, counted in steps of SQLite's virtual machine."""

from datetime import UTC, datetime

from bot.store.database import Database
from bot.tables.manager import TableManager
from tests.hosting.ignored_questions import offer_and_play_on, table_after
from tests.hosting.sqlite_steps import steps_from_now


async def steps_for_a_question(path, turns):
    manager = TableManager(Database(path), lambda: datetime.now(UTC))
    await manager.database.open()
    try:
        table_id = await table_after(manager, turns)
        steps = steps_from_now(manager.database)
        await offer_and_play_on(manager, table_id)
    finally:
        await manager.database.close()
    return len(steps)


async def test_a_question_costs_no_more_after_ten_times_the_turns_and_ignored_questions(tmp_path):
    short, long = [await steps_for_a_question(tmp_path / f"{n}.db", n) for n in (100, 1000)]
    assert 0 < long <= 1.1 * short
