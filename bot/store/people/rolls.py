"""Rolls made in chat, the secrets behind them, and each person's saved rolls."""

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql
from rules.chance import Draw
from rules.dice.ledger import Entry


class Secret(msgspec.Struct, kw_only=True):
    """Behind a channel's rolls, or one person's private rolls there. Its first roll salts it."""

    id: int = 0
    guild_id: int | None
    channel_id: int
    private: bool
    secret: bytes
    salt: str = ""
    count: int = 0
    # Of its file so far, in bytes.
    size: int = 0
    revealed_at: float | None = None

    @property
    def scope(self) -> str:
        return f"{'private' if self.private else 'channel'}:{self.channel_id}"


class Telling(msgspec.Struct, frozen=True):
    """A roll as it was first shown, so that it reads the same later. Only `dice` is markdown."""

    notation: str
    comment: str
    reading: str
    dice: str


class StoredRoll(msgspec.Struct, kw_only=True):
    """`shown` is whether the channel has seen it. Until its post is known to have arrived, a
    private roll may be shown again from `show_again_at`.
    """

    id: int
    secret_id: int
    number: int
    user_id: int
    at: float
    request: str
    saved: dict[str, str]
    sets: dict[str, tuple[str, ...]]
    results: tuple[str, ...]
    telling: Telling
    shown: bool
    show_again_at: float | None = None


_SECRETS = "SELECT roll_secrets.* FROM roll_secrets LEFT JOIN private_rollers ON secret_id = id"


async def add_secret(sql: Sql, secret: Secret, owner_id: int | None) -> int:
    secret_id = await sql.insert("roll_secrets", asdict(secret) | {"id": None})
    if owner_id is not None:
        await sql.insert("private_rollers", {"secret_id": secret_id, "user_id": owner_id})
    return secret_id


async def save_secret(sql: Sql, secret: Secret) -> None:
    statement = (
        "UPDATE roll_secrets SET salt = ?, count = ?, size = ?, revealed_at = ? WHERE id = ?"
    )
    await sql.run(statement, secret.salt, secret.count, secret.size, secret.revealed_at, secret.id)


async def secret_for(sql: Sql, secret_id: int, channel_id: int, user_id: int) -> Secret | None:
    """The secret, if it is this channel's, and not someone else's."""
    query = f"{_SECRETS} WHERE id = ? AND channel_id = ? AND (NOT private OR user_id = ?)"
    return await sql.one(Secret, query, secret_id, channel_id, user_id)


async def live_secret(sql: Sql, channel_id: int, owner_id: int | None) -> Secret | None:
    query = f"{_SECRETS} WHERE channel_id = ? AND user_id IS ? AND revealed_at IS NULL"
    return await sql.one(Secret, query, channel_id, owner_id)


async def revealed_secrets(sql: Sql, channel_id: int, user_id: int, most: int) -> list[Secret]:
    query = f"""{_SECRETS} WHERE channel_id = ? AND (NOT private OR user_id = ?)
                AND revealed_at IS NOT NULL ORDER BY revealed_at DESC, id DESC LIMIT ?"""
    return await sql.all(Secret, query, channel_id, user_id, most)


async def add(sql: Sql, roll: StoredRoll, draws: tuple[Draw, ...]) -> None:
    await sql.insert("rolls", asdict(roll))
    await sql.insert(
        "roll_draws", {"secret_id": roll.secret_id, "number": roll.number, "draws": draws}
    )


async def get(sql: Sql, roll_id: int) -> StoredRoll | None:
    return await sql.one(StoredRoll, "SELECT * FROM rolls WHERE id = ?", roll_id)


async def mark_shown(sql: Sql, roll_id: int, again_at: float | None) -> None:
    await sql.run("UPDATE rolls SET shown = 1, show_again_at = ? WHERE id = ?", again_at, roll_id)


async def entries(sql: Sql, secret_id: int) -> list[Entry]:
    """Every roll in order. Of an erased one, only the faces are left."""
    query = """SELECT number, draws, request, results, saved, sets
               FROM roll_draws LEFT JOIN rolls USING (secret_id, number)
               WHERE secret_id = ? ORDER BY number"""
    rows = await sql.all(dict[str, object], query, secret_id)
    return msgspec.convert(
        [{k: v for k, v in row.items() if v is not None} for row in rows], list[Entry]
    )


async def recent(sql: Sql, user_id: int) -> list[str]:
    query = "SELECT request FROM rolls WHERE user_id = ? ORDER BY id DESC LIMIT 100"
    return list(dict.fromkeys(await sql.column(str, query, user_id)))


async def saved_by(sql: Sql, user_id: int) -> dict[str, str]:
    query = "SELECT name, dice FROM saved_rolls WHERE user_id = ? ORDER BY name"
    return {row["name"]: row["dice"] for row in await sql.run(query, user_id)}


async def save(sql: Sql, user_id: int, name: str, dice: str) -> None:
    await sql.put("saved_rolls", {"user_id": user_id, "name": name, "dice": dice})


async def forget(sql: Sql, user_id: int, name: str) -> None:
    await sql.run("DELETE FROM saved_rolls WHERE user_id = ? AND name = ?", user_id, name)
