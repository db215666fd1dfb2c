"""Menus of games, of which plug-ins can bring more than one menu holds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from bot.messages.card import Choice

T = TypeVar("T")

GAMES_A_MENU = 25


def in_menus(games: Iterable[T]) -> list[Sequence[T]]:
    every = list(games)
    return [every[first : first + GAMES_A_MENU] for first in range(0, len(every), GAMES_A_MENU)]


def game_menus(
    custom_id: str, placeholder: str, games: Iterable[Choice]
) -> Iterator[tuple[str, str, Sequence[Choice]]]:
    """The arguments for each menu. Any after the first has its number at the end of its id."""
    for number, choices in enumerate(in_menus(games)):
        if number:
            yield f"{custom_id}:{number}", f"More games, from {choices[0].label}", choices
        else:
            yield custom_id, placeholder, choices
