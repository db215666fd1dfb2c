"""What a game has to tell seats that it does not wait for."""

from bot.store.outbox import Notice


class Called(Notice, frozen=True, tag="called"):
    """`text` is the game's own sentence, which names seats with `who`."""

    text: str
