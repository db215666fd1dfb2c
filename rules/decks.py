"""Drawing from a deck, and dealing the cards that a view hides. A deck has no secret order."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from rules.chance import Chance, T
from rules.position import Play


def draw(
    play: Play[Any, Any], deck: list[str], discards: list[str], count: int, reshuffled: str = ""
) -> list[str]:
    """Draw up to `count` cards. The discards refill an empty deck, and `reshuffled` is logged."""
    drawn = []
    for _ in range(count):
        if discards and not deck:
            deck[:], discards[:] = sorted(discards), []
            if reshuffled:
                play.say(reshuffled)
        if deck:
            drawn.append(play.chance.take(deck))
    return drawn


def deal(chance: Chance, deck: list[str], count: int) -> list[str]:
    """Take `count` cards from the deck, as a sorted hand."""
    return sorted(chance.take(deck) for _ in range(count))


def unseen(cards: Iterable[T], seen: Iterable[T]) -> list[T]:
    """The cards that are left once one copy is taken away for each that is seen."""
    return list((Counter(cards) - Counter(seen)).elements())


def fill_blanks(chance: Chance, deck: list[str], hand: Iterable[str]) -> list[str]:
    """The hand, with a card from the deck in place of each empty string."""
    return [card or chance.take(deck) for card in hand]
