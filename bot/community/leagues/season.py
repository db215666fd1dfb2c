"""A league as it was loaded, and changing it in one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.community.leagues.errors import Why
from bot.community.leagues.pairing import Plan
from bot.community.leagues.standings import Standing, standings, winner
from bot.store.community import league_posts, leagues
from bot.store.community.league_posts import News
from bot.store.community.leagues import League, Member, Pairing
from bot.store.database import Database, Sql
from bot.tables.errors import Refused
from bot.tables.seating import FORMER_PLAYER
from bot.tables.upkeep.installed import installed_game
from rules.saving import copied


class Season:
    def __init__(
        self,
        league: League,
        organiser_id: int | None,
        members: list[Member],
        pairings: list[Pairing],
    ) -> None:
        self.league = league
        self.organiser_id = organiser_id
        self.members = members
        self.pairings = pairings
        self.news: list[tuple[News, int | None]] = []

    @property
    def plan(self) -> Plan:
        league = self.league
        least = league.table_size
        with suppress(ValueError):
            while least > 2:
                installed_game(league.game).full_options(least - 1, league.options)
                least -= 1
        size = league.size or len(self.members)
        return Plan(league.format, size, league.table_size, least, league.swiss_rounds, league.seed)

    @property
    def holders(self) -> dict[int, Member]:
        """By player. Someone who has erased their data is missing."""
        return {m.player: m for m in self.members if m.player is not None and not m.replaced}

    @property
    def names(self) -> list[str]:
        holders = self.holders
        return [holders[n].name if n in holders else FORMER_PLAYER for n in range(self.league.size)]

    @property
    def out(self) -> set[int]:
        """Those who have withdrawn or are erased."""
        return set(self.league.withdrawn) | (set(range(self.league.size)) - self.holders.keys())

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.decided]

    def member(self, user_id: int) -> Member | None:
        return next((m for m in self.members if m.user_id == user_id and not m.replaced), None)

    def of_round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]

    def standings(self) -> list[Standing]:
        return standings(self.league.format, self.league.size, self.pairings)

    def champion(self) -> int | None:
        if self.league.status != "finished" or not self.pairings:
            return None
        if self.league.format == "knock-out":
            return winner(self.pairings[-1])
        best = self.standings()[0]
        return best.player if best.points else None

    def post(self, news: News, by: int | None = None) -> None:
        self.news.append((news, by))


async def load(sql: Sql, league_id: int) -> Season:
    found = await leagues.whole(sql, league_id)
    if found is None:
        raise Refused(Why.NOT_STORED)
    return Season(*found)


@asynccontextmanager
async def editing(sql: Sql, league_id: int) -> AsyncIterator[Season]:
    """Edit the league, its members and its pairings in place, within a transaction."""
    season = await load(sql, league_id)
    league, members, pairings = copied(
        (season.league, season.members, season.pairings),
        tuple[League, list[Member], list[Pairing]],
    )
    yield season
    if season.league != league:
        await leagues.save(sql, season.league)
    for member_id in {each.id for each in members} - {each.id for each in season.members}:
        await leagues.remove_member(sql, member_id)
    for member in season.members:
        if member not in members:
            await leagues.save_member(sql, member)
    for index, pairing in enumerate(season.pairings):
        if pairings[index : index + 1] != [pairing]:
            await leagues.save_pairing(sql, pairing)
    for news, by in season.news:
        await league_posts.add(sql, league_id, news, by)


@asynccontextmanager
async def changing(database: Database, league_id: int) -> AsyncIterator[tuple[Sql, Season]]:
    async with database.transaction() as sql, editing(sql, league_id) as season:
        yield sql, season
