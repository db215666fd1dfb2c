"""Monte Carlo tree search of the ending. Wherever it reaches every end, its values are exact."""

import math
from typing import cast

from rules.games.north_river.grid import Side
from rules.games.north_river.strategy.ending import WAIT, Ending, Moment
from rules.games.north_river.strategy.measures import points_for_odds
from rules.games.north_river.turn import Work
from rules.referee import AnyPlay
from rules.strategy import Candidate, Thought, candidates_from, softmax

# In points: how far the search strays from its best move.
_EXPLORATION = 14.0
# A node offers one more move at 1, 4, 9... times this many visits.
_WIDENING = 1.0
# In points: how far one playout is distrusted, and how much of that the best-rated move is spared.
_LUCK, _TRUST = 120.0, 100.0
_MOST_NODES = 12_000


class _Node:
    """`values` are the points that each player can expect from here on."""

    __slots__ = ("edges", "moment", "options", "solved", "values", "visits")

    def __init__(self, moment: Moment, values: list[float]) -> None:
        self.moment, self.values, self.visits, self.solved = moment, values, 1, not moment.gaps
        self.options: list[int] | None = None
        self.edges: list[_Edge] = []


class _Edge:
    __slots__ = ("node", "points", "visits")

    def __init__(self, node: _Node, points: float) -> None:
        self.node, self.points, self.visits = node, points, 1

    def lead(self, mover: int) -> float:
        """The mover's gain on the average rival."""
        values = self.node.values
        return self.points + values[mover] - (sum(values) - values[mover]) / (len(values) - 1)


def think(thought: Thought) -> list[Candidate]:
    at, seat = cast(AnyPlay, thought.sample(0)), thought.seat
    scale, scores = points_for_odds(at), at.game.scores(at)
    if at.state.tiles_left or not isinstance(at.steps[-1], Work):
        # While tiles come, the parity that a search would fight for changes with every one.
        rated = at.game.rate_moves(at, seat, thought.moves) or ()
        chance = softmax([scores[each] / scale for each in at.seats])[at.seats.index(seat)]
        return candidates_from(dict(zip(thought.moves, rated, strict=True)), chance, scale)

    ending = Ending(at, seat)
    gaps = {move: _gap(ending, move) for move in thought.moves}
    by_ends = {ending.ends(gap): move for move, gap in reversed(gaps.items())}
    sensible = [by_ends[e] for e in map(ending.ends, ending.options(ending.start)) if e in by_ends]
    others = sensible if thought.moves[2:] else thought.moves
    moves = list(dict.fromkeys([thought.moves[0], *others]))
    tree = _Tree(ending)
    root = _Node(ending.start, [0.0] * len(ending.seats))
    root.options = [gaps[move] for move in moves]
    while not root.solved and len(tree.nodes) < _MOST_NODES and thought.seconds_left > 0:
        tree.visit(root, least_moves=2)
    if not root.edges:
        return []
    points = {move: edge.lead(0) for move, edge in zip(moves, root.edges, strict=False)}
    for move, edge in zip(moves, root.edges, strict=False):
        # A move that was tried only a few times may owe its value to luck.
        if not edge.node.solved:
            points[move] -= (_LUCK - _TRUST * (move == moves[0])) / math.sqrt(edge.visits)
    ahead = zip(ending.seats, root.values, strict=True)
    chance = softmax([(scores[each] + more) / scale for each, more in ahead])[0]
    return candidates_from(points, chance, scale)


def _gap(ending: Ending, move: str) -> int:
    _, number, verb, what = move.split(maxsplit=3)
    return ending.gap_of[Side(int(number), what[0])] if verb == "road" else WAIT


class _Tree:
    def __init__(self, ending: Ending) -> None:
        self._ending = ending
        self.nodes: dict[tuple[int, ...], _Node] = {}

    def visit(self, node: _Node, least_moves: int = 1) -> None:
        if node.options is None:
            node.options = self._ending.options(node.moment)
        mover, edges = node.moment.mover, node.edges
        open_edges = [edge for edge in edges if not edge.node.solved]
        wanted = least_moves + math.sqrt(node.visits / _WIDENING) - 1
        if len(edges) < len(node.options) and (len(edges) < wanted or not open_edges):
            edges.append(self._edge(node.moment, node.options[len(edges)]))
        elif open_edges:
            reach = _EXPLORATION * math.sqrt(math.log(node.visits + 1))
            edge = max(open_edges, key=lambda e: e.lead(mover) + reach / math.sqrt(e.visits))
            edge.visits += 1
            self.visit(edge.node)
        node.visits += 1
        self._sum_up(node)

    def _edge(self, moment: Moment, gap: int) -> _Edge:
        after, points = self._ending.after(moment, gap)
        if (key := self._ending.key(after)) not in self.nodes:
            self.nodes[key] = _Node(after, self._ending.play_out(after, len(self.nodes)))
        return _Edge(self.nodes[key], points)

    @staticmethod
    def _sum_up(node: _Node) -> None:
        """Between the mean of the moves tried and the best; the best alone, once it is solved."""
        mover, edges = node.moment.mover, node.edges
        best = max(edges, key=lambda edge: edge.lead(mover))
        node.solved = len(edges) == len(node.options or ()) and all(e.node.solved for e in edges)
        if node.solved or best.node.solved:
            weights = [(best, 1)]
        else:
            weights = [(edge, edge.visits * (2 if edge is best else 1)) for edge in edges]
        values, total = [0.0] * len(node.values), sum([weight for _, weight in weights])
        for edge, weight in weights:
            share = weight / total
            values = [now + share * v for now, v in zip(values, edge.node.values, strict=True)]
            values[mover] += share * edge.points
        node.values = values
