"""The client: wires the database, the tables, the commands and the background work together."""

import hashlib
from datetime import datetime
from pathlib import Path

import aiohttp
import discord
import msgspec
from discord import app_commands

from bot.clocks.scheduler import Scheduler
from bot.clocks.table_clocks import keep_time
from bot.commands import clicks, import_all
from bot.commands.groups import COMMANDS
from bot.commands.limits import RequestLimiter
from bot.commands.request import Bot, Interaction, report
from bot.community import following, ratings, wishes
from bot.community.leagues import results as league_results
from bot.logs import log
from bot.runaways import Watchdog
from bot.services.computers import Computers
from bot.services.leagues import Leagues
from bot.services.missed_wishes import MissedWishes
from bot.services.packs import Packs
from bot.services.periodic import Job, PeriodicJobs
from bot.services.posting.booked_tables import BookedTables
from bot.services.posting.delivery import Delivery
from bot.services.posting.digests import Digests
from bot.services.posting.errands import Errands
from bot.services.removed_servers import RemovedServers
from bot.services.workers import Workers
from bot.store import archives, key_values, tables
from bot.store.database import Database
from bot.tables.events import post_events
from bot.tables.manager import Clock, TableManager
from bot.tables.upkeep import recovery, relocating
from rules import GAMES
from rules.plugins import Skipped

_SECONDS_TO_FINISH_ANSWERING = 3
_SECONDS_TO_FINISH_POSTING = 5
_BLOCKED_BY_CLOUDFLARE = 40333


def _discord_time() -> datetime:
    return discord.utils.utcnow()  # looked up each time, so that a simulated clock can replace it


class CommandsRefused(Exception):
    """Discord would not take the slash commands. The message is one line for the host."""


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        report(interaction, error.__cause__ or error)


class Turnkeeper(Bot):
    def __init__(
        self,
        database: Path,
        clock: Clock = _discord_time,
        *,
        always_sync: bool = False,
        guild_ids: frozenset[int] = frozenset(),
        pack_folder: Path | None = None,
        http_trace: aiohttp.TraceConfig | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=http_trace,  # type: ignore[arg-type]  # None is its default
        )
        self._always_sync = always_sync
        self.database = Database(database)
        self.manager = TableManager(self.database, clock)
        self.limiter = RequestLimiter(self.manager.now, guild_ids)
        self.delivery = Delivery(self, self.manager)
        self.manager.after_commit.append(self.delivery.notice)
        # Run in order at the start, and then once a minute.
        self.jobs: list[Job] = [self.delivery.retry, self.delivery.retry_parked]
        self.workers, self.long_jobs = Workers(), Workers.for_long_jobs()
        self.computers = Computers(self.manager, self.workers)
        self.manager.after_commit.append(self.computers.notice)
        self.jobs.append(self.computers.resume)
        self.manager.before_save.append(ratings.count_finished_game)
        self.manager.before_save.append(keep_time)
        self.manager.before_save.append(post_events)
        self.jobs.append(Scheduler(self.manager, self.is_online).run)
        self.jobs.append(Digests(self, self.manager).send_due)
        self.booked_tables = BookedTables(self, self.manager, self.delivery)
        self.manager.after_commit.append(self.booked_tables.notice)
        self.jobs.append(self.booked_tables.retry)
        self.leagues = Leagues(self, self.manager, self.booked_tables)
        self.booked_tables.on_open.append(league_results.note_table)
        self.manager.before_save.append(league_results.take_result)
        self.manager.after_commit.append(self.leagues.notice)
        self.jobs.append(self.leagues.retry)
        self.jobs.append(self._drop_lapsed_wishes)
        self.jobs.append(MissedWishes(self, self.manager, self.booked_tables).check)
        self.manager.before_save.append(following.tell_followers)
        self._errands = Errands(self, self.manager)
        self.manager.before_save.append(self._errands.plan)
        self.manager.after_commit.append(self._errands.notice)
        self.jobs.append(self._errands.retry)
        self._removed_servers = RemovedServers(self, self.manager)
        self.jobs.append(self._removed_servers.check)
        self.packs, self.watchdog = Packs(self.database, pack_folder), Watchdog()
        self.jobs.append(self.packs.refresh_soon)
        self.jobs.append(self._pack_ended_games)
        self._heartbeat = PeriodicJobs(self.jobs)
        self.tree = _Tree(self)
        import_all()
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        for found in GAMES.plugins():
            (log.warning if isinstance(found, Skipped) else log.info)("%s", found)
        await self.database.open()
        await self._sync_if_changed()
        await recovery.announce_restore(self.manager)
        self.watchdog.start()
        self._heartbeat.start()

    async def on_shard_connect(self, _shard_id: int) -> None:
        if self.is_ready():
            self._removed_servers.note_new_session()

    async def on_ready(self) -> None:
        """The first round came before the gateway, so it rang no alarm."""
        self._heartbeat.hurry()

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
        await self._removed_servers.note_added(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removed_servers.note_removed(guild.id)

    async def close(self) -> None:
        await self.limiter.close(_SECONDS_TO_FINISH_ANSWERING)
        await self._heartbeat.close()
        await self.packs.close()
        self.watchdog.close()
        await self.leagues.close()
        await self.booked_tables.close()
        await self._errands.close()
        await self.computers.close()
        self.workers.close()
        self.long_jobs.close()
        await self.delivery.close(_SECONDS_TO_FINISH_POSTING)
        try:
            await super().close()
        finally:
            await self.database.close()

    async def _pack_ended_games(self) -> None:
        await archives.pack_ended(self.database, self.manager.now())

    async def _drop_lapsed_wishes(self) -> None:
        await wishes.drop_lapsed(self.manager)

    async def _park_table_in(self, channel_id: int) -> None:
        if table_id := await tables.occupying(self.database.reads, channel_id):
            await relocating.park(self.manager, table_id)

    def is_online(self) -> bool:
        """Until it is ready, `shards` lacks those that have never connected."""
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def _sync_if_changed(self) -> None:
        """Discord limits how often commands may be created."""
        listing = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode([self.application_id, listing])).hexdigest()
        if self._always_sync or await key_values.get(self.database.reads, "commands") != digest:
            await self._sync()
            async with self.database.transaction() as sql:
                await key_values.put(sql, "commands", digest)
            log.info("Synced %d commands with Discord.", len(listing))

    async def _sync(self) -> None:
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            # An error without a code of Discord's own comes from something in between.
            if error.status >= 500 or error.code in (0, _BLOCKED_BY_CLOUDFLARE):
                raise
            reason = " ".join(error.text.split()).rstrip(".")
            raise CommandsRefused(
                f"Discord refused the bot's commands, with error {error.code} ({reason}). Under "
                "Installation in the Developer Portal, see that Guild Install and User Install "
                "are on."
            ) from None
