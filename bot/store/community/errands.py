"""What a table needs done outside its own posts. Unlike those, a failure holds nothing else up."""

import secrets
from typing import Literal

import msgspec

from bot.store.database import Sql

Kind = Literal["announce", "retract", "report", "rename", "archive"]


class Errand(msgspec.Struct):
    id: int
    table_id: int
    kind: Kind
    nonce: str
    attempts: int
    # From then on, its message may exist although Discord's answer never came.
    first_tried_at: float | None


class Announcement(msgspec.Struct):
    channel_id: int
    message_id: int


async def add(sql: Sql, table_id: int, kind: Kind, due_at: float) -> None:
    row = {"kind": kind, "nonce": secrets.token_hex(12), "attempts": 0, "due_at": due_at}
    await sql.put("errands", {"table_id": table_id} | row)


async def tables_due(sql: Sql, now: float) -> list[int]:
    query = "SELECT table_id FROM errands WHERE due_at <= ? GROUP BY table_id ORDER BY min(id)"
    return await sql.column(int, query, now)


async def next_due(sql: Sql, table_id: int, now: float) -> Errand | None:
    query = "SELECT * FROM errands WHERE table_id = ? AND due_at <= ? ORDER BY id LIMIT 1"
    return await sql.one(Errand, query, table_id, now)


async def note_try(sql: Sql, errand: Errand, now: float) -> None:
    statement = "UPDATE errands SET first_tried_at = coalesce(first_tried_at, ?) WHERE id = ?"
    await sql.write(statement, now, errand.id)


async def postpone(sql: Sql, errand: Errand, until: float, *, failed: bool = False) -> None:
    statement = "UPDATE errands SET due_at = ?, attempts = attempts + ? WHERE id = ?"
    await sql.write(statement, until, failed, errand.id)


async def remove(sql: Sql, errand: Errand) -> None:
    await sql.write("DELETE FROM errands WHERE id = ?", errand.id)


async def note_announcement(sql: Sql, table_id: int, channel_id: int, message_id: int) -> None:
    row = {"table_id": table_id, "channel_id": channel_id, "message_id": message_id}
    await sql.put("announcements", row)


async def announcement(sql: Sql, table_id: int) -> Announcement | None:
    return await sql.one(Announcement, "SELECT * FROM announcements WHERE table_id = ?", table_id)


async def forget_announcement(sql: Sql, table_id: int) -> None:
    await sql.write("DELETE FROM announcements WHERE table_id = ?", table_id)
