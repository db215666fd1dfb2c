"""The log as sentences, for one reader."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.messages.card import GREY, Button, Card
from bot.messages.playing.writing import told
from bot.store.log import Entry
from bot.tables.loaded import LoadedTable
from bot.text import plain, shortened
from rules.record import Event
from rules.typed.writing import unmarked

ENTRIES_A_PAGE = 60
_PAGE_CHARACTERS = 1800


def sentences(loaded: LoadedTable, entry: Entry, seat: int | None) -> list[str]:
    return [told(event, seat, loaded.names) for event in events_of([entry]) if event.seen_by(seat)]


def events_of(entries: Sequence[Entry]) -> list[Event]:
    groups = (e.record.events if e.record else [Event(e.remark or "")] for e in entries)
    return [event for group in groups for event in group]


def story(
    loaded: LoadedTable,
    entries: Sequence[Entry],
    seat: int | None,
    room: int,
    posted: bool = True,
    queue_stops: bool = True,
) -> str:
    """As much of the end of these entries as fits, with or without what had a post of its own."""
    events = [e for e in events_of(entries) if e.seen_by(seat) and (posted or not e.posted)]
    events = [event for event in events if queue_stops or not event.stops_queue]
    lines = [_within(event, seat, loaded.names, room) for event in events]
    kept: list[str] = []
    for line in reversed(lines):
        if kept and len(line) >= room:
            kept.append("-# … Log has what came before.")
            break
        kept.append(shortened(line, room))
        room -= len(line) + 1
    return "\n".join(reversed(kept))


def _within(event: Event, seat: int | None, names: Sequence[str], room: int) -> str:
    """A note that will be cut short loses its marks first, or the cut could open a spoiler."""
    line = told(event, seat, names)
    return (
        line
        if len(line) <= room
        else told(replace(event, quote=unmarked(event.quote)), seat, names)
    )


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
