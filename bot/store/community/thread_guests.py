"""The guests of a `/game new` that was offered a thread, kept until the offer is old."""

from collections.abc import Mapping

from bot.store.database import Sql
from bot.store.people.preferences import DAY

_KEPT_FOR = 60 * DAY


async def add(sql: Sql, offer_id: int, names: Mapping[int, str], now: float) -> None:
    await sql.write("DELETE FROM thread_guests WHERE offered_at < ?", now - _KEPT_FOR)
    for user_id, name in names.items():
        row = {"offer_id": offer_id, "user_id": user_id, "name": name, "offered_at": now}
        await sql.put("thread_guests", row)


async def of_offer(sql: Sql, offer_id: int) -> dict[int, str]:
    """Their names, by id."""
    query = "SELECT user_id, name FROM thread_guests WHERE offer_id = ? ORDER BY rowid"
    return {row["user_id"]: row["name"] for row in await sql.run(query, offer_id)}
