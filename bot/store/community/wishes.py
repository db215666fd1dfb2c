"""What people who are looking for a game would play."""

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql
from bot.store.people.preferences import DAY

DAYS_KEPT = 7


class Wish(msgspec.Struct, kw_only=True):
    """An empty list of games, paces or sizes takes any."""

    guild_id: int
    user_id: int
    name: str
    # Where its tables would be opened.
    channel_id: int = 0
    games: list[str] = []
    paces: list[str] = []
    sizes: list[int] = []
    # How many games it may still lead to.
    tables: int = 1
    made_at: float
    # None while it is being filled in.
    lapses_at: float | None = None
    # The `made_at` of each wish that passed this one over, because its maker was away.
    missed: list[float] = []


async def get(sql: Sql, guild_id: int, user_id: int, now: float) -> Wish | None:
    query = """SELECT * FROM wishes WHERE guild_id = ? AND user_id = ?
               AND (lapses_at IS NULL OR lapses_at > ?)"""
    return await sql.one(Wish, query, guild_id, user_id, now)


async def standing(sql: Sql, guild_id: int, now: float) -> list[Wish]:
    """The oldest first."""
    query = "SELECT * FROM wishes WHERE guild_id = ? AND lapses_at > ? ORDER BY made_at, user_id"
    return await sql.all(Wish, query, guild_id, now)


async def passed_over(sql: Sql, now: float) -> list[Wish]:
    query = """SELECT * FROM wishes WHERE lapses_at > ? AND json_array_length(missed)
               ORDER BY made_at, user_id"""
    return await sql.all(Wish, query, now)


async def save(sql: Sql, wish: Wish) -> None:
    await sql.put("wishes", asdict(wish))


async def remove(sql: Sql, guild_id: int, user_id: int) -> None:
    await sql.write("DELETE FROM wishes WHERE guild_id = ? AND user_id = ?", guild_id, user_id)


async def any_lapsed(sql: Sql, now: float) -> bool:
    return bool(await sql.run("SELECT 1 FROM wishes WHERE made_at <= ?", now - DAYS_KEPT * DAY))


async def drop_lapsed(sql: Sql, now: float) -> None:
    await sql.write("DELETE FROM wishes WHERE made_at <= ?", now - DAYS_KEPT * DAY)
