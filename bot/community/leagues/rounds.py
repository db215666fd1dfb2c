"""Pairing a round, booking its tables, and ending the season.

Each step looks at what is stored and does what is missing, so it may be cut short or repeated.
"""

import asyncio
from dataclasses import replace

from bot.community import bookings as booked
from bot.community.leagues import results
from bot.community.leagues.pairing import Tables, best_seed, next_round
from bot.community.leagues.season import Season, changing, load
from bot.store.community import bookings
from bot.store.community.bookings import Booking
from bot.store.community.league_posts import Ended, RoundBegan
from bot.store.community.leagues import Decided, League, Pairing
from bot.store.database import Database, Sql
from bot.tables.loaded import Person


async def advance(database: Database, league_id: int) -> None:
    """Go on until the league waits for a game, or is over."""
    while (seen := await load(database.reads, league_id)).league.status == "running":
        if seen.undecided:
            if not any(_needs_booking(seen, each) for each in seen.undecided):
                return
            async with changing(database, league_id) as (sql, season):
                await _book_tables(sql, season)
            if season.undecided:
                return
            continue
        # Worked out away from the event loop and the write lock, and so checked afterwards.
        before = _facts(seen)
        seed, tables = await asyncio.to_thread(_pair, seen)
        async with changing(database, league_id) as (sql, season):
            if _facts(season) == before:
                season.league.seed = seed
                _begin_round(season, tables)
                await _book_tables(sql, season)


def full_name(league: League) -> str:
    return league.name if league.season == 1 else f"{league.name} {league.season}"


async def release_table(sql: Sql, pairing: Pairing) -> None:
    """Withdraw its booking, or mark its table to be called off."""
    if pairing.booking_id:
        await bookings.remove(sql, pairing.booking_id)
    pairing.obsolete_table_id = pairing.table_id or pairing.obsolete_table_id
    pairing.booking_id = pairing.table_id = pairing.stuck_since = None


def _facts(season: Season) -> object:
    return season.league, season.members, season.pairings


def _pair(season: Season) -> tuple[int, Tables]:
    plan = season.plan
    if not season.pairings:
        plan = replace(plan, seed=best_seed(plan))
    return plan.seed, next_round(plan, season.pairings, season.out)


def _begin_round(season: Season, tables: Tables) -> None:
    league = season.league
    if not tables:
        league.status = "finished"
        season.post(Ended())
        return
    league.round += 1
    season.pairings += (
        Pairing(league_id=league.id, round=league.round, number=n, players=each, playing=each[:])
        for n, each in enumerate(tables)
    )
    season.post(RoundBegan(league.round))


def _needs_booking(season: Season, pairing: Pairing) -> bool:
    someone_left = not season.out.isdisjoint(pairing.playing)
    return not pairing.table_id and (someone_left or not pairing.booking_id)


async def _book_tables(sql: Sql, season: Season) -> None:
    least = season.plan.least
    for pairing in season.undecided if season.league.status == "running" else ():
        if not _needs_booking(season, pairing):
            continue
        if pairing.booking_id:
            await release_table(sql, pairing)
        results.forfeit(pairing, season.out.intersection(pairing.playing))
        pairing.playing = results.contenders(pairing)
        if len(pairing.playing) >= least:
            pairing.booking_id = await _book(sql, season, pairing)
        else:
            how: Decided = "seed" if len(pairing.playing) > 1 else "forfeit"
            is_bye = len(pairing.players) == 1 and not pairing.forfeits
            results.decide(pairing, "bye" if is_bye else how, dict.fromkeys(pairing.playing, 0))


async def _book(sql: Sql, season: Season, pairing: Pairing) -> int:
    league, holders = season.league, season.holders
    booking = Booking(
        guild_id=league.guild_id,
        channel_id=league.parent_id,
        game=league.game,
        name=f"{full_name(league)} R{pairing.round}" + (" replay" if pairing.replays else ""),
        options=league.options,
        table_options={"pace": league.pace, "timeout": "forfeit"},
    )
    people = [Person(holders[each].user_id, holders[each].name) for each in pairing.playing]
    return await booked.book(sql, booking, people)
