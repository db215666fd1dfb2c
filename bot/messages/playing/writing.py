"""What players write and show: notes with their emphasis, and photos."""

from collections.abc import Sequence

from bot.messages.card import GREY, Card
from bot.messages.names import worded
from bot.store import uploads
from bot.store.database import Sql
from bot.tables.loaded import LoadedTable
from bot.text import plain
from rules.record import Event, with_names
from rules.typed.writing import EMPHASIS


def told(event: Event, seat: int | None, names: Sequence[str]) -> str:
    """Emphasis stands only in a block quote, so that no bold name can pass for the bot's own."""
    photo = " (with a photo)" if event.picture else ""
    if seat in event.private or not ("\n" in event.quote or EMPHASIS.search(event.quote)):
        # Later lines are indented, so that they cannot pass for events either.
        return worded(event.seen_by(seat), names).replace("\n", "\n\u2003") + photo
    # Discord ends a quote at an empty line.
    lines = (f"> {line}" if line else "> \u200b" for line in _emphasised(event.quote).split("\n"))
    return "\n".join([f"{worded(event.text, names)}{photo}:", *lines])


async def writing_card(
    sql: Sql, loaded: LoadedTable, events: Sequence[Event], *, picture: bool
) -> Card:
    card = Card(colour=GREY).text(*(told(event, None, loaded.names) for event in events))
    if picture:
        await add_photo(card, sql, loaded, events)
    return card


async def add_photo(card: Card, sql: Sql, loaded: LoadedTable, events: Sequence[Event]) -> None:
    """The last that these events have, unless its owner has erased it."""
    event = next((event for event in reversed(events) if event.picture), None)
    if event and (jpeg := await uploads.get(sql, loaded.table.id, event.picture)):
        card.picture(jpeg, f"A photo: {with_names(event.text, loaded.names)}", "photo.jpg")


def _emphasised(text: str) -> str:
    """Marks in pairs stay. All else is escaped, so nothing can reach beyond the quote."""
    parts, end = [], 0
    for pair in EMPHASIS.finditer(text):
        mark, inside = (group for group in pair.groups() if group)
        parts += [plain(text[end : pair.start()]), mark, _emphasised(inside), mark]
        end = pair.end()
    return "".join([*parts, plain(text[end:])])
