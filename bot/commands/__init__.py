"""Slash commands and clicks: read the request, call `tables`, reply.

Importing a module registers its commands and its click handlers.
"""

from bot.commands import dice, fairness, lobby, looking, panel, playing, teaching

__all__ = ["dice", "fairness", "lobby", "looking", "panel", "playing", "teaching"]
