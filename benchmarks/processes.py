"""What a process has used, as Linux tells it."""

import os
from pathlib import Path


def cpu_seconds(pid: int) -> float:
    """Over the threads that it has now."""
    return sum(int((task / "schedstat").read_text().split()[0]) for task in _threads(pid)) / 1e9


def family_cpu_seconds(pid: int) -> float:
    """With that of its workers, living or ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    own_and_ended = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return own_and_ended + sum(map(family_cpu_seconds, children(pid)))


def peak_megabytes(pid: int) -> float:
    """The most that has been resident at once. Shared libraries count in full."""
    return _megabytes(pid, "VmHWM:")


def family_peak_megabytes(pid: int) -> list[float]:
    """Its own, and then that of each living worker."""
    return [peak_megabytes(each) for each in (pid, *children(pid))]


def family_megabytes(pid: int) -> float:
    return sum(_megabytes(each, "VmRSS:") for each in (pid, *children(pid)))


def _megabytes(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(field)[2].split()[0]) * 1024 / 1e6


def children(pid: int) -> list[int]:
    return [
        int(child) for task in _threads(pid) for child in (task / "children").read_text().split()
    ]


def _threads(pid: int) -> list[Path]:
    return list(Path(f"/proc/{pid}/task").iterdir())
