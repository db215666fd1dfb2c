"""The computer player. It is given a view and nothing else, so it cannot cheat."""

import math
import time

from msgspec.structs import replace

from rules.chance import Chance
from rules.computer.evaluation import worth
from rules.computer.player import SAMPLES, STRENGTHS, Skill, decide, rank_moves, seed_of
from rules.sampling import sample_position
from rules.view import AnyView

__all__ = ["STRENGTHS", "choose", "choose_at", "choose_within", "rank_moves", "win_chance"]


def choose(view: AnyView, seconds: float = 1.0) -> str:
    """One of the view's legal moves. With no time, the same view always gives the same move."""
    return decide(view, Skill(seconds=seconds))


def choose_at(view: AnyView, strength: str) -> str:
    """The move of one of the `STRENGTHS`, within about half a second, or six for the expert."""
    return choose_within(view, strength, math.inf)


def choose_within(view: AnyView, strength: str, seconds: float) -> str:
    """As `choose_at`, with no more than `seconds` for a search."""
    skill = STRENGTHS[strength].skill
    # Salted, so that it neither repeats its openings nor makes one mistake over and over.
    salt = time.monotonic_ns().to_bytes(16, signed=True)
    return decide(view, replace(skill, seconds=min(skill.seconds, seconds)), salt)


def win_chance(view: AnyView, seat: int) -> float:
    """The seat's chance of winning, without searching, as far as this view can tell."""
    seed = seed_of(view)
    samples = (sample_position(view, Chance(seed, "world", number)) for number in range(SAMPLES))
    return sum(worth(at, seat) for at in samples) / SAMPLES
