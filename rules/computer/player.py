"""A computer of some skill, choosing one move from one view."""

import hashlib
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import msgspec

from rules.chance import Chance
from rules.computer import evaluation
from rules.computer.search import Clock, Search
from rules.sampling import sample_position
from rules.view import AnyView


class Skill(msgspec.Struct, frozen=True, omit_defaults=True):
    """How well a computer plays. The default takes the best-rated move, without searching."""

    # The longest that it searches for one move.
    seconds: float = 0.0
    # Whether it shares those seconds among the moves that are left in its go.
    paced: bool = False
    # How often in 100 moves it settles for any of the better-rated third.
    slips: int = 0
    # It plays any legal move, as a baseline for the others.
    aimless: bool = False


@dataclass(frozen=True)
class Strength:
    """A skill that the lobby offers, with a line of explanation."""

    label: str
    line: str
    skill: Skill


STRENGTHS: Mapping[str, Strength] = MappingProxyType(
    {
        "easy": Strength("Easy", "Overlooks a lot. Good for learning the game", Skill(slips=90)),
        "medium": Strength("Medium", "Plays sensibly, but not always its best", Skill(slips=50)),
        "hard": Strength("Hard", "Thinks ahead about your replies", Skill(seconds=0.5, paced=True)),
    }
)


def decide(view: AnyView, skill: Skill, salt: bytes = b"", clock: Clock = time.monotonic) -> str:
    """One of the view's moves. Another `salt` settles close calls another way."""
    seat, moves = view.seat, view.moves
    if seat is None or not moves:
        raise ValueError("This view has no move to choose.")
    if len(moves) == 1:
        return moves[0]
    started = clock()
    seed = hashlib.sha256(msgspec.json.encode(view) + salt).digest()
    chance = Chance(seed)
    if skill.aimless:
        return chance.pick(moves)
    rated = evaluation.ratings(sample_position(view, chance), seat, moves, chance)
    if skill.slips and chance.die(100) <= skill.slips:
        return chance.pick(evaluation.ranked(moves, rated)[: math.ceil(len(moves) / 3)])
    favourite = evaluation.best(moves, rated, chance)
    if not skill.seconds > 0:
        return favourite

    # One more step of a playout may begin just before the deadline, so leave time for it.
    seconds = skill.seconds * 0.98 - (clock() - started)
    search = Search(view, seat, seed, clock)
    if skill.paced:
        seconds /= search.moves_left_in_go(favourite, started + seconds / 10)
    others = [move for move in evaluation.ranked(moves, rated) if move != favourite]
    return search.best([favourite, *others], started + seconds)
