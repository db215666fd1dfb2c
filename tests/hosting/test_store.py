"""What the store's queries must keep apart."""

import pytest

from bot.store import outbox, tables
from bot.store.community import standings
from bot.store.database import Database
from bot.store.people import rolls
from bot.store.tables import Seat, Table

AMBER, BIRCH = 1, 2


@pytest.fixture
async def sql(tmp_path):
    database = Database(tmp_path / "games.db")
    await database.open()
    async with database.transaction() as sql:
        yield sql
    await database.close()


async def add_table(sql, channel_id, guild_id=1, awaited_since=None, **fields):
    """With Amber as its opener and in its first seat."""
    fixed = {"game": "freeform", "name": "Game", "secret": b"", "opened_at": 0, "opener_id": AMBER}
    table_id = await tables.add(
        sql, Table(guild_id=guild_id, channel_id=channel_id, **fixed, **fields)
    )
    seat = Seat(number=0, user_id=AMBER, name="Amber", awaited_since=awaited_since)
    await tables.save_seat(sql, table_id, seat)
    return table_id


async def test_finishing_a_dropped_post_spares_the_one_that_took_its_row_id(sql):
    table_id = await add_table(sql, 1)
    await outbox.add(sql, table_id, outbox.TurnPost(1), now=0)
    being_sent = await outbox.first(sql, table_id)
    await outbox.clear(sql, table_id)
    await outbox.add(sql, table_id, outbox.TurnPost(2), now=0)
    await outbox.remove(sql, being_sent)
    waiting = await outbox.first(sql, table_id)
    assert (waiting.id, waiting.post) == (being_sent.id, outbox.TurnPost(2))


async def test_results_stay_on_their_own_server(sql):
    for guild_id, verdict in ((1, "won"), (2, "lost")):
        table_id = await add_table(sql, guild_id, guild_id)
        await standings.add_result(sql, standings.Result(table_id, AMBER, verdict, None))
    assert [each.result for each in await standings.results_of(sql, 1, AMBER)] == ["won"]


async def test_the_secret_of_private_rolls_is_found_for_its_owner_alone(sql):
    secret = rolls.Secret(guild_id=1, channel_id=5, private=True, secret=bytes(32))
    secret_id = await rolls.add_secret(sql, secret, AMBER)
    assert await rolls.secret_for(sql, secret_id, 5, AMBER)
    assert await rolls.secret_for(sql, secret_id, 5, BIRCH) is None
    assert await rolls.secret_for(sql, secret_id, 6, AMBER) is None


async def test_a_lobby_whose_channel_has_gone_does_not_count_against_its_opener(sql):
    await add_table(sql, 1)
    await add_table(sql, 2, parked_at=5)
    assert await tables.lobbies_opened_by(sql, AMBER) == [1]


async def test_the_game_that_has_waited_longest_comes_first(sql):
    for channel_id, since in ((1, 20), (2, 10), (3, 30), (4, None)):
        await add_table(sql, channel_id, awaited_since=since, status="playing")
    assert (await tables.longest_waiting_for(sql, AMBER)).channel_id == 2


async def test_what_is_deleted_cannot_be_read_from_the_file(tmp_path):
    database = Database(tmp_path / "games.db")
    await database.open()
    async with database.transaction() as sql:
        await rolls.save(sql, AMBER, "forgotten-name", "d20")
    async with database.transaction() as sql:
        await rolls.forget(sql, AMBER, "forgotten-name")
    await database.close()
    assert b"forgotten-name" not in database.path.read_bytes()


async def test_a_snapshot_does_not_see_later_changes(tmp_path):
    database, snapshot = Database(tmp_path / "games.db"), Database(tmp_path / "games.db")
    await database.open()
    await snapshot.open_snapshot()
    before = await rolls.saved_by(snapshot.reads, AMBER)
    async with database.transaction() as sql:
        await rolls.save(sql, AMBER, "attack", "d20")
    after = await rolls.saved_by(snapshot.reads, AMBER)
    await snapshot.close()
    await database.close()
    assert before == after == {}
