"""Sends each person who chose DMs one message about all the games that wait for them."""

import hashlib

import discord

from bot.clocks.table_clocks import clocks_of
from bot.logs import log, log_failure
from bot.messages.clocks.reminders import digest_ping
from bot.services.posting.discord_errors import Failure, failure_of, named
from bot.services.posting.sending import send_ping
from bot.store import clocks
from bot.store.clocks import Wait
from bot.store.people import preferences
from bot.tables.manager import TableManager

# Discord refuses a bot that opens DMs too fast.
_MOST_A_PASS = 60
_SECONDS_UNTIL_RETRY, _SECONDS_AFTER_A_BAD_DIGEST = 120, 3600


class Digests:
    def __init__(self, client: discord.Client, manager: TableManager) -> None:
        self._client = client
        self._manager = manager

    async def send_due(self) -> None:
        manager = self._manager
        for user_id in await clocks.digests_due(
            manager.database.reads, manager.now(), _MOST_A_PASS
        ):
            try:
                await self._send(user_id)
            except Exception as error:
                await self._failed(user_id, error)
                if failure_of(error) is Failure.TOO_MANY_DMS:
                    return

    async def _send(self, user_id: int) -> None:
        channel = await self._client.create_dm(discord.Object(user_id))
        waits = await self._waits_to_tell(user_id)
        if not waits:
            return
        ping = await digest_ping(self._manager, waits)
        # The same news has the same nonce, so Discord drops a retry whose first try did arrive.
        news = [(wait.table_id, wait.owed, wait.told_at) for wait in waits]
        nonce = hashlib.sha256(repr((user_id, news)).encode()).hexdigest()[:24]
        await send_ping(channel, ping, nonce=nonce)
        for told in waits:
            async with self._manager.change(told.table_id) as change, clocks_of(change) as times:
                clock = times.of(user_id)
                if clock and clock.wait.told_at == told.told_at:
                    clock.wait.owed, clock.wait.told_at = None, change.now

    async def _waits_to_tell(self, user_id: int) -> list[Wait]:
        """Planned anew first: since the digest fell due, quiet hours may have begun."""
        waits, due = [], False
        for stored in await clocks.waits_for(self._manager.database.reads, user_id):
            async with self._manager.change(stored.table_id) as change, clocks_of(change) as times:
                clock = times.of(user_id)
            if clock is None:
                continue
            wait = clock.wait
            due = due or wait.digest_at == change.now
            resting = not clock.running or times.alarm.asleep or wait.snoozed_until
            if wait.digest_at or not resting:
                waits.append(wait)
        return waits if due else []

    async def _failed(self, user_id: int, error: Exception) -> None:
        wait = _SECONDS_UNTIL_RETRY
        match failure_of(error):
            case Failure.DMS_CLOSED | Failure.CHANNEL_CLOSED:
                async with self._manager.database.transaction() as sql:
                    await preferences.note_dms_closed(sql, user_id)
                    await clocks.make_alarms_due(sql, user_id, self._manager.now())
            case Failure.BAD_REQUEST:
                log_failure("sending a digest", error)
                wait = _SECONDS_AFTER_A_BAD_DIGEST
            case _:
                log.warning("A digest will be tried again: %s", named(error))
        async with self._manager.database.transaction() as sql:
            await clocks.postpone_digest(sql, user_id, self._manager.now() + wait)
