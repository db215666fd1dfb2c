"""Offers of a seat that were withdrawn or declined.

An offer itself is only a button, which carries the time at which it lapses. Those times rise with
each closing, so they also tell which offers were made before it.
"""

from bot.store.database import Sql

LASTS = 7 * 86400


async def next_expiry(sql: Sql, table_id: int, now: float) -> int:
    query = "SELECT max(through) FROM closed_offers WHERE table_id = ?"
    return max(int(now + LASTS), (await sql.value(int, query, table_id) or 0) + 1)


async def close(sql: Sql, table_id: int, seat: int, user_id: int | None, now: float) -> None:
    """Close what the seat has offered this person, or without one, every offer of the seat."""
    through = await next_expiry(sql, table_id, now)
    row = {"table_id": table_id, "seat": seat, "user_id": user_id, "through": through}
    await sql.put("closed_offers", row)


async def is_closed(sql: Sql, table_id: int, seat: int, user_id: int | None, until: int) -> bool:
    query = """SELECT 1 FROM closed_offers
               WHERE table_id = ? AND seat = ? AND user_id IS ? AND through >= ?"""
    return bool(await sql.run(query, table_id, seat, user_id, until))
