"""Keeps each server's leagues going, and posts their news in order."""

import asyncio
from collections.abc import Awaitable

import discord

from bot.community.leagues import rounds, sign_up, tables
from bot.community.leagues.season import Season, changing, load
from bot.logs import log, log_failure
from bot.messages.card import Card
from bot.messages.league.news import news_message
from bot.services.posting.booked_tables import BookedTables
from bot.services.posting.discord_errors import Failure, failure_of, is_about_upload, named
from bot.services.posting.sending import edit_to_card, send_card, send_ping
from bot.store.community import league_posts, leagues
from bot.store.community.league_posts import LeaguePost, RoundBegan, SignUpChanged, SignUpOpened
from bot.store.community.leagues import League
from bot.store.outbox import LobbyPost
from bot.store.people import preferences
from bot.tables.change import Change
from bot.tables.manager import TableManager
from rules import GAMES

_FIRST_RETRY, _LONGEST_WAIT, _WAIT_FOR_A_CLOSED_CHANNEL = 30, 900, 6 * 3600
_MOST_ATTEMPTS_AT_A_BAD_POST = 3
_MOST_ATTEMPTS_AT_A_CLOSED_CHANNEL = 30


class Leagues:
    def __init__(self, client: discord.Client, manager: TableManager, booked: BookedTables) -> None:
        self._client = client
        self._manager = manager
        self._booked = booked
        self._passes: dict[int, asyncio.Task[None]] = {}
        self._more: set[int] = set()
        self._closed = False

    def notice(self, change: Change) -> None:
        """Only the bot opens a league's tables."""
        table = change.table
        just_opened = any(isinstance(post, LobbyPost) for post in change.posts)
        if not table.opener_id and (just_opened or table.ended_at == change.now):
            self.wake(table.guild_id)

    def wake(self, guild_id: int) -> None:
        """The leagues of a server that has removed the bot stand still."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable or self._closed:
            return
        self._more.add(guild_id)
        if guild_id not in self._passes:
            self._passes[guild_id] = asyncio.create_task(self._pass(guild_id))

    async def retry(self) -> None:
        for league in await leagues.with_work(self._manager.database.reads):
            self.wake(league.guild_id)

    async def close(self) -> None:
        self._closed = True
        passes = list(self._passes.values())
        for task in passes:
            task.cancel()
        await asyncio.gather(*passes, return_exceptions=True)

    async def _pass(self, guild_id: int) -> None:
        try:
            while guild_id in self._more:
                self._more.discard(guild_id)
                for league in await leagues.with_work(self._manager.database.reads, guild_id):
                    await self._tend(league)
                self._booked.wake(guild_id)
        except Exception as error:
            log_failure(f"finding the leagues of server {guild_id}", error)
        finally:
            del self._passes[guild_id]

    async def _tend(self, league: League) -> None:
        manager = self._manager
        if league.game not in GAMES:  # it waits for its plug-in
            await _by_itself(league, self._post_news(league.id))
            return
        if league.status == "sign-up" and manager.now() >= sign_up.lapses_at(league):
            async with changing(manager.database, league.id) as (_, season):
                sign_up.close_if_lapsed(season, manager.now())
        await _by_itself(league, tables.keep_in_step(manager, league.id))
        await _by_itself(league, rounds.advance(manager.database, league.id))
        await _by_itself(league, self._post_news(league.id))

    async def _post_news(self, league_id: int) -> None:
        database = self._manager.database
        while post := await league_posts.first(database.reads, league_id):
            if post.due_at > self._manager.now():
                return
            # Discord announces each new thread, which would push the round's post out of sight.
            is_round = isinstance(post.news, RoundBegan)
            if is_round and await leagues.is_opening_tables(database.reads, league_id):
                return
            try:
                message_id = await self._send(await load(database.reads, league_id), post)
            except Exception as error:
                await self._failed(post, error)
                continue
            async with changing(database, league_id) as (sql, season):
                await league_posts.remove(sql, post.id)
                if isinstance(post.news, SignUpOpened):
                    season.league.message_id = message_id

    async def _send(self, season: Season, post: LeaguePost) -> int | None:
        league, now = season.league, self._manager.now()
        channel = self._client.get_partial_messageable(league.channel_id)
        sql = self._manager.database.reads
        number = post.news.round if isinstance(post.news, RoundBegan) else 0
        threads = await leagues.threads(sql, league.id, number)
        message = await news_message(season, post, threads, picture=self._may_attach(league))
        if not isinstance(message, Card):
            person = await preferences.get(sql, message.user_id)
            silent = person.is_quiet(now) or person.is_away(now)
            return await send_ping(
                channel, message.ping, [message.user_id], nonce=post.nonce, silent=silent
            )
        if isinstance(post.news, SignUpChanged):
            if league.message_id:
                await edit_to_card(channel.get_partial_message(league.message_id), message, ())
            return None
        try:
            return await send_card(channel, message, nonce=post.nonce, silent=True)
        except discord.HTTPException as error:
            if not (message.has_uploads and is_about_upload(error)):
                raise
        message.drop_uploads()
        return await send_card(channel, message, nonce=post.nonce, silent=True)

    def _may_attach(self, league: League) -> bool:
        channel = self._client.get_channel(league.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return True
        return channel.permissions_for(channel.guild.me).attach_files

    async def _failed(self, post: LeaguePost, error: Exception) -> None:
        """The league goes on whatever becomes of its news, and `/league show` has it all."""
        failure, tries = failure_of(error), post.attempts + 1
        wait: float | None = min(_FIRST_RETRY * 2 ** min(post.attempts, 10), _LONGEST_WAIT)
        if failure is Failure.BAD_REQUEST:
            log_failure("posting a league's news", error)
            wait = wait if tries < _MOST_ATTEMPTS_AT_A_BAD_POST else None
        elif isinstance(post.news, SignUpChanged) and failure is not Failure.PASSING:
            wait = None
        else:
            log.warning("A league's post will be tried again: %s", named(error))
            if failure is Failure.CHANNEL_CLOSED and tries > _MOST_ATTEMPTS_AT_A_BAD_POST:
                lost = tries >= _MOST_ATTEMPTS_AT_A_CLOSED_CHANNEL
                wait = None if lost else _WAIT_FOR_A_CLOSED_CHANNEL
        async with self._manager.database.transaction() as sql:
            if wait is None:
                await league_posts.remove(sql, post.id)
            else:
                await league_posts.postpone(sql, post.id, self._manager.now() + wait)


async def _by_itself(league: League, step: Awaitable[None]) -> None:
    """One step's failure must not hold up the others."""
    try:
        await step
    except Exception as error:
        log_failure(f"running league {league.id}", error)
