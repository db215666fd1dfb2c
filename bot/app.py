"""The client: wires the database, the hall, the commands and the background work together."""

import hashlib
from datetime import datetime
from pathlib import Path

import discord
import msgspec
from discord import app_commands

from bot.chores import Chore, Chores
from bot.commands import clicks, import_all
from bot.commands.groups import COMMANDS
from bot.commands.request import Interaction, report
from bot.computers import Computers
from bot.delivery import Courier
from bot.digests import Digests
from bot.limits import Door
from bot.logs import log
from bot.store import facts, servers, tables
from bot.store.database import Database
from bot.tables import mending, ratings, relocating
from bot.tables.hall import Clock, Hall
from bot.tables.scheduler import Scheduler
from bot.tables.timetable import keep_time
from bot.workers import Workers

_SECONDS_TO_FINISH_ANSWERING = 3
_SECONDS_TO_FINISH_POSTING = 5


def _discord_time() -> datetime:
    return discord.utils.utcnow()  # looked up each time, so that a simulated clock can replace it


class _Tree(app_commands.CommandTree["Turnkeeper"]):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        report(interaction, error.__cause__ or error)


class Turnkeeper(discord.AutoShardedClient):
    def __init__(
        self,
        database: Path,
        clock: Clock = _discord_time,
        *,
        always_sync: bool = False,
        guild_ids: frozenset[int] = frozenset(),
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._always_sync = always_sync
        self.database = Database(database)
        self.hall = Hall(self.database, clock)
        self.door = Door(self.hall.now, guild_ids)
        # Set when a request meets a damaged game, so that the caretaker looks for it at once.
        self.suspects_damage = False
        self.courier = Courier(self, self.hall)
        self.hall.listeners.append(self.courier.notice)
        # Run in order at the start, and then once a minute.
        self.chores: list[Chore] = [self.courier.retry]
        self.workers = Workers()
        self.computers = Computers(self.hall, self.workers)
        self.hall.listeners.append(self.computers.notice)
        self.chores.append(self.computers.resume)
        self.hall.watchers.append(ratings.count_finished_game)
        self.hall.watchers.append(keep_time)
        self.chores.append(Scheduler(self.hall, self._is_online).run)
        self.chores.append(Digests(self, self.hall).send_due)
        self._heartbeat = Chores(self.chores)
        self.tree = _Tree(self)
        import_all()
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self._sync_if_changed()
        await mending.announce_restore(self.hall)
        self._heartbeat.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (
            discord.InteractionType.component,
            discord.InteractionType.modal_submit,
        ):
            await clicks.route(interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._park_table_in(channel.id)

    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._park_table_in(deleted.thread_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Added to the server %r, whose id is %d.", guild.name, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from the server %d. Its tables are parked.", guild.id)
        for table in await servers.open_tables(self.database.reads, guild.id):
            await relocating.park(self.hall, table.id)

    async def close(self) -> None:
        await self.door.close(_SECONDS_TO_FINISH_ANSWERING)
        await self._heartbeat.close()
        await self.computers.close()
        self.workers.close()
        await self.courier.close(_SECONDS_TO_FINISH_POSTING)
        try:
            await super().close()
        finally:
            await self.database.close()

    async def _park_table_in(self, channel_id: int) -> None:
        if table_id := await tables.occupying(self.database.reads, channel_id):
            await relocating.park(self.hall, table_id)

    def _is_online(self) -> bool:
        return not any(shard.is_closed() for shard in self.shards.values())

    async def _sync_if_changed(self) -> None:
        """Discord limits how often commands may be created."""
        listing = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode([self.application_id, listing])).hexdigest()
        if self._always_sync or await facts.get(self.database.reads, "commands") != digest:
            await self.tree.sync()
            async with self.database.transaction() as sql:
                await facts.put(sql, "commands", digest)
            log.info("Synced %d commands with Discord.", len(listing))
