"""Tables that are closed early."""

from bot.store.outbox import Named, Notice


class CalledOff(Notice, frozen=True, tag="called-off"):
    """`by` is the admin who did it without asking the players."""

    by: Named | None = None
