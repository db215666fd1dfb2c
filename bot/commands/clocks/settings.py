"""`/settings`, its menus and forms, and its offer to a newcomer."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime, time, timedelta

from discord import app_commands

from bot.clocks.breaks import changing_preferences
from bot.commands.clicks import click
from bot.commands.groups import offered
from bot.commands.request import Interaction, Reply, Request, answering
from bot.messages.card import form, text_field
from bot.messages.clocks.preferences import CONFIRMING, WELCOME, settings_card
from bot.messages.clocks.typed_times import suggestions, which_one
from bot.store.people import preferences
from bot.store.people.preferences import Preferences
from bot.text import plain
from bot.times.durations import in_words, read_duration
from bot.times.errors import AmbiguousTime, UnreadableTime
from bot.times.quiet_hours import QuietHours
from bot.times.zones import find_zones, place_label, read_zone

_SOONEST, _LATEST = timedelta(minutes=10), timedelta(days=14)
_NONE = ("never", "off", "no", "none")
# The button that answers a question about each setting.
_ANSWERS = {"remind": "remind-after", "zone": "zone-is", "quiet": "quiet-from"}
_FORMS = {
    "zone": ("Time zone", "Your nearest large city", "Berlin"),
    "quiet": ("Quiet hours", "From when to when, or off", "10pm to 8am"),
    "remind": ("First reminder", "How long into your turn, or never", "2d 4h"),
}


@offered(in_dms=True)
@app_commands.command(
    description="Choose when and where you are pinged and reminded, and what you confirm"
)
@app_commands.describe(
    remind="How long into your turn the first reminder comes: 90m, 2 days, or never",
    zone="Your time zone: start typing a city",
    quiet="Hours without pings or deadlines: 22:00-08:00, or off",
    where="Pings in each game's channel, or one DM for all your games",
    confirm="Which moves that cannot be undone get a page with Confirm",
)
@app_commands.choices(
    where=[
        app_commands.Choice(name="Channel", value="channel"),
        app_commands.Choice(name="DM", value="dm"),
    ],
    confirm=[app_commands.Choice(name=label, value=key) for key, label in CONFIRMING.items()],
)
async def settings(
    interaction: Interaction,
    remind: str = "",
    zone: str = "",
    quiet: str = "",
    where: str = "",
    confirm: str = "",
) -> None:
    async with answering(interaction) as request:
        await _set(
            request,
            {"zone": zone, "quiet": quiet, "remind": remind, "where": where, "confirm": confirm},
        )


@settings.autocomplete("zone")
async def suggest_zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    now = datetime.fromtimestamp(interaction.client.manager.now(), UTC)
    return [app_commands.Choice(name=place_label(p, now), value=p.key) for p in find_zones(typed)]


@settings.autocomplete("quiet")
async def show_quiet_hours(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return _readings(typed, lambda text: QuietHours.read(text, UTC), ("22:00-08:00", "off"))


@settings.autocomplete("remind")
async def show_delay(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return _readings(typed, _read_delay, ("4 hours", "1 day", "never"))


def _readings(
    typed: str, read: Callable[[str], object], examples: tuple[str, ...]
) -> list[app_commands.Choice[str]]:
    if not typed.strip() or _is_none(typed):
        offered = [typed.strip()] if typed.strip() else examples
        return [app_commands.Choice(name=each, value=each) for each in offered]
    return suggestions(typed, read, Preferences(user_id=0), 0)


@click("setting", Reply.IN_PLACE)
async def set_one(request: Request, key: str) -> None:
    await _set(request, {key: request.values[0]})


@click("setting-form", Reply.UNDECIDED)
async def ask_for_one(request: Request, key: str) -> None:
    title, label, hint = _FORMS[key]
    await request.ask(form(f"setting:{key}", title, text_field(label, hint=hint, required=True)))


@click("remind-after", Reply.IN_PLACE)
async def set_delay(request: Request, seconds: str) -> None:
    await _set(request, {"remind": f"{seconds}s"})


@click("zone-is", Reply.IN_PLACE)
async def set_chosen_zone(request: Request, key: str) -> None:
    await _set(request, {"zone": key})


@click("quiet-from", Reply.IN_PLACE)
async def set_chosen_quiet_hours(request: Request, hours: str) -> None:
    """Not read again, as the person has confirmed them however unlikely they are."""
    async with changing_preferences(request.manager, request.person.id) as person:
        person.quiet_from, person.quiet_until = (
            f"{time.fromisoformat(each):%H:%M}" for each in hours.split("-")
        )
    await request.show(settings_card(person, request.manager.now()))


async def welcome(request: Request, news: str = "") -> None:
    """Tell someone who has taken a seat any `news`, and once in their life offer the settings."""
    manager, user_id = request.manager, request.person.id
    if await preferences.stored(manager.database.reads, user_id) is None:
        async with changing_preferences(manager, user_id) as person:
            card = settings_card(person, manager.now(), WELCOME, news or "You are in.")
        await (request.show if news else request.whisper)(card)
    elif news:
        await request.show(news)


async def _set(request: Request, typed: Mapping[str, str]) -> None:
    """Keep each setting that can be read, and say why the others cannot."""
    problems, questions = [], {}
    async with changing_preferences(request.manager, request.person.id) as person:
        for key, text in typed.items():
            try:
                if text.strip():
                    _SETTERS[key](person, text.strip())
            except AmbiguousTime as ambiguity:
                questions[key] = ambiguity
            except UnreadableTime as error:
                problems.append(f"⚠️ **{_FORMS[key][0]} not changed.** {plain(str(error))}")
    now = request.manager.now()
    cards = [which_one(each, person, _ANSWERS[key], now) for key, each in questions.items()]
    first, *others = cards or [settings_card(person, now, "\n".join(problems))]
    await request.show(first.text(*problems) if cards else first)
    for card in others:
        await request.whisper(card)


def _is_none(text: str) -> bool:
    return text.strip().casefold().rstrip(".") in _NONE


def _set_delay(person: Preferences, text: str) -> None:
    person.remind_after = None if _is_none(text) else _read_delay(text).total_seconds()


def _read_delay(text: str) -> timedelta:
    delay = read_duration(text)
    if not _SOONEST <= delay <= _LATEST:
        raise UnreadableTime(f"Choose from {in_words(_SOONEST)} to {in_words(_LATEST)}, or never.")
    return delay


def _set_zone(person: Preferences, text: str) -> None:
    person.zone = read_zone(text).key


def _set_quiet(person: Preferences, text: str) -> None:
    if _is_none(text):
        person.quiet_from = person.quiet_until = None
    else:
        quiet = QuietHours.read(text, person.local)
        person.quiet_from, person.quiet_until = f"{quiet.start:%H:%M}", f"{quiet.end:%H:%M}"


def _set_place(person: Preferences, text: str) -> None:
    person.by_dm, person.dms_closed = text == "dm", False


def _set_confirming(person: Preferences, text: str) -> None:
    person.confirming = next((key for key in CONFIRMING if key == text), person.confirming)


_SETTERS: dict[str, Callable[[Preferences, str], None]] = {
    "remind": _set_delay,
    "zone": _set_zone,
    "quiet": _set_quiet,
    "where": _set_place,
    "confirm": _set_confirming,
}
