"""The computer player. It is given a view and nothing else, so it cannot cheat."""

import time

from rules.computer.player import STRENGTHS, Skill, decide
from rules.view import AnyView

__all__ = ["STRENGTHS", "choose", "choose_at"]


def choose(view: AnyView, seconds: float = 1.0) -> str:
    """One of the view's legal moves. With no time, the same view always gives the same move."""
    return decide(view, Skill(seconds=seconds))


def choose_at(view: AnyView, strength: str) -> str:
    """The move of one of the `STRENGTHS`, within about half a second."""
    # Salted, so that it neither repeats its openings nor makes one slip over and over.
    return decide(
        view, STRENGTHS[strength].skill, salt=time.monotonic_ns().to_bytes(16, signed=True)
    )
