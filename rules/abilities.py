"""What a game may do besides the five hooks of `Game`, which inherits every default here."""

import math
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from rules.aims import Aim
from rules.network import Training
from rules.position import D, Play, Position, S
from rules.record import Record
from rules.steps import Decision
from rules.strategy import Candidate, Habits, Rater, Thought, Weights, softmax


def prospects(lead: float, scale: float) -> float:
    """Turn a lead into a value from 0 to 1; a lead of `scale` gives about 0.73."""
    return 0.5 + 0.5 * math.tanh(lead / scale / 2)


class Seating(Generic[S, D]):
    """Teams, and seats that leave or join in mid-game."""

    def sides(self, at: Position[S, D]) -> Sequence[Sequence[int]]:
        """The seats that win or lose together."""
        return [(seat,) for seat in range(at.players)]

    def ranking(self, at: Position[S, D]) -> Sequence[int] | None:
        """The contestants, best first, unless they are simply all seats by highest score."""
        return None

    def resign(self, play: Play[S, D], seat: int) -> None:
        """Tidy up after a seat that has left, whenever that happens, while others play on."""

    def host(self, at: Position[S, D]) -> int | None:
        """The seat that may admit new seats in mid-game."""
        return None

    def host_title(self, options: Mapping[str, str]) -> str:
        """What the first seat is called, where these options make it the host."""
        return ""

    def admit(self, play: Play[S, D], seat: int) -> None:
        """Make room in the state for a new last seat."""
        raise NotImplementedError


class OutOfTurn(Generic[S, D]):
    """Queued moves, and moves that a seat makes while it is not awaited."""

    def next_go(self, play: Play[S, D], seat: int) -> bool:
        """Advance a scratch position to the seat's next queueable step; False if it has none."""
        return False

    def aside(self, at: Position[S, D]) -> Decision[S, D] | None:
        """A decision that is open all along, beside the stack, to the seats that it `awaits`."""
        return None


class FreeText(Generic[S, D]):
    """For games in which players name things and write."""

    def rephrase(self, at: Position[S, D], seat: int, typed: str, names: Sequence[str]) -> str:
        """Put a typed move into the listed words: `ogre c4` as `move m1 c4`. `at` is a sample."""
        return typed

    def saved_rolls(self, at: Position[S, D]) -> Mapping[str, str]:
        """The rolls that this table has named, for `/roll`."""
        return {}

    def redacted(self, records: Sequence[Record]) -> Sequence[Record]:
        """The records without any text that stays its author's secret after the game's end."""
        return records


class Reference:
    """What players can look up or roll by name."""

    def glossary(self) -> Mapping[str, str]:
        """Cards and units for `/rules`."""
        return {}

    def dice(self) -> Mapping[str, Sequence[str]]:
        """The faces of dice for `/roll`."""
        return {}


class ComputerPlay(Generic[S, D]):
    """Strategy and self-play. The computer's positions are samples, so it may read all of `at`."""

    open_scores: bool

    # The fitted weight of each of `measures`.
    weights: Weights | None = None
    # For a game whose `weights` are those of a network instead.
    training: Training | None = None
    # The numbers in `rate_moves`, which self-play tunes.
    tuning: Weights | None = None
    # A playout stops as the seat's go of this number from now begins, or after this many moves.
    playout_goes: int = 2
    playout_moves: int = 24
    # Set so that each strength beats the one below it about three times in four.
    habits: Mapping[str, Habits] = MappingProxyType(
        {"easy": Habits(glances=80), "medium": Habits(glances=20)}
    )
    # Single-minded ways to play, by name, for self-play to set against the computer.
    simple_plans: Mapping[str, Rater] = MappingProxyType({})

    def measures(self, at: Position[S, D], seat: int) -> Mapping[str, float]:
        """Named amounts that bear on the chances of the seat's side, for `weights` to weigh."""
        return {}

    def evaluate(self, at: Position[S, D], seat: int) -> float:
        """The seat's prospects, from 0 (lost) to 1 (won)."""
        sides = [side for side in at.game.sides(at) if seat in side or set(side) - set(at.out)]
        mine = next(side for side in sides if seat in side)
        if self.weights:
            totals = [self.weights.total(self.measures(at, side[0])) for side in sides]
            return softmax(totals)[sides.index(mine)]
        scores = at.game.scores(at)
        best_other = max((scores[other] for other in at.seats if other not in mine), default=0)
        return prospects(scores[seat] - best_other, 5)

    def rate_moves(
        self, at: Position[S, D], seat: int, moves: Sequence[str]
    ) -> Sequence[float] | None:
        """A quick rating of each move, higher for better; None to try each and `evaluate`."""
        return None

    def rate_at_a_glance(
        self, at: Position[S, D], seat: int, moves: Sequence[str]
    ) -> Sequence[float] | None:
        """As a beginner would rate them, blind to replies; None to go by the score at once."""
        return None

    def aims(self, at: Position[S, D], seat: int) -> Sequence[Aim]:
        """What the seat wants more or less of, by what it can see. Hints give them as reasons."""
        scores = at.game.scores(at)
        mine = next(side for side in at.game.sides(at) if seat in side)
        rival = max((scores[other] for other in at.seats if other not in mine), default=0)
        guessed = not self.open_scores
        return [
            Aim("your score", scores[seat], 1, guessed),
            Aim("the best rival's score", rival, -1, guessed),
        ]

    def plan_goes(self, at: Position[S, D], seat: int) -> Sequence[Sequence[str]]:
        """Ways to play the rest of the go, best first, for the search to compare as wholes."""
        return ()

    def think(self, thought: Thought) -> Sequence[Candidate] | None:
        """The game's own search: its candidates, best first; None for the general search.

        It returns by the deadline, and values every move if it is given only two. If it lets
        `OutOfTime` through, the best-rated move is played.
        """
        return None

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        """The cards and rules that `Play.use` can name in this mode, for self-play's report."""
        return ()

    def traits(self, at: Position[S, D]) -> Mapping[str, Sequence[str]]:
        """What else self-play counts wins by, with a value for each seat: faction, start."""
        return {}
