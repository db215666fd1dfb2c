"""A seat that is out of time, silent or long away, and the others' vote on what to do about it."""

from collections import Counter
from math import inf

from bot.clocks.due_times import DueTimes
from bot.clocks.errors import Why
from bot.clocks.table_clocks import TableClocks, clocks_of
from bot.store.clocks import Remedy, Wait
from bot.store.notices.clocks import (
    Ballot,
    Forfeited,
    KeptWaiting,
    Late,
    OutOfTime,
    Vote,
)
from bot.store.outbox import Named
from bot.store.people.preferences import DAY
from bot.store.tables import Seat, user_ids
from bot.tables import ending, seating
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.tables.options import seconds_per_turn, table_option
from rules import Match
from rules.record import who

# The gentlest is first, and wins a tie. The words are the log's.
REMEDIES: dict[Remedy, str] = {
    "wait": "wait longer",
    "skip": "skip the turn",
    "open": "open the seat",
    "computer": "let a computer take over",
    "end": "end the game unrated",
}
# Without a limit, a table that everyone has left would skip and ping for ever.
_MOST_SKIPS_IN_A_ROW = 2
_MOST_MOVES_IN_A_SKIP = 50


def handle_overdue(change: Change, table_clocks: TableClocks) -> None:
    """Do what the table's options say about each seat that has become overdue."""
    now, closes_at = change.now, table_clocks.alarm.ballot_closes_at
    if table_option(change.table, "timeout") == "forfeit" and seconds_per_turn(change.table):
        if _forfeit(change, table_clocks):
            return
        # A week's silence comes a night before a week's deadline, and must not forestall it.
        if any(due.deadline for due in table_clocks.due_times):
            return
    for due in table_clocks.due_times:
        wait = due.wait
        if wait.warned and due.is_time(due.deadline, now):
            if _skip_by_option(change, table_clocks, due):
                return  # who is awaited has changed; the alarm rings again for the rest
            wait.overdue = "time"
        elif (others_may_act := due.others_may_act) is not None and others_may_act <= now:
            wait.overdue = "away" if wait.clock == "away" else "silent"
    if table_clocks.ticking and closes_at is not None and closes_at <= now:
        _settle(change, table_clocks)
    elif table_clocks.needs_ballot:
        _open_ballot_or_seats(change, table_clocks)


async def vote(change: Change, user_id: int, ballot: int, remedy: Remedy) -> Vote:
    """A majority decides at once, or else the votes of one day."""
    seat = change.player(user_id)
    async with clocks_of(change) as table_clocks:
        alarm, late = table_clocks.alarm, _late(table_clocks)
        if ballot != alarm.ballot or not any(each.wait.on_ballot for each in late):
            raise Refused(Why.VOTE_SETTLED)
        voters = _voters(change, table_clocks)
        if seat not in voters:
            raise Refused(Why.NOT_A_VOTER)
        if remedy not in _remedies(change, table_clocks):
            raise Refused(Why.REMEDY_IMPOSSIBLE)
        alarm.votes = {v.number: alarm.votes[v.number] for v in voters if v.number in alarm.votes}
        alarm.votes[seat.number] = remedy
        majority = 2 * Counter(alarm.votes.values())[remedy] > len(voters)
        if majority or len(alarm.votes) == len(voters):
            return Vote(Named.of(seat), _settle(change, table_clocks), None)
        first = alarm.ballot_closes_at is None
        alarm.ballot_closes_at = alarm.ballot_closes_at or change.now + DAY
        counted = Vote(Named.of(seat), remedy, alarm.ballot_closes_at)
        if first:
            _ask(change, table_clocks, counted, [voter for voter in voters if voter is not seat])
        return counted


def ask_again(change: Change, table_clocks: TableClocks, seats: list[Seat]) -> None:
    """Ping those of these seats that have yet to cast their vote."""
    late = [each.wait for each in _late(table_clocks) if each.wait.on_ballot]
    voters = _voters(change, table_clocks) if late and table_clocks.ticking else []
    if asked := [s for s in seats if s in voters and s.number not in table_clocks.alarm.votes]:
        _ask(change, table_clocks, _why(change, late), asked)


def _late(table_clocks: TableClocks) -> list[DueTimes]:
    return [each for each in table_clocks.due_times if each.wait.overdue]


def _voters(change: Change, table_clocks: TableClocks) -> list[Seat]:
    late = {each.wait.seat for each in _late(table_clocks)}
    return [seat for seat in change.people() if seat.number not in late]


def _remedies(change: Change, table_clocks: TableClocks) -> list[Remedy]:
    late = [each.wait for each in _late(table_clocks)]
    possible = {
        "skip": any(_can_skip(change.match, wait.seat) for wait in late),
        "open": any(wait.user_id for wait in late),
        "computer": change.game.refereed,
    }
    return [remedy for remedy in REMEDIES if possible.get(remedy, True)]


def _forfeit(change: Change, table_clocks: TableClocks) -> bool:
    """Whether anyone was out of time, or had been away for too long."""
    now, late = change.now, []
    for due in table_clocks.due_times:
        if due.wait.warned and due.is_time(due.deadline, now):
            due.wait.overdue = "time"
        elif due.wait.clock == "away" and (due.others_may_act or inf) <= now:
            due.wait.overdue = "away"
        else:
            continue
        late.append(due)
    if late:
        seats = tuple(due.wait.seat for due in late)
        change.post(Forfeited(_why(change, [due.wait for due in late]), seats))
        for due in late:
            change.remark(f"{who(due.wait.seat)} forfeits on time.")
            due.start_afresh(now)
        ending.resign_all(change, seats)
    return bool(late)


def _skip_by_option(change: Change, table_clocks: TableClocks, due: DueTimes) -> bool:
    seat, skips = due.wait.seat, table_clocks.alarm.skips
    if (
        table_option(change.table, "timeout") != "skip"
        or skips.get(seat, 0) >= _MOST_SKIPS_IN_A_ROW
    ):
        return False
    if not _can_skip(change.match, seat):
        return False
    skips[seat] = skips.get(seat, 0) + 1
    change.remark(f"{who(seat)} is out of time, so the turn is skipped.")
    _skip(change, due)
    return True


def _open_ballot_or_seats(change: Change, table_clocks: TableClocks) -> None:
    alarm, voters = table_clocks.alarm, _voters(change, table_clocks)
    late = [each.wait for each in _late(table_clocks)]
    for wait in late:
        wait.on_ballot = True
    if not voters:
        return
    why = _why(change, late)
    timed_out = [wait for wait in late if wait.overdue == "time"]
    if timed_out == late and table_option(change.table, "timeout") == "open seat":
        change.post(OutOfTime(why))
        for wait in late:
            seating.open_seat(change, wait.seat)
        return
    alarm.ballot, alarm.votes, alarm.ballot_closes_at = alarm.ballot + 1, {}, None
    # A table without deadlines has not asked to be pinged about a slow player.
    _ask(change, table_clocks, why, voters if timed_out else [])


def _why(change: Change, late: list[Wait]) -> tuple[Late, ...]:
    return tuple(
        Late(Named.of(change.seats[wait.seat]) if wait.user_id else None, wait.overdue)
        for wait in late
        if wait.overdue
    )


def _ask(
    change: Change, table_clocks: TableClocks, news: tuple[Late, ...] | Vote, voters: list[Seat]
) -> None:
    people, remedies = table_clocks.people, tuple(_remedies(change, table_clocks))
    here = [v for v in voters if v.user_id and not people[v.user_id].is_away(change.now)]
    asked = tuple(map(Named.of, here))
    change.post(Ballot(table_clocks.alarm.ballot, news, remedies, asked, pings=user_ids(here)))


def _settle(change: Change, table_clocks: TableClocks) -> Remedy:
    alarm = table_clocks.alarm
    tally = Counter(alarm.votes.get(voter.number) for voter in _voters(change, table_clocks))
    remedy = max(_remedies(change, table_clocks), key=lambda each: tally[each])
    late = [each for each in _late(table_clocks) if each.wait.on_ballot]
    alarm.votes, alarm.ballot_closes_at = {}, None
    # It names nobody: the log would show the seat's next holder.
    change.remark(f"The waiting players decide to {REMEDIES[remedy]}.")
    table_clocks.wake(change.now)
    if remedy == "end":
        ending.call_off(change)
    elif remedy == "wait":
        change.post(KeptWaiting(silent=True))
    for due in late:
        _apply(change, due, remedy)
    return remedy


def _apply(change: Change, due: DueTimes, remedy: Remedy) -> None:
    wait = due.wait
    if remedy == "wait":
        due.start_afresh(change.now)
    elif remedy == "open" and wait.user_id:
        seating.open_seat(change, wait.seat)
    elif remedy == "computer":
        seating.hand_to_computer(change, wait.seat)
    elif remedy == "skip" and _can_skip(change.match, wait.seat):
        _skip(change, due)
    else:
        wait.on_ballot = False  # the remedy does not fit this seat, so it gets a vote of its own


def _skip(change: Change, due: DueTimes) -> None:
    _play_harmlessly(change.match, due.wait.seat)
    change.match.close_undo()
    due.start_afresh(change.now)


def _can_skip(match: Match, seat: int) -> bool:
    """Tried on a copy, since half a turn must not be played for anyone."""
    return _play_harmlessly(Match.load(match.dump()), seat)


def _play_harmlessly(match: Match, seat: int) -> bool:
    """Whether harmless moves reach the end of the seat's turn."""
    for _ in range(_MOST_MOVES_IN_A_SKIP):
        if not (move := match.harmless(seat)):
            break
        if match.play(seat, move).handed_over or seat not in match.waiting():
            return True
    return False
