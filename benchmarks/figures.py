"""What a benchmark finds, and how it is printed."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """`most` or `least` is the target. A figure without one is there to explain the others."""

    name: str
    value: float
    unit: str = ""
    most: float | None = None
    detail: str = ""
    least: float | None = None

    @property
    def missed(self) -> bool:
        if self.least is not None:
            return not self.value >= self.least
        return self.most is not None and not self.value <= self.most

    def __str__(self) -> str:
        value = f"{self.value:,.{0 if self.value >= 10 or self.value % 1 == 0 else 2}f}"
        target = "" if self.most is None else f"at most {self.most:,g}"
        target = target if self.least is None else f"at least {self.least:,g}"
        verdict = target and ("MISSED" if self.missed else "ok")
        line = f"{verdict:6} {self.name:50} {value:>6} {self.unit:2} {target:14} {self.detail}"
        return line.rstrip()


def ratio(name: str, seconds: float, yardstick: float, most: float | None = None) -> Figure:
    detail = f"{seconds * 1000:.1f} ms against {yardstick * 1000:.1f} ms"
    return Figure(name, seconds / yardstick, "×", most, detail)


def percentile(values: Iterable[float], percent: float) -> float:
    """The least of the values that this share of them do not exceed."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]
