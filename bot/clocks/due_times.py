"""When each timed thing is due for one awaited seat. Pure: the present moment is handed in."""

from dataclasses import dataclass

from bot.store.clocks import ClockState, Wait
from bot.store.people.preferences import DAY, HOUR, Preferences

SILENT_DAYS, AWAY_DAYS, DAYS_UNTIL_SLEEP = 7, 14, 21
# The least time to move in after a warning, a night or a break.
GRACE = 2 * HOUR


@dataclass(frozen=True)
class DueTimes:
    """`pace` is the seconds that a turn may take. A time is None where it is not coming."""

    wait: Wait
    person: Preferences
    pace: float | None

    @property
    def running(self) -> bool:
        return self.wait.clock == "running"

    @property
    def reminder(self) -> float | None:
        """Each gap is twice the one before, until the game would be asleep."""
        wait, first, sleep = self.wait, self.person.remind_after, self.sleep
        if sleep is None or wait.user_id is None:
            return None
        if wait.snoozed_until is not None:
            return wait.snoozed_until
        at = first and wait.told_at + first * (1 << wait.reminders)
        return at if at and at < sleep else None

    @property
    def warning(self) -> float | None:
        times = self._warning_and_deadline()
        return times[0] if times and not self.wait.warned else None

    @property
    def deadline(self) -> float | None:
        times = self._warning_and_deadline()
        return times[1] if times else None

    @property
    def others_may_act(self) -> float | None:
        """When the others may act, whatever the pace."""
        wait = self.wait
        if wait.overdue or wait.clock == "stopped":
            return None
        if wait.clock == "away":
            return wait.counted_at + AWAY_DAYS * DAY - wait.silent - wait.excused
        return wait.counted_at + SILENT_DAYS * DAY - wait.silent

    @property
    def sleep(self) -> float | None:
        wait = self.wait
        return wait.counted_at + DAYS_UNTIL_SLEEP * DAY - wait.silent if self.running else None

    def outside_quiet_hours(self, at: float | None, now: float) -> float | None:
        """When something that is due `at` may reach the person."""
        return None if at is None else self.person.awake(max(at, now))

    def is_time(self, at: float | None, now: float) -> bool:
        return self.outside_quiet_hours(at, now) == now

    def count(self, now: float) -> None:
        wait = self.wait
        passed, wait.counted_at = max(now - wait.counted_at, 0), now
        if self.running:
            wait.used += passed
            wait.silent += passed
        elif wait.clock == "away":
            wait.excused += passed

    def set_clock(self, clock: ClockState, now: float) -> None:
        if clock == self.wait.clock:
            return
        self.count(now)
        self.wait.clock = clock
        if self.running:
            self.wait.told_at = now
            self._leave_at_least(GRACE)

    def warn(self, now: float) -> None:
        """From here on, time that quiet hours added is the seat's own, and outlasts downtime."""
        left = (self.deadline or now) - now
        self.count(now)
        # A warning comes late if quiet hours were changed, and must still leave time to move.
        self._leave_at_least(left if left > GRACE / 2 else GRACE)
        self.wait.owed, self.wait.warned = "warning", True

    def note_activity(self, now: float) -> None:
        """The holder did something. It ends a silence, but buys no time for the turn."""
        self.count(now)
        wait = self.wait
        wait.silent = wait.excused = wait.reminders = 0
        wait.told_at, wait.owed = now, None
        if wait.overdue != "time":
            wait.overdue, wait.on_ballot = None, False

    def start_afresh(self, now: float) -> None:
        wait = self.wait
        wait.overdue, wait.warned = None, False
        self.note_activity(now)
        wait.used = 0

    def _leave_at_least(self, seconds: float) -> None:
        if self.pace is not None:
            self.wait.used = min(self.wait.used, self.pace - seconds)

    def _warning_and_deadline(self) -> tuple[float, float] | None:
        wait, person = self.wait, self.person
        if self.pace is None or not self.running or wait.overdue or wait.user_id is None:
            return None
        end = wait.counted_at + self.pace - wait.used
        warning = person.awake(end - min(self.pace / 4, DAY))
        if not wait.warned:
            end = max(end, warning + GRACE)
        if person.is_quiet(end):
            end = person.awake(person.awake(end) + GRACE)
        return warning, end
