"""Which servers have the bot, and deleting the data of one that has removed it."""

from bot.store.database import Sql


async def removal_times(sql: Sql) -> dict[int, float | None]:
    """Every server that has had the bot, with None for those not known to have removed it."""
    query = """SELECT guild_id, removed_at FROM (
                   SELECT guild_id FROM memberships UNION SELECT guild_id FROM tables
                   UNION SELECT guild_id FROM servers UNION SELECT guild_id FROM ratings
                   UNION SELECT guild_id FROM packs
               ) LEFT JOIN memberships USING (guild_id) WHERE guild_id"""
    return {row[0]: row[1] for row in await sql.run(query)}


async def save(sql: Sql, guild_id: int, removed_at: float | None) -> None:
    await sql.put("memberships", {"guild_id": guild_id, "removed_at": removed_at})


async def removed_at(sql: Sql, guild_id: int) -> float | None:
    return await sql.value(float, "SELECT removed_at FROM memberships WHERE guild_id = ?", guild_id)


async def delete_a_table(sql: Sql, guild_id: int) -> bool:
    """Whether the server had one left."""
    query = """DELETE FROM tables WHERE id = (SELECT id FROM tables WHERE guild_id = ? LIMIT 1)
               RETURNING id"""
    return bool(await sql.run(query, guild_id))


async def delete_the_rest(sql: Sql, guild_id: int, since: float) -> None:
    """Any table with a `guild_id` column is found by itself.

    People who installed the bot for themselves can go on rolling there, and those rolls stay.
    """
    rolls = """DELETE FROM roll_secrets WHERE guild_id = ? AND NOT EXISTS (
                   SELECT 1 FROM rolls WHERE secret_id = roll_secrets.id AND at > ?)"""
    await sql.run(rolls, guild_id, since)
    query = """SELECT m.name FROM sqlite_master m JOIN pragma_table_info(m.name) c
               WHERE m.type = 'table' AND c.name = 'guild_id' AND m.name != 'roll_secrets'"""
    for table in await sql.column(str, query):
        await sql.run(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
