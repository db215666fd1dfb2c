"""Slash commands and clicks: read the request, call `tables`, reply.

A module registers its commands and its click handlers when it is imported.
"""

from bot.discovery import import_modules


def import_all() -> None:
    import_modules(__name__)
