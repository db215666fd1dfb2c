"""Tables that are closed early."""

from bot.messages.card import Card
from bot.messages.names import bold
from bot.messages.wording import REASONS, note, notice_card
from bot.store.notices.ending import CalledOff
from bot.tables.ending import Why
from bot.tables.loaded import LoadedTable

REASONS.update(
    {
        Why.NOT_RUNNING: "There is no game running here.",
        Why.NOT_YOUR_LOBBY: (
            "Only its opener, or someone who may manage this channel, can close a lobby."
        ),
    }
)


@notice_card.register
def _called_off(notice: CalledOff, loaded: LoadedTable) -> Card:
    game = bold(loaded.table.name)
    return note(
        f"{bold(notice.by)} has called off {game}." if notice.by else f"{game} is called off."
    )
