"""Phrases that a league's cards share."""

from fractions import Fraction
from itertools import groupby

from bot.community.leagues import results
from bot.community.leagues.season import Season
from bot.community.leagues.standings import TIE_BREAKS, TieBreak, winner
from bot.messages.wording.installed import not_installed
from bot.store.community.leagues import Format, League, Pairing
from bot.text import plain, shortened
from rules import GAMES
from rules.record import counted, listed

FORMATS: dict[Format, str] = {
    "round-robin": "Round robin",
    "swiss": "Swiss",
    "knock-out": "Knock-out",
}
# The label of each in a table, and what it is.
TIE_BREAK_WORDS: dict[TieBreak, tuple[str, str]] = {
    "head-to-head": ("H2H", "games among those tied"),
    "opponents": ("Opp", "opponents' points"),
    "beaten": ("Beat", "beaten opponents' points"),
    "wins": ("Wins", "wins"),
}
_HOW_DECIDED = {"forfeit": " (forfeit)", "seed": " (on seed)", "corrected": " (organiser's ruling)"}


def title(league: League) -> str:
    """Plain text."""
    return league.name if league.season == 1 else f"{league.name}, season {league.season}"


def figure(points: Fraction) -> str:
    return f"{round(float(points), 2):g}"


def round_name(season: Season, number: int) -> str:
    league, plan = season.league, season.plan
    if league.format == "knock-out":
        late = ["Final", "Semi-finals", "Quarter-finals"][: 3 if league.table_size == 2 else 2]
        if plan.rounds - number < len(late):
            return late[plan.rounds - number]
    return f"Round {number}"


def progress(season: Season) -> str:
    league, plan = season.league, season.plan
    if league.status != "running":
        return {"sign-up": "Sign-up", "finished": "Finished"}.get(league.status, "Cancelled")
    name = round_name(season, max(league.round, 1))
    return f"{name} of {plan.rounds}" if plan.rounds_are_fixed and name[-1].isdigit() else name


def settings(league: League) -> str:
    game = GAMES.get(league.game)
    if game is None:
        return f"{not_installed(league.game)} The league waits until it is back."
    options = (
        f"{option.label}: {league.options.get(key, option.default)}"
        for key, option in game.options.items()
        if not option.players or league.table_size in option.players
    )
    parts = (game.title, FORMATS[league.format], f"{league.table_size} to a table")
    return plain(" · ".join((*parts, f"Pace: {league.pace}", *options)))


def scoring(league: League) -> str:
    """How it is won, with its tie-breaks in order."""
    if league.format == "knock-out":
        return (
            "One player goes on from each table. Those who tie play again, up to "
            f"{counted(results.MOST_REPLAYS, 'time')}, and then the higher seed goes on."
        )
    points = (
        "A win is 1 point and a draw ½"
        if league.table_size == 2
        else "First place is 1 point and last 0, with even steps between"
    )
    breaks = (TIE_BREAK_WORDS[each] for each in TIE_BREAKS[league.format])
    named = (f"{words} ({label})" if n < 2 else words for n, (label, words) in enumerate(breaks))
    bye = "; a bye is 1" if league.format == "swiss" else ""
    return f"{points}{bye}. Tie-breaks: {', '.join(named)}, seed."


def deadlines(league: League) -> str:
    if league.pace == "no deadline":
        return "Turns have no deadline."
    return (
        f"A turn may take {league.pace}. Running out of time forfeits the game, and "
        f"{results.FORFEITS_UNTIL_WITHDRAWN} such forfeits withdraw you."
    )


def outcome(season: Season, pairing: Pairing) -> str:
    """Who plays whom, or how they fared. Plain text."""
    everyone, players = season.names, pairing.players
    names = {player: shortened(everyone[player], 24) for player in players}
    if not players:
        return "Nobody is left to play"
    if not pairing.decided:
        replay = " (replay)" if pairing.replays else ""
        return " v ".join(names[player] for player in pairing.playing) + replay
    if len(players) == 1:
        return f"{names[players[0]]} has {'left' if pairing.forfeits else 'a bye'}"
    if pairing.decided == "void" or set(pairing.forfeits) == set(players):
        return f"{' v '.join(names.values())}: counts for nobody"
    through = winner(pairing) if season.league.format == "knock-out" else None

    def place(player: int) -> tuple[bool, int]:
        return player != through, pairing.places[player]

    ranked = groupby(sorted(players, key=place), place)
    best, *rest = (listed(names[player] for player in level) for _, level in ranked)
    text = f"{best} beat {', then '.join(rest)}" if rest else f"{best} drew"
    return text + _HOW_DECIDED.get(pairing.decided, "")
