"""Fills a database with copies of one table."""

from bot.store.database import Sql

# What differs between the copies of a table. `n` is the copy's id.
_OWN_VALUES = {"id": "n", "table_id": "n", "channel_id": "n", "user_id": "user_id + 16 * n"}


async def multiply(sql: Sql, table_id: int, total: int) -> None:
    """Copy a table, with its log and snapshots, until this many are stored."""
    first = await sql.value(int, "SELECT max(id) + 1 FROM tables")
    for name in ("tables", "matches", "seats", "alarms", "waits", "log", "turns"):
        columns = await sql.column(str, "SELECT name FROM pragma_table_info(?)", name)
        own = _OWN_VALUES | ({"id": "NULL"} if name == "log" else {})
        await sql.run(
            f"""WITH RECURSIVE copies(n) AS (
                    SELECT ? UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
                INSERT INTO {name} SELECT {", ".join(own.get(each, each) for each in columns)}
                FROM copies, {name} WHERE {"id" if name == "tables" else "table_id"} = ?""",
            *(first, total, table_id),
        )
