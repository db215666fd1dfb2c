"""The demo's channels: moving between them, and filling them again after a restart."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import discord
import simcord
from discord import app_commands
from simcord.builders import ChannelHandle

from bot.commands.request import Interaction, answering
from bot.messages.table_names import thread_name
from bot.store import log, tables
from bot.store.community import servers
from bot.store.database import Database
from bot.store.outbox import LobbyPost, TurnPost
from bot.store.tables import Table
from bot.tables.manager import TableManager
from bot.tables.upkeep import relocating


class ChannelSwitch:
    """simcord's page shows one channel and has no list of the others, so the demo has `/go`."""

    def __init__(self, env: simcord.Env, guild: Any, home: int, members: Sequence[Any]) -> None:
        self._env, self._guild, self._members = env, guild, tuple(members)
        self._wanted: int | None = None
        # Made at once, so that their ids are the same in every run.
        dms = {member.id: member.user.dm_channel.id for member in members}

        @app_commands.command(description="Demo only: show another channel, a thread or your DM")
        @app_commands.describe(to="If left out: your DM with the bot, or from there the server")
        async def go(
            interaction: Interaction, to: discord.TextChannel | discord.Thread | None = None
        ) -> None:
            async with answering(interaction) as request:
                other = dms[request.person.id] if interaction.guild_id else home
                self._wanted = to.id if to else other
                place = "your DM" if self._wanted in dms.values() else f"<#{self._wanted}>"
                await request.show(f"You went to {place}. `/go` leads back.")

        self.command: app_commands.Command[Any, ..., None] = go

    def follow(self, preview: Any) -> bool:
        """Whether the pages have moved."""
        channel_id, self._wanted = self._wanted, None
        if channel_id is None:
            return False
        channel = self._env.backend.get_channel(channel_id)
        owners = [each.user for each in self._members if each.user.dm_channel.id == channel_id]
        preview.channel = ChannelHandle(self._env, None if owners else self._guild, channel)
        preview.viewers = tuple(owners) or self._members
        viewers = {viewer.id: viewer for viewer in preview.viewers}
        for page in preview._pages.values():
            page.viewer = viewers.get(page.viewer.id, preview.viewers[0])
            preview._clear_page_assets(page)
            page.channel_id, page.generation = channel_id, page.generation + 1
            page.target_id = preview._initial_target(page.viewer, channel_id)
            page.window_end_id = None
        return True


async def restore_threads(env: simcord.Env, path: Path, guild_id: int, home: int) -> list[Table]:
    """simcord forgets its threads. Gives the table that each channel, thread and DM last showed."""
    database = Database(path)
    await database.open_snapshot()
    try:
        shown = await servers.latest_tables(database.reads, guild_id)
        parent_id = (await servers.rules_of(database.reads, guild_id)).forum_id or home
        for table in shown:
            if table.channel_id not in env.backend.channels:
                names = [seat.name for seat in await tables.seats(database.reads, table.id)]
                env.backend.create_thread(
                    parent_id,
                    thread_name(table.name, names),
                    env.backend.bot_user.id,
                    message_id=table.channel_id,  # which becomes the thread's id
                    broadcast=False,
                )
        return shown + await servers.latest_tables(database.reads, 0)
    finally:
        await database.close()


async def repost(manager: TableManager, table: Table) -> None:
    """simcord forgets its messages: the lobby or the latest turn, and the open questions."""
    async with manager.change(table.id) as change:
        if not change.installed:
            return
        turn = await log.last_turn(change.sql, table.id)
        change.post(TurnPost(turn.number) if turn else LobbyPost())
        if change.table.status == "playing":
            await relocating.repeat_questions(change)
