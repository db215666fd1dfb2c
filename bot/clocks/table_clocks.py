"""A table's clocks, kept in step with whatever happens at it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Self

from msgspec.structs import replace

from bot.clocks.due_times import DueTimes
from bot.store import clocks
from bot.store.clocks import Alarm, ClockState, Wait
from bot.store.database import Sql
from bot.store.people import preferences
from bot.store.people.preferences import DAY, Preferences
from bot.store.tables import Seat
from bot.tables.change import Change
from bot.tables.loaded import LoadedTable
from bot.tables.options import seconds_per_turn
from bot.tables.saving import Effects
from rules.saving import copied

LOBBY_DAYS = 7


class TableClocks:
    def __init__(
        self,
        loaded: LoadedTable,
        alarm: Alarm | None,
        waits: list[Wait],
        people: dict[int, Preferences],
        posts_held_up: bool,
    ) -> None:
        self._posts_held_up = posts_held_up
        self._loaded = loaded
        self._stored = copied(alarm, Alarm) if alarm else None, copied(waits, list[Wait])
        self._pace = seconds_per_turn(loaded.table)
        self.alarm = alarm or Alarm(table_id=loaded.table.id)
        self.people = people
        self.due_times = [self._with_due_times(wait) for wait in waits]

    @classmethod
    async def load(cls, sql: Sql, loaded: LoadedTable) -> Self:
        user_ids = [seat.user_id for seat in loaded.seats if seat.user_id]
        return cls(loaded, *await clocks.of_table(sql, loaded.table.id, user_ids))

    def of(self, user_id: int) -> DueTimes | None:
        return next((each for each in self.due_times if each.wait.user_id == user_id), None)

    @property
    def reachable(self) -> bool:
        """A player whom the bot cannot tell of a turn must not lose time."""
        table = self._loaded.table
        return table.status == "playing" and not table.parked_at and not self._posts_held_up

    @property
    def ticking(self) -> bool:
        return self.reachable and not self.alarm.paused

    @property
    def sleep(self) -> float | None:
        """When every awaited seat will have been silent for too long."""
        times = [at for each in self.due_times if (at := each.sleep) is not None]
        coming = times and len(times) == len(self.due_times) and not self.alarm.asleep
        return max(times) if coming else None

    @property
    def needs_ballot(self) -> bool:
        """Whether a seat is newly overdue, and someone else might be there to decide about it."""
        late = {each.wait.seat: each.wait for each in self.due_times if each.wait.overdue}
        others = any(seat.player_id and seat.number not in late for seat in self._loaded.seats)
        return self.ticking and others and not all(wait.on_ballot for wait in late.values())

    def owes_ping(self, due: DueTimes, now: float) -> bool:
        """Whether the person is owed a ping, and only their quiet hours could hold it back."""
        return bool(due.wait.owed) and self.reachable and not due.person.is_away(now)

    def wake(self, now: float) -> None:
        if self.alarm.asleep:
            self.alarm.asleep = False
            for due in self.due_times:
                due.count(now)
                due.wait.silent = due.wait.reminders = 0
                due.wait.told_at = now

    def follow(self, change: Change) -> None:
        """Give each awaited seat a clock, which runs unless the table or its holder has a break."""
        kept = {(each.wait.seat, each.wait.user_id): each for each in self.due_times}
        self.due_times = []
        for seat in change.seats:
            if seat.awaited_since is None or seat.computer:
                continue
            due = kept.get((seat.number, seat.user_id))
            if due is None or seat in change.newly_awaited:
                due = self._begin(seat, change.now)
            self.due_times.append(due)
            self._set_clock(due, change)
        self.alarm.sleepers = list(filter(change.plays, self.alarm.sleepers))
        if not any(each.wait.on_ballot for each in self.due_times):
            self.alarm.votes, self.alarm.ballot_closes_at = {}, None

    async def save(self, change: Change) -> None:
        alarm, waits = self._stored
        self.alarm.due_at = min(filter(None, self._times(change.now)), default=None)
        if self.alarm != alarm:
            await clocks.save_alarm(change.sql, self.alarm)
        for due in self.due_times:
            self._plan_digest(due, change.now)
            if due.wait not in waits:
                await clocks.save_wait(change.sql, due.wait)
        for wait in waits:
            if all(each.wait.seat != wait.seat for each in self.due_times):
                await clocks.drop_wait(change.sql, wait)

    def _with_due_times(self, wait: Wait) -> DueTimes:
        person = self.people.get(wait.user_id or 0) or Preferences(user_id=0)
        return DueTimes(wait, person, self._pace)

    def _begin(self, seat: Seat, now: float) -> DueTimes:
        self.wake(now)
        table_id, user_id = self.alarm.table_id, seat.user_id
        return self._with_due_times(
            Wait(table_id=table_id, seat=seat.number, user_id=user_id, counted_at=now, told_at=now)
        )

    def _set_clock(self, due: DueTimes, change: Change) -> None:
        wait = due.wait
        clock: ClockState = "away" if due.person.is_away(change.now) else "running"
        if wait.clock == "away" and clock == "running":
            wait.owed = None if wait.user_id == change.actor_id else "turn"
            if wait.overdue == "away":
                wait.overdue, wait.on_ballot = None, False
        if self.alarm.paused and wait.owed != "turn":
            wait.owed = None
        due.set_clock(clock if self.ticking else "stopped", change.now)

    def _times(self, now: float) -> Iterator[float | None]:
        yield from (self.alarm.lobby_closes_at, self.sleep)
        yield self.alarm.ballot_closes_at if self.ticking else None
        yield now if self.needs_ballot else None
        yield from (self.people[user_id].awake(now) for user_id in self.alarm.sleepers)
        for each in self.due_times:
            yield each.others_may_act
            yield each.person.back_at(now)
            yield plan[0] if (plan := each.person.plan(now)) else None
            for at in (each.reminder, each.warning, each.deadline):
                yield each.outside_quiet_hours(at, now)
            if self.owes_ping(each, now) and not each.person.takes_dms:
                yield each.person.awake(now)

    def _plan_digest(self, due: DueTimes, now: float) -> None:
        wait = due.wait
        by_dm = self.owes_ping(due, now) and due.person.takes_dms
        wait.digest_at = due.person.awake(now) if by_dm else None


@asynccontextmanager
async def clocks_of(change: Change) -> AsyncIterator[TableClocks]:
    table_clocks = await TableClocks.load(change.sql, change)
    table_clocks.follow(change)
    yield table_clocks
    await table_clocks.save(change)


async def keep_time(change: Change, effects: Effects) -> None:
    """Runs in every change. It never reads the match, so a damaged table can still be closed."""
    if change.table.status in ("finished", "cancelled"):
        await clocks.forget(change.sql, change.table.id)
        people = await preferences.of_all(change.sql, effects.pings)
        _hold_pings(effects, [p.user_id for p in people.values() if p.is_quiet(change.now)])
    else:
        async with clocks_of(change) as table_clocks:
            _follow_lobby(change, table_clocks.alarm)
            _follow_actor(change, table_clocks)
            _route_turn_pings(change, effects, table_clocks)
            _remember_quiet_people(change, table_clocks)
    await _respect_quiet_hours(change)


def _follow_lobby(change: Change, alarm: Alarm) -> None:
    if change.table.status != "lobby":
        alarm.lobby_closes_at = None
    elif change.actor_id or alarm.lobby_closes_at is None:
        alarm.lobby_closes_at = change.now + LOBBY_DAYS * DAY


def _follow_actor(change: Change, table_clocks: TableClocks) -> None:
    seat = change.seat_of(change.actor_id) if change.actor_id else None
    if seat and seat.user_id and any(r.input.seat == seat.number for r in change.records):
        table_clocks.wake(change.now)
        table_clocks.alarm.skips.pop(seat.number, None)
        if due := table_clocks.of(seat.user_id):
            due.note_activity(change.now)


def _route_turn_pings(change: Change, effects: Effects, table_clocks: TableClocks) -> None:
    """A ping that the turn post cannot carry is owed, for as long as the seat is awaited."""
    held = []
    for user_id in effects.pings:
        due, now = table_clocks.of(user_id), change.now
        if due is None:
            continue
        if (person := due.person).takes_dms or person.is_away(now) or person.is_quiet(now):
            due.wait.owed = "turn"
            held.append(user_id)
    _hold_pings(effects, held)


def _hold_pings(effects: Effects, held: list[int]) -> None:
    if held:
        effects.pings = [user_id for user_id in effects.pings if user_id not in held]
        effects.silent = not effects.pings


def _remember_quiet_people(change: Change, table_clocks: TableClocks) -> None:
    pinged = {user_id for post in change.posts for user_id in post.pings if change.plays(user_id)}
    asleep = {user_id for user_id in pinged if table_clocks.people[user_id].is_quiet(change.now)}
    table_clocks.alarm.sleepers = sorted(asleep.union(table_clocks.alarm.sleepers))


async def _respect_quiet_hours(change: Change) -> None:
    """Other posts keep quiet hours too. A silent mention still leaves a badge for the morning."""
    people = await preferences.of_all(change.sql, (u for post in change.posts for u in post.pings))
    for index, post in enumerate(change.posts):
        awake = tuple(user_id for user_id in post.pings if not people[user_id].is_quiet(change.now))
        if awake != post.pings:
            change.posts[index] = replace(post, pings=awake or post.pings, silent=not awake)
