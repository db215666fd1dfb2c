"""The contract that a game fulfils."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any, Generic, Self

from rules import data_sets
from rules.abilities import ComputerPlay, FreeText, OutOfTurn, Reference, Seating
from rules.abilities import prospects as prospects
from rules.chance import Chance
from rules.data_sets import DataSet, PackNote
from rules.packs.packing import Packing
from rules.position import D, Play, Position, S
from rules.record import listed
from rules.steps import Step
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
    # The values of other options without which it does not matter.
    only_with: Mapping[str, str] = field(default_factory=dict)
    # What the lobby starts from, where that is not the `default` that programs and old games get.
    preselected: str = ""

    @property
    def lobby_default(self) -> str:
        return self.preselected or self.default

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(self.choices)


@dataclass(frozen=True)
class StandingOrder:
    """A seat's private, lasting answer to one kind of question. `choices` maps value to label."""

    label: str
    choices: Mapping[str, str]
    default: str


class Game(
    Seating[S, D],
    OutOfTurn[S, D],
    FreeText[S, D],
    Reference,
    ComputerPlay[S, D],
    ABC,
    Generic[S, D, B],
):
    """A game's rules over its state `S`, its data `D`, and the board `B` that a seat sees.

    Every game writes the five abstract hooks. State and board are msgspec structs that survive
    JSON: no sets, and only strings or numbers as keys. Text is plain, and names a seat with `who`.
    """

    key: str
    title: str
    blurb: str
    credit: str
    player_counts: tuple[int, ...]
    options: Mapping[str, Option] = MappingProxyType({})
    orders: Mapping[str, StandingOrder] = MappingProxyType({})

    # The data files are in this folder of this package.
    package: str = "data"
    folder: str
    data_type: type[D]
    state_type: type[S]
    board_type: type[B]
    steps: tuple[type[Step[S, D]], ...]

    # Rises whenever the same inputs would give another game, or the state changes shape.
    version: int = 1
    # False for a table without rules: no computers, no ratings, seats in the order of joining.
    refereed: bool = True
    # Whether everyone may see `scores` in mid-game.
    open_scores: bool = False
    # What packs may change; None for a game that takes none.
    packing: Packing | None = None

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

    # The rest is optional.

    def check(self, players: int, options: Mapping[str, str]) -> None:
        """Raise ValueError, with the reason, for a combination that cannot be played."""

    def lobby_note(self, options: Mapping[str, str]) -> str:
        """A sentence that players should read before they start with these options."""
        return ""

    def running_score(self, at: Position[S, D]) -> Sequence[int] | None:
        """The scores that everyone can see in mid-game, if the game has such."""
        return self.scores(at) if self.open_scores else None

    def seat_names(self, view: View[B]) -> Sequence[str]:
        """What the picture calls each seat: its colour or faction."""
        return SEAT_COLOURS[: view.players]

    def side_names(self, players: int, options: Mapping[str, str]) -> Sequence[str]:
        """What each seat plays, where that is fixed beforehand, for choosing one in the lobby."""
        return ()

    def typical_turns(self, players: int, options: Mapping[str, str]) -> int | None:
        """The mean of self-play's hand-overs, for the lobby to say how long the game will be."""
        return None

    def upgrade(self, saved: dict[str, Any], version: int) -> None:
        """Change the `state` and `steps` that rules `version` saved into the next version's."""

    def plays_as(self, version: int, options: Mapping[str, str]) -> bool:
        """Whether rules `version` give the same game as these do, with these options."""
        return version == self.version

    # What the engine works out from the above.

    @cached_property
    def data_set(self) -> DataSet:
        return data_sets.read(self.folder, self.data_type, self.package)

    @cached_property
    def data(self) -> D:
        return self.data_set.values(self.data_type)

    @cached_property
    def data_hash(self) -> str:
        if not hasattr(self, "folder"):  # a game that gives its `data` in code
            return data_sets.first_release_hash(self.data)
        return self.data_set.hash

    @cached_property
    def pack(self) -> PackNote | None:
        """Only a game `under` other data can have one, so this reads no file."""
        data_set: DataSet | None = vars(self).get("data_set")
        return data_set.contents().pack if data_set else None

    def under(self, data_set: DataSet) -> Self:
        """The same rules with other maps, cards and help."""
        game = copy.copy(self)
        for name in vars(self):
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(game, name)
        game.data_set, game.data = data_set, data_set.values(self.data_type)
        data_sets.remember(data_set)
        return game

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

    def lobby_options(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """The chosen options over those that the lobby preselects."""
        return {key: option.lobby_default for key, option in self.options.items()} | dict(chosen)

    def help_pages(self) -> Mapping[str, str]:
        return self.data_set.contents().help


AnyGame = Game[Any, Any, Any]
