"""What the game's decisions have in common."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import ClassVar

from rules.game import ASK, StandingOrder
from rules.games.battlelore.data import Box
from rules.games.battlelore.state import At, State
from rules.steps import Auto, SeatDecision

ORDERS: Mapping[str, StandingOrder] = MappingProxyType(
    {
        "counter": StandingOrder(
            "Counters", {"always": "Always counter", "never": "Never counter"}, "always"
        ),
        "immovable": StandingOrder(
            "Immovable", {"always": "Always stand firm", "never": "Always give ground"}, "always"
        ),
        "reactions": StandingOrder(
            "Lore cards in the enemy's turn",
            {"always": "Play one when it helps", "never": "Never play one"},
            "always",
        ),
        "details": StandingOrder(
            "Dice and advances in the enemy's turn", {"best": "Choose the best for me"}, "best"
        ),
        "dice": StandingOrder(
            "Committing dice in your own turn", {"best": "Choose the best for me"}, ASK
        ),
    }
)


class Event(Auto[State, Box], frozen=True):
    """Something that happens by itself."""


class Choice(SeatDecision[State, Box], frozen=True):
    """One seat's decision. `order` is the standing order that can answer it."""

    order: ClassVar[str | None] = None

    def standing_order(self, at: At, seat: int) -> str | None:
        return self.order
