"""A message that notifies someone. It is a classic one: a phone shows nothing of a `Card`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import discord

from bot.messages.card import Button, Card, even_rows
from bot.tables.loaded import LoadedTable
from bot.text import mention, plain, shortened

MOST_CHARACTERS = 2000


@dataclass(frozen=True)
class Ping:
    """The notification shows the start of `text`, so that names the game and what is wanted."""

    text: str
    buttons: Sequence[Button] = ()

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise ValueError("A ping without text would be a blank notification.")

    def content(self, user_ids: Collection[int] = ()) -> str:
        """Discord pings only those whom the content mentions, so any others are put first."""
        mentions = [mention(user_id) for user_id in user_ids]
        room = MOST_CHARACTERS - sum(len(each) + 1 for each in mentions)
        text = shortened(self.text, room)
        return " ".join([*(each for each in mentions if each not in text), text])

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(even_rows(self.buttons)):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()  # or discord.py would keep it in memory, waiting for clicks
        return view


def game_name(loaded: LoadedTable) -> str:
    """The table's name, with the game's where that does not say it."""
    name, title = loaded.table.name, loaded.title
    return plain(name if title in name else f"{name} ({title})")


def as_ping(loaded: LoadedTable, card: Card) -> Ping:
    """A card of text and buttons, led by the game's name."""
    return Ping(f"{game_name(loaded)}: {card.all_text}", card.all_buttons)
