"""The Discord bot."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discord import AutoShardedClient

__all__ = ["create_bot"]


def create_bot(*, database: Path | str) -> "AutoShardedClient":
    """The bot, not yet logged in. `await bot.close()` releases everything."""
    # Imported here so that worker processes and `turnkeeper roll` start without discord.py.
    from bot.app import Turnkeeper

    return Turnkeeper(Path(database))
