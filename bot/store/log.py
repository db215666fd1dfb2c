"""Each table's log, and its snapshots at each hand-over."""

import zlib
from collections.abc import Sequence

import msgspec

from bot.store.archives import WholeLog, unpack
from bot.store.database import Sql
from rules.match import Match
from rules.record import Record

_NO_END = 1 << 62


class Entry(msgspec.Struct):
    id: int
    at: float
    record: Record | None
    remark: str | None
    withdrawn: bool


class Turn(msgspec.Struct):
    """A hand-over. `number` is the match's count of inputs at that moment."""

    number: int
    after_entry: int
    last_entry: int
    withdrawn: bool
    message_id: int | None
    snapshot: bytes

    def match(self) -> Match:
        return Match.load(zlib.decompress(self.snapshot))


async def add(sql: Sql, table_id: int, at: float, entry: Record | str) -> int:
    column = "record" if isinstance(entry, Record) else "remark"
    return await sql.insert("log", {"table_id": table_id, "at": at, column: entry})


async def latest(
    sql: Sql, table_id: int, reader: int | None, limit: int, after: int = 0, through: int = 0
) -> list[Entry]:
    """The last entries of a stretch of the log that tell this seat anything, oldest first.

    Were the others counted towards the limit, a short story would betray secret inputs.
    """
    query = """SELECT * FROM log WHERE table_id = ? AND id > ? AND id <= ? AND NOT withdrawn
               AND (remark IS NOT NULL OR EXISTS (
                   SELECT 1 FROM json_each(record, '$.events')
                   WHERE coalesce(json_extract(value, ?), json_extract(value, '$.text')) != ''))
               ORDER BY id DESC LIMIT ?"""
    own_version = f'$.private."{reader}"'
    found = await WholeLog(sql, table_id).all(
        Entry, query, table_id, after, through or _NO_END, own_version, limit
    )
    return found[::-1]


async def whole(sql: Sql, table_id: int) -> list[Entry]:
    return await WholeLog(sql, table_id).all(
        Entry, "SELECT * FROM log WHERE table_id = ? ORDER BY id", table_id
    )


async def last_move_by(sql: Sql, table_id: int, seat: int) -> Record | None:
    """The seat's last move or aside that stands."""
    query = """SELECT record FROM log WHERE table_id = ? AND NOT withdrawn
               AND json_extract(record, '$.input.kind') IN ('move', 'aside')
               AND json_extract(record, '$.input.seat') = ? ORDER BY id DESC LIMIT 1"""
    return next(iter(await WholeLog(sql, table_id).column(Record, query, table_id, seat)), None)


async def resigned_seats(sql: Sql, table_id: int) -> list[int]:
    query = """SELECT json_extract(record, '$.input.seat') FROM log
               WHERE table_id = ? AND json_extract(record, '$.input.kind') = 'resign'"""
    return await WholeLog(sql, table_id).column(int, query, table_id)


async def records_since(sql: Sql, table_id: int, turn: Turn) -> list[Record]:
    """Those that stand."""
    query = """SELECT record FROM log WHERE table_id = ? AND id > ?
               AND record IS NOT NULL AND NOT withdrawn ORDER BY id"""
    return await WholeLog(sql, table_id).column(Record, query, table_id, turn.last_entry)


async def records_through(sql: Sql, table_id: int, turn: Turn, number: int) -> list[Record]:
    """From a hand-over on, also those that were taken back."""
    query = """SELECT record FROM log WHERE table_id = ? AND id > ?
               AND json_extract(record, '$.number') BETWEEN ? AND ? ORDER BY id"""
    return await WholeLog(sql, table_id).column(
        Record, query, table_id, turn.last_entry, turn.number + 1, number
    )


async def withdraw(sql: Sql, table_id: int, numbers: Sequence[int]) -> list[Turn]:
    """Strike out a run of records, and give the hand-overs that they had made."""
    await unpack(sql, table_id)
    first, last = min(numbers), max(numbers)
    # The search starts at the hand-over before them, so that its cost does not grow with the log.
    earlier = await turn_before(sql, table_id, first)
    await sql.run(
        """UPDATE log SET withdrawn = 1 WHERE table_id = ? AND id > ?
           AND json_extract(record, '$.number') BETWEEN ? AND ?""",
        *(table_id, earlier.last_entry if earlier else 0, first, last),
    )
    statement = """UPDATE turns SET withdrawn = 1
                   WHERE table_id = ? AND number BETWEEN ? AND ? AND NOT withdrawn RETURNING *"""
    return await sql.all(Turn, statement, table_id, first, last)


async def add_turn(
    sql: Sql, table_id: int, number: int, entries: tuple[int, int], dump: bytes
) -> None:
    row = {"after_entry": entries[0], "last_entry": entries[1], "snapshot": zlib.compress(dump, 1)}
    await sql.put("turns", {"table_id": table_id, "number": number} | row)


async def turn(sql: Sql, table_id: int, number: int) -> Turn | None:
    query = "SELECT * FROM turns WHERE table_id = ? AND number = ?"
    return await WholeLog(sql, table_id).one(Turn, query, table_id, number)


async def turn_before(sql: Sql, table_id: int, number: int) -> Turn | None:
    query = """SELECT * FROM turns WHERE table_id = ? AND number < ? AND NOT withdrawn
               ORDER BY number DESC LIMIT 1"""
    return await WholeLog(sql, table_id).one(Turn, query, table_id, number)


async def last_turn(sql: Sql, table_id: int) -> Turn | None:
    return await turn_before(sql, table_id, _NO_END)


async def turn_numbers(sql: Sql, table_id: int) -> list[int]:
    query = "SELECT number FROM turns WHERE table_id = ? AND NOT withdrawn ORDER BY number"
    return await WholeLog(sql, table_id).column(int, query, table_id)


async def note_message(sql: Sql, table_id: int, number: int, message_id: int) -> None:
    statement = "UPDATE turns SET message_id = ? WHERE table_id = ? AND number = ?"
    await sql.write(statement, message_id, table_id, number)


async def forget_after(sql: Sql, table_id: int, last: Turn) -> None:
    await unpack(sql, table_id)
    await sql.run("DELETE FROM log WHERE table_id = ? AND id > ?", table_id, last.last_entry)
    await sql.run("DELETE FROM turns WHERE table_id = ? AND number > ?", table_id, last.number)
