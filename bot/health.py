"""The report that a running bot leaves beside its database, and what counts as unwell."""

import time
from pathlib import Path

import filelock
import msgspec

from rules.record import counted

SECONDS_BETWEEN_REPORTS = 2.0
_SECONDS_TO_WAIT_FOR_A_REPORT = 10.0
_LONGEST_PAUSE_OF_THE_SCHEDULER = 300
# A request that hangs is given up after 5 minutes, and tried again within another.
_LONGEST_WAIT_OF_A_POST = 600
FAILURES_THAT_MEAN_STUCK = 5


class Report(msgspec.Struct, frozen=True):
    """Lengths of time are in seconds. Parked tables' posts are left out."""

    written_at: float
    connected: bool = False
    database_error: str = ""
    scheduler_paused: float = 0
    post_overdue: float = 0
    post_failures: int = 0

    @property
    def stalls(self) -> list[str]:
        """What has stopped moving inside the bot. A restart may cure these."""
        found = []
        if self.database_error:
            found.append(f"The database cannot be read: {self.database_error}.")
        if self.scheduler_paused > _LONGEST_PAUSE_OF_THE_SCHEDULER:
            found.append(f"The scheduler has not run for {_minutes(self.scheduler_paused)}.")
        if self.post_overdue > _LONGEST_WAIT_OF_A_POST:
            found.append(f"The outbox has a post that is {_minutes(self.post_overdue)} overdue.")
        return found

    @property
    def faults(self) -> list[str]:
        found = [] if self.connected else ["The bot is not connected to Discord."]
        if self.post_failures >= FAILURES_THAT_MEAN_STUCK:
            found.append(f"The outbox has a post that failed {self.post_failures} times.")
        return found + self.stalls


def reporting_lock(database: Path) -> filelock.BaseFileLock:
    """Held by the bot. It is not the database's own, which a check must never take from a start."""
    return filelock.FileLock(f"{_report_file(database)}.lock")


def write(database: Path, report: Report) -> None:
    draft = _report_file(database).with_suffix(".health-draft")
    draft.write_bytes(msgspec.json.encode(report))
    draft.replace(_report_file(database))


def faults(database: Path) -> list[str]:
    """What is wrong with the bot on this database. Only a report written from now on counts."""
    began, lock = time.time(), reporting_lock(database)
    if not Path(lock.lock_file).exists() or not _is_held(lock):
        return [f"No bot is running on {database}."]
    while time.time() < began + _SECONDS_TO_WAIT_FOR_A_REPORT:
        if (report := _read(database)) and report.written_at >= began:
            return report.faults
        time.sleep(0.1)
    return ["The bot is running but has stopped reporting: its loop is stuck, or its disk is full."]


def _is_held(lock: filelock.BaseFileLock) -> bool:
    try:
        with lock.acquire(blocking=False):
            return False
    except filelock.Timeout:
        return True


def _read(database: Path) -> Report | None:
    try:
        return msgspec.json.decode(_report_file(database).read_bytes(), type=Report)
    except (OSError, msgspec.DecodeError):
        return None


def _report_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.health")


def _minutes(seconds: float) -> str:
    return counted(int(seconds // 60), "minute")
