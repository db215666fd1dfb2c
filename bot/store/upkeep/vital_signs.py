"""What the health report and the metrics read from the database."""

import msgspec

from bot.store import installed
from bot.store.database import Sql


class Waiting(msgspec.Struct):
    """The outbox, without the posts of parked tables and of games that are not installed."""

    posts: int
    oldest_nonce: str
    first_due_at: float | None
    most_attempts: int


async def waiting(sql: Sql) -> Waiting:
    query = f"""WITH live AS (SELECT * FROM outbox
                             WHERE due_at IS NOT NULL AND {installed.TABLE})
               SELECT count(*) AS posts, min(due_at) AS first_due_at,
                      coalesce(max(attempts), 0) AS most_attempts,
                      coalesce((SELECT nonce FROM live ORDER BY id LIMIT 1), '') AS oldest_nonce
               FROM live"""
    return (await sql.all(Waiting, query, installed.keys()))[0]


async def tables_in_play(sql: Sql) -> int:
    return await sql.value(int, "SELECT count(*) FROM tables WHERE status = 'playing'") or 0
