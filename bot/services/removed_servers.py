"""Parks the tables of a server that has removed the bot, and in time deletes its data."""

from contextlib import suppress

import aiohttp
import discord

from bot.logs import log
from bot.store.community import memberships, servers
from bot.tables.manager import TableManager
from bot.tables.upkeep import relocating

DAYS_KEPT = 30
_SECONDS_BETWEEN_CHECKS = 3600
_UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_NOT_A_MEMBER = (10004, 50001)  # Unknown Guild, Missing Access


class RemovedServers:
    def __init__(self, client: discord.Client, manager: TableManager) -> None:
        self._client = client
        self._manager = manager
        self._checked_at = 0.0
        self._missed_events = False
        self._wrongly_cached: set[int] = set()

    def note_new_session(self) -> None:
        """discord.py keeps a server in its cache if the removal came between two sessions."""
        self._missed_events = True

    async def note_added(self, guild_id: int) -> None:
        self._wrongly_cached.discard(guild_id)
        async with self._manager.database.transaction() as sql:
            await memberships.save(sql, guild_id, None)

    async def note_removed(self, guild_id: int) -> None:
        log.info("Removed from the server %d. Its data is kept for %d days.", guild_id, DAYS_KEPT)
        for table in await servers.open_tables(self._manager.database.reads, guild_id):
            await relocating.park(self._manager, table.id)
        async with self._manager.database.transaction() as sql:
            await memberships.save(sql, guild_id, self._manager.now())

    async def check(self) -> None:
        """Also finds the servers that added or removed the bot while it was down."""
        now = self._manager.now()
        if not self._client.is_ready() or abs(now - self._checked_at) < _SECONDS_BETWEEN_CHECKS:
            return
        self._checked_at = now
        known = await memberships.removal_times(self._manager.database.reads)
        present = await self._present()
        for guild_id in present:
            if guild_id not in known or known[guild_id] is not None:
                await self.note_added(guild_id)
        for guild_id in known.keys() - present:
            since = known[guild_id]
            if since is None:
                if await self._is_gone(guild_id):
                    await self.note_removed(guild_id)
            elif now - since >= DAYS_KEPT * 86400 and await self._is_gone(guild_id):
                await self._delete(guild_id, since)

    async def _present(self) -> set[int]:
        """A server in an outage is among them, as unavailable."""
        cached = {guild.id for guild in self._client.guilds}
        if self._missed_events or self._wrongly_cached:
            with suppress(*_UNREACHABLE):
                listing = self._client.fetch_guilds(limit=None, with_counts=False)
                self._wrongly_cached = cached - {guild.id async for guild in listing}
                self._missed_events = False
        return cached - self._wrongly_cached

    async def _is_gone(self, guild_id: int) -> bool:
        """Only Discord's own word counts: silence, or any other error, may be an outage."""
        try:
            await self._client.fetch_guild(guild_id, with_counts=False)
        except _UNREACHABLE as error:
            return isinstance(error, discord.HTTPException) and error.code in _NOT_A_MEMBER
        return False

    async def _delete(self, guild_id: int, since: float) -> None:
        """A table a transaction, so that no move waits long. Adding the bot again stops it."""
        while True:
            async with self._manager.database.transaction() as sql:
                if await memberships.removed_at(sql, guild_id) != since:
                    return
                if not await memberships.delete_a_table(sql, guild_id):
                    await memberships.delete_the_rest(sql, guild_id, since)
                    break
        log.info("Deleted the data of the server %d.", guild_id)
