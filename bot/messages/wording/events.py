"""What a game has to tell seats that it does not wait for."""

from bot.messages.card import Card
from bot.messages.names import worded
from bot.messages.wording import note, notice_card
from bot.store.notices.events import Called
from bot.tables.loaded import LoadedTable


@notice_card.register
def _called(notice: Called, loaded: LoadedTable) -> Card:
    return note(worded(notice.text, loaded.names), ("Answer", f"more:{loaded.table.id}"))
