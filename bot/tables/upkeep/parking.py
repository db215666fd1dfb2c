"""Finding out whether the bot may post at a parked table again."""

from bot.store import outbox
from bot.store.notices.parked import ChannelOpen
from bot.tables.change import Change


async def try_channel(change: Change) -> None:
    """Only a post can tell, so there must be one that waits."""
    table = change.table
    has_channel = table.parked_at and table.status in ("lobby", "playing")
    if has_channel and await outbox.first(change.sql, table.id) is None:
        change.post(ChannelOpen(silent=True))
