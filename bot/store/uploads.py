"""The pictures that players have added to a table."""

from bot.store.database import Sql


async def add(sql: Sql, table_id: int, key: str, user_id: int, at: float, jpeg: bytes) -> None:
    row = {"table_id": table_id, "key": key, "user_id": user_id, "at": at, "jpeg": jpeg}
    await sql.put("uploads", row)


async def get(sql: Sql, table_id: int, key: str) -> bytes:
    """Empty once its owner has erased their data."""
    query = "SELECT jpeg FROM uploads WHERE table_id = ? AND key = ? LIMIT 1"
    return await sql.value(bytes, query, table_id, key) or b""


async def bytes_at(sql: Sql, table_id: int) -> int:
    query = "SELECT coalesce(sum(length(jpeg)), 0) FROM uploads WHERE table_id = ?"
    return await sql.value(int, query, table_id) or 0
