"""One person's rows, wherever they are. Any table with a `user_id` column is found by itself."""

from bot.store.database import Sql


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
    await sql.run("DELETE FROM outbox WHERE instr(post, ?) AND due_at IS NULL", str(user_id))


async def _personal_tables(sql: Sql) -> list[str]:
    query = """SELECT m.name FROM sqlite_master m JOIN pragma_table_info(m.name) c
               WHERE m.type = 'table' AND c.name = 'user_id' ORDER BY m.name"""
    return await sql.column(str, query)
