"""Stores what this release writes, for every later release to open.

    python -m tests.released.make format-2

Run it once whenever a release changes a stored format. Never change a folder that is released.
"""

import asyncio
import gzip
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import simcord

from bot import create_bot
from rules import GAMES, Match
from rules.computer import choose
from rules.export import export
from tests.discord.harness import Server

MOVES_BEFORE_SAVING = 25


async def fill(server):
    for key in GAMES:
        channel = server.guild.create_text_channel(key)
        seated = await server.start(key, channel=channel)
        for _ in range(MOVES_BEFORE_SAVING if GAMES[key].refereed else 3):
            match = (await server.loaded(channel)).match
            seat = match.waiting()[0]
            move = choose(match.view(seat), 0) if match.game.refereed else "end-turn"
            await server.move(seated[seat], move, channel)
        await server.slash(server.amber, "notes", channel, text=f"a note on {key}")
    for person in await server.start():
        await server.move(person, "pass")
    await server.slash(server.amber, "dice save", name="attack", dice="d20+7")
    await server.slash(server.amber, "roll", dice="attack")
    await server.slash(server.amber, "settings", zone="Berlin")


async def database():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.db"
        async with simcord.run(create_bot(database=path), shard_count=1, settle_timeout=20) as env:
            try:
                await fill(Server(env, path))
            finally:
                await env.bot.close()
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("VACUUM")
        return path.read_bytes()


def finished_export(key):
    match = Match.start(key, 2, seed=b"a released export".ljust(40))
    records = [match.last]
    while not match.outcome():
        seat = match.waiting()[0]
        records.append(match.play(seat, choose(match.view(seat), 0)))
    return export(match, records, ["amber", "birch"], None)


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    folder.mkdir()
    files = {f"{key}.json": finished_export(key) for key in GAMES}
    for name, content in (files | {"games.db": asyncio.run(database())}).items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
