"""One command or click: acknowledging it, answering it, and saying when it failed."""

import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from functools import cached_property
from typing import Any

import aiohttp
import discord

from bot.commands.limits import RequestLimiter
from bot.logs import log, log_failure
from bot.messages.card import GREY, RED, Card
from bot.messages.wording import refusal_text
from bot.runaways import Runaway
from bot.services.leagues import Leagues
from bot.services.monitoring import metrics
from bot.services.packs import Packs
from bot.services.posting.booked_tables import BookedTables
from bot.services.posting.discord_errors import is_about_upload
from bot.services.reviews import Reviews
from bot.services.workers import Workers
from bot.store.database import Database
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.tables.loaded import LoadedTable, Person
from bot.tables.manager import TableManager
from bot.text import one_line, plain, shortened
from data import DataError
from rules.errors import UnreadableMatch
from rules.record import as_typed

_ALREADY_ACKNOWLEDGED = 40060
_UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)


class Bot(discord.AutoShardedClient):
    """All that a command may use of the running bot."""

    database: Database
    manager: TableManager
    limiter: RequestLimiter
    workers: Workers  # for computers' moves and hints: jobs of a second or two
    long_jobs: Workers  # for whatever may take longer
    booked_tables: BookedTables
    leagues: Leagues
    packs: Packs
    suspects_damage = False  # a request met a damaged game, so maintenance looks at once

    @cached_property
    def reviews(self) -> Reviews:
        return Reviews(self.manager, self.long_jobs)


Interaction = discord.Interaction[Bot]


class TurnedAway(Exception):
    """The request was refused by the limiter, and its sender has been told why."""


class Reply(Enum):
    """What `Request.show` writes to."""

    PRIVATE = auto()  # a new message that only the asker sees
    PUBLIC = auto()  # a new message for the channel
    IN_PLACE = auto()  # the message that was clicked
    UNDECIDED = auto()  # the handler calls `acknowledge` or `ask` itself, within 3 seconds


class Request:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.manager = self.bot.manager
        self.person = person_from(interaction.user)
        self.channel_id = interaction.channel_id or 0
        self._reply = Reply.UNDECIDED
        self._shown = False
        self._began = time.monotonic()
        # Whether its change to a table was stored; None until it tries one.
        self.stored: bool | None = None

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu, or typed into a form's fields."""
        data: Mapping[str, Any] = self.interaction.data or {}
        return list(data.get("values") or _typed(data.get("components", [])))

    @property
    def pictures(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    @property
    def redrawn_message_id(self) -> int | None:
        """Of the clicked message, if `show` writes to that."""
        message = self.interaction.message
        return message.id if message and self._reply is Reply.IN_PLACE else None

    async def here(self) -> LoadedTable:
        """This channel's table."""
        return await self.manager.read(await self.manager.find(self.channel_id))

    @asynccontextmanager
    async def change(self, table_id: int | str) -> AsyncIterator[Change]:
        self.stored = self.stored or False
        async with self.manager.change(int(table_id), self.person.id) as change:
            yield change
        self.stored = True

    @asynccontextmanager
    async def change_here(self) -> AsyncIterator[Change]:
        async with self.change(await self.manager.find(self.channel_id)) as change:
            yield change

    async def acknowledge(self, reply: Reply) -> None:
        if reply is Reply.UNDECIDED:
            return
        try:
            try:
                await self._defer(reply)
            except aiohttp.ClientConnectionError:
                await self._defer(reply)
        except discord.HTTPException as error:
            # An acknowledgement that was retried may have arrived the first time.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self._reply = reply
        metrics.CLICK_SECONDS.observe(time.monotonic() - self._began)

    async def _defer(self, reply: Reply) -> None:
        await self.interaction.response.defer(
            ephemeral=reply is Reply.PRIVATE, thinking=reply is not Reply.IN_PLACE
        )

    async def ask(self, form: discord.ui.Modal) -> None:
        await self.interaction.response.send_modal(form)

    async def show(self, card: Card | str) -> None:
        async def edit(card: Card) -> None:
            if kept := self._pictures_to_keep(card):
                try:
                    await self._edit(card, kept)
                    return
                except discord.HTTPException as error:
                    # Another click's answer may have replaced them in the meantime.
                    if error.status != 400:
                        raise
            await self._edit(card, {})

        await _with_text_fallback(edit, card := _as_card(card))
        if not self._shown:
            took = time.monotonic() - self._began
            metrics.REDRAW_SECONDS.labels("yes" if card.has_uploads else "no").observe(took)
        self._shown = True

    def _pictures_to_keep(self, card: Card) -> dict[str, discord.Attachment]:
        """Those of the card's pictures that the clicked message shows already."""
        message = self.interaction.message if self._reply is Reply.IN_PLACE else None
        held = message.attachments if message and card.has_uploads else ()
        return {each.filename: each for each in held if each.filename in card.named_by_content}

    async def _edit(self, card: Card, kept: Mapping[str, discord.Attachment]) -> None:
        attachments = [kept.get(file.filename, file) for file in card.files()]
        # The clicked message may be a plain ping, whose content must go for a card to come.
        await self.interaction.edit_original_response(
            content=None, view=card.view(), attachments=attachments
        )

    async def whisper(self, card: Card | str) -> None:
        """Answer in private, whatever the request was acknowledged as."""
        card, interaction = _as_card(card), self.interaction
        if self._reply is Reply.UNDECIDED and not interaction.response.is_done():
            await self.acknowledge(Reply.PRIVATE)
        if self._reply is Reply.PRIVATE and not self._shown:
            await self.show(card)
            return
        if self._reply is Reply.PUBLIC and not self._shown:
            # Until the public placeholder is completed, a follow-up would only be an edit of it.
            await self.show("…")
            await interaction.delete_original_response()

        async def follow_up(card: Card) -> None:
            await interaction.followup.send(view=card.view(), files=card.files(), ephemeral=True)

        await _with_text_fallback(follow_up, card)


@asynccontextmanager
async def answering(
    interaction: Interaction, reply: Reply = Reply.PRIVATE
) -> AsyncIterator[Request]:
    """Acknowledge at once, and turn whatever goes wrong in the block into a private answer."""
    request = Request(interaction)
    bot, user_id = request.bot, request.person.id
    if reason := bot.limiter.refusal(user_id, interaction.guild_id):
        await interaction.response.send_message(view=Card(reason, RED).view(), ephemeral=True)
        raise TurnedAway
    with bot.limiter.admitting(user_id):
        # If this fails the person sees Discord's own error, so the block must not run.
        await request.acknowledge(reply)
        try:
            yield request
        except Refused as refusal:
            await _if_possible(request.whisper(Card(refusal_text(refusal), RED)))
        except Exception as error:
            report(interaction, error)
            bot.suspects_damage |= isinstance(error, UnreadableMatch)
            await _if_possible(request.whisper(Card(_apology(error, request.stored), RED)))


def report(interaction: Interaction, error: BaseException) -> None:
    """Log a failure by the name of the command or click alone: its arguments may be secret."""
    if isinstance(error, TurnedAway):
        return
    data: Mapping[str, Any] = interaction.data or {}
    name = data.get("name") or str(data.get("custom_id")).partition(":")[0]
    doing = f"answering {name} in channel {interaction.channel_id}"
    our_fault = isinstance(error, discord.HTTPException) and error.status == 400
    if isinstance(error, discord.HTTPException | aiohttp.ClientError) and not our_fault:
        # The error's own text could hold the interaction's address, which is a credential.
        known = isinstance(error, discord.HTTPException)
        log.warning("Discord failed while %s: %s", doing, error if known else type(error).__name__)
    else:
        log_failure(doing, error)


def person_from(user: discord.User | discord.Member) -> Person:
    return Person(user.id, as_typed(one_line(user.display_name, 32)) or "Player")


def _apology(error: Exception, stored: bool | None) -> str:
    if isinstance(error, DataError):
        return f"Ask the bot's host to correct a data file. {plain(shortened(str(error), 300))}"
    if isinstance(error, UnreadableMatch):
        return f"{error} Ask the bot's host to mend it. Other games are not affected."
    if isinstance(error, Runaway):
        advice = "What you did is saved." if stored else "Try another move."
        return f"This table's pack keeps the rules busy for too long. {advice}"
    storing = isinstance(error, sqlite3.Error)
    cause = "I could not use my database just now" if storing else "Something went wrong on my side"
    fate = {True: ", but what you did is saved", False: ", so nothing was changed", None: ""}
    return f"{cause}{fate[stored]}. Your game is safe: press Play to see how it stands."


async def _with_text_fallback(send: Callable[[Card], Awaitable[None]], card: Card) -> None:
    try:
        await send(card)
    except discord.HTTPException as error:
        if not (card.has_uploads and is_about_upload(error)):
            raise
        card.drop_uploads()
        await send(card)


async def _if_possible(answer: Awaitable[None]) -> None:
    with suppress(*_UNREACHABLE):
        await answer


def _as_card(card: Card | str) -> Card:
    return Card(card, GREY) if isinstance(card, str) else card


def _typed(components: list[Mapping[str, Any]]) -> Iterator[str]:
    for part in components:
        if "component" in part or "components" in part:
            yield from _typed(part.get("components") or [part["component"]])
        elif "custom_id" in part:
            yield part.get("value") or ""
