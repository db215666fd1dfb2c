"""What a table chooses in its lobby, whatever the game."""

from bot.store.tables import Table
from rules.game import Option

TABLE_OPTIONS = {
    "pace": Option(
        "Pace",
        {
            "no deadline": "Reminders only",
            "12 hours": "For each turn",
            "1 day": "For each turn",
            "2 days": "For each turn",
            "3 days": "For each turn",
            "7 days": "For each turn",
        },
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
    return table.customs.get(key, TABLE_OPTIONS[key].default)
