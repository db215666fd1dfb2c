"""Matches the wishes that were passed over, once their makers are back."""

import discord

from bot.community.wishes import catch_up, ready_to_catch_up
from bot.services.posting.booked_tables import BookedTables
from bot.services.posting.channels import is_public
from bot.services.posting.threads import Parent
from bot.store.community import servers, wishes
from bot.store.community.wishes import Wish
from bot.store.database import Sql
from bot.tables.manager import TableManager


class MissedWishes:
    def __init__(self, client: discord.Client, manager: TableManager, booked: BookedTables) -> None:
        self._client = client
        self._manager = manager
        self._booked = booked

    async def check(self) -> None:
        database, now = self._manager.database, self._manager.now()
        for due in await ready_to_catch_up(database.reads, now):
            if self._client.get_channel(due.channel_id) is None:
                continue
            async with database.transaction() as sql:
                # It may have been met, changed or withdrawn since it was read.
                wish = await wishes.get(sql, due.guild_id, due.user_id, now)
                if wish and wish.lapses_at:
                    await self._catch_up(sql, wish, now)
            self._booked.wake(due.guild_id)

    async def _catch_up(self, sql: Sql, wish: Wish, now: float) -> None:
        """Nobody is at hand whose rights could be read, so another's channel must be public."""
        rules = await servers.rules_of(sql, wish.guild_id)
        in_forum = isinstance(self._client.get_channel(wish.channel_id), discord.ForumChannel)
        own_thread = rules.threads != "never" or in_forum
        channels = {wish.channel_id: self._is_public(wish.channel_id)}
        if own_thread and not in_forum:
            others = (each.channel_id for each in await wishes.standing(sql, wish.guild_id, now))
            channels |= dict.fromkeys(filter(self._is_public, others), True)
        await catch_up(sql, wish, channels, now, own_thread=own_thread)

    def _is_public(self, channel_id: int) -> bool:
        channel = self._client.get_channel(channel_id)
        return isinstance(channel, Parent) and is_public(channel)
