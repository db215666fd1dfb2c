"""The organiser's private panel."""

from collections.abc import Sequence

from discord import ui

from bot.community.leagues.season import Season
from bot.messages.card import RED, Button, Card, Choice, confirming, danger
from bot.messages.league import words
from bot.messages.league.cards import heading, round_buttons
from bot.messages.names import bold
from bot.store.community.leagues import League, Pairing
from bot.tables.options import TABLE_OPTIONS
from bot.text import plain
from rules import GAMES
from rules.game import Option
from rules.record import listed

# Among the players of a finishing order: all who are not yet placed are level, or nobody scores.
LEVEL, VOID = "level", "void"
_MOST_CHOICES = 25


def panel(season: Season, news: str = "") -> Card:
    league = season.league
    card = Card().text(heading(season), news or words.progress(season))
    signing_up, running = league.status == "sign-up", league.status == "running"
    if signing_up and league.game in GAMES:
        for key, option in GAMES[league.game].options.items():
            if not option.players or league.table_size in option.players:
                value = league.options.get(key, option.default)
                _option_menu(card, f"league-option:{league.id}:{key}", option, value)
        _option_menu(card, f"league-pace:{league.id}", TABLE_OPTIONS["pace"], league.pace)
    played = running or league.status == "finished"
    return card.buttons(
        Button("Set a result", f"league-results:{league.id}:{league.round}") if played else None,
        Button("Replace a player", f"league-players:{league.id}") if running else None,
        Button("Remove a player", f"league-players:{league.id}") if signing_up else None,
        Button("New season", f"league-again:{league.id}") if league.status == "finished" else None,
        danger("Cancel league", f"league-cancel:{league.id}") if signing_up or running else None,
    )


def cancelling_card(league: League) -> Card:
    text = f"Cancel {bold(words.title(league))}? That cannot be taken back. Games in play go on."
    return Card(text, RED).buttons(
        danger("Cancel it", f"league-cancelled:{league.id}"), _back(league)
    )


def players_card(season: Season) -> Card:
    league, out = season.league, season.out
    if league.status == "sign-up":
        handler, question = "league-remove", "Whom do you take off the list?"
        choices = [Choice(member.name, str(member.user_id)) for member in season.members]
    else:
        handler, question = "league-player", "Whom do you replace or withdraw?"
        choices = [
            Choice(name, str(n), f"Seed {n + 1}" + (", has left" if n in out else ""))
            for n, name in enumerate(season.names)
        ]
    card = Card(question if choices else "Nobody has joined yet.")
    _menus(card, f"{handler}:{league.id}", sorted(choices, key=lambda each: each.label.casefold()))
    return card.buttons(_back(league))


def player_card(season: Season, player: int) -> Card:
    league = season.league
    card = Card(
        f"Who takes the place of {bold(season.names[player])}? They get its results, and its seat "
        "and secrets in the present game. The channel is told."
    )
    card.control(ui.UserSelect(custom_id=f"league-replace:{league.id}:{player}"))
    withdraw = danger("Withdraw them instead", f"league-drop:{league.id}:{player}")
    return card.buttons(None if player in season.out else withdraw, _back(league))


def results_card(season: Season, number: int) -> Card:
    league = season.league
    card = Card(f"**{words.round_name(season, number)}**: which game's result do you set?")
    games = (each for each in season.of_round(number) if len(each.players) > 1)
    choices = [Choice(words.outcome(season, each), str(each.number)) for each in games]
    _menus(card, f"league-result:{league.id}:{number}", choices)
    return card.buttons(*round_buttons(league, "league-results", number), _back(league))


def order_card(season: Season, pairing: Pairing, order: Sequence[str]) -> Card:
    """Asks for the next of the finishing order."""
    names, is_knock_out = season.names, season.league.format == "knock-out"
    choices = [
        Choice(listed(names[player] for player in side), str(side[0]))
        for side in sides(pairing)
        if str(side[0]) not in order
    ]
    if not is_knock_out:
        choices.append(Choice("The rest are level" if order else "A draw", LEVEL))
        choices += [] if order else [Choice("It counts for nobody", VOID)]
    question = "Who came next?" if order else "Who won?"
    card = Card(f"{plain(words.outcome(season, pairing))}\n**{question}**")
    card.menu(f"league-order:{_address(pairing, order)}", question, choices)
    return card.buttons(_back(season.league))


def ruling_card(season: Season, pairing: Pairing, ruled: Pairing, order: Sequence[str]) -> Card:
    card = Card().text(
        f"**{plain(words.outcome(season, ruled))}**",
        "" if pairing.decided else "The game in play is called off.",
        "The channel is told that you set this. Ratings do not change.",
    )
    confirm = confirming("Set the result", f"league-rule:{_address(pairing, order)}")
    return card.buttons(confirm, _back(season.league))


def sides(pairing: Pairing) -> list[list[int]]:
    return pairing.teams or [[player] for player in pairing.players]


def _address(pairing: Pairing, order: Sequence[str]) -> str:
    return ":".join(map(str, (pairing.league_id, pairing.round, pairing.number, *order)))


def _option_menu(card: Card, custom_id: str, option: Option, value: str) -> None:
    choices = (
        Choice(f"{option.label}: {each}", each, detail, chosen=each == value)
        for each, detail in option.choices.items()
    )
    card.menu(custom_id, option.label, choices)


def _menus(card: Card, custom_id: str, choices: Sequence[Choice]) -> None:
    for start in range(0, len(choices), _MOST_CHOICES):
        part = choices[start : start + _MOST_CHOICES]
        hint = "Choose" if len(part) == len(choices) else f"From {part[0].label}"
        card.menu(f"{custom_id}:{start}", hint, part)


def _back(league: League) -> Button:
    return Button("Back", f"league-panel:{league.id}")
