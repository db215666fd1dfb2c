"""Opens each booked table in a thread of its own: one at a time on a server, and each once."""

import discord

from bot.community import bookings as booked
from bot.logs import log, log_failure
from bot.messages.table_names import thread_name
from bot.services.posting.delivery import Delivery
from bot.services.posting.discord_errors import named
from bot.services.posting.threads import Parent, create_thread
from bot.services.rounds import Rounds
from bot.store import tables
from bot.store.community import bookings
from bot.store.community.bookings import Booking
from bot.tables.change import Change
from bot.tables.errors import ChannelTaken
from bot.tables.manager import TableManager

_FIRST_RETRY, _LONGEST_WAIT = 30, 900


class BookedTables:
    def __init__(self, client: discord.Client, manager: TableManager, delivery: Delivery) -> None:
        self._client = client
        self._manager = manager
        self._delivery = delivery
        self.on_open: list[booked.Hook] = []
        self._rounds = Rounds("opening the booked tables of server", self._open_next)

    def notice(self, change: Change) -> None:
        """The end of one game may have booked others."""
        if change.table.ended_at == change.now:
            self.wake(change.table.guild_id)

    def wake(self, guild_id: int) -> None:
        """Call it once a booking is committed, or that waits for up to a minute."""
        if self._client.is_ready():
            self._rounds.wake(guild_id)

    async def retry(self) -> None:
        for guild_id in await bookings.servers_due(
            self._manager.database.reads, self._manager.now()
        ):
            self.wake(guild_id)

    async def close(self) -> None:
        await self._rounds.close()

    async def _open_next(self, guild_id: int) -> bool:
        manager = self._manager
        booking = await bookings.next_due(manager.database.reads, guild_id, manager.now())
        if booking:
            await self._attempt(booking)
        return booking is not None

    async def _attempt(self, booking: Booking) -> None:
        try:
            channel_id = await self._thread(booking) if booking.own_thread else booking.channel_id
            table_id = await booked.open_booked(self._manager, booking, channel_id, self.on_open)
        except Exception as error:
            await self._failed(booking, error)
            return
        if table_id:
            # So a whole round of tables never has more than one board waiting to be drawn.
            await self._delivery.finished(table_id)

    async def _thread(self, booking: Booking) -> int:
        client, database = self._client, self._manager.database
        parent = client.get_channel(booking.channel_id) or await client.fetch_channel(
            booking.channel_id
        )
        if not isinstance(parent, Parent):
            raise TypeError(f"The channel {booking.channel_id} cannot have threads.")
        if booking.thread_name and (thread_id := await self._unused_thread(parent, booking)):
            return thread_id
        async with database.transaction() as sql:
            players = [seat.name for seat in await bookings.seats(sql, booking.id)]
            name = thread_name(booking.name, players)
            await bookings.note_thread_name(sql, booking.id, name)
        return (await create_thread(parent, name)).id

    async def _unused_thread(self, parent: Parent, booking: Booking) -> int | None:
        """Threads have no nonce, so one that an earlier try made is looked for by its name."""
        wanted = parent.id, parent.guild.me.id, (booking.thread_name or "").split()
        for thread in await parent.guild.active_threads():
            if (thread.parent_id, thread.owner_id, thread.name.split()) == wanted:
                sql = self._manager.database.reads
                if not (
                    await tables.occupying(sql, thread.id)
                    or await tables.last_played_in(sql, thread.id)
                ):
                    return thread.id
        return None

    async def _failed(self, booking: Booking, error: Exception) -> None:
        refusal = None
        if isinstance(error, discord.HTTPException | OSError):
            log.warning("Booking %d will be tried again: %s", booking.id, named(error))
            refusal = getattr(error, "code", None) or None
        elif not isinstance(error, ChannelTaken):
            log_failure(f"opening booking {booking.id}", error)
        now = self._manager.now()
        wait = min(_FIRST_RETRY * 2 ** min(booking.attempts, 10), _LONGEST_WAIT)
        async with self._manager.database.transaction() as sql:
            await bookings.postpone(sql, booking.id, now + wait, refusal)
            await bookings.drop_lapsed(sql, now)
