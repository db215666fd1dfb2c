"""Information-set Monte Carlo tree search.

Each playout samples a position that fits the view, goes down one tree that all samples share, plays
on by the game's ratings until the seat has had one more go, and asks the game's evaluation. A
second allows few playouts, so every candidate for the first move is tried on the same samples,
which cancels most of the luck, and those that trail drop out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

from rules.chance import Chance
from rules.computer import evaluation
from rules.computer.evaluation import advance, worth
from rules.referee import AnyPlay, legal_moves, waiting
from rules.strategy import Candidate, OutOfTime, Thought

_CANDIDATES = 8
_EXPLORATION = 0.15
# A node offers one more of the rated moves at 6, 24, 54... visits.
_WIDENING = 6
# In standard errors: how far a candidate must trail to drop out, and lead to beat the favourite.
_HOPELESS, _CONVINCING = 3.0, 1.0
# Before this many rounds the tree has tried too few replies for a candidate to be written off.
_LEAST_ROUNDS = 60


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
    line: Sequence[str]
    node: _Node = field(default_factory=_Node)
    results: list[float] = field(default_factory=list)  # one for each sample, in order

    def mean_gap(self, other: "_Candidate") -> float:
        gaps = [mine - theirs for mine, theirs in zip(self.results, other.results, strict=False)]
        return sum(gaps) / len(gaps)

    def lead_over(self, other: "_Candidate") -> float:
        """How much better it did in the samples that both were tried in, in standard errors."""
        gaps = [mine - theirs for mine, theirs in zip(self.results, other.results, strict=False)]
        if len(gaps) < 2:
            return 0.0
        mean = sum(gaps) / len(gaps)
        variance = sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
        return mean / math.sqrt(variance / len(gaps) + 1e-8)


def search(thought: Thought) -> list[Candidate]:
    """The candidates, best first. The best-rated one leads unless another has proved better."""
    at, started = _sample(thought, 0), thought.clock()
    planned = [line for line in at.game.plan_goes(at, thought.seat) if line[0] in thought.moves]
    begun = {line[0] for line in planned}
    if len(begun) < 2:
        planned += [(move,) for move in thought.moves if move not in begun]
    candidates = everyone = [_Candidate(line) for line in planned[:_CANDIDATES]]
    try:
        while True:
            results = [_playout(thought, candidate) for candidate in candidates]
            for candidate, result in zip(candidates, results, strict=True):
                candidate.results.append(result)
            spent = (thought.clock() - started) / max(thought.deadline - started, 1e-9)
            candidates = _survivors(candidates, max(2, _CANDIDATES >> int(3 * spent)))
            if len({candidate.line[0] for candidate in candidates}) == 1:
                break
    except OutOfTime:
        if not everyone[0].results:
            raise
    leader = max(candidates, key=lambda candidate: sum(candidate.results))
    chosen = leader if leader.lead_over(everyone[0]) > _CONVINCING else everyone[0]
    # Those that dropped out saw fewer samples, so each is valued by its gap to the leader.
    par = sum(leader.results) / len(leader.results)
    others = sorted((c for c in everyone if c is not chosen), key=leader.mean_gap)
    return [
        Candidate(c.line[0], min(1.0, max(0.0, par - leader.mean_gap(c))), tuple(c.line[1:]))
        for c in (chosen, *others)
    ]


def moves_left_in_go(thought: Thought) -> int:
    """How many choices the seat is likely to make, from this one, before others are awaited."""
    play, move, count = _sample(thought, 0), thought.moves[0], 1
    while thought.seconds_left > 0:
        advance(play, thought.seat, move)
        if not (moves := legal_moves(play, thought.seat)):
            break
        move, count = _ranked(play, thought.seat, moves)[0], count + (len(moves) > 1)
    return count


def _sample(thought: Thought, number: int) -> AnyPlay:
    return cast(AnyPlay, thought.sample(number))


def _playout(thought: Thought, candidate: _Candidate) -> float:
    thought.check_time()
    play, me = _sample(thought, len(candidate.results)), thought.seat
    advance(play, me, candidate.line[0])
    for move in candidate.line[1:]:
        # The dice may have spoilt the plan. The ratings then finish the go.
        if move not in legal_moves(play, me):
            break
        advance(play, me, move)
    node, path = candidate.node, [(me, candidate.node)]
    last, goes = me, 0
    for _ in range(play.game.playout_moves):
        if not (awaited := waiting(play)):
            break
        seat = last if last in awaited else awaited[0]
        goes += seat == me != last
        if goes == play.game.playout_goes:
            break
        thought.check_time()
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
