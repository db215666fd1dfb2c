"""A league's news, while it waits to be posted. It names nobody, so erasure need not search it."""

import secrets

import msgspec

from bot.store.community.leagues import Pairing
from bot.store.database import Sql


class _News(msgspec.Struct, frozen=True, tag=True, tag_field="kind"):
    pass


class SignUpOpened(_News, frozen=True):
    pass


class SignUpChanged(_News, frozen=True):
    """An edit of the sign-up's post."""


class RoundBegan(_News, frozen=True):
    round: int


class Ended(_News, frozen=True):
    pass


class Withdrew(_News, frozen=True):
    """`vanished` is for someone who kept running out of time."""

    player: int
    vanished: bool = False


class Replaced(_News, frozen=True):
    """The former member is None if they are erased."""

    former_member_id: int | None
    member_id: int


class Corrected(_News, frozen=True):
    before: Pairing
    after: Pairing


class Replayed(_News, frozen=True):
    players: list[int]
    tied: bool


class Stuck(_News, frozen=True):
    round: int
    numbers: list[int]


News = (
    SignUpOpened
    | SignUpChanged
    | RoundBegan
    | Ended
    | Withdrew
    | Replaced
    | Corrected
    | Replayed
    | Stuck
)


class LeaguePost(msgspec.Struct):
    id: int
    news: News
    # The organiser or admin who did it.
    user_id: int | None
    nonce: str
    attempts: int
    due_at: float


async def add(sql: Sql, league_id: int, news: News, user_id: int | None) -> None:
    row = {"league_id": league_id, "news": news, "user_id": user_id}
    await sql.put(
        "league_posts", row | {"nonce": secrets.token_hex(12), "attempts": 0, "due_at": 0}
    )


async def first(sql: Sql, league_id: int) -> LeaguePost | None:
    query = "SELECT * FROM league_posts WHERE league_id = ? ORDER BY id LIMIT 1"
    return await sql.one(LeaguePost, query, league_id)


async def postpone(sql: Sql, post_id: int, until: float) -> None:
    statement = "UPDATE league_posts SET due_at = ?, attempts = attempts + 1 WHERE id = ?"
    await sql.write(statement, until, post_id)


async def remove(sql: Sql, post_id: int) -> None:
    await sql.write("DELETE FROM league_posts WHERE id = ?", post_id)
