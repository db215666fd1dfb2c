"""A parked table's return."""

from bot.messages.card import Card
from bot.messages.wording import note, notice_card
from bot.store.notices.parked import ChannelOpen
from bot.tables.loaded import LoadedTable


@notice_card.register
def _channel_open(_notice: ChannelOpen, loaded: LoadedTable) -> Card:
    if loaded.table.status == "playing":
        return note("I can post here again.", ("Play", f"play:{loaded.table.id}"))
    return note("I can post here again.")
