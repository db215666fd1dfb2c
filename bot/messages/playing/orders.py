"""A seat's standing orders."""

from bot.messages.card import GREY, Card, Choice, primary
from bot.messages.playing.picker import Spot
from bot.tables.loaded import LoadedTable
from bot.text import plain
from rules.game import ASK


def orders_card(loaded: LoadedTable, seat: int) -> Card:
    table_id, chosen = loaded.table.id, loaded.match.view(seat).orders
    card = Card(colour=GREY).text(
        "### Standing orders",
        "These answer for you, so that the game need not wait. Only you can see them.",
    )
    for key, order in loaded.game.orders.items():
        labels = {**order.choices, ASK: "Ask me each time"}
        choices = (
            Choice(label, value, chosen=value == chosen[key]) for value, label in labels.items()
        )
        card.text(f"**{plain(order.label)}**").menu(f"order:{table_id}:{key}", order.label, choices)
    return card.buttons(primary("Back to the game", f"panel:{Spot(table_id)}"))
