"""Commitments, and the secrets that are revealed behind them."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.messages.card import Button, Card, Choice, primary
from bot.store.people.rolls import Secret
from bot.store.tables import Table
from bot.text import plain
from rules.chance import commitment
from rules.record import counted

_LIMIT = (
    "-# A check shows that no roll was altered or left out. It cannot show that the bot's host, "
    "who holds the secret, never looked ahead. Keep your own copy of the hash."
)


def _hash(secret: bytes) -> str:
    return f"`{commitment(secret)}`"


def fairness_card(
    live: Secret, mine: Secret | None, past: Sequence[Secret], table: Table | None
) -> Card:
    card = Card().text(
        "### Checkable rolls",
        "Each roll follows from a secret whose SHA-256 is fixed first. Once the secret is "
        "revealed, anyone can work out every face again.",
    )
    card.text(f"**This channel**, {counted(live.count, 'roll')} so far", _hash(live.secret))
    if mine:
        card.text(f"**Your private rolls here**, {mine.count} so far", _hash(mine.secret))
    if table:
        when = "is revealed when the game ends" if table.ended_at is None else "is in its export"
        card.text(f"**{plain(table.name)}**, whose secret {when}", _hash(table.secret))
    card.text(_LIMIT).buttons(
        primary("Reveal to channel", f"reveal:{live.id}") if live.count else None,
        Button("Reveal my private rolls", f"revealed:{mine.id}") if mine and mine.count else None,
    )
    if past:
        card.menu("revealed", "Get the file of a past secret", map(_past, past))
    return card


def _past(secret: Secret) -> Choice:
    day = datetime.fromtimestamp(secret.revealed_at or 0, UTC)
    rolls = counted(secret.count, "private roll" if secret.private else "roll")
    return Choice(f"{rolls}, to {day:%d %b %Y}", str(secret.id), commitment(secret.secret))


def file_stem(secret: Secret) -> str:
    return f"rolls-{commitment(secret.secret)[:8]}"


def revealed_card(secret: Secret, file_name: str, live: Secret) -> Card:
    rolls = counted(secret.count, "private roll" if secret.private else "roll")
    return Card().text(
        f"### The secret behind {rolls}",
        f"Its SHA-256 was {_hash(secret.secret)}",
        f"Check it offline with `turnkeeper verify {file_name}`.",
        f"Rolls now come from the secret with SHA-256 {_hash(live.secret)}",
        _LIMIT,
    )
