"""Posts that wait to be sent to their table's channel, in order."""

import secrets
from functools import cache, reduce
from operator import or_
from typing import Any, Self

import msgspec

from bot.discovery import import_modules
from bot.store.clocks import PingReason
from bot.store.database import Sql
from bot.store.tables import Seat
from rules.record import Event


class Post(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    # The people to ping. Nobody else is, whatever the text says.
    pings: tuple[int, ...] = ()
    # Without a push notification.
    silent: bool = False


class LobbyPost(Post, frozen=True, tag="lobby"):
    """The lobby as it is when sent."""


class LobbyUpdate(Post, frozen=True, tag="lobby-update"):
    """Redraws the lobby's message after a change that was no click on it."""


class TurnPost(Post, frozen=True, tag="turn"):
    """The hand-over with this number, or the end of the game."""

    number: int


class TurnBoard(Post, frozen=True, tag="turn-board"):
    """Edits the board into a hand-over's post that went out as a plain ping."""

    number: int


class BareTurnPost(Post, frozen=True, tag="bare-turn"):
    """Takes the place of a hand-over's post that could not be sent."""


class Withdrawal(Post, frozen=True, tag="withdrawal"):
    """Rewrites a hand-over's post to say that it was taken back."""

    number: int


class WritingPost(Post, frozen=True, tag="writing"):
    """Writing that is too long for a turn's post, or has a photo."""

    events: tuple[Event, ...]


class ProposalPost(Post, frozen=True, tag="proposal"):
    proposal_id: int


class ProposalUpdate(Post, frozen=True, tag="proposal-update"):
    """Rewrites the posts of a question that is settled or has lapsed, without their buttons."""

    proposal_id: int


class Notice(Post, frozen=True):
    """A fact for the channel. Its kinds are in `notices`, and `bot.messages.wording` words them."""


class Named(msgspec.Struct, frozen=True):
    """Someone in a notice, by their name then: the seat may change hands before it is sent.

    A notice holds a person only under the key `user_id`, which is how erasure finds them.
    """

    user_id: int | None
    name: str

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(seat.user_id, seat.name)


class TextNotice(Notice, frozen=True, tag="notice"):
    """A notice as the first release stored it: markdown, and buttons as pairs of label and id."""

    text: str
    buttons: tuple[tuple[str, str], ...] = ()


class Reminder(Post, frozen=True, tag="reminder"):
    """Why each of these seats is pinged. It is dropped if it is out of date when its time comes."""

    at: float
    reasons: dict[int, PingReason]


class QueuedPost(msgspec.Struct):
    id: int
    post: Post
    nonce: str
    attempts: int


@cache
def any_post() -> Any:
    """The union of all kinds of post, for msgspec to decode."""
    import_modules("bot.store.notices")
    return reduce(or_, {*Post.__subclasses__(), *Notice.__subclasses__()} - {Notice})


async def add(sql: Sql, table_id: int, post: Post, now: float) -> None:
    # Discord drops a second message with the same nonce. Row ids repeat, so they will not do.
    row = {"post": post, "nonce": secrets.token_hex(12), "attempts": 0, "due_at": now}
    await sql.put("outbox", {"table_id": table_id} | row)


async def first(sql: Sql, table_id: int) -> QueuedPost | None:
    query = "SELECT * FROM outbox WHERE table_id = ? ORDER BY id LIMIT 1"
    for row in await sql.run(query, table_id):
        post = msgspec.convert(row["post"], any_post(), strict=False)
        return QueuedPost(row["id"], post, row["nonce"], row["attempts"])
    return None


async def tables_due(sql: Sql, now: float) -> list[int]:
    return await sql.column(int, "SELECT DISTINCT table_id FROM outbox WHERE due_at <= ?", now)


async def remove(sql: Sql, queued: QueuedPost) -> None:
    await sql.write("DELETE FROM outbox WHERE id = ? AND nonce = ?", queued.id, queued.nonce)


async def rewrite(sql: Sql, queued: QueuedPost, post: Post) -> None:
    statement = "UPDATE outbox SET post = ?, attempts = 0 WHERE id = ? AND nonce = ?"
    await sql.write(statement, post, queued.id, queued.nonce)


async def postpone(sql: Sql, table_id: int, queued: QueuedPost, until: float | None) -> None:
    """Count a failed attempt, and hold all of the table's posts: for good if `until` is None."""
    statement = "UPDATE outbox SET due_at = ?, attempts = attempts + (id = ?) WHERE table_id = ?"
    await sql.run(statement, until, queued.id, table_id)


async def drop(sql: Sql, ids: list[int]) -> None:
    await sql.write("DELETE FROM outbox WHERE id IN (SELECT value FROM json_each(?))", ids)


async def clear(sql: Sql, table_id: int) -> None:
    await sql.run("DELETE FROM outbox WHERE table_id = ?", table_id)


async def drop_notices_about(sql: Sql, user_id: int) -> None:
    statement = """DELETE FROM outbox WHERE json_valid(post) AND EXISTS
                   (SELECT 1 FROM json_tree(post) WHERE key = 'user_id' AND value = ?)"""
    await sql.run(statement, user_id)
