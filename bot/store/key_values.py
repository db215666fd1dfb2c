"""Small things that the bot remembers about itself."""

from bot.store.database import Sql


async def get(sql: Sql, key: str) -> str | None:
    return await sql.value(str, "SELECT value FROM facts WHERE key = ?", key)


async def put(sql: Sql, key: str, value: str) -> None:
    await sql.put("facts", {"key": key, "value": value})
