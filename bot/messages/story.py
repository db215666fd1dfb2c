"""The log as sentences, for one reader."""

from collections.abc import Sequence

from bot.messages.card import GREY, Button, Card
from bot.messages.names import worded
from bot.store.log import Entry
from bot.tables.loaded import LoadedTable
from bot.text import plain, shortened

ENTRIES_A_PAGE = 60
_PAGE_CHARACTERS = 1800


def sentences(loaded: LoadedTable, entry: Entry, seat: int | None) -> list[str]:
    texts = (
        [event.seen_by(seat) for event in entry.record.events] if entry.record else [entry.remark]
    )
    # Later lines are indented, so that a player's note cannot pass for an event.
    return [worded(text, loaded.names).replace("\n", "\n\u2003") for text in texts if text]


def story(loaded: LoadedTable, entries: Sequence[Entry], seat: int | None, room: int) -> str:
    """As much of the end of these entries as fits."""
    lines = [line for entry in entries for line in sentences(loaded, entry, seat)]
    kept: list[str] = []
    for line in reversed(lines):
        if kept and len(line) >= room:
            kept.append("-# … Log has what came before.")
            break
        kept.append(shortened(line, room))
        room -= len(line) + 1
    return "\n".join(reversed(kept))


def log_card(loaded: LoadedTable, entries: Sequence[Entry], seat: int | None, newest: bool) -> Card:
    """One page that ends with the last of these entries."""
    lines: list[str] = []
    left = list(entries)
    while left:
        more = sentences(loaded, left[-1], seat)
        if lines and sum(map(len, (*lines, *more))) > _PAGE_CHARACTERS:
            break
        lines[:0] = more
        left.pop()
    table_id = loaded.table.id
    earlier = left[-1].id if left else entries[0].id - 1 if len(entries) == ENTRIES_A_PAGE else 0
    card = Card(f"### {plain(loaded.table.name)}: log", GREY)
    card.text(*lines or ["Nothing to tell here."])
    return card.buttons(
        Button("Earlier", f"log-page:{table_id}:{earlier}") if earlier else None,
        None if newest else Button("Latest", f"log-page:{table_id}:0"),
    )
