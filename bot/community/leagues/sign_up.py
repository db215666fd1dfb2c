"""Opening a league, joining it, and starting it."""

import secrets
from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from bot.community import ratings
from bot.community.leagues.errors import TooFewPlayers, Why
from bot.community.leagues.season import Season
from bot.store.community import league_posts, leagues, standings
from bot.store.community.league_posts import SignUpChanged, SignUpOpened
from bot.store.community.leagues import League, Member
from bot.store.database import Sql
from bot.store.people.preferences import DAY
from bot.tables import errors
from bot.tables.errors import AgainstRules, Refused
from bot.tables.loaded import Person
from bot.tables.options import TABLE_OPTIONS
from bot.tables.upkeep.installed import installed_game

MOST_PLAYERS = 64
MOST_A_SERVER, MOST_AN_ORGANISER = 20, 5
SIGN_UP_DAYS = 30
_UNRATED = 1000


async def open_league(sql: Sql, league: League, organiser_id: int) -> int:
    game = installed_game(league.game)
    if not game.refereed:
        raise Refused(Why.NO_RULES)
    organisers = await leagues.organisers_of_unfinished(sql, league.guild_id)
    if len(organisers) >= MOST_A_SERVER:
        raise Refused(Why.TOO_MANY_HERE)
    if organisers.count(organiser_id) >= MOST_AN_ORGANISER:
        raise Refused(Why.TOO_MANY_OF_YOURS)
    if league.table_size not in game.player_counts:
        _require_playable(league)  # the options may still be changed to suit any other size
    league.options = game.lobby_options(league.options)
    league.seed = secrets.randbits(48)
    league_id = await leagues.add(sql, league, organiser_id)
    await league_posts.add(sql, league_id, SignUpOpened(), None)
    return league_id


async def open_next_season(
    sql: Sql, season: Season, organiser_id: int, place: tuple[int, int], now: float
) -> int:
    """With the same settings, in the channel and parent of `place`. All must join again."""
    earlier = season.league
    if earlier.status != "finished":
        raise Refused(Why.NOT_FINISHED)
    later = await leagues.whole(sql, earlier.next_season_id or 0)
    if later and later[0].status != "cancelled":
        raise Refused(Why.SEASON_OPENED)
    league = replace(earlier, season=earlier.season + 1, opened_at=now, status="sign-up", size=0)
    league = replace(league, round=0, withdrawn=[], message_id=None, next_season_id=None)
    league.channel_id, league.parent_id = place
    earlier.next_season_id = await open_league(sql, league, organiser_id)
    return earlier.next_season_id


def join(season: Season, person: Person) -> None:
    _require_sign_up(season)
    if season.member(person.id):
        raise Refused(Why.ALREADY_IN)
    if len(season.members) >= MOST_PLAYERS:
        raise Refused(Why.FULL)
    season.members.append(Member(league_id=season.league.id, user_id=person.id, name=person.name))


def leave(season: Season, user_id: int) -> None:
    _require_sign_up(season)
    member = season.member(user_id)
    if member is None:
        raise Refused(Why.NOT_IN)
    season.members.remove(member)


def choose(season: Season, key: str, value: str, *, of_table: bool) -> None:
    """Set one of the game's options, or the pace."""
    _require_sign_up(season)
    league = season.league
    offered = {"pace": TABLE_OPTIONS["pace"]} if of_table else installed_game(league.game).options
    if key not in offered or value not in offered[key].choices:
        raise Refused(errors.Why.CHOICE_NOT_OFFERED)
    if of_table:
        league.pace = value
    else:
        league.options[key] = value


async def start(sql: Sql, season: Season) -> None:
    """Players are seeded by their rating in this game on this server, and then by lot."""
    _require_sign_up(season)
    league = season.league
    _require_playable(league)
    if len(season.members) < league.table_size:
        raise TooFewPlayers(league.table_size)
    rated = await standings.ratings(sql, league.guild_id, league.game)
    _seed(season, {each.user_id: ratings.points(each) for each in rated})
    league.status, league.size = "running", len(season.members)


def lapses_at(league: League) -> float:
    return league.opened_at + SIGN_UP_DAYS * DAY


def close_if_lapsed(season: Season, now: float) -> None:
    if season.league.status == "sign-up" and now >= lapses_at(season.league):
        season.league.status = "cancelled"
        season.post(SignUpChanged())


def _seed(season: Season, points: Mapping[int, int]) -> None:
    drawn = Random(season.league.seed).sample(season.members, len(season.members))
    for player, member in enumerate(sorted(drawn, key=lambda m: -points.get(m.user_id, _UNRATED))):
        member.player = player


def _require_playable(league: League) -> None:
    game = installed_game(league.game)
    try:
        game.full_options(league.table_size, league.options)
    except ValueError as error:
        raise AgainstRules(str(error), ()) from None


def _require_sign_up(season: Season) -> None:
    if season.league.status != "sign-up":
        raise Refused(Why.SIGN_UP_CLOSED)
