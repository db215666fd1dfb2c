"""One person's rows, wherever they are. Any table with a `user_id` column is found by itself."""

from bot.store import outbox
from bot.store.database import Sql
from bot.text import plain

_IS_TEXT = "json_valid(post) AND json_extract(post, '$.kind') = 'notice'"
_TEXT = "json_extract(post, '$.text')"


async def rows_of(sql: Sql, user_id: int) -> dict[str, list[dict[str, object]]]:
    found = {
        table: [
            dict(row) for row in await sql.run(f"SELECT * FROM {table} WHERE user_id = ?", user_id)
        ]
        for table in await _personal_tables(sql)
    }
    return {table: rows for table, rows in found.items() if rows}


async def erase(sql: Sql, user_id: int) -> None:
    """Seats belong to other people's games as well, so the caller empties them first."""
    for table in await _personal_tables(sql):
        if table != "seats":
            await sql.run(f"DELETE FROM {table} WHERE user_id = ?", user_id)
    await sql.run("UPDATE tables SET opener_id = 0 WHERE opener_id = ?", user_id)
    await outbox.drop_notices_about(sql, user_id)
    await _unping(sql, user_id)


async def erase_text_notices(sql: Sql, table_id: int, name: str) -> None:
    """The first release stored notices as markdown, so there a name can only be searched for."""
    statement = f"DELETE FROM outbox WHERE {_IS_TEXT} AND table_id = ? AND instr({_TEXT}, ?)"
    await sql.run(statement, table_id, f"**{plain(name)}**")


async def _unping(sql: Sql, user_id: int) -> None:
    """The posts that would have pinged them still go to the others."""
    await sql.run(f"DELETE FROM outbox WHERE {_IS_TEXT} AND instr(post, ?)", str(user_id))
    statement = """UPDATE outbox SET post = json_set(post, '$.pings', json(
                       (SELECT json_group_array(value) FROM json_each(post, '$.pings')
                        WHERE value != ?)))
                   WHERE json_valid(post) AND ? IN (SELECT value FROM json_each(post, '$.pings'))"""
    await sql.run(statement, user_id, user_id)


async def _personal_tables(sql: Sql) -> list[str]:
    query = """SELECT m.name FROM sqlite_master m JOIN pragma_table_info(m.name) c
               WHERE m.type = 'table' AND c.name = 'user_id' ORDER BY m.name"""
    return await sql.column(str, query)
