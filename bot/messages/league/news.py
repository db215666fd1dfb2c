"""A league's posts in its channel. Only someone who must act is pinged."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.community.leagues.results import FORFEITS_UNTIL_WITHDRAWN
from bot.community.leagues.season import Season
from bot.community.leagues.tables import DAYS_STUCK
from bot.messages.card import GREY, Button, Card, primary
from bot.messages.league import words
from bot.messages.league.cards import game_line, heading, sign_up_card
from bot.messages.league.standings import add_standings
from bot.messages.names import bold
from bot.messages.ping import Ping
from bot.store.community import league_posts as posts
from bot.tables.seating import FORMER_PLAYER
from bot.text import mention, plain
from rules.record import listed

_MOST_GAMES_LISTED = 8


@dataclass(frozen=True)
class PingFor:
    ping: Ping
    user_id: int


async def news_message(
    season: Season, post: posts.LeaguePost, threads: Mapping[int, int], *, picture: bool
) -> Card | PingFor:
    news, by = post.news, mention(post.user_id) if post.user_id else ""
    match news:
        case posts.SignUpOpened() | posts.SignUpChanged():
            return sign_up_card(season)
        case posts.RoundBegan():
            return await _round(season, news.round, threads, picture)
        case posts.Ended():
            return await _ending(season, by, picture)
        case posts.Withdrew():
            return _note(season, _withdrawal(season, news, by))
        case posts.Replaced():
            return _replacement(season, news, by)
        case posts.Corrected():
            return _note(season, _correction(season, news, by))
        case posts.Replayed():
            players = listed(bold(season.names[each]) for each in news.players)
            cause = f"{players} tied" if news.tied else f"the game of {players} was called off"
            return _note(season, f"{cause}, so they play again.")
        case posts.Stuck():
            return _stuck(season, news)


def _note(season: Season, text: str, user_id: int | None = None) -> Card | PingFor:
    text = f"{plain(words.title(season.league))}: {text}"
    button = Button("Standings", f"league:{season.league.id}")
    return PingFor(Ping(text, [button]), user_id) if user_id else Card(text, GREY).buttons(button)


async def _round(season: Season, number: int, threads: Mapping[int, int], picture: bool) -> Card:
    league, games = season.league, season.of_round(number)
    card = Card(f"{heading(season)}\n**{words.round_name(season, number)}**")
    # Before any game, a table of noughts would say nothing.
    if number > 1 or league.format == "knock-out":
        await add_standings(card, season, picture=picture)
    if len(games) <= _MOST_GAMES_LISTED:
        # A thread's name says who plays in it.
        lines = (
            f"<#{threads[each.number]}>" if each.number in threads else game_line(season, each, {})
            for each in games
        )
        card.text(*(f"- {line}" for line in lines))
    else:
        card.text("-# Each game has a thread of its own. **Standings** links to yours.")
    return card.buttons(
        primary("Standings", f"league:{league.id}"),
        Button("Games", f"league-round:{league.id}:{number}"),
    )


async def _ending(season: Season, by: str, picture: bool) -> Card | PingFor:
    league, champion = season.league, season.champion()
    if league.status == "cancelled":
        return _note(season, f"{by} has cancelled the league. Games in play go on as friendlies.")
    verdict = "Nobody" if champion is None else bold(season.names[champion])
    card = Card(f"{heading(season)}\n{verdict} is the champion.")
    await add_standings(card, season, picture=picture)
    return card.text(f"-# {words.scoring(league)}").buttons(
        primary("Standings", f"league:{league.id}"),
        Button("New season", f"league-again:{league.id}"),
    )


def _withdrawal(season: Season, news: posts.Withdrew, by: str) -> str:
    name = bold(season.names[news.player])
    if news.vanished:
        return f"{name} is withdrawn after {FORFEITS_UNTIL_WITHDRAWN} forfeits on time."
    return f"{by} has withdrawn {name}." if by else f"{name} has withdrawn."


def _replacement(season: Season, news: posts.Replaced, by: str) -> Card | PingFor:
    members = {member.id: member for member in season.members}
    former, heir = members.get(news.former_member_id or 0), members.get(news.member_id)
    name = bold(former.name if former else FORMER_PLAYER)
    if heir is None:
        return _note(season, f"{by} has replaced {name}.")
    is_own = former and former.user_id == heir.user_id
    place = "your place back" if is_own else f"the place of {name}, with its results"
    return _note(season, f"{mention(heir.user_id)}, {by} has given you {place}.", heir.user_id)


def _correction(season: Season, news: posts.Corrected, by: str) -> str:
    after, before = (plain(words.outcome(season, each)) for each in (news.after, news.before))
    champion = season.champion()
    lines = (
        f"{by} has set a result of round {news.after.round}.",
        f"**{after}**",
        f"-# It was: {before}" if news.before.decided else "-# The game was not finished.",
        "" if champion is None else f"{bold(season.names[champion])} is the champion.",
    )
    return "\n".join(filter(None, lines))


def _stuck(season: Season, news: posts.Stuck) -> Card | PingFor:
    games = season.of_round(news.round)
    named = "; ".join(plain(words.outcome(season, games[each])) for each in news.numbers[:5])
    text = (
        f"a game is held up ({named}). It is shelved, or I cannot open or post in its thread: I "
        "need Create Public Threads and Send Messages in Threads. Its players can use "
        f"`/game relocate`, or the organiser can set its result. After {DAYS_STUCK} days, a table "
        "that is still held up starts again in a new thread."
    )
    return _note(season, text, season.organiser_id)
