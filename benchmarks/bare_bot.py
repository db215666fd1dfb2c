"""The yardstick for a move: acknowledge a click, write one row durably, and edit the message.

It takes the arguments of `tests.wire.launcher`, and so sees only the stand-in.
"""

import asyncio
import os
import sys

import aiosqlite
import discord

from tests.wire.launcher import prepare


async def serve() -> None:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    async with client, aiosqlite.connect("bare.db", isolation_level=None) as database:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE clicks (id TEXT)"
        )

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            await interaction.response.defer()
            await database.execute_fetchall("INSERT INTO clicks VALUES (?)", [interaction.id])
            await interaction.edit_original_response(content="Done.")

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    prepare(*sys.argv[1:3])
    asyncio.run(serve())
