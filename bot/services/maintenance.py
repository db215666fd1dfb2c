"""Looks after the host's data: the daily backup, the disk, and damaged games."""

import asyncio
import secrets
import sqlite3
from datetime import UTC, datetime, timedelta

import aiohttp
import discord

from bot.app import Turnkeeper
from bot.game_checks import data_faults
from bot.logs import log, log_failure
from bot.messages.ping import Ping
from bot.services.posting.discord_errors import Failure, failure_of, named
from bot.services.posting.sending import send_ping
from bot.settings import Settings
from bot.store import key_values, tables
from bot.store.upkeep import checkup
from bot.store.upkeep.files import UnusableDatabase
from bot.text import plain

_SECONDS_BETWEEN_ROUNDS = 60
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_LONG_AGO = datetime.fromtimestamp(0, UTC)
# Few enough that a computer's turn never waits long behind them.
_GAMES_A_JOB = 100
_HOW_TO_MEND = "To take it back to its last turn, stop the bot and run: turnkeeper doctor --mend"


class Maintenance:
    """It keeps its own rounds, so that a long backup holds up no reminder."""

    def __init__(self, bot: Turnkeeper, settings: Settings) -> None:
        self._bot = bot
        self._shelf = settings.shelf
        self._host_id = settings.host_id
        self._tried_backup = self._surveyed = _LONG_AGO
        # By trouble. The database remembers it over a restart, but may itself be the trouble.
        self._told: dict[str, float] = {}
        # By trouble: the sentence that the host has yet to get, and its nonce.
        self._unsent: dict[str, tuple[str, str]] = {}

    async def keep_watch(self) -> None:
        while True:
            await self.make_round()
            await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)

    async def make_round(self) -> None:
        now = datetime.fromtimestamp(self._bot.manager.now(), UTC)
        for duty in (self._watch_disk, self._back_up, self._survey_games, self._message_host):
            try:
                await duty(now)
            except Exception as error:
                log_failure(f"doing the duty {duty.__name__}", error)

    async def _watch_disk(self, _now: datetime) -> None:
        if shortage := await asyncio.to_thread(checkup.low_disk, self._shelf):
            await self._alert("disk", shortage)

    async def _back_up(self, now: datetime) -> None:
        dailies = await asyncio.to_thread(self._shelf.backups, "daily")
        fresh = any(abs(now - each.made) < _DAY for each in dailies)
        if fresh or abs(now - self._tried_backup) < _HOUR:
            return
        self._tried_backup = now
        try:
            path = await asyncio.to_thread(self._shelf.add, "daily", now)
        except UnusableDatabase as error:
            await self._alert("backup", f"{error} It is tried again each hour.")
        else:
            log.info("Backed up to %s", path)
            await asyncio.to_thread(self._shelf.rotate, now)

    async def _survey_games(self, now: datetime) -> None:
        if abs(now - self._surveyed) < (_HOUR / 60 if self._bot.suspects_damage else _DAY):
            return
        self._surveyed, self._bot.suspects_damage = now, False
        bot, last = self._bot, 0
        for fault in await bot.workers.run(data_faults):
            await self._alert(fault.partition(":")[0], fault)
        while batch := await tables.unfinished(bot.database.reads, last, _GAMES_A_JOB):
            # In a thread, opening game after game would hold the interpreter against every click.
            for damage in await bot.workers.run(checkup.damaged_among, bot.database.path, batch):
                await self._alert(f"table {damage.table_id}", f"{damage} {_HOW_TO_MEND}")
            last = batch[-1]

    async def _alert(self, trouble: str, sentence: str) -> None:
        """Log it, and tell a host who asked for that: at most once a day for each trouble."""
        key, now, database = f"told of {trouble}", self._bot.manager.now(), self._bot.database
        try:
            self._told.setdefault(key, float(await key_values.get(database.reads, key) or 0))
        except sqlite3.Error:
            self._told.setdefault(key, 0)
        if abs(now - self._told[key]) < _DAY.total_seconds():
            return
        log.error("%s", sentence)
        self._unsent[trouble] = sentence, secrets.token_hex(12)
        self._told[key] = now
        async with database.transaction() as sql:
            await key_values.put(sql, key, repr(now))

    async def _message_host(self, _now: datetime) -> None:
        """What meets a passing failure waits for the next round."""
        for trouble, (sentence, nonce) in list(self._unsent.items()):
            try:
                if self._host_id is not None:
                    channel = await self._bot.create_dm(discord.Object(self._host_id))
                    await send_ping(channel, Ping(plain(sentence)), nonce=nonce)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Could not send that to TURNKEEPER_HOST_ID: %s", named(error))
                if failure_of(error) in (Failure.PASSING, Failure.TOO_MANY_DMS):
                    return
            del self._unsent[trouble]
