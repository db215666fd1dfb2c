"""The words and buttons for the facts that tables and clocks state: notices and refusals.

Each feature has a module here, which registers its own.
"""

from functools import singledispatch

from bot.discovery import import_modules
from bot.messages.card import GREY, Button, Card, primary
from bot.store.outbox import Notice, TextNotice
from bot.tables.errors import Reason, Refused
from bot.tables.loaded import LoadedTable

REASONS: dict[Reason, str] = {}


@singledispatch
def notice_card(notice: Notice, loaded: LoadedTable) -> Card:
    """One that pings is sent as plain content after the game's name, so put the news first."""
    raise NotImplementedError(type(notice))


@singledispatch
def refusal_text(refusal: Refused) -> str:
    """Markdown for the person who asked."""
    reason = refusal.args[0]
    return REASONS[reason] if isinstance(reason, Reason) else str(reason)


def note(text: str, *buttons: tuple[str, str]) -> Card:
    """The usual card of a notice. Each button is a label and an id, and the first stands out."""
    styled = (Button(*each) if index else primary(*each) for index, each in enumerate(buttons))
    return Card(text, GREY).buttons(*styled)


@notice_card.register
def _text(notice: TextNotice, _loaded: LoadedTable) -> Card:
    return note(notice.text, *notice.buttons)


import_modules(__name__)
