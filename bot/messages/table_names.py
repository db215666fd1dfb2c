"""Telling one table from another, by its game and its players. All of it is plain text."""

from collections.abc import Sequence

from bot.tables.loaded import LoadedTable
from bot.text import shortened
from rules.record import counted, listed

_MOST_NAMES = 4
_LONGEST_THREAD_NAME = 100


def thread_name(title: str, players: Sequence[str]) -> str:
    """Sorted, so that the shuffle renames nothing. Long names are cut alike, so none is lost."""
    title, players = shortened(title, 50), sorted(players, key=str.casefold)
    names = (
        f"{title}: {some([shortened(name, longest) for name in players], _MOST_NAMES)}"
        for longest in range(32, 3, -1)
    )
    return next(name for name in names if len(name) <= _LONGEST_THREAD_NAME)


def labels_for(tables: Sequence[LoadedTable], user_id: int | None) -> list[str]:
    """A name for each of a person's tables. Any that are alike get their table's number too."""
    labels = [_label(loaded, user_id) for loaded in tables]
    return [
        f"{label} (table {loaded.table.id})" if labels.count(label) > 1 else label
        for label, loaded in zip(labels, tables, strict=True)
    ]


def _label(loaded: LoadedTable, user_id: int | None) -> str:
    name, title = loaded.table.name, loaded.title
    game = name if title in name else f"{name} ({title})"
    others = [seat.name for seat in loaded.seats if seat.user_id != user_id]
    return f"{game} with {some(others)}" if others else game


def some(names: Sequence[str], most: int = 3) -> str:
    rest = len(names) - most
    return listed([*names[:most], counted(rest, "other")] if rest > 0 else names)
