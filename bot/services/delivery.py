"""Sends what the outbox holds: each table's posts in order, and no table behind another."""

import asyncio
import sqlite3
from http import HTTPStatus

import aiohttp
import discord

from bot.logs import log, log_failure
from bot.messages.card import Card
from bot.messages.lobby import lobby_card
from bot.messages.posts import proposal_card, turn_card, withdrawn_card
from bot.messages.reminders import reminder_card
from bot.messages.wording import notice_card
from bot.store import log as game_log
from bot.store import outbox, proposals
from bot.store.database import Sql
from bot.store.outbox import (
    Letter,
    LobbyPost,
    LobbyUpdate,
    Notice,
    ProposalPost,
    Reminder,
    TextNotice,
    TurnPost,
    Withdrawal,
)
from bot.tables.change import Change
from bot.tables.loaded import LoadedTable
from bot.tables.manager import TableManager
from bot.text import mention

_FIRST_RETRY, _LONGEST_WAIT = 15, 3600
# A post that Discord rejects, or that cannot be composed, must not block those behind it for ever.
_MOST_ATTEMPTS_AT_A_BAD_POST = 3
_THREAD_LOCKED = (50083, 160005)


class Delivery:
    def __init__(self, client: discord.Client, manager: TableManager) -> None:
        self._client = client
        self._manager = manager
        self._rounds: dict[int, asyncio.Task[None]] = {}
        self._more: set[int] = set()
        # By nonce: sent, but still in the outbox. A full disk must not repeat them each minute.
        self._arrived: dict[str, int | None] = {}
        self._closed = False

    def notice(self, change: Change) -> None:
        """A parked table is tried again whenever something happens at it."""
        if change.posts or (change.table.parked_at and change.actor_id):
            self.deliver(change.table.id)

    def deliver(self, table_id: int) -> None:
        self._more.add(table_id)
        if table_id not in self._rounds and not self._closed:
            self._rounds[table_id] = asyncio.create_task(self._round(table_id))

    async def retry(self) -> None:
        for table_id in await outbox.tables_due(self._manager.database.reads, self._manager.now()):
            self.deliver(table_id)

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
                while letter := await outbox.first(self._manager.database.reads, table_id):
                    if not await self._attempt(table_id, letter):
                        break
        except Exception as error:
            log_failure(f"delivering for table {table_id}", error)
        finally:
            del self._rounds[table_id]

    async def _attempt(self, table_id: int, letter: Letter) -> bool:
        """Whether the next letter may follow."""
        if letter.nonce not in self._arrived:
            loaded = await self._manager.read(table_id)
            try:
                self._arrived[letter.nonce] = await self._send(loaded, letter)
            except Exception as error:
                return await self._failed(table_id, letter, error)
        message_id = self._arrived[letter.nonce]
        async with self._manager.change(table_id) as change:
            await outbox.remove(change.sql, letter)
            change.table.parked_at = None
            if message_id and isinstance(letter.post, TurnPost):
                await game_log.note_message(change.sql, table_id, letter.post.number, message_id)
            elif message_id and isinstance(letter.post, LobbyPost):
                change.table.lobby_message_id = message_id
        del self._arrived[letter.nonce]
        return True

    async def _failed(self, table_id: int, letter: Letter, error: Exception) -> bool:
        status = error.status if isinstance(error, discord.HTTPException) else None
        locked = isinstance(error, discord.HTTPException) and error.code in _THREAD_LOCKED
        async with self._manager.change(table_id) as change:
            if locked or status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
                log.warning("Table %d is parked: %s", table_id, error)
                change.table.parked_at = change.table.parked_at or change.now
                await outbox.postpone(change.sql, table_id, letter, None)
                return False
            if _is_outage(error):
                log.warning("A post for table %d will be tried again: %s", table_id, _named(error))
            else:
                log_failure(f"posting for table {table_id}", error)
                if letter.attempts + 1 >= _MOST_ATTEMPTS_AT_A_BAD_POST:
                    await _give_up(change.sql, table_id, letter)
                    return True
            wait = min(_FIRST_RETRY * 2 ** min(letter.attempts, 10), _LONGEST_WAIT)
            await outbox.postpone(change.sql, table_id, letter, change.now + wait)
            return False

    async def _send(self, loaded: LoadedTable, letter: Letter) -> int | None:
        """The id of the new message, if the letter makes one."""
        sql, table, post = self._manager.database.reads, loaded.table, letter.post
        match post:
            case LobbyPost():
                return await self._post(loaded, letter, lobby_card(loaded))
            case Notice():
                return await self._post(loaded, letter, notice_card(post, loaded))
            case Reminder():
                if card := await reminder_card(sql, loaded, post):
                    return await self._post(loaded, letter, card)
            case TurnPost():
                return await self._post_turn(loaded, letter, post.number)
            case ProposalPost():
                if proposal := await proposals.get(sql, post.proposal_id):
                    return await self._post(
                        loaded, letter, proposal_card(loaded, proposal, post.pings)
                    )
            case LobbyUpdate():
                await self._edit(loaded, table.lobby_message_id, lobby_card(loaded))
            case Withdrawal():
                turn = await game_log.turn(sql, table.id, post.number)
                await self._edit(loaded, turn.message_id if turn else None, withdrawn_card(loaded))
        return None

    async def _post_turn(self, loaded: LoadedTable, letter: Letter, number: int) -> int | None:
        sql, table_id, pings = self._manager.database.reads, loaded.table.id, letter.post.pings
        turn = await game_log.turn(sql, table_id, number)
        if turn is None or turn.withdrawn:
            return None
        if self._may_attach(loaded):
            card = await turn_card(sql, loaded, turn, pings, picture=True)
            try:
                return await self._post(loaded, letter, card)
            except discord.HTTPException as error:
                if error.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
                    raise
        card = await turn_card(sql, loaded, turn, pings, picture=False)
        return await self._post(loaded, letter, card)

    def _may_attach(self, loaded: LoadedTable) -> bool:
        """An archived thread is not in the cache; there, only trying tells."""
        channel = self._client.get_channel(loaded.table.channel_id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        if not isinstance(channel, discord.abc.GuildChannel) or channel.guild.me is None:
            return True
        return channel.permissions_for(channel.guild.me).attach_files

    async def _post(self, loaded: LoadedTable, letter: Letter, card: Card) -> int:
        pinged = [discord.Object(user_id) for user_id in letter.post.pings]
        message = await self._client.get_partial_messageable(loaded.table.channel_id).send(
            view=card.view(),
            files=card.files(),
            nonce=letter.nonce,
            silent=letter.post.silent,
            allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=pinged),
        )
        return message.id

    async def _edit(self, loaded: LoadedTable, message_id: int | None, card: Card) -> None:
        if message_id is None:
            return
        channel = self._client.get_partial_messageable(loaded.table.channel_id)
        try:
            await channel.get_partial_message(message_id).edit(view=card.view(), attachments=[])
        except discord.HTTPException as error:
            # The message may be deleted, too old or in an archived thread. The game goes on.
            if _is_outage(error):
                raise


async def _give_up(sql: Sql, table_id: int, letter: Letter) -> None:
    """A turn must not pass in silence, so its post gives way to one with nothing to object to."""
    if not isinstance(letter.post, TurnPost):
        await outbox.remove(sql, letter)
        return
    pings, play = letter.post.pings, ("Play", f"play:{table_id}")
    text = " ".join((*map(mention, pings), "The game has moved on, but I could not post the turn."))
    await outbox.rewrite(
        sql, letter, TextNotice(text, (play,), pings=pings, silent=letter.post.silent)
    )


def _named(error: Exception) -> str:
    """Not its `repr`: aiohttp's can hold the request's headers, and so the token."""
    return f"{type(error).__name__}: {error}"


def _is_outage(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        # A 401 means that the token was reset. The posts wait for the new one.
        passing = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.UNAUTHORIZED)
        return error.status >= 500 or error.status in passing
    return isinstance(error, OSError | sqlite3.Error | aiohttp.ClientError | discord.RateLimited)
