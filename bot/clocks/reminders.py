"""What happens when a table's alarm rings, and the pings that people ask for or put off."""

from bot.clocks import overdue
from bot.clocks.due_times import DueTimes
from bot.clocks.errors import JustNudged, Why
from bot.clocks.table_clocks import TableClocks, clocks_of
from bot.store.notices.clocks import (
    Asleep,
    LobbyExpired,
    SeatReserved,
)
from bot.store.outbox import Named, ProposalPost, Reminder
from bot.store.people.preferences import HOUR
from bot.store.tables import user_ids
from bot.tables import consent, ending
from bot.tables.change import Change
from bot.tables.errors import Refused

HOURS_BETWEEN_NUDGES = 4


async def ring(change: Change) -> None:
    """Do whatever is due. An alarm may ring early, and then nothing is."""
    now = change.now
    async with clocks_of(change) as table_clocks:
        if _has_come(table_clocks.alarm.lobby_closes_at, now):
            ending.call_off(change)
            change.post(LobbyExpired(silent=True))
        for due in table_clocks.due_times:
            _owe_what_is_due(due, now)
        if _has_come(table_clocks.sleep, now):
            table_clocks.alarm.asleep = True
            change.post(Asleep(silent=True))
        await _ask_after_quiet_hours(change, table_clocks)
        overdue.handle_overdue(change, table_clocks)
        _ping(change, table_clocks)


async def nudge(change: Change, user_id: int) -> list[DueTimes]:
    """Ping whoever else is awaited. Gives their clocks."""
    change.player(user_id)
    async with clocks_of(change) as table_clocks:
        alarm, now = table_clocks.alarm, change.now
        others = [
            each for each in table_clocks.due_times if each.wait.user_id not in (None, user_id)
        ]
        if not table_clocks.ticking:
            raise Refused(Why.PAUSED if alarm.paused else Why.UNREACHABLE)
        if not others:
            mine = table_clocks.of(user_id)
            raise Refused(Why.YOUR_OWN_TURN if mine else Why.NOBODY_TO_NUDGE)
        if alarm.nudged_at and now < (again := alarm.nudged_at + HOURS_BETWEEN_NUDGES * HOUR):
            raise JustNudged(again)
        for due in others:
            if due.running:
                alarm.nudged_at, due.wait.owed = now, due.wait.owed or "nudge"
        _ping(change, table_clocks)
        return others


async def snooze(change: Change, user_id: int, until: float) -> DueTimes | None:
    """Move the person's next reminder. None where the game is not waiting for them."""
    async with clocks_of(change) as table_clocks:
        if due := table_clocks.of(user_id):
            due.wait.snoozed_until, due.wait.owed = until, None
        return due


def _has_come(at: float | None, now: float) -> bool:
    return at is not None and at <= now


def _owe_what_is_due(due: DueTimes, now: float) -> None:
    wait = due.wait
    if due.is_time(due.reminder, now):
        wait.reminders += wait.snoozed_until is None
        wait.owed, wait.told_at, wait.snoozed_until = wait.owed or "reminder", now, None
    if due.is_time(due.warning, now):
        due.warn(now)


async def _ask_after_quiet_hours(change: Change, table_clocks: TableClocks) -> None:
    """Once a person's quiet hours end, put the night's questions again, if they still stand."""
    alarm, people = table_clocks.alarm, table_clocks.people
    awake = {user_id for user_id in alarm.sleepers if not people[user_id].is_quiet(change.now)}
    if not awake:
        return
    alarm.sleepers = [user_id for user_id in alarm.sleepers if user_id not in awake]
    seats = [seat for seat in change.seats if seat.user_id in awake]
    if guests := [seat for seat in seats if seat.reserved]:
        change.post(SeatReserved(tuple(map(Named.of, guests)), pings=user_ids(guests)))
    for proposal in await consent.standing(change):
        if asked := user_ids(seat for seat in seats if seat.number in proposal.undecided):
            change.post(ProposalPost(proposal.id, pings=asked))
    overdue.ask_again(change, table_clocks, seats)


def _ping(change: Change, table_clocks: TableClocks) -> None:
    """One post for all who are owed a ping in the channel."""
    if change.records:
        return  # the turn has changed; if anyone is still owed a ping, the alarm rings again
    reasons, pings, now = {}, [], change.now
    for due in table_clocks.due_times:
        wait, person = due.wait, due.person
        in_channel_now = not person.takes_dms and not person.is_quiet(now)
        if wait.owed and in_channel_now and table_clocks.owes_ping(due, now):
            reasons[wait.seat] = wait.owed
            pings.append(person.user_id)
            wait.owed, wait.told_at = None, now
    if pings:
        change.post(Reminder(now, reasons, pings=tuple(pings)))
