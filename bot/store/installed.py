"""For queries that pass over the games that are not installed. Each takes `keys()`."""

from rules import GAMES

# Conditions on a row that has a `game`, and on one that has a `table_id`.
GAME = "game IN (SELECT value FROM json_each(?))"
TABLE = f"(SELECT {GAME} FROM tables WHERE tables.id = table_id)"


def keys() -> list[str]:
    return list(GAMES)
