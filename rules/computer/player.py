"""A computer of some skill, choosing one move from one view."""

import hashlib
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import cast

import msgspec

from rules.chance import Chance
from rules.computer import evaluation
from rules.computer.search import moves_left_in_go, search
from rules.game import AnyGame
from rules.referee import AnyPlay
from rules.sampling import sample_position
from rules.strategy import Candidate, Clock, Habits, OutOfTime, Thought
from rules.view import AnyView

# The simple plan that every game has: always the largest immediate score.
GREEDY = "greedy"
# The most that any strength thinks about one go, in seconds.
LONGEST_GO = 20.0
# How many positions that fit a view are averaged, where there is no search.
SAMPLES = 12


class Skill(msgspec.Struct, frozen=True, omit_defaults=True):
    """How well a computer plays. The default takes the best-rated move, without searching."""

    # The longest that it searches for one move.
    seconds: float = 0.0
    # Whether it shares those seconds among the moves that are left in its go.
    paced: bool = False
    # Which of the game's `habits` it has. Without any, it searches for every move.
    habits: str = ""
    # How often in 100 moves it settles for any of the better-rated third, to vary its games.
    slips: int = 0
    # It plays any legal move, as a baseline for the others.
    aimless: bool = False
    # It follows this one of the game's simple plans.
    plan: str = ""


@dataclass(frozen=True)
class Strength:
    """A skill that the lobby offers, with a line of explanation."""

    label: str
    line: str
    skill: Skill


STRENGTHS: Mapping[str, Strength] = MappingProxyType(
    {
        "easy": Strength(
            "Easy",
            "Takes what looks good, and overlooks your replies. Good for learning the game",
            Skill(seconds=0.05, habits="easy"),
        ),
        "medium": Strength(
            "Medium", "Plays sensibly, but seldom looks far", Skill(seconds=0.05, habits="medium")
        ),
        "hard": Strength(
            "Hard", "Thinks ahead about your replies", Skill(seconds=0.5, paced=True, habits="hard")
        ),
        # 6 + 6/2 + 6/3 + ... stays under LONGEST_GO for a go of fifteen moves.
        "expert": Strength(
            "Expert", "Thinks much further, for up to 20 seconds a go", Skill(seconds=6, paced=True)
        ),
    }
)


def plan_names(game: AnyGame) -> list[str]:
    return list(dict.fromkeys([GREEDY, *game.simple_plans]))


def decide(view: AnyView, skill: Skill, salt: bytes = b"", clock: Clock = time.monotonic) -> str:
    """One of the view's moves. Another `salt` settles close calls another way."""
    seat, moves = _seat_to_move(view), view.moves
    if len(moves) == 1:
        return moves[0]
    started, seed = clock(), seed_of(view, salt)
    chance = Chance(seed)
    if skill.aimless:
        return chance.pick(moves)
    at = sample_position(view, chance)
    if skill.plan:
        return evaluation.best(moves, _planned(at, seat, moves, skill.plan, chance), chance)
    habits = at.game.habits.get(skill.habits, Habits(searches=100))
    mood = chance.below(100) if skill.habits else 0
    if mood < habits.glances:
        return _at_a_glance(at, seat, moves, chance)
    ranked = _ranked(at, seat, moves, chance)
    if skill.slips and chance.die(100) <= skill.slips:
        return chance.pick(_better_third(ranked))
    if not skill.seconds > 0 or mood < 100 - habits.searches:
        return ranked[0]

    thought = _thought(view, ranked, seed, clock, started + _usable(skill.seconds))
    if skill.paced:
        left = moves_left_in_go(replace(thought, deadline=started + skill.seconds / 10))
        thought = replace(thought, deadline=started + _usable(skill.seconds) / left)
    found = _candidates(at.game, thought)
    return found[0].move if found else ranked[0]


def rank_moves(
    view: AnyView, seconds: float = 1.0, among: Sequence[str] = (), clock: Clock = time.monotonic
) -> list[Candidate]:
    """The moves that a search weighs, its choice first, each with the seat's chance of winning.

    `among` limits it to those moves; given two, it values both. If the time allows no search,
    the two best-rated moves are valued by where each leads.
    """
    seat, started, seed = _seat_to_move(view), clock(), seed_of(view)
    at = sample_position(view, chance := Chance(seed))
    ranked = [move for move in _ranked(at, seat, view.moves, chance) if move in (among or [move])]
    if not ranked:
        raise ValueError("None of those moves is legal.")
    thought = _thought(view, ranked, seed, clock, started + _usable(seconds))
    found: dict[str, Candidate] = {}
    for candidate in _candidates(at.game, thought) if seconds > 0 else ():
        found.setdefault(candidate.move, candidate)
    return list(found.values()) or [_tried(thought, move) for move in ranked[:2]]


def _tried(thought: Thought, move: str) -> Candidate:
    total = 0.0
    for number in range(SAMPLES):
        play = cast(AnyPlay, thought.sample(number))
        evaluation.advance(play, thought.seat, move)
        total += evaluation.worth(play, thought.seat)
    return Candidate(move, total / SAMPLES)


def seed_of(view: AnyView, salt: bytes = b"") -> bytes:
    return hashlib.sha256(msgspec.json.encode(view) + salt).digest()


def _seat_to_move(view: AnyView) -> int:
    if view.seat is None or not view.moves:
        raise ValueError("This view has no move to choose.")
    return view.seat


def _usable(seconds: float) -> float:
    """One more step of a search may begin just before the deadline, so leave time for it."""
    return seconds * 0.97


def _thought(
    view: AnyView, ranked: Sequence[str], seed: bytes, clock: Clock, deadline: float
) -> Thought:
    def sample(number: int) -> AnyPlay:
        return sample_position(view, Chance(seed, "world", number))

    return Thought(_seat_to_move(view), ranked, sample, clock, deadline)


def _candidates(game: AnyGame, thought: Thought) -> Sequence[Candidate]:
    try:
        thought.check_time()
        own = game.think(thought)
        return search(thought) if own is None else own
    except OutOfTime:
        return ()


def _ranked(at: AnyPlay, seat: int, moves: Sequence[str], chance: Chance) -> list[str]:
    """Best-rated first, with chance settling a tie for the top."""
    rated = evaluation.ratings(at, seat, moves, chance)
    favourite = evaluation.best(moves, rated, chance)
    return [favourite, *(move for move in evaluation.ranked(moves, rated) if move != favourite)]


def _better_third(ranked: Sequence[str]) -> Sequence[str]:
    return ranked[: math.ceil(len(ranked) / 3)]


def _at_a_glance(at: AnyPlay, seat: int, moves: Sequence[str], chance: Chance) -> str:
    rated = at.game.rate_at_a_glance(at, seat, moves)
    if rated is None:
        moves = _better_third(_ranked(at, seat, moves, chance))
        rated = evaluation.immediate_leads(at, seat, moves, chance)
    return evaluation.best(moves, rated, chance)


def _planned(
    at: AnyPlay, seat: int, moves: Sequence[str], plan: str, chance: Chance
) -> Sequence[float]:
    if plan in at.game.simple_plans:
        return at.game.simple_plans[plan](at, seat, moves)
    # The ratings settle ties, or a game whose moves seldom score would never end.
    leads = evaluation.immediate_leads(at, seat, moves, chance)
    rated = evaluation.ratings(at, seat, moves, chance)
    top = max(leads)
    return [r if lead == top else -math.inf for lead, r in zip(leads, rated, strict=True)]
