"""What is said of a game whose plug-in has been removed."""

from bot.messages.wording import refusal_text
from bot.tables.upkeep.installed import NotInstalled, title_of
from bot.text import plain


def not_installed(key: str) -> str:
    return f"**{plain(title_of(key))}** is not installed on this bot at the moment."


@refusal_text.register
def _not_installed(refusal: NotInstalled) -> str:
    return (
        f"{not_installed(refusal.key)} Its games are safe, and no clock runs until the bot's host "
        "brings it back. To free a channel instead, an admin can use `/game cancel` there."
    )
