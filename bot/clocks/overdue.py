"""A seat that is out of time, silent or long away, and the others' vote on what to do about it."""

from collections import Counter

from bot.clocks.due_times import AWAY_DAYS, SILENT_DAYS, DueTimes
from bot.clocks.table_clocks import TableClocks, clocks_of
from bot.store.clocks import Remedy, Wait
from bot.store.outbox import TextNotice
from bot.store.preferences import DAY
from bot.store.tables import Seat
from bot.tables import ending, seating
from bot.tables.change import Change
from bot.tables.errors import Refused
from bot.tables.options import table_option
from bot.text import mention, moment, plain
from rules import Match
from rules.record import Record, listed, who

# Each remedy's button, and the words for it. The gentlest is first, and wins a tie.
REMEDIES: dict[Remedy, tuple[str, str]] = {
    "wait": ("Wait", "wait longer"),
    "skip": ("Skip", "skip the turn"),
    "open": ("Open the seat", "open the seat"),
    "computer": ("Computer takes over", "let a computer take over"),
    "end": ("End unrated", "end the game unrated"),
}
# Without a limit, a table that everyone has left would skip and ping for ever.
_MOST_SKIPS_IN_A_ROW = 2
_MOST_MOVES_IN_A_SKIP = 50
# The verb for one seat and for several, and the rest of the sentence.
_WHY = {
    "time": ("is", "are", "out of time"),
    "silent": ("has", "have", f"not moved for {SILENT_DAYS} days"),
    "away": ("is", "are", f"away, and the game has waited {AWAY_DAYS} days"),
}


def attend(change: Change, table_clocks: TableClocks) -> None:
    """Do what the table's options say about each seat that has become overdue."""
    now, closes_at = change.now, table_clocks.alarm.ballot_closes_at
    for schedule in table_clocks.schedules:
        wait = schedule.wait
        if wait.warned and schedule.is_time(schedule.deadline, now):
            if _skip_by_option(change, table_clocks, schedule):
                return  # who is awaited has changed; the alarm rings again for the rest
            wait.overdue = "time"
        elif (given_up := schedule.given_up) is not None and given_up <= now:
            wait.overdue = "away" if wait.clock == "away" else "silent"
    if table_clocks.ticking and closes_at is not None and closes_at <= now:
        _settle(change, table_clocks)
    elif table_clocks.needs_ballot:
        _turn_to_the_others(change, table_clocks)


async def vote(change: Change, user_id: int, ballot: int, remedy: Remedy) -> str:
    """Gives the answer for the voter. A majority decides at once, or else the votes of one day."""
    seat = change.player(user_id)
    async with clocks_of(change) as table_clocks:
        alarm, late = table_clocks.alarm, _late(table_clocks)
        if ballot != alarm.ballot or not any(each.wait.on_ballot for each in late):
            raise Refused("That has been settled, and the game has moved on.")
        voters = _voters(change, table_clocks)
        if seat not in voters:
            raise Refused("This is for the other players to decide. Playing your turn ends it.")
        if remedy not in _remedies(change, table_clocks):
            raise Refused("That is no longer possible. Choose something else.")
        alarm.votes = {v.number: alarm.votes[v.number] for v in voters if v.number in alarm.votes}
        alarm.votes[seat.number], words = remedy, REMEDIES[remedy][1]
        majority = 2 * Counter(alarm.votes.values())[remedy] > len(voters)
        if majority or len(alarm.votes) == len(voters):
            return f"Decided: {REMEDIES[_settle(change, table_clocks)][1]}."
        if alarm.ballot_closes_at is None:
            alarm.ballot_closes_at = change.now + DAY
            text = change.worded(f"{who(seat.number)} votes to {words}.")
            text += f" The vote closes {moment(alarm.ballot_closes_at)}."
            _ask(change, table_clocks, text, [voter for voter in voters if voter is not seat])
        return f"You vote to {words}. The vote closes {moment(alarm.ballot_closes_at)}."


def ask_again(change: Change, table_clocks: TableClocks, seats: list[Seat]) -> None:
    """Ping those of these seats that have yet to cast their vote."""
    late = [each.wait for each in _late(table_clocks) if each.wait.on_ballot]
    voters = _voters(change, table_clocks) if late and table_clocks.ticking else []
    if asked := [s for s in seats if s in voters and s.number not in table_clocks.alarm.votes]:
        _ask(change, table_clocks, _why(change, late), asked)


def _late(table_clocks: TableClocks) -> list[DueTimes]:
    return [each for each in table_clocks.schedules if each.wait.overdue]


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


def _skip_by_option(change: Change, table_clocks: TableClocks, schedule: DueTimes) -> bool:
    seat, skips = schedule.wait.seat, table_clocks.alarm.skips
    if (
        table_option(change.table, "timeout") != "skip"
        or skips.get(seat, 0) >= _MOST_SKIPS_IN_A_ROW
    ):
        return False
    if not _can_skip(change.match, seat):
        return False
    skips[seat] = skips.get(seat, 0) + 1
    change.remark(f"{who(seat)} is out of time, so the turn is skipped.")
    _skip(change, schedule)
    return True


def _turn_to_the_others(change: Change, table_clocks: TableClocks) -> None:
    alarm, voters = table_clocks.alarm, _voters(change, table_clocks)
    late = [each.wait for each in _late(table_clocks)]
    for wait in late:
        wait.on_ballot = True
    if not voters:
        return
    why = _why(change, late)
    timed_out = [wait for wait in late if wait.overdue == "time"]
    if timed_out == late and table_option(change.table, "timeout") == "open seat":
        change.post(TextNotice(why))
        for wait in late:
            seating.open_seat(change, wait.seat)
        return
    alarm.ballot, alarm.votes, alarm.ballot_closes_at = alarm.ballot + 1, {}, None
    # A table without deadlines has not asked to be pinged about a slow player.
    _ask(change, table_clocks, why, voters if timed_out else [])


def _why(change: Change, late: list[Wait]) -> str:
    sentences = []
    for cause, (one, several, rest) in _WHY.items():
        if seats := [who(wait.seat) for wait in late if wait.user_id and wait.overdue == cause]:
            sentences.append(f"{listed(seats)} {several if seats[1:] else one} {rest}.")
    if vacant := sum(wait.user_id is None for wait in late):
        sentences.append(f"Nobody has taken the open {'seats' if vacant > 1 else 'seat'}.")
    return change.worded(" ".join(sentences))


def _ask(change: Change, table_clocks: TableClocks, text: str, voters: list[Seat]) -> None:
    table, people = change.table, table_clocks.people
    pings = tuple(
        v.user_id for v in voters if v.user_id and not people[v.user_id].is_away(change.now)
    )
    question = (
        f"{listed(map(mention, pings))}: what now?" if pings else "The others may decide what now."
    )
    buttons = tuple(
        (REMEDIES[remedy][0], f"ballot:{table.id}:{table_clocks.alarm.ballot}:{remedy}")
        for remedy in _remedies(change, table_clocks)
    )
    change.post(TextNotice(f"-# {plain(table.name)}\n{text}\n{question}", buttons, pings=pings))


def _settle(change: Change, table_clocks: TableClocks) -> Remedy:
    alarm = table_clocks.alarm
    tally = Counter(alarm.votes.get(voter.number) for voter in _voters(change, table_clocks))
    remedy = max(_remedies(change, table_clocks), key=lambda each: tally[each])
    late = [each for each in _late(table_clocks) if each.wait.on_ballot]
    alarm.votes, alarm.ballot_closes_at = {}, None
    # It names nobody: the log would show the seat's next holder.
    decision = f"The waiting players decide to {REMEDIES[remedy][1]}."
    change.remark(decision)
    table_clocks.wake(change.now)
    if remedy == "end":
        ending.call_off(change)
    elif remedy == "wait":
        change.post(TextNotice(decision, silent=True))
    for schedule in late:
        _apply(change, schedule, remedy)
    return remedy


def _apply(change: Change, schedule: DueTimes, remedy: Remedy) -> None:
    wait = schedule.wait
    if remedy == "wait":
        schedule.start_afresh(change.now)
    elif remedy == "open" and wait.user_id:
        seating.open_seat(change, wait.seat)
    elif remedy == "computer":
        seating.hand_to_computer(change, wait.seat)
    elif remedy == "skip" and _can_skip(change.match, wait.seat):
        _skip(change, schedule)
    else:
        wait.on_ballot = False  # the remedy does not fit this seat, so it gets a vote of its own


def _skip(change: Change, schedule: DueTimes) -> None:
    _play_harmlessly(change.match, schedule.wait.seat)
    change.match.close_undo()
    schedule.start_afresh(change.now)


def _can_skip(match: Match, seat: int) -> bool:
    """Tried on a copy, since half a turn must not be played for anyone."""
    return _play_harmlessly(Match.load(match.dump()), seat) is not None


def _play_harmlessly(match: Match, seat: int) -> list[Record] | None:
    """None where harmless moves do not reach the end of the seat's turn."""
    records: list[Record] = []
    while len(records) < _MOST_MOVES_IN_A_SKIP and (move := match.harmless(seat)):
        records.append(match.play(seat, move))
        if records[-1].handed_over or seat not in match.waiting():
            return records
    return None
