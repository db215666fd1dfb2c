"""What a table chooses in its lobby, whatever the game."""

from collections.abc import Mapping
from contextlib import suppress

from bot.store.people.preferences import DAY, HOUR
from bot.store.tables import Table
from bot.tables.loaded import LoadedTable
from rules.game import AnyGame, Option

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
            "forfeit": "The player loses the game",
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
# Its other values are numbers of players, which depend on the game.
START, BY_HAND, WHEN_FULL = "start", "by hand", "when full"


def table_option(table: Table, key: str) -> str:
    return table.table_options.get(key, TABLE_OPTIONS[key].default)


def seconds_per_turn(table: Table) -> float | None:
    return _PACES[table_option(table, "pace")]


def counts_allowed(game: AnyGame, chosen: Mapping[str, str]) -> list[int]:
    """The numbers of players that a lobby's options allow; all of the game's if none."""
    counts = []
    for count in sorted(game.player_counts):
        with suppress(ValueError):
            game.full_options(count, game.lobby_options(chosen))
            counts.append(count)
    return counts or sorted(game.player_counts)


def playable_counts(loaded: LoadedTable) -> list[int]:
    return counts_allowed(loaded.game, loaded.table.options)


def start_option(table: Table) -> str:
    return table.table_options.get(START, BY_HAND)


def start_choices(loaded: LoadedTable) -> list[str]:
    return [BY_HAND, WHEN_FULL, *map(str, playable_counts(loaded)[:-1])]


def seats_wanted(loaded: LoadedTable) -> int:
    """How many players make the lobby full."""
    most, start = max(playable_counts(loaded)), start_option(loaded.table)
    return min(int(start), most) if start.isdigit() else most
