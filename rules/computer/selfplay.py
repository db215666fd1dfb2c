"""Whole games between computers, and the failures that they turn up."""

import hashlib
import time
from collections.abc import Iterator
from typing import Literal

import msgspec

from rules import data_sets, queues
from rules.catalogue import GAMES, game_under
from rules.computer.evaluation import share_of_win
from rules.computer.player import Skill, decide
from rules.data_sets import DataSet
from rules.game import AnyGame
from rules.match import Match
from rules.picker.trips import goes, shortest_way
from rules.record import Input, Record
from rules.referee import pending
from rules.view import AnyView

# A game that is still going after this many moves counts as endless.
MOST_MOVES = 20_000


class Series(msgspec.Struct, frozen=True):
    """How a run of games is played. Given `rivals`, one seat has `skill` and the rest have that."""

    game: str
    players: int
    options: dict[str, str]
    seed: str = "1"
    skill: Skill = Skill()
    rivals: Skill | None = None
    queues: bool = False
    most_moves: int = MOST_MOVES
    # Whether to count the trips through the panel, which takes longer than a quick game.
    trips: bool = False
    # A pack's data, carried whole so that a saved failure needs nothing else.
    pack: DataSet | None = None

    @property
    def rules(self) -> AnyGame:
        if self.pack is None:
            return GAMES[self.game]
        return game_under(self.game, data_sets.remember(self.pack).hash)

    def contender(self, number: int) -> int:
        """The seat that faces the rivals in this game."""
        return (number - 1) % self.players


class Played(msgspec.Struct, frozen=True):
    """A finished game. `wins` holds each seat's share of the win."""

    number: int
    wins: list[float]
    fair_share: float
    traits: dict[str, list[str]]
    scores: tuple[int, ...]
    ending: str
    moves: int
    hand_overs: int
    waits: int
    used: frozenset[str]
    # The trips of each go, where the series counts them.
    trips: tuple[int, ...] = ()


class Failure(msgspec.Struct, frozen=True):
    """A game that could not be finished, with all that is needed to get there again."""

    kind: Literal["turnkeeper-selfplay"]
    problem: str
    series: Series
    number: int
    inputs: list[Input]


class Stuck(Exception):
    """A game that has no move left, or that never ends."""


def play_game(series: Series, number: int) -> Played | Failure:
    """Play one game of a series, counted from 1."""
    table = _Table(series, number)
    try:
        return table.play([])
    except Exception as error:  # any fault in a game's rules is a finding
        problem = str(error) if isinstance(error, Stuck) else f"{type(error).__name__}: {error}"
        return Failure("turnkeeper-selfplay", problem, series, number, table.inputs)


def replay(failure: Failure) -> Played:
    """Repeat a failed game and play on. While the fault remains, this raises it."""
    return _Table(failure.series, failure.number).play(failure.inputs)


class _Table:
    def __init__(self, series: Series, number: int) -> None:
        self.series, self.number = series, number
        self.seed = hashlib.sha256(f"{series.seed} {number}".encode()).digest()
        self.inputs: list[Input] = []
        self.moves = self.hand_overs = self.waits = 0
        self.used: set[str] = set()

    def play(self, opening: list[Input]) -> Played:
        series = self.series
        match = Match.start(series.rules, series.players, series.options, seed=self.seed)
        assert match.last is not None
        self.used.update(match.last.used)
        for given in opening:
            self._enter(match, given)
        while (outcome := match.outcome()) is None:
            for given in self._play_and_queue(match, match.waiting()[0]):
                self._enter(match, given)
        at, game = match.position, match.game
        return Played(
            number=self.number,
            wins=[share_of_win(at, outcome, seat) for seat in range(match.players)],
            fair_share=1 / len(game.sides(at)),
            traits={name: list(values) for name, values in game.traits(at).items()},
            scores=outcome.scores,
            ending=outcome.ending,
            moves=self.moves,
            hand_overs=self.hand_overs,
            waits=self.waits,
            used=frozenset(self.used),
            trips=self._trips() if series.trips else (),
        )

    def _trips(self) -> tuple[int, ...]:
        series = self.series
        again = Match.start(series.rules, series.players, series.options, seed=self.seed)
        return tuple(len(shortest_way(go)) for go in goes(again, self.inputs))

    def _play_and_queue(self, match: Match, seat: int) -> Iterator[Input]:
        """A move and, if that ended the seat's go, what it queues before it leaves."""
        if self.moves >= self.series.most_moves:
            raise Stuck(f"Endless game: not over after {self.moves} moves")
        view = match.view(seat)
        if not view.moves:
            raise Stuck(f"Dead end: seat {seat} must {view.task}, and has no move")
        yield Input("move", seat, self._choice(view))
        while self.series.queues and (plan := queues.plan(view := match.view(seat))):
            # It weighs every move, and would rather be asked than queue its second choice.
            if (move := self._choice(queues.next_go(view) or plan)) not in plan.moves:
                return
            yield Input("queue", seat, move)

    def _choice(self, view: AnyView) -> str:
        series = self.series
        contends = view.seat == series.contender(self.number)
        skill = series.skill if contends or series.rivals is None else series.rivals
        # Where a view comes round again, `seconds=0` repeats itself here as it does in `choose`.
        salt = self.seed if skill == Skill() else self.seed + self.moves.to_bytes(4)
        # CPU time, so that a busy machine does not weaken the search.
        return decide(view, skill, salt, time.process_time)

    def _enter(self, match: Match, given: Input) -> None:
        assert given.seat is not None
        self.inputs.append(given)
        if given.kind == "queue":
            match.enqueue(given.seat, given.move)
        else:
            self._count(match, match.play(given.seat, given.move))

    def _count(self, match: Match, record: Record) -> None:
        self.moves += 1
        self.used.update(record.used)
        if record.handed_over and not match.outcome():
            self.hand_overs += 1
            self.waits += pending(match.position).interrupts
