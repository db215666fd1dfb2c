"""What anyone may see of a league: its sign-up, its standings, and each round's games."""

from collections.abc import Mapping, Sequence

from bot.community.leagues import sign_up
from bot.community.leagues.season import Season
from bot.messages.card import GREY, RED, Button, Card, Choice, confirming, danger, primary
from bot.messages.league import words
from bot.messages.league.standings import add_standings, bracket_pages
from bot.messages.names import bold
from bot.store.community.leagues import League, Pairing
from bot.tables.upkeep.installed import title_of
from bot.text import mention, moment, plain, shortened
from rules.record import counted


def heading(season: Season) -> str:
    return f"## {plain(words.title(season.league))}"


def sign_up_card(season: Season) -> Card:
    league, count = season.league, len(season.members)
    if league.status == "cancelled" and not league.size:
        return Card(f"{heading(season)}\nSign-up closed without a league.", GREY)
    card = Card(colour=GREY) if league.size else Card()
    card.text(heading(season), words.settings(league))
    if league.size:
        card.text(f"Started, with {league.size} players.", f"-# {words.scoring(league)}")
        return card.buttons(Button("Standings", f"league:{league.id}"))
    plan = season.plan
    about = "" if plan.rounds_are_fixed else "at least "
    length = f", so {about}{counted(plan.rounds, 'round')}" if count >= league.table_size else ""
    names = ", ".join(plain(shortened(member.name, 20)) for member in season.members)
    card.text(f"**{count} of up to {sign_up.MOST_PLAYERS} players**{length}", names)
    organiser = mention(season.organiser_id) if season.organiser_id else "An admin"
    card.text(
        f"-# {words.scoring(league)}",
        f"-# {words.deadlines(league)}",
        f"-# {organiser} starts it, or sign-up lapses {moment(sign_up.lapses_at(league))}.",
    )
    return card.buttons(
        primary("Join", f"league-join:{league.id}"),
        Button("Leave", f"league-leave:{league.id}"),
        Button("Rules", f"rules:{league.game}"),
        Button("Manage", f"league-manage:{league.id}"),
        confirming("Start", f"league-start:{league.id}"),
    )


async def standings_card(
    season: Season, user_id: int, threads: Mapping[int, int], *, picture: bool, page: int = 0
) -> Card:
    """Private, so it can lead with the asker's own game."""
    league, member = season.league, season.member(user_id)
    card = Card(f"{heading(season)}\n{words.progress(season)}{_champion(season)}")
    player = member.player if member and league.status == "running" else None
    own = [each for each in season.of_round(league.round) if player in each.players]
    card.text(*(f"Your game: {game_line(season, each, threads)}" for each in own))
    await add_standings(card, season, picture=picture, page=page)
    card.text(f"-# {words.settings(league)}", f"-# {words.scoring(league)}")
    pages = bracket_pages(season) if picture else 1
    earlier = (min(page or pages, pages) - 2) % pages + 1
    may_leave = player is not None and player not in season.out
    return card.buttons(
        Button("Games", f"league-games:{league.id}:{league.round}"),
        Button("As text", f"league-text:{league.id}")
        if picture
        else Button("As picture", f"league-page:{league.id}:0"),
        Button(f"From round {earlier}", f"league-page:{league.id}:{earlier}")
        if pages > 1
        else None,
        Button("Withdraw", f"league-withdraw:{league.id}") if may_leave else None,
        Button("Manage", f"league-manage:{league.id}"),
    )


def games_card(season: Season, number: int, threads: Mapping[int, int]) -> Card:
    league = season.league
    card = Card(f"{heading(season)}\n**{words.round_name(season, number)}**")
    card.text(*(f"- {game_line(season, each, threads)}" for each in season.of_round(number)))
    return card.buttons(
        *round_buttons(league, "league-games", number),
        Button("Standings", f"league-page:{league.id}:0"),
    )


def round_buttons(league: League, handler: str, number: int) -> list[Button]:
    return [
        Button(f"Round {each}", f"{handler}:{league.id}:{each}")
        for each in (number - 1, number + 1)
        if 1 <= each <= league.round
    ]


def game_line(season: Season, pairing: Pairing, threads: Mapping[int, int]) -> str:
    thread = f" <#{threads[pairing.number]}>" if pairing.number in threads else ""
    return plain(words.outcome(season, pairing)) + thread


def withdrawal_card(league: League) -> Card:
    text = (
        f"Withdraw from {bold(words.title(league))}? You forfeit the game that you are playing, "
        "and the channel is told. Your earlier results stand."
    )
    return Card(text, RED).buttons(
        danger("Withdraw", f"league-withdrawn:{league.id}"),
        Button("Stay", f"league-page:{league.id}:0"),
    )


def list_card(leagues: Sequence[League]) -> Card:
    if not leagues:
        return Card("There is no league here yet. `/league new` opens one.", GREY)
    choices = (
        Choice(words.title(each), str(each.id), f"{title_of(each.game)} · {each.status}")
        for each in leagues
    )
    return Card("## Leagues").menu("league-pick", "Choose a league", choices)


def _champion(season: Season) -> str:
    champion = season.champion()
    return "" if champion is None else f": {bold(season.names[champion])} is the champion."
