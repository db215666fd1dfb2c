"""Announces lobbies, reports results, and names and archives the bot's threads."""

from datetime import UTC, datetime

import discord

from bot.community.errands import (
    MINUTES_BETWEEN_ANNOUNCEMENTS,
    SECONDS_BETWEEN_ROLE_PINGS,
    errands_after,
)
from bot.logs import log, log_failure
from bot.messages.lobbies.announcements import (
    announcement_id,
    announcement_ping,
    result_card,
    result_id,
)
from bot.messages.table_names import thread_name
from bot.services.posting.channels import find_channel, may_be_told_in
from bot.services.posting.discord_errors import Failure, failure_of, named
from bot.services.posting.sending import send_card, send_ping
from bot.services.rounds import Rounds
from bot.store import outbox, tables
from bot.store.community import errands, servers
from bot.store.community.errands import Errand
from bot.store.people.preferences import DAY, HOUR
from bot.tables.change import Change
from bot.tables.loaded import LoadedTable
from bot.tables.manager import TableManager
from bot.tables.options import seats_wanted
from bot.tables.saving import Effects
from bot.tables.upkeep.installed import NotInstalled

_MOST_SLEEPERS_LOOKED_UP = 20
_FIRST_RETRY, _LONGEST_WAIT = 30, HOUR
# A result waits for an admin to mend the results channel.
_SECONDS_A_RESULT_WAITS = 7 * DAY
_MOST_CLOCK_ERROR = 300


class _Later(Exception):
    def __init__(self, until: float) -> None:
        self.until = until


class Errands:
    def __init__(self, client: discord.Client, manager: TableManager) -> None:
        self._client = client
        self._manager = manager
        # By table, since Discord can hold a thread's renaming up for minutes.
        self._rounds = Rounds("doing the errands of table", self._do_next)
        self._planned: set[int] = set()

    async def plan(self, change: Change, effects: Effects) -> None:
        for kind, wait in await errands_after(change, effects):
            await errands.add(change.sql, change.table.id, kind, change.now + wait)
            self._planned.add(change.table.id)

    def notice(self, change: Change) -> None:
        if change.table.id in self._planned and self._client.is_ready():
            self._planned.remove(change.table.id)
            self._rounds.wake(change.table.id)

    async def retry(self) -> None:
        manager = self._manager
        if self._client.is_ready():
            for table_id in await errands.tables_due(manager.database.reads, manager.now()):
                self._rounds.wake(table_id)

    async def close(self) -> None:
        await self._rounds.close()

    async def _do_next(self, table_id: int) -> bool:
        manager = self._manager
        errand = await errands.next_due(manager.database.reads, table_id, manager.now())
        if errand is None:
            return False
        doers = {
            "announce": self._announce,
            "retract": self._retract,
            "report": self._report,
            "rename": self._rename,
            "archive": self._archive,
        }
        until, failed = None, False
        try:
            await doers[errand.kind](errand, await manager.read(table_id))
        except _Later as later:
            until = later.until
        except NotInstalled:
            until = manager.now() + HOUR
        except Exception as error:
            until, failed = self._next_try(errand, error), True
        async with manager.database.transaction() as sql:
            if until is None:
                await errands.remove(sql, errand)
            else:
                await errands.postpone(sql, errand, until, failed=failed)
        return True

    def _next_try(self, errand: Errand, error: Exception) -> float | None:
        failure, now = failure_of(error), self._manager.now()
        if failure is Failure.BAD_REQUEST and not isinstance(error, discord.HTTPException):
            log_failure(f"doing the errand {errand.kind} of table {errand.table_id}", error)
            return None
        log.warning("Could not %s table %d: %s", errand.kind, errand.table_id, named(error))
        is_fresh = now - (errand.first_tried_at or now) < _SECONDS_A_RESULT_WAITS
        if failure is Failure.PASSING or (errand.kind == "report" and is_fresh):
            return now + min(_FIRST_RETRY << min(errand.attempts, 10), _LONGEST_WAIT)
        return None

    async def _rename(self, _errand: Errand, loaded: LoadedTable) -> None:
        thread, name = await self._own_thread(loaded), thread_name(loaded.table.name, loaded.names)
        if thread and thread.name != name and loaded.table.status == "playing":
            await thread.edit(name=name, archived=False)

    async def _archive(self, _errand: Errand, loaded: LoadedTable) -> None:
        sql, table = self._manager.database.reads, loaded.table
        last = await tables.last_played_in(sql, table.channel_id) or 0
        if last > table.id or await tables.occupying(sql, table.channel_id):
            return
        if await outbox.first(sql, table.id) and not table.parked_at:
            raise _Later(self._manager.now() + HOUR)
        if (thread := await self._own_thread(loaded)) and not thread.archived:
            await thread.edit(archived=True)

    async def _own_thread(self, loaded: LoadedTable) -> discord.Thread | None:
        """One that a person made is theirs to name and to close."""
        thread = await find_channel(self._client, loaded.table.channel_id)
        own_id = self._client.user.id if self._client.user else None
        return thread if isinstance(thread, discord.Thread) and thread.owner_id == own_id else None

    async def _report(self, errand: Errand, loaded: LoadedTable) -> None:
        database, table = self._manager.database, loaded.table
        rules = await servers.rules_of(database.reads, table.guild_id)
        await self._note_try(errand)
        target = await self._target(loaded, rules.results_channel_id)
        if target and not await self._sent_before(errand, target, result_id(table)):
            card = await result_card(database.reads, loaded)
            await send_card(self._messageable(target), card, nonce=errand.nonce, silent=True)

    async def _announce(self, errand: Errand, loaded: LoadedTable) -> None:
        database, table = self._manager.database, loaded.table
        rules = await servers.rules_of(database.reads, table.guild_id)
        target = await self._target(loaded, rules.announce_channel_id)
        if target is None:
            return
        message_id = await self._sent_before(errand, target, announcement_id(table))
        if not message_id:
            if table.status != "lobby" or len(loaded.seats) >= seats_wanted(loaded):
                return
            role_id = await self._take_turn_to_announce(errand, table.guild_id)
            message_id = await send_ping(
                self._messageable(target),
                announcement_ping(loaded, role_id),
                role_id=role_id,
                nonce=errand.nonce,
                silent=not role_id or await self._any_holder_asleep(target.guild, role_id),
            )
        async with database.transaction() as sql:
            await errands.note_announcement(sql, table.id, target.id, message_id)
            # The lobby may have closed while this was on its way.
            if (stored := await tables.get(sql, table.id)) and stored.status != "lobby":
                await errands.add(sql, table.id, "retract", self._manager.now())

    async def _take_turn_to_announce(self, errand: Errand, guild_id: int) -> int | None:
        """Gives the role to ping, if that is due too."""
        async with self._manager.database.transaction() as sql:
            rules, now = await servers.rules_of(sql, guild_id), self._manager.now()
            turn = (rules.announced_at or 0) + MINUTES_BETWEEN_ANNOUNCEMENTS * 60
            if now < turn:
                raise _Later(turn)
            rules.announced_at, role_id = now, None
            if now >= (rules.role_pinged_at or 0) + SECONDS_BETWEEN_ROLE_PINGS:
                rules.role_pinged_at, role_id = now, rules.announce_role_id
            await servers.save(sql, rules)
            await errands.note_try(sql, errand, now)
        return role_id

    async def _any_holder_asleep(self, guild: discord.Guild, role_id: int) -> bool:
        """A role's ping cannot leave anyone out, and the bot has no list of who holds it."""
        people = await servers.people_with_quiet_hours(self._manager.database.reads, guild.id)
        asleep = [each.user_id for each in people if each.is_quiet(self._manager.now())]
        for user_id in asleep[:_MOST_SLEEPERS_LOOKED_UP]:
            try:
                if (await guild.fetch_member(user_id)).get_role(role_id):
                    return True
            except discord.NotFound:
                continue
        return False

    async def _retract(self, _errand: Errand, loaded: LoadedTable) -> None:
        database = self._manager.database
        if posted := await errands.announcement(database.reads, loaded.table.id):
            channel = self._client.get_partial_messageable(posted.channel_id)
            try:
                await channel.get_partial_message(posted.message_id).delete()
            except discord.NotFound:
                log.info("The announcement of table %d had gone already.", loaded.table.id)
            async with database.transaction() as sql:
                await errands.forget_announcement(sql, loaded.table.id)

    async def _target(
        self, loaded: LoadedTable, channel_id: int | None
    ) -> discord.TextChannel | None:
        """The channel, unless the table is in it, or is hidden from someone who reads it."""
        guild = self._client.get_guild(loaded.table.guild_id)
        if guild and guild.unavailable:
            raise _Later(self._manager.now() + _FIRST_RETRY)
        target = guild.get_channel(channel_id or 0) if guild else None
        if not isinstance(target, discord.TextChannel) or target.id == loaded.table.channel_id:
            return None
        source = await find_channel(self._client, loaded.table.channel_id)
        return target if source and may_be_told_in(source, target) else None

    async def _note_try(self, errand: Errand) -> None:
        async with self._manager.database.transaction() as sql:
            await errands.note_try(sql, errand, self._manager.now())

    async def _sent_before(
        self, errand: Errand, target: discord.TextChannel, button_id: str
    ) -> int | None:
        """A nonce lasts only minutes, so an earlier try's message is looked for by its button."""
        if errand.first_tried_at is None:
            return None
        since = datetime.fromtimestamp(errand.first_tried_at - _MOST_CLOCK_ERROR, UTC)
        async for message in target.history(after=since, limit=500):
            parts = discord.ui.LayoutView.from_message(message).walk_children()
            if any(getattr(part, "custom_id", None) == button_id for part in parts):
                return message.id
        return None

    def _messageable(self, channel: discord.TextChannel) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel.id)
