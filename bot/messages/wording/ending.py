"""Tables that are closed early."""

from bot.messages.card import Card
from bot.messages.wording import bold, note, notice_card
from bot.store.notices.ending import CalledOff
from bot.tables.loaded import LoadedTable


@notice_card.register
def _called_off(notice: CalledOff, loaded: LoadedTable) -> Card:
    game = bold(loaded.table.name)
    return note(
        f"{bold(notice.by)} has called off {game}." if notice.by else f"{game} is called off."
    )
