"""The real bot on simcord's browser preview, following real time and surviving restarts."""

import asyncio
import signal
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.app import Turnkeeper
from bot.pack_folder import EXAMPLES
from bot.services.demo.channels import ChannelSwitch, repost, restore_threads
from bot.services.packs import Packs
from bot.store.database import Database

PLAYERS = ("Amber", "Birch", "Coral", "Dune")
# simcord ends if the bot is busy for longer. A review or a few experts can take minutes.
_LONGEST_WAIT = 3600  # seconds


async def run_sandbox(database: Path, port: int | None, packs: Path = EXAMPLES) -> None:
    await _take_in(packs, database)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = Turnkeeper(database, always_sync=True, pack_folder=packs)  # simcord forgets the commands
    env = simcord.Env(bot, shard_count=1, settle_timeout=_LONGEST_WAIT)
    env.backend.bot_user.name = "Turnkeeper"
    # Made in a fixed order before the clock is set, so that their ids are the same in every run.
    guild = env.create_guild("Turnkeeper demo")
    channel = guild.create_text_channel("games")
    admin = guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
    players = [
        guild.add_member(env.create_user(name), roles=[admin] if name == PLAYERS[0] else [])
        for name in PLAYERS
    ]
    for name in ("results", "looking-for-game"):
        guild.create_text_channel(name)
    guild.create_forum_channel("tables")
    guild.create_role("Looking for a game", mentionable=True)
    switch = ChannelSwitch(env, guild, channel.id, players)
    env.backend.advance_clock(_lag(env))
    shown = await restore_threads(env, database, guild.id, channel.id)
    bot.tree.add_command(switch.command)

    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)

    async def repost_once() -> None:
        bot.jobs.remove(repost_once)
        for table in shown:
            await repost(bot.manager, table)

    bot.jobs.append(repost_once)
    try:
        await env.start()
        async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
            print(f"Open {preview.url}\nType /game new there, and switch seats with “Viewing as”.")
            print("/learn teaches a game. /go shows another channel, a thread or your DM.")
            print(f"Games are kept in {database}. Ctrl+C stops the demo.", flush=True)
            await _follow_real_time(env, preview, switch, stop)
    except simcord.SetupError as error:  # such as a port that is taken
        raise OSError(error) from error
    finally:
        await bot.close()
        await env.shutdown()


async def _take_in(folder: Path, path: Path) -> None:
    """Beforehand, since simcord waits for all that the bot does."""
    database = Database(path)
    await database.open()
    try:
        await Packs(database, folder, trusted=folder == EXAMPLES).refresh()
    finally:
        await database.close()


async def _follow_real_time(
    env: simcord.Env, preview: Any, switch: ChannelSwitch, stop: asyncio.Event
) -> None:
    # simcord takes one operation at a time, so clicks and ticks must take turns.
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(*arguments: Any, **named: Any) -> Any:
        async with turn:
            answer = await act(*arguments, **named)
            if switch.follow(preview):
                await preview.refresh()
            return answer

    preview._action = act_in_turn
    while not stop.is_set():
        await asyncio.sleep(1)
        async with turn:
            requests = len(env.backend.http_requests)
            await env.advance_time(_lag(env))
            preview._advance_presentation_time()  # or "a minute ago" reads "in 5 minutes"
            if len(env.backend.http_requests) > requests:
                await preview.refresh()


def _lag(env: simcord.Env) -> float:
    return max(0, (datetime.now(UTC) - env.now()).total_seconds())
