"""A game's lesson: set positions, a move to make in each, and scripted replies and dice.

Lessons are in `lesson/` inside a game's data folder, which its data hash does not cover. Each
position is worked out from the lesson alone, so only a learner's `Place` has to be kept.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, NamedTuple

import msgspec

import data
from data import DataError, Entry
from rules import saving
from rules.chance import Chance
from rules.game import AnyGame
from rules.record import Event
from rules.referee import AnyPlay, Referee, legal_moves, waiting
from rules.sampling import view_of
from rules.view import AnyView

LEARNER, PLAYERS = 0, 2


class Task(Entry, frozen=True):
    """One move of the learner's. The `dice` are for it and the `replies` that follow it."""

    ask: str
    move: str
    replies: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    # What to say to another move, by a pattern such as `warrior 1 *`. The first that fits counts.
    instead: dict[str, str] = msgspec.field(default_factory=dict)

    def remark_on(self, move: str) -> str:
        return next((text for like, text in self.instead.items() if fnmatchcase(move, like)), "")


class Step(Entry, frozen=True):
    """One idea. `before` is played unseen, and then `set` replaces parts of the game's state."""

    title: str
    idea: str
    task: Annotated[tuple[Task, ...], msgspec.Meta(min_length=1)]
    result: str
    before: tuple[str, ...] = ()
    set: dict[str, Any] = msgspec.field(default_factory=dict)


class Lesson(Entry, frozen=True):
    """`dice` are for the game's set-up, and `closing` is what the last page has to add."""

    step: Annotated[tuple[Step, ...], msgspec.Meta(min_length=1)]
    closing: str
    options: dict[str, str] = msgspec.field(default_factory=dict)
    dice: tuple[int, ...] = ()

    def nearest(self, place: "Place") -> "Place":
        """A stored place may be one that a corrected lesson lacks."""
        step = min(max(place.step, 0), len(self.step) - 1)
        fits = step == place.step and 0 <= place.tasks_done <= len(self.step[step].task)
        return place if fits else Place(step)


class Place(NamedTuple):
    """How far a learner has come. Steps are counted from 0."""

    step: int = 0
    tasks_done: int = 0


START = Place()


@dataclass(frozen=True)
class Scene:
    """What the learner sees at a place. `task` is None once the step's last has been done."""

    view: AnyView
    events: tuple[Event, ...]
    task: Task | None


def has_lesson(game: AnyGame) -> bool:
    return hasattr(game, "folder") and (files(game.package) / game.folder / "lesson").is_dir()


@cache
def lesson_of(game: AnyGame) -> Lesson:
    return data.load(f"{game.folder}/lesson", Lesson, game.package)


@cache
def scenes(game: AnyGame) -> Mapping[Place, Scene]:
    """The whole lesson played through, or `DataError` where it does not fit the rules and data."""
    return play_through(game, lesson_of(game))


def play_through(game: AnyGame, lesson: Lesson) -> dict[Place, Scene]:
    found: dict[Place, Scene] = {}
    where = "its options"
    try:
        script = _Script(game, lesson)
        for number, step in enumerate(lesson.step):
            where = f"step {number + 1}"
            script.play(step.before)
            script.set(step.set)
            events: tuple[Event, ...] = ()
            for done, task in enumerate(step.task):
                found[Place(number, done)] = Scene(script.view(), events, task)
                events = script.do(task)
            found[Place(number, len(step.task))] = Scene(script.view(), events, None)
    except ValueError as error:
        raise DataError(f"{game.package}/{game.folder}/lesson, {where}: {error}") from error
    return found


def _put(typed: Any, saved: Any, path: Sequence[str], value: object) -> None:
    """`typed` is the same part as `saved`, which leaves out the fields that have their default."""
    name, *rest = path
    if isinstance(typed, msgspec.Struct):
        inner = getattr(typed, name)
        saved.setdefault(name, msgspec.to_builtins(inner, str_keys=True))
    elif isinstance(typed, dict):
        inner = {str(key): each for key, each in typed.items()}.get(name)
    else:
        inner = typed[int(name)]
    key = int(name) if isinstance(saved, list) else name
    if rest:
        _put(inner, saved[key], rest, value)
    else:
        saved[key] = value


class _ScriptedChance(Chance):
    """The given faces, counted from 1, and after them draws that are the same each time."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__(b"lesson")
        self._faces = list(faces)

    def die(self, sides: int) -> int:
        if not self._faces:
            return super().die(sides)
        face = self._faces.pop(0)
        if not 1 <= face <= sides:
            raise ValueError(f"a die of {sides} sides has no face {face}")
        self.draws.append((sides, face))
        return face


class _Script:
    """The lesson's one game, with every standing order at its default."""

    def __init__(self, game: AnyGame, lesson: Lesson) -> None:
        options = game.full_options(PLAYERS, lesson.options)
        self._play = AnyPlay(game, PLAYERS, options, game.setup(PLAYERS, options))
        referee = self._referee(lesson.dice)
        game.begin(self._play)
        referee.settle()

    def view(self) -> AnyView:
        """Of a copy, since the rules change a state in place."""
        return view_of(self._read(saving.write_position(self._play)), LEARNER)

    def do(self, task: Task) -> tuple[Event, ...]:
        if LEARNER not in waiting(self._play):
            raise ValueError(f"the learner is not asked for “{task.move}”")
        self.play([task.move, *task.replies], task.dice)
        return tuple(event for event in self._play.transcript.events if event.seen_by(LEARNER))

    def play(self, moves: Sequence[str], dice: Iterable[int] = ()) -> None:
        """Each move is played by the first seat that is awaited."""
        play, referee = self._play, self._referee(dice)
        for move in moves:
            seats = waiting(play)
            if not seats or move not in legal_moves(play, seats[0]):
                raise ValueError(f"“{move}” is not legal there")
            referee.move(seats[0], move)

    def set(self, parts: Mapping[str, Any]) -> None:
        """Keys are paths in the saved state, such as `camps.0.hand`."""
        position = msgspec.json.decode(saving.write_position(self._play))
        for path, value in parts.items():
            try:
                _put(self._play.state, position["state"], path.split("."), value)
            except (LookupError, AttributeError, TypeError, ValueError):
                raise ValueError(f"the game's state has no `{path}`") from None
        self._play = self._read(msgspec.Raw(msgspec.json.encode(position)))

    def _read(self, written: msgspec.Raw) -> AnyPlay:
        return saving.read_position(self._play.game, PLAYERS, self._play.options, written)

    def _referee(self, dice: Iterable[int]) -> Referee:
        self._play.start(_ScriptedChance(dice))
        return Referee(self._play, orders=[{}] * PLAYERS)
