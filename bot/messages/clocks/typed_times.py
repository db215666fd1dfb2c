"""How a typed time was read: the question about an unsure one, and suggestions while typing."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from discord import app_commands

from bot.messages.card import GREY, Button, Card
from bot.store.people.preferences import Preferences
from bot.text import moment, plain, shortened
from bot.times.durations import in_words
from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.periods import Period
from bot.times.quiet_hours import QuietHours
from bot.times.text import LONGEST_TEXT
from bot.times.zone_names import Place
from bot.times.zones import place_label


def which_one(question: AmbiguousTime, person: Preferences, click: str, now: float) -> Card:
    """A button for each reading, whose id is `click` and then that reading."""
    card, buttons = Card(plain(str(question)), GREY), []
    for reading in question.readings:
        label = _label(reading, person, now)
        match reading:
            case timedelta():
                value, at = f"{reading.total_seconds():.0f}", now + reading.total_seconds()
            case Period(end, start):
                at = end.timestamp()
                value = f"{at:.0f}:{start.timestamp():.0f}" if start else f"{at:.0f}"
            case QuietHours(first, last):
                value, at = f"{first:%H%M}-{last:%H%M}", 0
            case Place(key):
                value, at = key, 0
        if at:
            card.text(f"**{label}**: {'ends ' if isinstance(reading, Period) else ''}{moment(at)}")
        buttons.append(Button(label, f"{click}:{value}"))
    return card.text("-# Nothing changes until you choose.").buttons(*buttons)


def suggestions(
    typed: str, read: Callable[[str], object], person: Preferences, now: float
) -> list[app_commands.Choice[str]]:
    """Each reading in words that read back the same, or else why there is none."""
    try:
        label = _label(read(typed), person, now)
        return [app_commands.Choice(name=label, value=typed.strip()[:LONGEST_TEXT])]
    except AmbiguousTime as question:
        labels = (_label(each, person, now) for each in question.readings)
        return [app_commands.Choice(name=label, value=label) for label in labels]
    except UnreadableTime as error:
        return [app_commands.Choice(name=shortened(str(error), 100), value=typed[:LONGEST_TEXT])]


def _label(reading: object, person: Preferences, now: float) -> str:
    match reading:
        case timedelta():
            return in_words(reading)
        case Period():
            return reading.label(person.local)
        case Place():
            return place_label(reading, datetime.fromtimestamp(now, UTC))
    return str(reading)
