"""Tables, their seats, and their matches."""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec.structs import asdict

from bot.store import installed, matches
from bot.store.database import Sql, structs

# Only a lobby or a game that is being played takes up its channel.
Status = Literal["lobby", "playing", "shelved", "finished", "cancelled"]


class Table(msgspec.Struct, kw_only=True):
    """`options` are the game's; `table_options` are the table's own, such as its pace."""

    id: int = 0
    guild_id: int
    channel_id: int
    game: str
    name: str
    status: Status = "lobby"
    opener_id: int
    options: dict[str, str] = {}
    table_options: dict[str, str] = msgspec.field(default_factory=dict, name="customs")
    secret: bytes
    opened_at: float
    rematch_of: int | None = None
    lobby_message_id: int | None = None
    # The last log entry that a turn post has told of.
    posted_through: int = 0
    rated: bool = True
    # Set while the bot cannot post in the channel.
    parked_at: float | None = None
    ended_at: float | None = None
    # When the opener last acted in the lobby, and whether they were told since that it is full.
    opener_seen_at: float | None = None
    told_full: bool = False
    # The hash of the data that its pack made.
    pack: str | None = None

    @property
    def in_dm(self) -> bool:
        """One person's game against computers, which has no server."""
        return not self.guild_id


class Seat(msgspec.Struct, kw_only=True):
    """Held by a person, by a computer of the given strength, or by nobody."""

    number: int
    user_id: int | None
    name: str
    computer: str | None = None
    reserved: bool = False
    awaited_since: float | None = None
    acted_at_entry: int = 0
    turns_taken: int = 0
    seconds_taken: float = 0
    note: str = ""
    # It resigned or was put out. Its holder can still look at the game.
    has_left: bool = False
    # The number that its holder asked for in the lobby.
    wants_seat: int | None = None

    @property
    def player_id(self) -> int | None:
        """The person who plays this seat, if any does."""
        return None if self.has_left else self.user_id


def user_ids(seats: Iterable[Seat]) -> tuple[int, ...]:
    return tuple(seat.user_id for seat in seats if seat.user_id)


def _row(table: Table) -> dict[str, object]:
    row = asdict(table)
    del row["id"]
    row["customs"] = row.pop("table_options")
    return row


async def add(sql: Sql, table: Table) -> int:
    return await sql.insert("tables", _row(table))


async def get(sql: Sql, table_id: int) -> Table | None:
    return await sql.one(Table, "SELECT * FROM tables WHERE id = ?", table_id)


async def save(sql: Sql, table: Table) -> None:
    row = _row(table)
    changes = ", ".join(f"{column} = ?" for column in row)
    await sql.write(f"UPDATE tables SET {changes} WHERE id = ?", *row.values(), table.id)


async def occupying(sql: Sql, channel_id: int) -> int | None:
    query = "SELECT id FROM tables WHERE channel_id = ? AND status IN ('lobby', 'playing')"
    return await sql.value(int, query, channel_id)


async def in_channels(sql: Sql) -> list[int]:
    return await sql.column(int, "SELECT id FROM tables WHERE status IN ('lobby', 'playing')")


async def unfinished(sql: Sql, after: int, limit: int) -> list[int]:
    query = """SELECT id FROM tables WHERE id > ? AND status IN ('playing', 'shelved')
               ORDER BY id LIMIT ?"""
    return await sql.column(int, query, after, limit)


async def lobbies_opened_by(sql: Sql, user_id: int) -> list[int]:
    """Their channels. One whose channel has gone is left out, since nobody can close it."""
    query = """SELECT channel_id FROM seats JOIN tables ON id = table_id
               WHERE user_id = ? AND opener_id = user_id AND status = 'lobby'
               AND parked_at IS NULL"""
    return await sql.column(int, query, user_id)


async def last_played_in(sql: Sql, channel_id: int) -> int | None:
    query = """SELECT id FROM tables JOIN matches ON table_id = id
               WHERE channel_id = ? ORDER BY id DESC LIMIT 1"""
    return await sql.value(int, query, channel_id)


async def seats(sql: Sql, table_id: int) -> list[Seat]:
    return await sql.all(Seat, "SELECT * FROM seats WHERE table_id = ? ORDER BY number", table_id)


async def save_seat(sql: Sql, table_id: int, seat: Seat) -> None:
    await sql.put("seats", {"table_id": table_id} | asdict(seat))


async def drop_seats_from(sql: Sql, table_id: int, number: int) -> None:
    await sql.run("DELETE FROM seats WHERE table_id = ? AND number >= ?", table_id, number)


async def whole(sql: Sql, table_id: int) -> tuple[Table, list[Seat], bytes | None] | None:
    """A table, its seats, and its saved match if it has started."""
    # Seats are read last: one may be added in between, but none that the match has can be missing.
    table, match, seated = await sql.each(
        ("SELECT * FROM tables WHERE id = ?", table_id),
        ("SELECT CAST(state AS BLOB) FROM matches WHERE table_id = ?", table_id),
        ("SELECT * FROM seats WHERE table_id = ? ORDER BY number", table_id),
    )
    if not table:
        return None
    state = match[0][0] if match else None
    if state:
        await matches.fetch_data(sql, state)
    found = structs(Table, table)[0]
    if found.pack:
        await matches.fetch_data_set(sql, found.pack)
    return found, structs(Seat, seated), state


async def longest_waiting_for(sql: Sql, user_id: int) -> Table | None:
    query = f"""SELECT tables.* FROM seats JOIN tables ON id = table_id
               WHERE user_id = ? AND awaited_since IS NOT NULL AND status = 'playing'
               AND {installed.GAME}
               ORDER BY awaited_since LIMIT 1"""
    return await sql.one(Table, query, user_id, installed.keys())


async def awaiting_computers(sql: Sql, limit: int) -> list[int]:
    """The tables at which a computer has waited longest."""
    query = f"""SELECT DISTINCT table_id FROM seats JOIN tables ON id = table_id
               WHERE computer IS NOT NULL AND awaited_since IS NOT NULL AND status = 'playing'
               AND {installed.GAME}
               ORDER BY awaited_since LIMIT ?"""
    return await sql.column(int, query, installed.keys(), limit)


async def with_seat_of(sql: Sql, user_id: int) -> list[Table]:
    query = (
        "SELECT tables.* FROM seats JOIN tables ON id = table_id WHERE user_id = ? ORDER BY id DESC"
    )
    return await sql.all(Table, query, user_id)


async def delete(sql: Sql, table_id: int) -> None:
    await sql.run("DELETE FROM tables WHERE id = ?", table_id)
