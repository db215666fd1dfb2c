"""A line of `turnkeeper doctor`'s report."""

from typing import Literal

Finding = tuple[Literal["ok", "note", "PROBLEM"], str]
