"""Notices about a table as a whole."""

from typing import Literal

from bot.store.outbox import Named, Notice


class Relocated(Notice, frozen=True, tag="relocated"):
    by: Named
    players: tuple[Named, ...] = ()
    shelved: bool = False


class Trouble(Notice, frozen=True, tag="trouble"):
    """Something went wrong on the bot's side, or has been put right."""

    what: Literal["restored", "repaired", "computer stuck"]
