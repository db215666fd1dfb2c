"""Takes packs in, from admins and from the host's folder, and checks them again on new data."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot import pack_checks
from bot.logs import log, log_failure
from bot.pack_checks import Passed
from bot.pack_folder import MOST_OF_A_GAME, files_in
from bot.services import confined
from bot.store import packs
from bot.store.database import Database
from bot.store.packs import StoredPack
from data import DataError
from rules import GAMES
from rules.packs.mistakes import Mistake

# A check may take two minutes, and Discord waits fifteen for an answer.
_MOST_WAITING = 5


class Busy(Exception):
    """The server has a check under way, or too many others have."""


@dataclass(frozen=True)
class Added:
    passed: Passed
    replaced: bool


class Packs:
    """One pack is checked at a time, in a process that nothing else uses.

    `trusted` is for the examples, which are only read.
    """

    def __init__(self, database: Database, folder: Path | None, *, trusted: bool = False) -> None:
        self._database, self._folder, self._trusted = database, folder, trusted
        self._one_at_a_time = asyncio.Lock()
        self._waiting: set[int] = set()
        self._refreshing: asyncio.Task[None] | None = None
        # The host's files that failed, so that each is checked and logged once.
        self._failed: dict[str, bytes] = {}

    async def add(self, guild_id: int, content: bytes, file_name: str) -> Added | list[Mistake]:
        """It replaces the server's pack of the same game and name."""
        if guild_id in self._waiting or len(self._waiting) >= _MOST_WAITING:
            raise Busy
        self._waiting.add(guild_id)
        try:
            return await self._take_in(guild_id, content, file_name)
        finally:
            self._waiting.discard(guild_id)

    async def refresh_soon(self) -> None:
        """In the background, since the bot's other timed jobs must not wait for checks."""
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh_and_log())

    async def close(self) -> None:
        if self._refreshing:
            self._refreshing.cancel()
            await asyncio.gather(self._refreshing, return_exceptions=True)

    async def refresh(self) -> None:
        await self._read_folder()
        for game in await packs.games(self._database.reads):
            if base_hash := _todays_hash(game):
                for pack in await packs.outdated(self._database.reads, game, base_hash):
                    await self._check_again(pack, base_hash)

    async def _refresh_and_log(self) -> None:
        try:
            await self.refresh()
        except Exception as error:
            log_failure("reading packs", error)

    async def _check(self, content: bytes, file_name: str) -> Passed | list[Mistake]:
        if self._trusted:
            return pack_checks.check(content, file_name, play=False)
        async with self._one_at_a_time:
            return await confined.check_pack(content, file_name)

    async def _take_in(
        self, guild_id: int | None, content: bytes, file_name: str
    ) -> Added | list[Mistake]:
        passed = await self._check(content, file_name)
        if isinstance(passed, list):
            return passed
        if not passed.note.changes:
            return [Mistake(0, "This pack changes nothing.")]
        new = _stored(passed, guild_id, file_name)
        async with self._database.transaction() as sql:
            own = [p for p in await packs.offered(sql, guild_id) if p.guild_id == guild_id]
            replaced = [pack for pack in own if _replaces(new, pack)]
            if sum(p.game == new.game for p in own if p not in replaced) >= MOST_OF_A_GAME:
                return [Mistake(0, f"A game can have {MOST_OF_A_GAME} packs. Remove one first.")]
            for pack in replaced:
                await packs.remove(sql, pack.id)
            await packs.add(sql, new, content, passed.data_set)
        return Added(passed, bool(replaced))

    async def _read_folder(self) -> None:
        reads = self._database.reads
        try:
            files = await asyncio.to_thread(files_in, self._folder) if self._folder else {}
        except OSError:
            return  # `doctor` names it, and what was on offer stays so
        for pack in await packs.offered(reads, None):
            same = files.get(pack.file_name) == await packs.file_of(reads, pack.id)
            if pack.file_name not in files:
                async with self._database.transaction() as sql:
                    await packs.remove(sql, pack.id)
                self._failed.clear()  # it may have made room
            elif same and _todays_hash(pack.game) in (None, pack.base_hash):
                del files[pack.file_name]
        for name, content in files.items():
            if self._failed.get(name) != content:
                result = await self._take_in(None, content, name)
                if isinstance(result, list):
                    self._failed[name] = content
                    log.warning("The pack %s was not taken in. %s", name, result[0])

    async def _check_again(self, pack: StoredPack, base_hash: str) -> None:
        """One that does not fit today's data stays on offer with the data that it was made for."""
        content = await packs.file_of(self._database.reads, pack.id) or b""
        passed = await self._check(content, pack.file_name)
        async with self._database.transaction() as sql:
            if isinstance(passed, list) or passed.base_hash != base_hash:
                await packs.keep_for(sql, pack.id, base_hash)
            elif await packs.remove(sql, pack.id):
                new = _stored(passed, pack.guild_id, pack.file_name)
                new.id = pack.id
                await packs.add(sql, new, content, passed.data_set)


def _stored(passed: Passed, guild_id: int | None, file_name: str) -> StoredPack:
    return StoredPack(
        guild_id=guild_id,
        game=passed.game,
        name=passed.note.name,
        summary=passed.note.summary,
        file_name=file_name,
        base_hash=passed.base_hash,
        data_hash=passed.data_set.hash,
    )


def _replaces(new: StoredPack, old: StoredPack) -> bool:
    if new.guild_id is None:
        return new.file_name == old.file_name
    return (new.game, new.name.casefold()) == (old.game, old.name.casefold())


def _todays_hash(game: str) -> str | None:
    with suppress(DataError):
        return GAMES[game].data_hash if game in GAMES else None
    return None
