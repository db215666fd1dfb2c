"""Notices and refusals of a table before its first move."""

from bot.messages.card import Card
from bot.messages.names import mentions
from bot.messages.wording import note, notice_card
from bot.store.notices.lobby import Seated
from bot.tables.loaded import LoadedTable


@notice_card.register
def _seated(notice: Seated, _loaded: LoadedTable) -> Card:
    return note(" ".join(("your game has begun.", *mentions(notice.players))))
