"""What follows from any change to a table: the log, who is awaited, the turn post, the rows."""

from bot.store import log, outbox, proposals, tables
from bot.store.outbox import TurnPost, Withdrawal
from bot.store.tables import Seat, Status, Table
from bot.tables.loaded import Change
from rules.record import Record


async def write_log(change: Change) -> None:
    sql, table = change.sql, change.table
    for entry in change.entries:
        change.last_entry = await log.add(sql, table.id, change.now, entry)
        if not isinstance(entry, Record):
            continue
        if entry.input.seat is not None and entry.input.kind in ("move", "aside"):
            change.seats[entry.input.seat].acted_at_entry = change.last_entry
        if entry.withdraws:
            for turn in await log.withdraw(sql, table.id, entry.withdraws):
                # The next post tells again of whatever still stands from this one.
                table.posted_through = min(table.posted_through, turn.after_entry)
                change.post(Withdrawal(turn.number))


def follow_match(change: Change, status_before: Status) -> None:
    table = change.table
    if change.records and change.match.outcome() and table.status != "cancelled":
        table.status = "finished"
    if table.status in ("finished", "cancelled") and table.status != status_before:
        change.just_ended, table.ended_at = True, change.now
    for seat in change.seats if change.records else ():
        seat.has_left = seat.number in change.match.position.out
    if change.records or change.just_ended:
        awaited = () if change.just_ended else change.match.waiting()
        for seat in change.seats:
            _follow_seat(change, seat, seat.number in awaited)
    told = change.seats if change.just_ended else change.newly_awaited
    if hands_over(change):
        change.pings = [s.user_id for s in told if s.user_id and s.user_id != change.actor_id]


def hands_over(change: Change) -> bool:
    """Taking back one's own move needs no new post: the withdrawn one says what happened."""
    return any(record.handed_over and record.input.kind != "undo" for record in change.records)


async def write_posts(change: Change) -> None:
    sql, table = change.sql, change.table
    if change.records:
        dump = change.match.dump()
        await tables.save_state(sql, table.id, dump)
        if hands_over(change):
            told = (table.posted_through, change.last_entry)
            await log.add_turn(sql, table.id, change.match.inputs, told, dump)
            table.posted_through = change.last_entry
            change.post(
                TurnPost(change.match.inputs, pings=tuple(change.pings), silent=change.silent)
            )
    for post in change.posts:
        await outbox.add(sql, table.id, post, change.now)


async def write_rows(change: Change, table_before: Table, seats_before: list[Seat]) -> None:
    sql, table = change.sql, change.table
    if table != table_before:
        await tables.save(sql, table)
    for number, seat in enumerate(change.seats):
        seat.number = number
        if seat not in seats_before:
            await tables.save_seat(sql, table.id, seat)
    if len(change.seats) < len(seats_before):
        await tables.drop_seats_from(sql, table.id, len(change.seats))
    if _players(change.seats) != _players(seats_before):
        await proposals.lapse_all(sql, table.id)


def _players(seats: list[Seat]) -> list[tuple[int | None, str | None]]:
    return [(seat.player_id, seat.computer) for seat in seats]


def _follow_seat(change: Change, seat: Seat, awaited: bool) -> None:
    moved = any(r.input.kind == "move" and r.input.seat == seat.number for r in change.records)
    asked_anew = any(seat.number in record.newly_awaited for record in change.records)
    turn_ended = not awaited or asked_anew or (moved and hands_over(change))
    if seat.awaited_since is not None and turn_ended:
        if moved:
            seat.turns_taken += 1
            seat.seconds_taken += change.now - seat.awaited_since
        seat.awaited_since = None
    if awaited and seat.awaited_since is None:
        seat.awaited_since = change.now
        change.newly_awaited.append(seat)
