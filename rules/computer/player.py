"""A computer of some skill, choosing one move from one view."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import msgspec

from rules.chance import Chance
from rules.computer import judgement
from rules.view import AnyView
from rules.worlds import imagine


class Skill(msgspec.Struct, frozen=True, omit_defaults=True):
    """How well a computer plays. The default takes the best-rated move, without searching."""

    # The longest that it searches for one move.
    seconds: float = 0.0
    # It plays any legal move, as a yardstick for the others.
    aimless: bool = False


@dataclass(frozen=True)
class Strength:
    """A skill that the lobby offers, with a line of explanation."""

    label: str
    line: str
    skill: Skill


STRENGTHS: Mapping[str, Strength] = MappingProxyType(
    {
        "easy": Strength("Easy", "Overlooks a lot. Good for learning the game", Skill()),
        "medium": Strength("Medium", "Plays sensibly, without looking ahead", Skill()),
        "hard": Strength("Hard", "Thinks ahead about your replies", Skill(seconds=1.0)),
    }
)


def decide(view: AnyView, skill: Skill, salt: bytes = b"") -> str:
    """One of the view's moves. Another `salt` settles close calls another way."""
    if view.seat is None or not view.moves:
        raise ValueError("This view has no move to choose.")
    if len(view.moves) == 1:
        return view.moves[0]
    chance = Chance(hashlib.sha256(msgspec.json.encode(view)).digest() + salt)
    if skill.aimless:
        return chance.pick(view.moves)
    rated = judgement.ratings(imagine(view, chance), view.seat, view.moves, chance)
    return judgement.best(view.moves, rated, chance)
