"""Which parked tables are due for their daily try."""

from bot.store import key_values
from bot.store.database import Sql

_DAY = 86400
_LAST_TRY = "parked tables tried"


async def due(sql: Sql, now: float) -> list[int]:
    """Each at the time of day when it was parked, so that the tries are spread out."""
    last = float(await key_values.get(sql, _LAST_TRY) or 0)
    query = """SELECT id FROM tables
               WHERE status IN ('lobby', 'playing') AND parked_at IS NOT NULL AND {0}
               UNION
               SELECT table_id FROM outbox JOIN tables ON tables.id = table_id
               WHERE due_at IS NULL AND {0}"""
    another_day = "CAST((?1 - parked_at) / ?3 AS INT) > max(CAST((?2 - parked_at) / ?3 AS INT), 0)"
    return await sql.column(int, query.format(another_day), now, last, _DAY)


async def note_try(sql: Sql, now: float) -> None:
    await key_values.put(sql, _LAST_TRY, repr(now))
