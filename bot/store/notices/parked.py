"""What is posted to find out whether a parked table's channel is open."""

from bot.store.outbox import Notice


class ChannelOpen(Notice, frozen=True, tag="channel-open"):
    """Nobody sees it unless it is true."""
