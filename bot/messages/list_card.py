"""A card for lists: rows with a button each, and menus that take several choices."""

from collections.abc import Iterable
from typing import Self

from discord import ui

from bot.messages.card import Button, Card, Choice, even_rows


class ListCard(Card):
    def row(self, button: Button, *lines: str) -> Self:
        """A few short lines with a button beside them."""
        text = "\n".join(filter(None, lines))
        self._parts.append(ui.Section(text, accessory=even_rows([button])[0][0]))
        return self

    def menu_of_several(self, custom_id: str, placeholder: str, choices: Iterable[Choice]) -> Self:
        row = self.menu(custom_id, placeholder, choices)._parts[-1]
        assert isinstance(row, ui.ActionRow)
        (menu,) = row.children
        assert isinstance(menu, ui.Select)
        menu.min_values, menu.max_values = 0, len(menu.options)
        return self
