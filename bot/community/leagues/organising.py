"""What may be done to a league once it runs. Each of these is told in public."""

from collections.abc import Mapping

from bot.community.leagues import results, rounds
from bot.community.leagues.errors import Why
from bot.community.leagues.season import Season
from bot.community.leagues.standings import winner
from bot.store.community import bookings, leagues
from bot.store.community.league_posts import Corrected, Ended, Replaced, SignUpChanged, Withdrew
from bot.store.community.leagues import Member, Pairing
from bot.store.database import Sql
from bot.tables.errors import Refused
from bot.tables.loaded import Person
from rules.saving import copied


def withdraw(season: Season, player: int, by: int | None = None) -> None:
    """Their results stand, and they forfeit the game that they are playing."""
    _require_running(season)
    if player in season.out:
        raise Refused(Why.ALREADY_OUT)
    season.league.withdrawn.append(player)
    season.post(Withdrew(player), by)


async def replace(sql: Sql, season: Season, player: int, heir: Person, by: int) -> None:
    """The newcomer takes over the place, with its points and its seat at the present table.

    Someone who has withdrawn can be given their own place back.
    """
    _require_running(season)
    former, own = season.holders.get(player), season.member(heir.id)
    if own and (own is not former or player not in season.out):
        raise Refused(Why.THEY_ARE_IN)
    if former:
        former.replaced = True
    league = season.league
    member = Member(league_id=league.id, user_id=heir.id, name=heir.name, player=player)
    await leagues.save_member(sql, member)
    season.members.append(member)
    league.withdrawn = [each for each in league.withdrawn if each != player]
    for pairing in season.pairings:
        pairing.late = [each for each in pairing.late if each != player]
        if pairing.booking_id and player in pairing.playing:
            await rounds.release_table(sql, pairing)
    season.post(Replaced(former.id if former else None, member.id), by)


async def correct(
    sql: Sql, season: Season, pairing: Pairing, places: Mapping[int, int] | None, by: int
) -> None:
    """Set a result, or with None make it count for nobody. A game in play is called off."""
    if season.league.status not in ("running", "finished"):
        raise Refused(Why.NOT_RUNNING)
    before = copied(pairing, Pairing)
    if not pairing.decided:
        await rounds.release_table(sql, pairing)
    results.rule(pairing, places)
    if season.league.format == "knock-out":
        await _send_winner_on(sql, season, before, pairing)
    season.post(Corrected(before, pairing), by)


async def cancel(sql: Sql, season: Season, by: int) -> None:
    """Games in play go on, but count for no league."""
    league = season.league
    if league.status not in ("sign-up", "running"):
        raise Refused(Why.NOT_RUNNING)
    season.post(Ended() if league.status == "running" else SignUpChanged(), by)
    league.status = "cancelled"
    for pairing in season.undecided:
        if pairing.booking_id:
            await bookings.remove(sql, pairing.booking_id)
        pairing.booking_id = None
        results.decide(pairing, "void", {})


async def _send_winner_on(sql: Sql, season: Season, before: Pairing, after: Pairing) -> None:
    """The next round's game starts again with the right player, unless it is over."""
    wrong, right = winner(before), winner(after)
    if wrong == right or right is None or after.round == season.league.round:
        return
    later = next((each for each in season.of_round(after.round + 1) if wrong in each.players), None)
    if later is None or later.decided:
        raise Refused(Why.NEXT_ROUND_DECIDED)
    await rounds.release_table(sql, later)
    later.players = [right if each == wrong else each for each in later.players]
    later.playing, later.replays, later.forfeits = later.players[:], 0, []


def _require_running(season: Season) -> None:
    if season.league.status != "running":
        raise Refused(Why.NOT_RUNNING)
