"""How far each person has come in the lessons that they have not finished."""

from bot.store.database import Sql
from rules.lessons import START, Place


async def place(sql: Sql, user_id: int, game: str) -> Place:
    query = "SELECT step, tasks_done FROM lessons WHERE user_id = ? AND game = ?"
    rows = await sql.run(query, user_id, game)
    return Place(*rows[0]) if rows else START


async def save(sql: Sql, user_id: int, game: str, reached: Place) -> None:
    await sql.put("lessons", {"user_id": user_id, "game": game} | reached._asdict())


async def remove(sql: Sql, user_id: int, game: str) -> None:
    await sql.write("DELETE FROM lessons WHERE user_id = ? AND game = ?", user_id, game)
