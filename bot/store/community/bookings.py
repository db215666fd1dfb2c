"""Tables that the bot is to open by itself, with their players already chosen."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from bot.store import installed
from bot.store.database import Sql


class Booking(msgspec.Struct, kw_only=True):
    id: int = 0
    guild_id: int
    # The text channel or forum that gets the thread.
    channel_id: int
    game: str
    # The table's name. Its thread is named for this and the players.
    name: str
    options: dict[str, str] = {}
    table_options: dict[str, str] = {}
    players: int = 0
    # Otherwise the seats are in the order given.
    shuffled: bool = False
    # Otherwise it waits for the channel itself to be free.
    own_thread: bool = True
    due_at: float = 0
    # When to stop trying; None for never.
    lapses_at: float | None = None
    attempts: int = 0
    # Set before Discord is asked, so that a thread whose answer was lost can be found.
    thread_name: str | None = None
    # Discord's error code, while it refuses the thread.
    refusal: int | None = None


class BookedSeat(msgspec.Struct):
    number: int
    user_id: int
    name: str


async def add(sql: Sql, booking: Booking, seats: Sequence[BookedSeat]) -> int:
    row = asdict(booking) | {"players": len(seats)}
    del row["id"]
    booking_id = await sql.insert("bookings", row)
    for seat in seats:
        await sql.put("booked_seats", {"booking_id": booking_id} | asdict(seat))
    return booking_id


async def get(sql: Sql, booking_id: int) -> Booking | None:
    return await sql.one(Booking, "SELECT * FROM bookings WHERE id = ?", booking_id)


async def seats(sql: Sql, booking_id: int) -> list[BookedSeat]:
    """Without those of people who have erased their data."""
    query = "SELECT * FROM booked_seats WHERE booking_id = ? ORDER BY number"
    return await sql.all(BookedSeat, query, booking_id)


async def of_person(sql: Sql, guild_id: int, user_id: int) -> list[Booking]:
    query = """SELECT bookings.* FROM bookings JOIN booked_seats ON booking_id = id
               WHERE guild_id = ? AND user_id = ? ORDER BY id"""
    return await sql.all(Booking, query, guild_id, user_id)


async def servers_due(sql: Sql, now: float) -> list[int]:
    return await sql.column(int, "SELECT DISTINCT guild_id FROM bookings WHERE due_at <= ?", now)


async def next_due(sql: Sql, guild_id: int, now: float) -> Booking | None:
    query = f"""SELECT * FROM bookings WHERE guild_id = ? AND due_at <= ? AND {installed.GAME}
                ORDER BY id LIMIT 1"""
    return await sql.one(Booking, query, guild_id, now, installed.keys())


async def note_thread_name(sql: Sql, booking_id: int, name: str) -> None:
    await sql.write("UPDATE bookings SET thread_name = ? WHERE id = ?", name, booking_id)


async def postpone(sql: Sql, booking_id: int, until: float, refusal: int | None) -> None:
    statement = "UPDATE bookings SET due_at = ?, refusal = ?, attempts = attempts + 1 WHERE id = ?"
    await sql.write(statement, until, refusal, booking_id)


async def remove(sql: Sql, booking_id: int) -> bool:
    """Whether it was still waiting."""
    return bool(await sql.run("DELETE FROM bookings WHERE id = ? RETURNING id", booking_id))


async def drop_lapsed(sql: Sql, now: float) -> None:
    await sql.write("DELETE FROM bookings WHERE lapses_at <= ?", now)
