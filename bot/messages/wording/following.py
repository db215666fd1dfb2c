"""Notices for spectators."""

from bot.messages.card import Card
from bot.messages.playing.posts import verdict
from bot.messages.wording import note, notice_card
from bot.store.notices.following import FollowedGameOver
from bot.tables.loaded import LoadedTable
from bot.text import mention


@notice_card.register
def _over(notice: FollowedGameOver, loaded: LoadedTable) -> Card:
    outcome = loaded.match.outcome() if loaded.table.status == "finished" else None
    news = f"is over. {verdict(loaded, outcome)}." if outcome else "was called off."
    return note(" ".join((f"the game that you follow {news}", *map(mention, notice.pings))))
