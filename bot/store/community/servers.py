"""What each server's admin has chosen."""

from typing import Literal

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql
from bot.store.people.preferences import Preferences
from bot.store.tables import Table

Threads = Literal["when-taken", "always", "never"]


class ServerRules(msgspec.Struct):
    """An empty list of channels or roles allows all."""

    guild_id: int
    channels: list[int] = []
    threads: Threads = "when-taken"
    roles: list[int] = []
    # The forum in which each game is a post.
    forum_id: int | None = None
    results_channel_id: int | None = None
    # Where lobbies are announced, and to whom.
    announce_channel_id: int | None = None
    announce_role_id: int | None = None
    announced_at: float | None = None
    role_pinged_at: float | None = None


async def rules_of(sql: Sql, guild_id: int) -> ServerRules:
    found = await sql.one(ServerRules, "SELECT * FROM servers WHERE guild_id = ?", guild_id)
    return found or ServerRules(guild_id)


async def save(sql: Sql, rules: ServerRules) -> None:
    await sql.put("servers", asdict(rules))


async def open_tables(sql: Sql, guild_id: int) -> list[Table]:
    query = """SELECT * FROM tables WHERE guild_id = ? AND status NOT IN ('finished', 'cancelled')
               ORDER BY id"""
    return await sql.all(Table, query, guild_id)


async def people_with_quiet_hours(sql: Sql, guild_id: int) -> list[Preferences]:
    """Of all servers, with those who have had a seat on this one first."""
    query = """SELECT * FROM preferences WHERE quiet_from IS NOT NULL ORDER BY NOT EXISTS (
                   SELECT 1 FROM seats JOIN tables ON id = table_id
                   WHERE seats.user_id = preferences.user_id AND guild_id = ?)"""
    return await sql.all(Preferences, query, guild_id)


async def latest_tables(sql: Sql, guild_id: int) -> list[Table]:
    """For each channel, the table that takes it up, or else the last game that ended there."""
    query = """SELECT * FROM (
                   SELECT *, row_number() OVER (
                       PARTITION BY channel_id ORDER BY ended_at IS NULL DESC, id DESC) AS place
                   FROM tables WHERE guild_id = ? AND status != 'shelved'
                   AND (status = 'lobby' OR posted_through)
               ) WHERE place = 1 ORDER BY id"""
    return await sql.all(Table, query, guild_id)
