"""Monte Carlo tree search of the ending, for three players or more."""

import math
from collections.abc import Sequence

from rules.games.north_river.strategy.ending import Ending, Moment
from rules.strategy import Thought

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


def search(
    ending: Ending, thought: Thought, gaps: Sequence[int]
) -> tuple[dict[int, float], list[float]]:
    """The mover's gain on the average rival by each move tried, and the points that each player
    can expect. Wherever the search reaches every end, these are exact."""
    tree = _Tree(ending)
    root = _Node(ending.start, [0.0] * len(ending.seats))
    root.options = list(gaps)
    while not root.solved and len(tree.nodes) < _MOST_NODES and thought.seconds_left > 0:
        tree.visit(root, least_moves=2)
    gains = {}
    for gap, edge in zip(gaps, root.edges, strict=False):
        # A move that was tried only a few times may owe its value to luck.
        luck = 0 if edge.node.solved else _LUCK - _TRUST * (gap == gaps[0])
        gains[gap] = edge.lead(0) - luck / math.sqrt(edge.visits)
    return gains, root.values


class _Tree:
    def __init__(self, ending: Ending) -> None:
        self._ending = ending
        self.nodes: dict[int, _Node] = {}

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
