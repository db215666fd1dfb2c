"""The spectators who want to hear how a game ends."""

from bot.store.database import Sql


async def add(sql: Sql, table_id: int, user_id: int) -> None:
    await sql.put("followers", {"table_id": table_id, "user_id": user_id})


async def remove(sql: Sql, table_id: int, user_id: int) -> None:
    await sql.write("DELETE FROM followers WHERE table_id = ? AND user_id = ?", table_id, user_id)


async def take_all(sql: Sql, table_id: int) -> list[int]:
    return await sql.column(
        int, "DELETE FROM followers WHERE table_id = ? RETURNING user_id", table_id
    )
