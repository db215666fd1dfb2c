"""Notices for spectators."""

from bot.store.outbox import Notice


class FollowedGameOver(Notice, frozen=True, tag="followed-game-over"):
    """It names nobody but in `pings`, so that one follower's erasure leaves it for the rest."""
