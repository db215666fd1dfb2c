"""Information-set Monte Carlo tree search.

Each playout samples a position that fits the view, goes down one tree that all samples share, plays
on by the game's ratings until the seat has had one more go, and asks the game's evaluation. A
second allows few playouts, so every candidate for the first move is tried on the same samples,
which cancels most of the luck, and those that trail drop out.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.chance import Chance
from rules.computer import evaluation
from rules.computer.evaluation import advance, worth
from rules.referee import AnyPlay, legal_moves, waiting
from rules.sampling import sample_position
from rules.view import AnyView

Clock = Callable[[], float]

_CANDIDATES = 8
# A playout stops as the seat's second go from now begins, or after this many moves.
_GOES, _HORIZON = 2, 24
_EXPLORATION = 0.15
# A node offers one more of the rated moves at 6, 24, 54... visits.
_WIDENING = 6
# In standard errors: how far a candidate must trail to drop out, and lead to beat the favourite.
_HOPELESS, _CONVINCING = 3.0, 1.0
# Before this many rounds the tree has tried too few replies for a candidate to be written off.
_LEAST_ROUNDS = 60


class _OutOfTime(Exception):
    pass


@dataclass(slots=True)
class _Node:
    """A move, with what it has been worth to its mover, and how often it was on offer."""

    visits: int = 0
    total: float = 0.0
    offered: int = 0
    replies: dict[tuple[int, str], "_Node"] = field(default_factory=dict)

    def upper_bound(self) -> float:
        if not self.visits:
            return math.inf
        bonus = _EXPLORATION * math.sqrt(math.log(self.offered) / self.visits)
        return self.total / self.visits + bonus


@dataclass(slots=True)
class _Candidate:
    move: str
    node: _Node = field(default_factory=_Node)
    results: list[float] = field(default_factory=list)  # one for each sample, in order

    def lead_over(self, other: "_Candidate") -> float:
        """How much better it did in the samples that both were tried in, in standard errors."""
        gaps = [mine - theirs for mine, theirs in zip(self.results, other.results, strict=False)]
        if len(gaps) < 2:
            return 0.0
        mean = sum(gaps) / len(gaps)
        variance = sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
        return mean / math.sqrt(variance / len(gaps) + 1e-8)


class Search:
    def __init__(self, view: AnyView, seat: int, seed: bytes, clock: Clock) -> None:
        self._view, self._seat, self._seed, self._clock = view, seat, seed, clock
        self._deadline = math.inf

    def moves_left_in_go(self, first: str, deadline: float) -> int:
        """How many choices the seat is likely to make, from this one, before others are awaited."""
        play, move, count = self._sample(0), first, 1
        while self._clock() < deadline:
            advance(play, self._seat, move)
            if not (moves := legal_moves(play, self._seat)):
                break
            move, count = _ranked(play, self._seat, moves)[0], count + (len(moves) > 1)
        return count

    def best(self, ranked: Sequence[str], deadline: float) -> str:
        """The first of the ranked moves, unless another proves better by the deadline."""
        started, self._deadline = self._clock(), deadline
        candidates = [_Candidate(move) for move in ranked[:_CANDIDATES]]
        favourite = candidates[0]
        try:
            while len(candidates) > 1:
                results = [self._playout(candidate) for candidate in candidates]
                for candidate, result in zip(candidates, results, strict=True):
                    candidate.results.append(result)
                spent = (self._clock() - started) / max(deadline - started, 1e-9)
                candidates = _survivors(candidates, max(2, _CANDIDATES >> int(3 * spent)))
        except _OutOfTime:
            pass
        leader = max(candidates, key=lambda candidate: sum(candidate.results))
        return leader.move if leader.lead_over(favourite) > _CONVINCING else favourite.move

    def _sample(self, number: int) -> AnyPlay:
        return sample_position(self._view, Chance(self._seed, "world", number))

    def _playout(self, candidate: _Candidate) -> float:
        self._check_time()
        play, me = self._sample(len(candidate.results)), self._seat
        advance(play, me, candidate.move)
        node, path = candidate.node, [(me, candidate.node)]
        last, goes = me, 0
        for _ in range(_HORIZON):
            if not (awaited := waiting(play)):
                break
            seat = last if last in awaited else awaited[0]
            goes += seat == me != last
            if goes == _GOES:
                break
            self._check_time()
            ranked = _ranked(play, seat, legal_moves(play, seat))
            move, last = ranked[0], seat
            if node.visits:
                move, node = _select(node, seat, ranked)
                path.append((seat, node))
            advance(play, seat, move)
        worths = {seat: worth(play, seat) for seat in {seat for seat, _ in path}}
        for seat, visited in path:
            visited.visits += 1
            visited.total += worths[seat]
        return worths[me]

    def _check_time(self) -> None:
        if self._clock() >= self._deadline:
            raise _OutOfTime


def _ranked(play: AnyPlay, seat: int, moves: Sequence[str]) -> Sequence[str]:
    if len(moves) == 1:
        return moves
    return evaluation.ranked(moves, evaluation.ratings(play, seat, moves, Chance(b"trial")))


def _select(node: _Node, seat: int, ranked: Sequence[str]) -> tuple[str, _Node]:
    """The most promising of the moves that this sample allows and the ratings favour."""
    offers = ranked[: 1 + math.isqrt(node.visits // _WIDENING)]
    replies = [(move, node.replies.setdefault((seat, move), _Node())) for move in offers]
    for _, reply in replies:
        reply.offered += 1
    return max(replies, key=lambda reply: reply[1].upper_bound())


def _survivors(candidates: list[_Candidate], most: int) -> list[_Candidate]:
    """Drop those that trail hopelessly, or that only ever match a better-rated move."""
    leader, *rest = sorted(candidates, key=lambda candidate: sum(candidate.results), reverse=True)
    if len(leader.results) >= _LEAST_ROUNDS:
        rest = [c for c in rest if c.results != leader.results and leader.lead_over(c) < _HOPELESS]
    return [leader, *rest][:most]
