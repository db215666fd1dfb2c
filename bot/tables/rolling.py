"""Rolls in chat: numbered, stored before anyone sees them, and checkable once revealed."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import msgspec

from bot.store import tables
from bot.store.database import Sql
from bot.store.people import rolls
from bot.store.people.rolls import Secret, StoredRoll, Telling
from bot.tables.change import Change
from bot.tables.errors import Refused, Why
from bot.tables.manager import TableManager
from bot.text import shortened
from rules import GAMES
from rules.chance import SECRET_BYTES, commitment
from rules.dice import Dice, DiceError, Roll
from rules.dice.ledger import Ledger, chance_for, enter
from rules.errors import UnreadableMatch
from rules.record import as_typed, who

# A secret is retired at this size, so that its file always fits in an upload.
LARGEST_FILE = 1 << 20
_SECONDS_FOR_A_POST = 60

Tell = Callable[[Dice, Roll | DiceError], Telling]


@dataclass(frozen=True)
class Roller:
    """A person in a channel."""

    user_id: int
    channel_id: int
    guild_id: int | None


@dataclass(frozen=True)
class RollWithSecret:
    roll: StoredRoll
    secret: Secret


async def roll(
    manager: TableManager, roller: Roller, request_id: int, dice: Dice, tell: Tell, *, private: bool
) -> RollWithSecret:
    """Roll with the next number. The same request again gets the same roll."""
    async with _transaction(manager, roller, logged=not private) as (sql, change):
        if await rolls.get(sql, request_id):
            return await find(sql, roller, request_id)
        secret = await live_secret(sql, roller, private=private)
        secret.count += 1
        secret.salt = secret.salt or str(request_id)
        chance = chance_for(secret.secret, secret.scope, secret.salt, secret.count)
        entry, outcome = await asyncio.to_thread(enter, dice, chance, secret.count)
        stored = StoredRoll(
            id=request_id,
            secret_id=secret.id,
            number=entry.number,
            user_id=roller.user_id,
            at=manager.now(),
            request=entry.request,
            saved=entry.saved,
            sets=entry.sets,
            results=entry.results,
            telling=tell(dice, outcome),
            shown=not private,
        )
        secret.size += len(msgspec.json.encode(entry))
        if secret.size > LARGEST_FILE:
            secret.revealed_at = manager.now()
        await rolls.add(sql, stored, entry.draws)
        await rolls.save_secret(sql, secret)
        _log(change, stored, "rolled")
    return RollWithSecret(stored, secret)


async def find(sql: Sql, roller: Roller, roll_id: int) -> RollWithSecret:
    """One of this person's own rolls."""
    stored = await visible(sql, roller, roll_id)
    secret = await rolls.secret_for(sql, stored.secret_id, roller.channel_id, roller.user_id)
    if secret is None:
        raise Refused(Why.NOT_YOUR_ROLL)
    return RollWithSecret(stored, secret)


async def visible(sql: Sql, roller: Roller, roll_id: int) -> StoredRoll:
    stored = await rolls.get(sql, roll_id)
    if stored is None or not (stored.shown or stored.user_id == roller.user_id):
        raise Refused(Why.ROLL_NOT_STORED)
    return stored


async def show(manager: TableManager, roller: Roller, roll_id: int) -> RollWithSecret:
    """Make a private roll public. Unless `note_shown` follows, its post counts as lost."""
    async with _transaction(manager, roller, logged=True) as (sql, change):
        rolled = await find(sql, roller, roll_id)
        require_unshown(rolled.roll, manager.now())
        await rolls.mark_shown(sql, roll_id, manager.now() + _SECONDS_FOR_A_POST)
        if not rolled.roll.shown:
            _log(change, rolled.roll, "showed a private roll of")
    return rolled


async def note_shown(manager: TableManager, roll_id: int) -> None:
    async with manager.database.transaction() as sql:
        await rolls.mark_shown(sql, roll_id, None)


def require_unshown(stored: StoredRoll, now: float) -> None:
    if stored.shown and stored.show_again_at is None:
        raise Refused(Why.ROLL_SHOWN)
    if stored.show_again_at and now < stored.show_again_at:
        raise Refused(Why.ROLL_BEING_SHOWN)


async def live_secret(sql: Sql, roller: Roller, *, private: bool) -> Secret:
    """The secret behind the next roll, drawn now if there is none."""
    owner_id = roller.user_id if private else None
    secret = await rolls.live_secret(sql, roller.channel_id, owner_id)
    if secret is None:
        secret = Secret(
            guild_id=roller.guild_id,
            channel_id=roller.channel_id,
            private=private,
            secret=secrets.token_bytes(SECRET_BYTES),
        )
        secret.id = await rolls.add_secret(sql, secret, owner_id)
    return secret


async def reveal(manager: TableManager, roller: Roller, secret_id: int) -> tuple[Secret, Secret]:
    """Retire a secret, unless that has been done. Gives it, and the one that is now live."""
    async with manager.database.transaction() as sql:
        secret = await rolls.secret_for(sql, secret_id, roller.channel_id, roller.user_id)
        if secret is None:
            raise Refused(Why.SECRET_NOT_STORED)
        if secret.revealed_at is None:
            secret.revealed_at = manager.now()
            await rolls.save_secret(sql, secret)
        return secret, await live_secret(sql, roller, private=secret.private)


async def file_of(sql: Sql, secret: Secret) -> bytes:
    assert secret.revealed_at is not None
    return Ledger(
        commitment=commitment(secret.secret),
        secret=secret.secret.hex(),
        scope=secret.scope,
        salt=secret.salt,
        count=secret.count,
        rolls=tuple(await rolls.entries(sql, secret.id)),
    ).dump()


@asynccontextmanager
async def _transaction(
    manager: TableManager, roller: Roller, *, logged: bool
) -> AsyncIterator[tuple[Sql, Change | None]]:
    """At a table without rules, the roll and its line in the log are stored as one."""
    sql = manager.database.reads
    table_id = await tables.occupying(sql, roller.channel_id) if logged else None
    table = await tables.get(sql, table_id) if table_id else None
    if table and _has_no_rules(table):
        async with manager.change(table.id, roller.user_id) as change:
            yield change.sql, change
    else:
        async with manager.database.transaction() as sql:
            yield sql, None


def _has_no_rules(table: tables.Table) -> bool:
    return table.game in GAMES and not GAMES[table.game].refereed


def _log(change: Change | None, stored: StoredRoll, did: str) -> None:
    if change and change.plays(stored.user_id) and change.table.status == "playing":
        seat, telling = change.player(stored.user_id).number, stored.telling
        comment = f" ({shortened(telling.comment, 100)})" if telling.comment else ""
        results = shortened("; ".join(stored.results), 300) or "no result"
        told = f"{did} {shortened(telling.notation, 100)}{comment}: {results}."
        change.remark(f"{who(seat)} {as_typed(told)}")
        change.match.close_undo()


async def saved_at_table(manager: TableManager, channel_id: int) -> Mapping[str, str]:
    """The rolls that the channel's table has named."""
    sql = manager.database.reads
    table_id = await tables.occupying(sql, channel_id)
    table = await tables.get(sql, table_id) if table_id else None
    if table and table.status == "playing" and _has_no_rules(table):
        with suppress(UnreadableMatch):
            match = (await manager.read(table.id)).match
            return match.game.saved_rolls(match.position)
    return {}
