"""What earlier releases stored still opens, whole, and plays on."""

import gzip
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rules.export import verify
from tests.playing import random_move

RELEASED = Path(__file__).parent.parent / "released"


def move_in(server, database):
    """Give the stored people and channels this server's ids; gives a channel for each open game."""
    server.database.write_bytes(gzip.decompress(database.read_bytes()))
    with closing(sqlite3.connect(server.database)) as sql, sql:
        having = """SELECT m.name FROM sqlite_master m JOIN pragma_table_info(m.name) c
                    WHERE m.type = 'table' AND c.name = ?"""
        people = dict(sql.execute("SELECT name, user_id FROM seats"))
        for (table,) in sql.execute(having, ["user_id"]).fetchall():
            sql.execute(f"UPDATE {table} SET user_id = -user_id")
            for person in (server.amber, server.birch):
                change = f"UPDATE {table} SET user_id = ? WHERE user_id = ?"
                sql.execute(change, (person.id, -people[person.name]))
        for (table,) in sql.execute(having, ["guild_id"]).fetchall():
            sql.execute(f"UPDATE {table} SET guild_id = ?", [server.guild.id])
        sql.execute("UPDATE tables SET channel_id = -id")
        playing = sql.execute("SELECT id, game FROM tables WHERE status = 'playing'").fetchall()
        channels = {game: server.guild.create_text_channel(game) for _, game in playing}
        for table_id, game in playing:
            sql.execute(
                "UPDATE tables SET channel_id = ? WHERE id = ?", (channels[game].id, table_id)
            )
    return channels


@pytest.mark.parametrize(
    "database", sorted(RELEASED.glob("*/games.db.gz")), ids=lambda p: p.parent.name
)
async def test_a_released_database_plays_on(server, database):
    await server.bot.close()
    channels = move_in(server, database)
    await server.restart()
    assert len(channels) >= 6
    assert "rating" in (await server.slash(server.amber, "stats")).text
    assert "d20+7" in (await server.slash(server.amber, "dice list")).text
    assert "Berlin" in (await server.slash(server.amber, "settings")).text

    rng, people = random.Random(1), {person.id: person for person in server.people}
    for key, channel in channels.items():
        assert f"a note on {key}" in (await server.slash(server.amber, "play", channel)).text
        assert "replay · 0 of" in (await server.slash(server.amber, "replay", channel)).text
        assert await (await server.slash(server.amber, "game export", channel)).files()
        for _ in range(4):
            before = await server.loaded(channel)
            if waiting := before.match.waiting():
                move = random_move(before.match, waiting[0], rng)
                await server.move(people[before.seats[waiting[0]].user_id], move, channel)
                assert (await server.loaded(channel)).match.inputs == before.match.inputs + 1


@pytest.mark.parametrize(
    "file", sorted(RELEASED.glob("*/*.json.gz")), ids=lambda p: f"{p.parent.name}/{p.stem}"
)
def test_a_released_export_still_verifies(file):
    verdict = verify(gzip.decompress(file.read_bytes()))
    assert verdict.misfit == ""
    assert any("Every draw fits" in finding or "no draw" in finding for finding in verdict.findings)
