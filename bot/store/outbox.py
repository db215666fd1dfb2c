"""Posts that wait to be sent to their table's channel, in order."""

import secrets

import msgspec

from bot.store.clocks import Reason
from bot.store.database import Sql


class _Post(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    # The people to ping. Nobody else is, whatever the text says.
    pings: tuple[int, ...] = ()
    # Without a push notification.
    silent: bool = False


class LobbyPost(_Post, frozen=True, tag="lobby"):
    """The lobby as it is when sent."""


class LobbyUpdate(_Post, frozen=True, tag="lobby-update"):
    """Redraws the lobby's message after a change that was no click on it."""


class TurnPost(_Post, frozen=True, tag="turn"):
    """The hand-over with this number, or the end of the game."""

    number: int


class Withdrawal(_Post, frozen=True, tag="withdrawal"):
    """Rewrites a hand-over's post to say that it was taken back."""

    number: int


class ProposalPost(_Post, frozen=True, tag="proposal"):
    proposal_id: int


class Notice(_Post, frozen=True, tag="notice"):
    """Markdown, with buttons as pairs of label and id. Names in it must be escaped already."""

    text: str
    buttons: tuple[tuple[str, str], ...] = ()


class Reminder(_Post, frozen=True, tag="reminder"):
    """Why each of these seats is pinged. It is dropped if it is out of date when its time comes."""

    at: float
    reasons: dict[int, Reason]


Post = LobbyPost | LobbyUpdate | TurnPost | Withdrawal | ProposalPost | Notice | Reminder


class Letter(msgspec.Struct):
    id: int
    post: Post
    nonce: str
    attempts: int


async def add(sql: Sql, table_id: int, post: Post, now: float) -> None:
    # Discord drops a second message with the same nonce. Row ids repeat, so they will not do.
    row = {"post": post, "nonce": secrets.token_hex(12), "attempts": 0, "due_at": now}
    await sql.put("outbox", {"table_id": table_id} | row)


async def first(sql: Sql, table_id: int) -> Letter | None:
    query = "SELECT * FROM outbox WHERE table_id = ? ORDER BY id LIMIT 1"
    return await sql.one(Letter, query, table_id)


async def tables_due(sql: Sql, now: float) -> list[int]:
    return await sql.column(int, "SELECT DISTINCT table_id FROM outbox WHERE due_at <= ?", now)


async def remove(sql: Sql, letter: Letter) -> None:
    await sql.write("DELETE FROM outbox WHERE id = ? AND nonce = ?", letter.id, letter.nonce)


async def rewrite(sql: Sql, letter: Letter, post: Post) -> None:
    statement = "UPDATE outbox SET post = ?, attempts = 0 WHERE id = ? AND nonce = ?"
    await sql.run(statement, post, letter.id, letter.nonce)


async def postpone(sql: Sql, table_id: int, letter: Letter, until: float | None) -> None:
    """Count a failed attempt, and hold all of the table's posts: for good if `until` is None."""
    statement = "UPDATE outbox SET due_at = ?, attempts = attempts + (id = ?) WHERE table_id = ?"
    await sql.run(statement, until, letter.id, table_id)


async def drop(sql: Sql, ids: list[int]) -> None:
    await sql.write("DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))", ids)


async def clear(sql: Sql, table_id: int) -> None:
    await sql.run("DELETE FROM outbox WHERE table_id = ?", table_id)


async def drop_notices_with(sql: Sql, table_id: int, words: str) -> None:
    statement = "DELETE FROM outbox WHERE table_id = ? AND instr(json_extract(post, '$.text'), ?)"
    await sql.run(statement, table_id, words)
