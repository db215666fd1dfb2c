"""What happens when a table's alarm rings, and the pings that people ask for or put off."""

from collections.abc import Iterable

from bot.clocks import overdue
from bot.clocks.due_times import DAYS_UNTIL_SLEEP, DueTimes
from bot.clocks.table_clocks import LOBBY_DAYS, TableClocks, clocks_of
from bot.store.outbox import ProposalPost, Reminder, TextNotice
from bot.store.preferences import HOUR
from bot.store.tables import Seat
from bot.tables import consent, ending
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.text import mention, moment, plain
from rules.record import listed, who

HOURS_BETWEEN_NUDGES = 4


async def ring(change: Change) -> None:
    """Do whatever is due. An alarm may ring early, and then nothing is."""
    now = change.now
    async with clocks_of(change) as table_clocks:
        if _has_come(table_clocks.alarm.lobby_closes_at, now):
            _expire_lobby(change)
        for schedule in table_clocks.schedules:
            _owe_what_is_due(schedule, now)
        if _has_come(table_clocks.sleep, now):
            _fall_asleep(change, table_clocks)
        await _ask_sleepers(change, table_clocks)
        overdue.attend(change, table_clocks)
        _ping(change, table_clocks)


async def nudge(change: Change, user_id: int) -> list[str]:
    """Ping whoever else is awaited. Gives a line of markdown about each of them."""
    change.player(user_id)
    async with clocks_of(change) as table_clocks:
        alarm, now = table_clocks.alarm, change.now
        others = [
            each for each in table_clocks.schedules if each.wait.user_id not in (None, user_id)
        ]
        if not table_clocks.ticking:
            raise Refused(
                "This game is paused. `/game resume` starts it again."
                if alarm.paused
                else "My posts are not reaching this channel, so a nudge would not either."
            )
        if not others:
            mine = table_clocks.of(user_id)
            raise Refused("This game is waiting for you." if mine else "There is nobody to nudge.")
        if alarm.nudged_at and now < (again := alarm.nudged_at + HOURS_BETWEEN_NUDGES * HOUR):
            raise Refused(f"This table has just had a nudge. You can send another {moment(again)}.")
        for schedule in others:
            if schedule.running:
                alarm.nudged_at, schedule.wait.owed = now, schedule.wait.owed or "nudge"
        _ping(change, table_clocks)
        return [_how_nudged(change, schedule) for schedule in others]


async def snooze(change: Change, user_id: int, until: float) -> DueTimes | None:
    """Move the person's next reminder. None where the game is not waiting for them."""
    async with clocks_of(change) as table_clocks:
        if schedule := table_clocks.of(user_id):
            schedule.wait.snoozed_until, schedule.wait.owed = until, None
        return schedule


def _has_come(at: float | None, now: float) -> bool:
    return at is not None and at <= now


def _expire_lobby(change: Change) -> None:
    ending.call_off(change)
    text = (
        f"The lobby of **{plain(change.table.name)}** has closed after {LOBBY_DAYS} idle days. "
        "`/game new` opens another."
    )
    change.post(TextNotice(text, silent=True))


def _owe_what_is_due(schedule: DueTimes, now: float) -> None:
    wait = schedule.wait
    if schedule.is_time(schedule.reminder, now):
        wait.reminders += wait.snoozed_until is None
        wait.owed, wait.told_at, wait.snoozed_until = wait.owed or "reminder", now, None
    if schedule.is_time(schedule.warning, now):
        schedule.warn(now)


def _fall_asleep(change: Change, table_clocks: TableClocks) -> None:
    table, table_clocks.alarm.asleep = change.table, True
    text = (
        f"**{plain(table.name)}** is asleep after {DAYS_UNTIL_SLEEP} days without a move, so its "
        "reminders have stopped. Any move wakes it. Shelving keeps the game and frees this channel."
    )
    buttons = (("Play", f"play:{table.id}"), ("Shelve", f"shelve:{table.id}"))
    change.post(TextNotice(text, buttons, silent=True))


async def _ask_sleepers(change: Change, table_clocks: TableClocks) -> None:
    """Once a person's quiet hours end, put the night's questions again, if they still stand."""
    alarm, people = table_clocks.alarm, table_clocks.people
    woken = {user_id for user_id in alarm.sleepers if not people[user_id].is_quiet(change.now)}
    if not woken:
        return
    alarm.sleepers = [user_id for user_id in alarm.sleepers if user_id not in woken]
    seats = [seat for seat in change.seats if seat.user_id in woken]
    if invited := _ids(seat for seat in seats if seat.reserved):
        text = f"a seat is reserved for you at **{plain(change.table.name)}**: press Join above."
        change.post(TextNotice(f"{listed(map(mention, invited))}, {text}", pings=invited))
    for proposal in await consent.standing(change):
        if asked := _ids(seat for seat in seats if seat.number in proposal.undecided):
            change.post(ProposalPost(proposal.id, pings=asked))
    overdue.ask_again(change, table_clocks, seats)


def _ids(seats: Iterable[Seat]) -> tuple[int, ...]:
    return tuple(seat.user_id for seat in seats if seat.user_id)


def _ping(change: Change, table_clocks: TableClocks) -> None:
    """One post for all who are owed a ping in the channel."""
    if change.records:
        return  # the turn has changed; if anyone is still owed a ping, the alarm rings again
    reasons, pings, now = {}, [], change.now
    for schedule in table_clocks.schedules:
        wait, person = schedule.wait, schedule.person
        here_and_now = not person.takes_dms and not person.is_quiet(now)
        if wait.owed and here_and_now and table_clocks.owes_ping(schedule, now):
            reasons[wait.seat] = wait.owed
            pings.append(person.user_id)
            wait.owed, wait.told_at = None, now
    if pings:
        change.post(Reminder(now, reasons, pings=tuple(pings)))


def _how_nudged(change: Change, schedule: DueTimes) -> str:
    name, person = change.worded(who(schedule.wait.seat)), schedule.person
    if person.away_until and person.is_away(change.now):
        return f"{name} is away until {moment(person.away_until, 'f')}, so I did not nudge them."
    if person.is_quiet(change.now):
        return f"{name} has quiet hours, so I will nudge them {moment(person.awake(change.now))}."
    return f"I will nudge {name} by DM." if person.takes_dms else f"I have nudged {name}."
