"""Keeping a league's tables in step with it: who has left, who has come, and what is stuck."""

from contextlib import suppress

from bot.community.leagues.season import Season, changing, editing, load
from bot.store.community import leagues
from bot.store.community.league_posts import Stuck
from bot.store.community.leagues import Member, Pairing, TableState
from bot.store.people.preferences import DAY
from bot.store.tables import Seat
from bot.tables import ending, seating
from bot.tables.change import Change
from bot.tables.loaded import Person
from bot.tables.manager import TableManager
from rules.errors import UnreadableMatch

DAYS_STUCK = 7


async def keep_in_step(manager: TableManager, league_id: int) -> None:
    sql = manager.database.reads
    season, states = await load(sql, league_id), await leagues.table_states(sql, league_id)
    for index, pairing in enumerate(season.pairings):
        if pairing.obsolete_table_id:
            await _close_obsolete(manager, pairing, index)
    stuck = {state.number for state in states if state.stuck}
    if any((each.number in stuck) != bool(each.stuck_since) for each in season.undecided):
        await _note_stuck(manager, league_id)
    for pairing in season.undecided:
        seats = [each for each in states if each.number == pairing.number]
        too_long = pairing.number in stuck and _stuck_too_long(pairing, manager.now())
        if pairing.table_id and (too_long or any(_is_amiss(season, pairing, s) for s in seats)):
            async with manager.change(pairing.table_id) as change:
                await _mend(change, league_id)


async def _close_obsolete(manager: TableManager, pairing: Pairing, index: int) -> None:
    async with (
        manager.change(pairing.obsolete_table_id or 0) as change,
        editing(change.sql, pairing.league_id) as season,
    ):
        if season.pairings[index].obsolete_table_id == change.table.id:
            season.pairings[index].obsolete_table_id = None
        if change.table.ended_at is None:
            change.remark("The league's organiser steps in.")
            ending.call_off(change)


async def _note_stuck(manager: TableManager, league_id: int) -> None:
    async with changing(manager.database, league_id) as (sql, season):
        stuck = {each.number for each in await leagues.table_states(sql, league_id) if each.stuck}
        told = any(each.stuck_since for each in season.undecided)
        for each in season.undecided:
            each.stuck_since = (each.stuck_since or manager.now()) if each.number in stuck else None
        if stuck and not told:
            season.post(Stuck(season.league.round, sorted(stuck)))


def _stuck_too_long(pairing: Pairing, now: float) -> bool:
    return pairing.stuck_since is not None and now - pairing.stuck_since >= DAYS_STUCK * DAY


def _is_amiss(season: Season, pairing: Pairing, state: TableState) -> bool:
    if state.seat is None or state.has_left or state.seat >= len(pairing.playing):
        return False
    player = pairing.playing[state.seat]
    return _is_vacated(season, player, state) or _heir(season, player, state) is not None


def _is_vacated(season: Season, player: int, seat: Seat | TableState) -> bool:
    return player in season.out or not (seat.user_id or seat.computer)


def _heir(season: Season, player: int, seat: Seat | TableState) -> Member | None:
    """Who has replaced the person in this seat."""
    former = {m.user_id for m in season.members if m.player == player and m.replaced}
    heir = season.holders.get(player)
    return heir if heir and seat.user_id in former - {heir.user_id} else None


async def _mend(change: Change, league_id: int) -> None:
    """Read afresh, since the league may have changed meanwhile."""
    season = await load(change.sql, league_id)
    pairing = next((each for each in season.undecided if each.table_id == change.table.id), None)
    if pairing is None:
        return
    if _stuck_too_long(pairing, change.now):
        change.remark("The league cannot wait any longer for this game.")
        ending.call_off(change)
        return
    seats = [
        pair for pair in zip(pairing.playing, change.seats, strict=False) if not pair[1].has_left
    ]
    leaving = [seat.number for player, seat in seats if _is_vacated(season, player, seat)]
    if leaving:
        _resign(change, leaving)
        return
    for player, seat in seats:
        if (heir := _heir(season, player, seat)) and not change.seat_of(heir.user_id):
            await seating.seat_person(change, seat, Person(heir.user_id, heir.name))


def _resign(change: Change, seats: list[int]) -> None:
    with suppress(UnreadableMatch):
        ending.resign_all(change, seats)
        return
    ending.call_off(change)
