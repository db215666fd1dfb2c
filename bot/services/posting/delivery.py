"""Sends what the outbox holds: each table's posts in order, and no table behind another.

A post that pings is created as a plain `Ping`. For a turn or a lobby, its row is then rewritten
to one that edits the card in, so a restart between the two requests neither repeats nor loses one.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.logs import log, log_failure
from bot.messages.card import Card
from bot.messages.clocks.reminders import reminder_ping
from bot.messages.lobbies.lobby import lobby_card
from bot.messages.ping import Ping, as_ping
from bot.messages.playing.posts import (
    bare_turn_ping,
    invitation_ping,
    proposal_card,
    turn_card,
    turn_ping,
    withdrawn_card,
)
from bot.messages.playing.writing import writing_card
from bot.messages.wording import notice_card
from bot.services.posting.discord_errors import Failure, failure_of, is_about_upload, named
from bot.services.posting.sending import edit_to_card, send_card, send_ping
from bot.store import log as game_log
from bot.store import outbox, parked, proposals
from bot.store.database import Sql
from bot.store.notices.ending import CalledOff
from bot.store.outbox import (
    BareTurnPost,
    LobbyPost,
    LobbyUpdate,
    Notice,
    Post,
    ProposalPost,
    ProposalUpdate,
    QueuedPost,
    Reminder,
    TurnBoard,
    TurnPost,
    Withdrawal,
    WritingPost,
)
from bot.tables.change import Change
from bot.tables.loaded import LoadedTable
from bot.tables.manager import TableManager
from bot.tables.upkeep import parking

_FIRST_RETRY, _LONGEST_WAIT = 15, 3600
# A post that Discord rejects, or that cannot be composed, must not block those behind it for ever.
_MOST_ATTEMPTS_AT_A_BAD_POST = 3
_SECONDS_WITHOUT_UPLOADS = 3600
_NO_EDIT = (Failure.MESSAGE_FIXED, Failure.CHANNEL_CLOSED, Failure.DMS_CLOSED)


class Delivery:
    def __init__(self, client: discord.Client, manager: TableManager) -> None:
        self._client = client
        self._manager = manager
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._more: set[int] = set()
        # By nonce: sent, but still in the outbox. A full disk must not repeat them each minute.
        self._arrived: dict[str, int | None] = {}
        # By server: when pictures may be tried again, so that each turn wastes no request.
        self._no_uploads_until: dict[int, float] = {}
        self._closed = False

    def notice(self, change: Change) -> None:
        """A parked table is tried again whenever something happens at it."""
        if change.posts or (change.table.parked_at and change.actor_id):
            self.deliver(change.table.id)

    def deliver(self, table_id: int) -> None:
        self._more.add(table_id)
        if table_id not in self._rounds and not self._closed:
            self._rounds[table_id] = asyncio.create_task(self._round(table_id))

    async def finished(self, table_id: int) -> None:
        """Wait until the table's posts are sent, or put off."""
        if task := self._rounds.get(table_id):
            await asyncio.wait([task])

    async def retry(self) -> None:
        for table_id in await outbox.tables_due(self._manager.database.reads, self._manager.now()):
            self.deliver(table_id)

    async def retry_parked(self) -> None:
        """Once a day for each table."""
        manager, now = self._manager, self._manager.now()
        table_ids = await parked.due(manager.database.reads, now)
        for table_id in table_ids:
            async with manager.change(table_id) as change:
                await parking.try_channel(change)
            self.deliver(table_id)
        if table_ids:
            async with manager.database.transaction() as sql:
                await parked.note_try(sql, now)

    async def close(self, patience: float) -> None:
        """Let posts under way arrive. Whatever is left is sent after the next start."""
        self._closed = True
        if rounds := list(self._rounds.values()):
            await asyncio.wait(rounds, timeout=patience)
            for task in rounds:
                task.cancel()
            await asyncio.wait(rounds)

    async def _round(self, table_id: int) -> None:
        try:
            while table_id in self._more:
                self._more.discard(table_id)
                while queued := await outbox.first(self._manager.database.reads, table_id):
                    if not await self._attempt(table_id, queued):
                        break
        except Exception as error:
            log_failure(f"delivering for table {table_id}", error)
        finally:
            del self._rounds[table_id]

    async def _attempt(self, table_id: int, queued: QueuedPost) -> bool:
        """Whether the next post may follow."""
        loaded = await self._manager.read(table_id)
        if not loaded.installed and loaded.table.status != "cancelled":
            return False  # its posts wait with it
        if queued.nonce not in self._arrived:
            try:
                self._arrived[queued.nonce] = await self._send(loaded, queued)
            except Exception as error:
                return await self._failed(table_id, queued, error)
        message_id = self._arrived[queued.nonce]
        went_smoothly = not queued.attempts and not loaded.table.parked_at
        if went_smoothly and isinstance(queued.post, TurnPost | TurnBoard):
            # Nothing about the table or its clocks changes, so it need not be loaded and saved.
            async with self._manager.database.transaction() as sql:
                await _tick_off(sql, table_id, queued, message_id)
        else:
            async with self._manager.change(table_id) as change:
                await _tick_off(change.sql, table_id, queued, message_id)
                if not message_id:
                    await parking.try_channel(change)
                else:
                    change.table.parked_at = None
                    if isinstance(queued.post, LobbyPost):
                        change.table.lobby_message_id = message_id
        del self._arrived[queued.nonce]
        return True

    async def _failed(self, table_id: int, queued: QueuedPost, error: Exception) -> bool:
        failure = failure_of(error)
        async with self._manager.change(table_id) as change:
            if failure in (Failure.CHANNEL_CLOSED, Failure.DMS_CLOSED):
                log.warning("Table %d is parked: %s", table_id, error)
                change.table.parked_at = change.table.parked_at or change.now
                await outbox.postpone(change.sql, table_id, queued, None)
                return False
            if failure in (Failure.PASSING, Failure.TOO_MANY_DMS):
                log.warning("A post for table %d will be tried again: %s", table_id, named(error))
            else:
                log_failure(f"posting for table {table_id}", error)
                if queued.attempts + 1 >= _MOST_ATTEMPTS_AT_A_BAD_POST:
                    await _give_up(change.sql, queued)
                    return True
            wait = min(_FIRST_RETRY * 2 ** min(queued.attempts, 10), _LONGEST_WAIT)
            await outbox.postpone(change.sql, table_id, queued, change.now + wait)
            return False

    async def _send(self, loaded: LoadedTable, queued: QueuedPost) -> int | None:
        """The id of the new message, if the post makes one."""
        sql, table, post = self._manager.database.reads, loaded.table, queued.post
        if not loaded.installed and not isinstance(post, CalledOff):
            return None  # it was closed meanwhile, and the channel may have another game by now
        create, edit = partial(self._post, loaded, queued), partial(self._edit, loaded, queued)
        match post:
            case LobbyPost():
                return await create(invitation_ping(loaded) if post.pings else lobby_card(loaded))
            case Notice():
                return await create(notice_card(post, loaded))
            case Reminder():
                if ping := await reminder_ping(sql, loaded, post):
                    return await create(ping)
            case TurnPost() | TurnBoard():
                return await self._send_turn(loaded, queued, post.number)
            case WritingPost():
                return await self._with_pictures(
                    loaded, create, partial(writing_card, sql, loaded, post.events)
                )
            case BareTurnPost():
                return await create(bare_turn_ping(loaded))
            case ProposalPost() | ProposalUpdate():
                return await self._send_question(loaded, queued, post.proposal_id)
            case LobbyUpdate():
                await edit(table.lobby_message_id, lobby_card(loaded))
            case Withdrawal():
                turn = await game_log.turn(sql, table.id, post.number)
                await edit(turn.message_id if turn else None, withdrawn_card(loaded))
        return None

    async def _send_question(
        self, loaded: LoadedTable, queued: QueuedPost, proposal_id: int
    ) -> int | None:
        proposal = await proposals.get(self._manager.database.reads, proposal_id)
        if proposal is None:
            return None
        card = proposal_card(loaded, proposal, queued.post.pings)
        if isinstance(queued.post, ProposalPost):
            return await self._post(loaded, queued, card)
        for message_id in proposal.message_ids:
            await self._edit(loaded, queued, message_id, card)
        return None

    async def _send_turn(self, loaded: LoadedTable, queued: QueuedPost, number: int) -> int | None:
        sql, post = self._manager.database.reads, queued.post
        turn = await game_log.turn(sql, loaded.table.id, number)
        if turn is None or turn.withdrawn:
            return None
        send: Callable[[Card], Awaitable[int | None]]
        if isinstance(post, TurnBoard):
            send = partial(self._edit, loaded, queued, turn.message_id)
        elif post.pings:
            return await self._post(loaded, queued, await turn_ping(sql, loaded, turn))
        else:
            send = partial(self._post, loaded, queued)
        card = partial(turn_card, sql, loaded, turn, post.pings)
        return await self._with_pictures(loaded, send, card)

    async def _with_pictures(
        self,
        loaded: LoadedTable,
        send: Callable[[Card], Awaitable[int | None]],
        card: Callable[..., Awaitable[Card]],
    ) -> int | None:
        """Or without, where Discord will not have them."""
        if self._may_attach(loaded):
            try:
                return await send(await card(picture=True))
            except discord.HTTPException as error:
                if not is_about_upload(error):
                    raise
                if failure_of(error) is Failure.UPLOAD_REFUSED:
                    until = self._manager.now() + _SECONDS_WITHOUT_UPLOADS
                    self._no_uploads_until[_server_or_dm(loaded)] = until
        return await send(await card(picture=False))

    def _may_attach(self, loaded: LoadedTable) -> bool:
        """An archived thread is not in the cache; there, only trying tells."""
        if self._manager.now() < self._no_uploads_until.get(_server_or_dm(loaded), 0):
            return False
        channel = self._client.get_channel(loaded.table.channel_id)
        if isinstance(channel, discord.Thread) and channel.parent is None:
            return True
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return True
        return channel.guild.me is None or channel.permissions_for(channel.guild.me).attach_files

    async def _post(self, loaded: LoadedTable, queued: QueuedPost, message: Card | Ping) -> int:
        channel, post = self._client.get_partial_messageable(loaded.table.channel_id), queued.post
        if isinstance(message, Card) and not post.pings and loaded.table.in_dm:
            # Any new message in a DM calls for attention, so none starts as a card without text.
            sent = await send_ping(
                channel, as_ping(loaded, message), nonce=queued.nonce, silent=True
            )
            await self._edit(loaded, queued, sent, message)
            return sent
        if isinstance(message, Card) and not post.pings:
            return await send_card(channel, message, nonce=queued.nonce, silent=post.silent)
        ping = as_ping(loaded, message) if isinstance(message, Card) else message
        return await send_ping(channel, ping, post.pings, nonce=queued.nonce, silent=post.silent)

    async def _edit(
        self, loaded: LoadedTable, queued: QueuedPost, message_id: int | None, card: Card
    ) -> None:
        if message_id is None:
            return
        channel = self._client.get_partial_messageable(loaded.table.channel_id)
        try:
            await edit_to_card(channel.get_partial_message(message_id), card, queued.post.pings)
        except discord.HTTPException as error:
            # The message may be deleted, too old or in an archived thread. The game goes on.
            final = failure_of(error) in _NO_EDIT
            if not final or (card.has_uploads and is_about_upload(error)):
                raise


def _server_or_dm(loaded: LoadedTable) -> int:
    return loaded.table.guild_id or loaded.table.channel_id


async def _tick_off(sql: Sql, table_id: int, queued: QueuedPost, message_id: int | None) -> None:
    post = queued.post
    if message_id and (edit := _edit_after(post)):
        await outbox.rewrite(sql, queued, edit)
    else:
        await outbox.remove(sql, queued)
    if message_id and isinstance(post, TurnPost):
        await game_log.note_message(sql, table_id, post.number, message_id)
    elif message_id and isinstance(post, ProposalPost):
        await proposals.note_message(sql, post.proposal_id, message_id)


def _edit_after(post: Post) -> Post | None:
    """What turns the plain ping of a turn or a lobby into its card."""
    if isinstance(post, TurnPost) and post.pings:
        return TurnBoard(post.number, pings=post.pings)
    if isinstance(post, LobbyPost) and post.pings:
        return LobbyUpdate(pings=post.pings)
    return None


async def _give_up(sql: Sql, queued: QueuedPost) -> None:
    """No turn or ping may pass in silence, so it gives way to one with nothing to object to."""
    post = queued.post
    asks = post.pings and isinstance(post, Notice | ProposalPost | Reminder)
    if asks or isinstance(post, TurnPost):
        await outbox.rewrite(sql, queued, BareTurnPost(pings=post.pings, silent=post.silent))
    else:
        await outbox.remove(sql, queued)
