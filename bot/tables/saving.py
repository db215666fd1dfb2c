"""Saving a change, with all that follows from it: the log, who is awaited, the turn post."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from bot.store import log, matches, outbox, tables
from bot.store.outbox import TurnPost, Withdrawal
from bot.store.tables import Seat, Table
from bot.tables import consent, ending
from bot.tables.change import Change
from rules.record import Record


@dataclass
class Effects:
    """What a change has led to. A hook may alter whom the turn post pings, and how."""

    just_ended: bool
    pings: list[int]
    table_before: Table
    just_opened: bool = False
    reseated: bool = False
    silent: bool = False


Hook = Callable[[Change, Effects], Awaitable[None]]


async def save(
    change: Change, table_before: Table, seats_before: list[Seat], hooks: Iterable[Hook]
) -> None:
    sql, table = change.sql, change.table
    if change.records:
        ending.stop_if_deserted(change)
    entries, state = change.close_log()
    last_entry = await _write_log(change, entries)
    effects = _follow_match(change, table_before)
    effects.just_opened = not seats_before and table_before.status == "lobby"
    effects.reseated = _players(change.seats) != _players(seats_before)
    await consent.lapse_outdated(change, all_of_them=effects.reseated or effects.just_ended)
    for hook in hooks:
        await hook(change, effects)
    if state:
        await matches.save(sql, table.id, state)
    if state and _hands_over(change):
        number = change.match.inputs
        await log.add_turn(sql, table.id, number, (table.posted_through, last_entry), state)
        table.posted_through = last_entry
        change.post(TurnPost(number, pings=tuple(effects.pings), silent=effects.silent))
    for post in change.posts:
        await outbox.add(sql, table.id, post, change.now)
    await _write_rows(change, table_before, seats_before)


async def _write_log(change: Change, entries: list[Record | str]) -> int:
    """Gives the id of the last entry."""
    sql, table, entry_id = change.sql, change.table, 0
    acted: set[int] = set()
    for entry in entries:
        entry_id = await log.add(sql, table.id, change.now, entry)
        if not isinstance(entry, Record):
            continue
        # Of several moves made at once it is the first, so that the panel tells of them all.
        seat = entry.input.seat
        if seat is not None and seat not in acted and entry.input.kind in ("move", "aside"):
            change.seats[seat].acted_at_entry = entry_id
            acted.add(seat)
        if entry.withdraws:
            for turn in await log.withdraw(sql, table.id, entry.withdraws):
                # The next post tells again of whatever still stands from this one.
                table.posted_through = min(table.posted_through, turn.after_entry)
                change.post(Withdrawal(turn.number))
    return entry_id


def _follow_match(change: Change, before: Table) -> Effects:
    table = change.table
    if change.records and change.match.outcome() and table.status != "cancelled":
        table.status = "finished"
    if ended := table.status in ("finished", "cancelled") and table.status != before.status:
        table.ended_at = change.now
    for seat in change.seats if change.records else ():
        seat.has_left = seat.number in change.match.position.out
    if change.records or ended:
        awaited = () if ended else change.match.waiting()
        for seat in change.seats:
            _follow_seat(change, seat, seat.number in awaited)
    told = (change.seats if ended else change.newly_awaited) if _hands_over(change) else []
    pings = [s.user_id for s in told if s.user_id and s.user_id != change.actor_id]
    return Effects(ended, pings, before)


def _hands_over(change: Change) -> bool:
    """Taking back one's own move needs no new post: the withdrawn one says what happened."""
    return any(record.handed_over and record.input.kind != "undo" for record in change.records)


async def _write_rows(change: Change, table_before: Table, seats_before: list[Seat]) -> None:
    sql, table = change.sql, change.table
    if table != table_before:
        await tables.save(sql, table)
    for number, seat in enumerate(change.seats):
        seat.number = number
        if seat not in seats_before:
            await tables.save_seat(sql, table.id, seat)
    if len(change.seats) < len(seats_before):
        await tables.drop_seats_from(sql, table.id, len(change.seats))


def _players(seats: list[Seat]) -> list[tuple[int | None, str | None]]:
    return [(seat.player_id, seat.computer) for seat in seats]


def _follow_seat(change: Change, seat: Seat, awaited: bool) -> None:
    moved = any(r.input.kind == "move" and r.input.seat == seat.number for r in change.records)
    asked_anew = any(seat.number in record.newly_awaited for record in change.records)
    turn_ended = not awaited or asked_anew or (moved and _hands_over(change))
    if seat.awaited_since is not None and turn_ended:
        if moved:
            seat.turns_taken += 1
            seat.seconds_taken += change.now - seat.awaited_since
        seat.awaited_since = None
    if awaited and seat.awaited_since is None:
        change.start_turn(seat)
