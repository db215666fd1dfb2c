"""Logging failures without logging secrets."""

import logging
import sqlite3
import traceback

from data import DataError
from rules.errors import UnreadableMatch

log = logging.getLogger("turnkeeper")


def log_failure(doing: str, error: BaseException) -> None:
    """Log where an error arose. Its message is left out, since a rule's may name a hidden card."""
    harmless = isinstance(error, sqlite3.Error | OSError | UnreadableMatch | DataError)
    from_discord = type(error).__module__.startswith("discord")
    message = f": {error}" if harmless or from_discord else ""
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("Failed while %s. %s%s\n%s", doing, type(error).__name__, message, frames)
