"""Notices about a table before its first move."""

from bot.store.outbox import Named, Notice


class Seated(Notice, frozen=True, tag="seated"):
    """To the players of a game that began without a press of theirs."""

    players: tuple[Named, ...]


class LobbyFull(Notice, frozen=True, tag="lobby-full"):
    """To its opener."""
