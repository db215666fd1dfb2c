"""People's names as markdown."""

from collections.abc import Sequence

from bot.store.outbox import Named
from bot.text import mention, plain
from rules.record import with_names


def bold(name: Named | str) -> str:
    return f"**{plain(name if isinstance(name, str) else name.name)}**"


def mentions(people: Sequence[Named]) -> list[str]:
    return [mention(person.user_id) for person in people if person.user_id]


def worded(text: str, names: Sequence[str]) -> str:
    """A game's plain text as markdown, with the players' names in bold."""
    return with_names(plain(text), list(map(bold, names)))
