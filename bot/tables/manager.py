"""Every table is read and changed through the `TableManager`."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime

from bot.store import packs, tables
from bot.store.database import Database, Sql
from bot.store.tables import Seat, Table
from bot.tables import saving
from bot.tables.change import Change
from bot.tables.errors import AgainstRules, ChannelTaken, Refused, Why
from bot.tables.loaded import LoadedTable
from bot.tables.upkeep.installed import NotInstalled
from rules import IllegalMove
from rules.saving import copied

Clock = Callable[[], datetime]


class TableManager:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self._clock = clock
        # Run inside each change's transaction, once its log is written.
        self.before_save: list[saving.Hook] = []
        # Run once a change is safely stored. They must not block or raise.
        self.after_commit: list[Callable[[Change], None]] = []

    def now(self) -> float:
        return self._clock().timestamp()

    async def read(self, table_id: int) -> LoadedTable:
        sql = self.database.reads
        loaded = LoadedTable(*await _load(sql, table_id))
        if (table := loaded.table).status == "lobby":
            loaded.packs_offered = await packs.offered(sql, table.guild_id, table.game)
        return loaded

    async def find(self, channel_id: int) -> int:
        """The id of the channel's table, or else of the last game played there."""
        sql = self.database.reads
        found = await tables.occupying(sql, channel_id) or await tables.last_played_in(
            sql, channel_id
        )
        if found is None:
            raise Refused(Why.NO_GAME_HERE)
        return found

    async def read_started(self, channel_id: int) -> LoadedTable:
        """The channel's game to look at: while a lobby gathers there, the one before it."""
        loaded = await self.read(await self.find(channel_id))
        if loaded.table.status != "lobby":
            return loaded
        earlier = await tables.last_played_in(self.database.reads, channel_id)
        return await self.read(earlier) if earlier else loaded

    @asynccontextmanager
    async def change(self, table_id: int, actor_id: int | None = None) -> AsyncIterator[Change]:
        """Load a table, and store all that the block did to it in one transaction, or nothing."""
        async with self.database.transaction() as sql:
            change = Change(*await _load(sql, table_id), sql, self.now())
            change.actor_id = actor_id
            before = copied((change.table, change.seats), tuple[Table, list[Seat]])
            try:
                yield change
            except IllegalMove as error:
                raise AgainstRules(str(error), change.names, error.near) from None
            # All that a person can do to a table whose game is not installed is to close it.
            if actor_id and not change.installed and change.table.status != "cancelled":
                raise NotInstalled(change.table.game)
            await saving.save(change, *before, self.before_save)
        self._after_commit(change)

    @asynccontextmanager
    async def open(self, table: Table) -> AsyncIterator[Change]:
        """Like `change`, for a new table."""
        async with self.database.transaction() as sql:
            if await tables.occupying(sql, table.channel_id):
                raise ChannelTaken
            table.id = await tables.add(sql, table)
            change, before = Change(table, [], None, sql, self.now()), copied(table, Table)
            yield change
            await saving.save(change, before, [], self.before_save)
        self._after_commit(change)

    def _after_commit(self, change: Change) -> None:
        for hook in self.after_commit:
            hook(change)


async def _load(sql: Sql, table_id: int) -> tuple[Table, list[Seat], bytes | None]:
    found = await tables.whole(sql, table_id)
    if found is None:
        raise Refused(Why.GAME_NOT_STORED)
    return found
