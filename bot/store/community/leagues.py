"""Leagues, their members and their pairings.

A `player` is a place in a league: its seed, counted from 0. A `Member` is the person who holds it.
"""

from typing import Literal

import msgspec
from msgspec.structs import asdict

from bot.store.database import Sql, structs

Format = Literal["round-robin", "swiss", "knock-out"]
Status = Literal["sign-up", "running", "finished", "cancelled"]
Decided = Literal["played", "bye", "forfeit", "void", "seed", "corrected"]


class League(msgspec.Struct, kw_only=True):
    id: int = 0
    guild_id: int
    # Where its news is posted, and the channel or forum that gets its threads.
    channel_id: int
    parent_id: int
    name: str
    season: int = 1
    game: str
    format: Format
    table_size: int = 2
    options: dict[str, str] = {}
    pace: str
    # None for as many as it takes to find one winner.
    swiss_rounds: int | None = None
    opened_at: float
    status: Status = "sign-up"
    # For drawing lots.
    seed: int = 0
    # How many players it started with.
    size: int = 0
    round: int = 0
    withdrawn: list[int] = []
    message_id: int | None = None
    next_season_id: int | None = None


class Member(msgspec.Struct, kw_only=True):
    id: int = 0
    league_id: int
    user_id: int
    name: str
    # None until the league starts.
    player: int | None = None
    replaced: bool = False


class Pairing(msgspec.Struct, kw_only=True):
    """Those who meet in a round, in the order of their seats. One player alone has a bye."""

    league_id: int = 0
    round: int
    number: int
    players: list[int]
    # The seats of the present table: without the absent, or only those who play off a tie.
    playing: list[int] = []
    replays: int = 0
    booking_id: int | None = None
    table_id: int | None = None
    # A table that an organiser's ruling has overtaken, and that is still to be called off.
    obsolete_table_id: int | None = None
    stuck_since: float | None = None
    decided: Decided | None = None
    # By player, from 0 for the best.
    places: dict[int, int] = {}
    teams: list[list[int]] = []
    forfeits: list[int] = []
    # Those of the forfeits that were on time.
    late: list[int] = []


class TableState(msgspec.Struct):
    """A seat at the table of an undecided pairing, or a booking that has no table yet."""

    number: int
    channel_id: int | None
    stuck: bool
    seat: int | None
    user_id: int | None
    computer: str | None
    has_left: bool | None


async def add(sql: Sql, league: League, organiser_id: int) -> int:
    league_id = await sql.insert("leagues", _without_id(league))
    await sql.put("league_organisers", {"league_id": league_id, "user_id": organiser_id})
    return league_id


async def save(sql: Sql, league: League) -> None:
    await sql.put("leagues", asdict(league))


async def whole(
    sql: Sql, league_id: int
) -> tuple[League, int | None, list[Member], list[Pairing]] | None:
    """A league, its organiser unless they are erased, its members and its pairings."""
    league, organiser, members, pairings = await sql.each(
        ("SELECT * FROM leagues WHERE id = ?", league_id),
        ("SELECT user_id FROM league_organisers WHERE league_id = ?", league_id),
        ("SELECT * FROM league_members WHERE league_id = ? ORDER BY id", league_id),
        ("SELECT * FROM league_pairings WHERE league_id = ? ORDER BY round, number", league_id),
    )
    if not league:
        return None
    return (
        structs(League, league)[0],
        organiser[0][0] if organiser else None,
        structs(Member, members),
        structs(Pairing, pairings),
    )


async def of_server(sql: Sql, guild_id: int, limit: int) -> list[League]:
    """The unfinished ones first, and then the newest."""
    query = """SELECT * FROM leagues WHERE guild_id = ? AND status != 'cancelled'
               ORDER BY status = 'finished', id DESC LIMIT ?"""
    return await sql.all(League, query, guild_id, limit)


async def organisers_of_unfinished(sql: Sql, guild_id: int) -> list[int]:
    """One for each league, with 0 for someone who is erased."""
    query = """SELECT coalesce(user_id, 0) FROM leagues
               LEFT JOIN league_organisers ON league_id = id
               WHERE guild_id = ? AND status IN ('sign-up', 'running')"""
    return await sql.column(int, query, guild_id)


async def with_work(sql: Sql, guild_id: int | None = None) -> list[League]:
    """On one server, or on all."""
    query = """SELECT * FROM leagues WHERE guild_id = coalesce(?, guild_id) AND (
                   status IN ('sign-up', 'running') OR id IN (SELECT league_id FROM league_posts)
                   OR id IN (SELECT league_id FROM league_pairings WHERE obsolete_table_id > 0))"""
    return await sql.all(League, query, guild_id)


async def playing_at(sql: Sql, table_id: int) -> int | None:
    """The id of the league that waits for this table's result."""
    query = "SELECT league_id FROM league_pairings WHERE table_id = ? AND decided IS NULL"
    return await sql.value(int, query, table_id)


async def note_table(sql: Sql, booking_id: int, table_id: int) -> None:
    statement = """UPDATE league_pairings SET table_id = ?, booking_id = NULL, stuck_since = NULL
                   WHERE booking_id = ?"""
    await sql.write(statement, table_id, booking_id)


async def is_opening_tables(sql: Sql, league_id: int) -> bool:
    """Whether any has yet to be tried."""
    query = """SELECT 1 FROM league_pairings JOIN bookings ON id = booking_id
               WHERE league_id = ? AND attempts = 0 LIMIT 1"""
    return bool(await sql.run(query, league_id))


async def table_states(sql: Sql, league_id: int) -> list[TableState]:
    query = """SELECT p.number, tables.channel_id, seats.number AS seat, user_id, computer,
                      has_left, parked_at IS NOT NULL OR status IS 'shelved'
                      OR coalesce(attempts, 0) >= 3 AS stuck
               FROM league_pairings p LEFT JOIN bookings ON bookings.id = booking_id
               LEFT JOIN tables ON tables.id = p.table_id
               LEFT JOIN seats ON seats.table_id = tables.id
               WHERE league_id = ? AND decided IS NULL"""
    return await sql.all(TableState, query, league_id)


async def threads(sql: Sql, league_id: int, round_number: int) -> dict[int, int]:
    """The channel of each pairing's latest table, by the pairing's number."""
    query = """SELECT number, channel_id FROM league_pairings JOIN tables ON tables.id = table_id
               WHERE league_id = ? AND round = ?"""
    return {row[0]: row[1] for row in await sql.run(query, league_id, round_number)}


async def save_member(sql: Sql, member: Member) -> None:
    if member.id:
        await sql.put("league_members", asdict(member))
    else:
        member.id = await sql.insert("league_members", _without_id(member))


async def remove_member(sql: Sql, member_id: int) -> None:
    await sql.write("DELETE FROM league_members WHERE id = ?", member_id)


async def save_pairing(sql: Sql, pairing: Pairing) -> None:
    await sql.put("league_pairings", asdict(pairing))


def _without_id(row: League | Member) -> dict[str, object]:
    return {column: value for column, value in asdict(row).items() if column != "id"}
