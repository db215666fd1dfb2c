"""A person's settings."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from bot.messages.card import GREY, Button, Card, Choice
from bot.store.people.preferences import DAY, HOUR, Preferences
from bot.text import moment, plain
from bot.times.durations import in_words
from bot.times.zones import is_fixed_offset
from rules.picker import Confirming

_DELAYS = (HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY)
_NIGHTS = ("21:00–07:00", "22:00–08:00", "23:00–07:00", "00:00–09:00")
_PLACES = {"channel": "Ping me in the game's channel", "dm": "Send me one DM for all my games"}
CONFIRMING: dict[Confirming, str] = {
    "always": "Confirm every move that cannot be undone",
    "menus": "Confirm unless a green button names the move",
    "warnings": "Confirm only moves with a warning",
}
WELCOME = (
    "Nothing here needs an answer, but you can choose when I may ping you. "
    "`/settings` brings this back."
)


def settings_card(person: Preferences, now: float, notice: str = "", news: str = "") -> Card:
    card = Card(news, GREY).text(
        "### Your reminders" if notice == WELCOME else "### Your settings", notice
    )
    card.text(*_summary(person, now))

    delays = sorted({*_DELAYS, person.remind_after or DAY})
    reminders = {f"{delay:.0f}s": f"Remind me after {_words(delay)}" for delay in delays}
    delay = f"{person.remind_after:.0f}s" if person.remind_after else "never"
    _menu(card, "remind", reminders | {"never": "Never remind me"}, delay)

    night = str(person.quiet or "off")
    nights = {each: f"Quiet {each}" for each in (*_NIGHTS, night)}
    _menu(card, "quiet", nights | {"off": "No quiet hours"}, night)
    _menu(card, "where", _PLACES, "dm" if person.takes_dms else "channel")
    if notice != WELCOME:  # a newcomer has not yet seen a move
        _menu(
            card,
            "confirm",
            {str(key): label for key, label in CONFIRMING.items()},
            person.confirming,
        )
    return card.buttons(
        Button("Time zone", "setting-form:zone"),
        Button("Other quiet hours", "setting-form:quiet"),
        Button("Other delay", "setting-form:remind"),
    )


def away_lines(person: Preferences, now: float) -> Iterator[str]:
    if back_at := person.back_at(now):
        yield f"You are away until {moment(back_at, 'f')}. `/back` ends that early."
    if plan := person.plan(now):
        span = f"from {moment(plan[0], 'f')} until {moment(plan[1], 'f')}"
        yield f"You will be away {span}." + ("" if back_at else " `/back` calls that off.")


def zone_hint(person: Preferences) -> str:
    return "" if person.zone else "-# I read your times as UTC. `/settings` sets your time zone."


def _summary(person: Preferences, now: float) -> Iterator[str]:
    if delay := person.remind_after:
        yield (
            f"**First reminder:** after {_words(delay)}, then less and less often. "
            f"For a turn that began now: {moment(person.awake(now + delay), 'f')}."
        )
    else:
        yield "**Reminders:** never. You still hear of a new turn, a nudge and a deadline."
    clock = f"{datetime.fromtimestamp(now, person.local):%H:%M}"
    zone = plain(person.zone.replace("_", " ")) if person.zone else "not set, so UTC"
    yield f"**Time zone:** {zone}, where it is {clock} now."
    if person.zone and is_fixed_offset(person.zone):
        yield "-# That offset never changes. A city would follow summer time."
    if quiet := person.quiet:
        yield f"**Quiet hours:** {quiet}. No ping and no deadline falls in them."
    if person.by_dm and person.dms_closed:
        yield (
            "**I could not DM you**, so I ping you in the channel. "
            "Allow DMs from this server's members, then choose DMs again."
        )
    yield from away_lines(person, now)


def _menu(card: Card, key: str, labels: Mapping[str, str], chosen: str) -> None:
    choices = (Choice(label, value, chosen=value == chosen) for value, label in labels.items())
    card.menu(f"setting:{key}", labels[chosen], choices)


def _words(seconds: float) -> str:
    return in_words(timedelta(seconds=seconds))
