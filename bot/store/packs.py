"""The packs that servers and the host offer."""

import msgspec
from msgspec.structs import asdict

from bot.store import matches
from bot.store.database import Sql
from rules.data_sets import DataSet

_COLUMNS = "id, guild_id, game, name, summary, file_name, base_hash, data_hash"


class StoredPack(msgspec.Struct, kw_only=True):
    """One without a server is the host's. The migration says what the hashes are."""

    id: int = 0
    guild_id: int | None
    game: str
    name: str
    summary: str
    file_name: str
    base_hash: str
    data_hash: str


async def offered(sql: Sql, guild_id: int | None, game: str | None = None) -> list[StoredPack]:
    """The server's own, and then the host's."""
    query = f"""SELECT {_COLUMNS} FROM packs WHERE (guild_id = ? OR guild_id IS NULL)
                AND game = coalesce(?, game) ORDER BY guild_id IS NULL, game, name"""
    return await sql.all(StoredPack, query, guild_id, game)


async def outdated(sql: Sql, game: str, base_hash: str) -> list[StoredPack]:
    """The servers' packs that were checked against other data than this."""
    query = f"""SELECT {_COLUMNS} FROM packs
                WHERE guild_id IS NOT NULL AND game = ? AND base_hash != ?"""
    return await sql.all(StoredPack, query, game, base_hash)


async def games(sql: Sql) -> list[str]:
    return await sql.column(str, "SELECT DISTINCT game FROM packs")


async def file_of(sql: Sql, pack_id: int) -> bytes | None:
    rows = await sql.run("SELECT file FROM packs WHERE id = ?", pack_id)
    return bytes(rows[0][0]) if rows else None


async def add(sql: Sql, pack: StoredPack, file: bytes, data_set: DataSet) -> None:
    await matches.save_data(sql, data_set)
    await sql.insert("packs", asdict(pack) | {"id": pack.id or None, "file": file})


async def remove(sql: Sql, pack_id: int) -> bool:
    return bool(await sql.run("DELETE FROM packs WHERE id = ? RETURNING id", pack_id))


async def keep_for(sql: Sql, pack_id: int, base_hash: str) -> None:
    await sql.run("UPDATE packs SET base_hash = ? WHERE id = ?", base_hash, pack_id)
