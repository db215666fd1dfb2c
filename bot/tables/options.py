"""What a table chooses in its lobby, whatever the game."""

from bot.store.preferences import DAY, HOUR
from bot.store.tables import Table
from rules.game import Option

# The seconds that a turn may take, by the key that is stored.
_PACES = {
    "no deadline": None,
    "12 hours": 12 * HOUR,
    "1 day": DAY,
    "2 days": 2 * DAY,
    "3 days": 3 * DAY,
    "7 days": 7 * DAY,
}
TABLE_OPTIONS = {
    "pace": Option(
        "Pace",
        {key: "For each turn" if limit else "Reminders only" for key, limit in _PACES.items()},
        default="no deadline",
    ),
    "timeout": Option(
        "Out of time",
        {
            "vote": "The others decide what happens",
            "skip": "The turn is skipped where that is harmless; otherwise a vote",
            "open seat": "Anyone may take over the seat",
        },
        default="vote",
    ),
    "hints": Option(
        "Hints",
        {
            "off": "Nobody can use /hint",
            "on": "Anyone can use /hint; a hint makes the game unrated",
        },
        default="off",
    ),
}


def table_option(table: Table, key: str) -> str:
    return table.table_options.get(key, TABLE_OPTIONS[key].default)


def seconds_per_turn(table: Table) -> float | None:
    return _PACES[table_option(table, "pace")]
