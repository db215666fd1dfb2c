"""SQL that keeps what belongs to a game that is not installed waiting."""

from bot.store.database import Sql
from rules import GAMES

# Conditions on a row that has a `game`, and on one that has a `table_id`. Each takes `keys()`.
GAME = "game IN (SELECT value FROM json_each(?))"
TABLE = f"(SELECT {GAME} FROM tables WHERE tables.id = table_id)"


def keys() -> list[str]:
    return list(GAMES)


async def hold_leagues(sql: Sql, seconds: float) -> None:
    """This stretch counts towards neither a sign-up's lapsing nor giving up on a stuck table."""
    statement = f"""UPDATE leagues SET opened_at = opened_at + ?
                    WHERE status = 'sign-up' AND NOT {GAME}"""
    await sql.write(statement, seconds, keys())
    statement = f"""UPDATE league_pairings SET stuck_since = stuck_since + ?
                    WHERE stuck_since IS NOT NULL AND league_id IN
                    (SELECT id FROM leagues WHERE status = 'running' AND NOT {GAME})"""
    await sql.write(statement, seconds, keys())
