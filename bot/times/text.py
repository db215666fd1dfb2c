"""Typed text in the one spelling that the readers expect."""

import re
import unicodedata

from bot.times.errors import UnreadableTime

LONGEST_TEXT = 100


def normalised(text: str) -> str:
    """Lower case, with single spaces, plain dashes and no closing full stop."""
    # The first test spares the work of normalising a flood.
    if len(text) > 10 * LONGEST_TEXT or len(" ".join(text.split())) > LONGEST_TEXT:
        raise UnreadableTime("That is too long to be a time.")
    folded = unicodedata.normalize("NFKC", text).casefold()
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf")
    dashed = re.sub(r"[\u2010-\u2015\u2212]|->|→", "-", visible).replace("’", "'")
    spaced = " ".join(dashed.split()).strip('`"“”').rstrip(".!")
    return re.sub(r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m", spaced)
