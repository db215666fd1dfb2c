"""The contract that a game fulfils."""

import hashlib
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic

import msgspec

import data
from rules.chance import Chance
from rules.position import D, Play, Position, S
from rules.record import listed
from rules.steps import Decision, Step
from rules.view import B, View

# Every standing order has this choice besides its own.
ASK = "ask"

SEAT_COLOURS = (
    *("Blue", "Orange", "Green", "Pink", "Yellow", "Purple"),
    *("Red", "Sky", "Brown", "White", "Lime", "Black"),
)


@dataclass(frozen=True)
class Option:
    """A choice made in the lobby. `choices` gives each value a line of explanation."""

    label: str
    choices: Mapping[str, str]
    default: str
    # Values that a program may pass although the lobby does not offer them.
    also_accepts: Callable[[str], bool] = lambda value: False
    # The player counts at which the option matters; empty for all.
    players: tuple[int, ...] = ()

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(self.choices)


@dataclass(frozen=True)
class StandingOrder:
    """A seat's private, lasting answer to one kind of question. `choices` maps value to label."""

    label: str
    choices: Mapping[str, str]
    default: str


def prospects(lead: float, scale: float) -> float:
    """Turn a lead into a value from 0 to 1; a lead of `scale` gives about 0.73."""
    return 0.5 + 0.5 * math.tanh(lead / scale / 2)


class Game(ABC, Generic[S, D, B]):
    """A game's rules over its state `S`, its data `D`, and the board `B` that a seat sees.

    State and board are msgspec structs that survive JSON: no sets, and only strings or numbers as
    keys. All text is plain, and names a seat with `who`.
    """

    key: str
    title: str
    blurb: str
    credit: str
    player_counts: tuple[int, ...]
    options: Mapping[str, Option] = MappingProxyType({})
    orders: Mapping[str, StandingOrder] = MappingProxyType({})

    folder: str
    data_type: type[D]
    state_type: type[S]
    board_type: type[B]
    steps: tuple[type[Step[S, D]], ...]

    # Rises whenever the same inputs would give another game, or the state changes shape.
    version: int = 1
    # False for a table without rules: no computers, no ratings, seats in the order of joining.
    refereed: bool = True

    @cached_property
    def data(self) -> D:
        return data.load(self.folder, self.data_type)

    @cached_property
    def data_hash(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.data, order="deterministic")).hexdigest()

    def full_options(self, players: int, chosen: Mapping[str, str]) -> dict[str, str]:
        """The chosen options over the defaults; ValueError if that cannot be played."""
        if players not in self.player_counts:
            counts = listed(self.player_counts, "or")
            raise ValueError(f"{self.title} is for {counts} players, not {players}.")
        for key, value in chosen.items():
            option = self.options.get(key)
            if option is None:
                known = listed(self.options) or "none"
                raise ValueError(f"{self.title} has no option {key!r}. It has {known}.")
            if not isinstance(value, str) or not (
                value in option.choices or option.also_accepts(value)
            ):
                raise ValueError(f"{key} can be {listed(option.values, 'or')}, not {value!r}.")
        options = {key: chosen.get(key, option.default) for key, option in self.options.items()}
        self.check(players, options)
        return options

    def check(self, players: int, options: Mapping[str, str]) -> None:
        """Raise ValueError, with the reason, for a combination that cannot be played."""

    @abstractmethod
    def setup(self, players: int, options: Mapping[str, str]) -> S:
        """The state before anything is dealt."""

    @abstractmethod
    def begin(self, play: Play[S, D]) -> None:
        """Deal, and push the first steps."""

    @abstractmethod
    def see(self, at: Position[S, D], seat: int | None) -> B:
        """Name all that the seat may see, or a spectator; everything once `at.outcome` is set."""

    @abstractmethod
    def sample(self, view: View[B], chance: Chance) -> S:
        """A playable state that gives this same view, with the unseen parts dealt afresh."""

    @abstractmethod
    def scores(self, at: Position[S, D]) -> Sequence[int]:
        """Each seat's score if the game ended here."""

    def running_score(self, at: Position[S, D]) -> Sequence[int] | None:
        """The scores that everyone can see in mid-game, if the game has such."""
        return None

    def sides(self, at: Position[S, D]) -> Sequence[Sequence[int]]:
        """The seats that win or lose together."""
        return [(seat,) for seat in range(at.players)]

    def resign(self, play: Play[S, D], seat: int) -> None:
        """Tidy up after a seat that has left, whenever that happens, while others play on."""

    def seat_names(self, view: View[B]) -> Sequence[str]:
        """What the picture calls each seat: its colour or faction."""
        return SEAT_COLOURS[: view.players]

    def upgrade(self, saved: dict[str, Any], version: int) -> None:
        """Change the `state` and `steps` that rules `version` saved into the next version's."""

    # Help

    def help_pages(self) -> Mapping[str, str]:
        return data.help_pages(self.folder)

    def glossary(self) -> Mapping[str, str]:
        """Cards and units that `/rules` can look up by name."""
        return {}

    def dice(self) -> Mapping[str, Sequence[str]]:
        """The faces of dice that `/roll` offers by name."""
        return {}

    # The computer player. Its positions are sampled from a view, so these may read all of `at`.

    def evaluate(self, at: Position[S, D], seat: int) -> float:
        """The seat's prospects, from 0 (lost) to 1 (won)."""
        scores = self.scores(at)
        mine = next(side for side in self.sides(at) if seat in side)
        best_other = max((scores[other] for other in at.seats if other not in mine), default=0)
        return prospects(scores[seat] - best_other, 5)

    def rate_moves(
        self, at: Position[S, D], seat: int, moves: Sequence[str]
    ) -> Sequence[float] | None:
        """A quick rating of each move, higher for better; None to try each and `evaluate`."""
        return None

    # Self-play's report

    def features(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        """The cards and rules that `Play.use` can name in this mode."""
        return ()

    def traits(self, at: Position[S, D]) -> Mapping[str, Sequence[str]]:
        """What else to count wins by, with a value for each seat: faction, start position."""
        return {}

    # Acting while not awaited

    def next_go(self, play: Play[S, D], seat: int) -> bool:
        """Wind a scratch position on to the seat's next queueable step, as if nobody else acted.

        False where the seat has no such step ahead of it.
        """
        return False

    def aside(self, at: Position[S, D]) -> Decision[S, D] | None:
        """A decision that is open all along, beside the stack, to the seats that it `awaits`."""
        return None

    def host(self, at: Position[S, D]) -> int | None:
        """The seat that may admit new seats in mid-game."""
        return None

    def admit(self, play: Play[S, D], seat: int) -> None:
        """Make room in the state for a new last seat."""
        raise NotImplementedError


AnyGame = Game[Any, Any, Any]
