"""`turnkeeper health`."""

from bot.health import faults
from bot.terminal.hosting import fail, read_settings


def health() -> None:
    """Exit with 0 only if the running bot is connected, and its loop, outbox and scheduler move."""
    database = read_settings().database
    try:
        found = faults(database)
    except OSError as error:
        fail(f"Cannot look beside {database}: {error.strerror}. Run this as the bot's own user.")
    if found:
        fail("\n".join(found))
    print("The bot is connected, and its loop, outbox and scheduler are moving.")
