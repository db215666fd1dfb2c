"""Alpha-beta search over whole turns: a warrior, or the two palisades of a turn together.

It searches what the seat believes, with unknown warriors at their averages, so it needs no
samples. With several rivals, the next one does the replying.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple, cast

from rules.games.armadora import grid
from rules.games.armadora.state import At
from rules.games.armadora.strategy import cuts
from rules.games.armadora.strategy.cuts import Area, Fences, Lines
from rules.games.armadora.strategy.rating import NOTABLE, Rater
from rules.referee import AnyPlay
from rules.strategy import Candidate, OutOfTime, Thought, candidates_from

# For each pass: the turns that it looks ahead, its first turns, and the turns it tries later on.
_PASSES = ((1, 60, 0), (2, 20, 6), (3, 10, 6), (4, 8, 7), (5, 8, 8), (6, 8, 9), (7, 8, 10))
# The part that counts, where the search stops, of the mover's best split and of the other side's.
_NEXT, _THREAT = 0.9, 0.35
# A first turn this far behind the best needs no exact value.
_FAR_BEHIND = 1.0
# The gold that multiplies a seat's odds by e.
_GOLD_FOR_ODDS = 6.0
_MOST_REMEMBERED = 100_000
_ME, _RIVAL = 1, -1


class Turn(NamedTuple):
    """Palisades, or a warrior of one of the search's kinds on a square, or neither."""

    lines: Lines = 0
    square: Area = 0
    kind: int = 0


class Node(NamedTuple):
    """`placed` holds the warriors that the search has added, with a plane of bits for each kind."""

    fences: Fences
    placed: int
    empty: Area
    # What those warriors are worth apart from their territories.
    extra: float


def think(thought: Thought) -> list[Candidate] | None:
    at = cast(AnyPlay, thought.sample(0))
    search = Search(at, thought.seat, thought.check_time)
    firsts = search.first_turns(thought.moves)
    if thought.moves[0] not in firsts.values() or (
        thought.moves[2:] == [] and len(set(firsts.values())) < len(thought.moves)
    ):
        return None
    values: dict[Turn, float] = {}
    order = list(firsts)
    with suppress(OutOfTime):
        for depth, count, width in _PASSES:
            if not thought.moves[2:]:
                count = len(order)
            search.deepen(order[:count], depth, width, values)
            order[:count] = sorted(order[:count], key=values.__getitem__, reverse=True)
    points: dict[str, float] = {}
    for turn in sorted(values, key=values.__getitem__, reverse=True):
        points.setdefault(firsts[turn], values[turn])
    return (
        candidates_from(points, at.game.evaluate(at, thought.seat), _GOLD_FOR_ODDS)
        if points
        else []
    )


class Search:
    def __init__(self, at: At, seat: int, check_time: Callable[[], None]) -> None:
        self._rater = rater = Rater(at, seat)
        self._outlook = outlook = rater.outlook
        self._layout, self._check_time = at.data.board, check_time
        camps = at.state.camps
        rivals = [s for s in at.seats_after(seat) if outlook.side_of[s] != outlook.side]
        rival = next((other for other in rivals if not camps[other].passed), None)
        self._opposed = rival is not None
        # Each kind of warrior: whose it is, its side, its strength, and how many are in hand.
        reserve = camps[seat].reserve
        self._kinds: list[tuple[int, int, float, int]] = [
            (_ME, outlook.side, value, reserve.count(value)) for value in sorted(set(reserve))
        ]
        if rival is not None and (held := len(camps[rival].reserve)):
            self._kinds.append((_RIVAL, outlook.side_of[rival], outlook.in_reserve[rival], held))
        self._costs = [
            outlook.price_of_strength(side) * strength for _, side, strength, _ in self._kinds
        ]
        self._size = len(grid.squares(self._layout))
        self._shifts = [self._size * (kind + 1) for kind in range(len(self._kinds))]
        self._planes = sum(1 << shift for shift in self._shifts)
        self._bonus = rater.square_bonus
        self._squares = sorted(self._bonus, key=self._bonus.__getitem__, reverse=True)
        self._leads: dict[int, float] = {}
        self._root = Node(outlook.fences, 0, outlook.empty, 0.0)
        self._width = 0

    def first_turns(self, ranked: Sequence[str]) -> dict[Turn, str]:
        """The turns worth searching, the likeliest first, each with the move that begins it."""
        allowed, bits = set(ranked), cuts.bits(self._layout)
        line_bits, firsts = cuts.line_bits(self._layout), {}
        kinds = {
            f"{strength}": n for n, (who, _, strength, _) in enumerate(self._kinds) if who == _ME
        }
        tried: dict[str, int] = {}
        for rank, move in enumerate(ranked):
            match move.split():
                case ["warrior", value, square]:
                    tried[value] = tried.get(value, 0) + 1
                    if tried[value] <= (12 if len(tried) == 1 or not kinds[value] else 4):
                        firsts[Turn(0, bits[square], kinds[value])] = move
                case ["palisade", line] if self._rater.second or rank < 2:
                    firsts[Turn(line_bits[line])] = move
                case ["done"]:
                    firsts[Turn()] = move
                case ["pass"] if rank < 2:
                    firsts[Turn()] = move
        building = {}
        for _, turn in self._buildings(self._root, _ME, 24) if not self._rater.second else ():
            begun = (f"palisade {line}" for line in cuts.line_names(self._layout, turn.lines))
            if moves := allowed.intersection(begun):
                building[turn] = min(moves, key=ranked.index)
        return dict(sorted((building | firsts).items(), key=lambda pair: ranked.index(pair[1])))

    def deepen(
        self, turns: Sequence[Turn], depth: int, width: int, values: dict[Turn, float]
    ) -> None:
        """Value the turns afresh. Until all are done, the others stay behind the best of these."""
        self._width, best, fresh = width, -math.inf, {}
        try:
            for turn in turns:
                node = self._after(self._root, turn)
                floor = best - _FAR_BEHIND if turns[2:] else -math.inf
                fresh[turn] = -self._value(node, _RIVAL, depth - 1, -math.inf, -floor)
                best = max(best, fresh[turn])
        finally:
            if fresh and (values or len(fresh) == len(turns)):
                shift = fresh[turns[0]] - values.get(turns[0], 0) - 1e-6
                values.update({turn: value + shift for turn, value in values.items()} | fresh)

    def _value(self, node: Node, mover: int, depth: int, alpha: float, beta: float) -> float:
        """The mover's lead, with best play on both sides for `depth` turns."""
        self._check_time()
        if not depth:
            return self._at_rest(node, mover)
        turns = [Turn()]
        if mover == _ME or self._opposed:
            options = [*self._buildings(node, mover, self._width), *self._placings(node, mover)]
            turns = [turn for _, turn in nlargest(self._width, options, key=itemgetter(0))]
            turns += [Turn()] * (len(turns) < self._width)
        best = -math.inf
        for turn in turns:
            value = -self._value(
                self._after(node, turn), -mover, depth - 1, -beta, -max(alpha, best)
            )
            if (best := max(best, value)) >= beta:
                break
        return best

    def _at_rest(self, node: Node, mover: int) -> float:
        lead, placed = self._lead, node.placed
        wholes = {area: lead(area, placed) for area in node.fences.areas}
        gains = [
            lead(part, placed) + lead(rest, placed) - wholes[whole]
            for _, part, rest, whole in node.fences.short_cuts
        ]
        mine, theirs = max([0.0, *gains]), min([0.0, *gains]) * self._opposed
        first, second = (mine, theirs) if mover == _ME else (theirs, mine)
        return mover * (sum(wholes.values()) + node.extra + _NEXT * first + _THREAT * second)

    def _after(self, node: Node, turn: Turn) -> Node:
        if turn.lines:
            return node._replace(fences=cuts.built(node.fences, turn.lines))
        if not turn.square:
            return node
        extra = self._kinds[turn.kind][0] * (self._bonus[turn.square] - self._costs[turn.kind])
        placed = node.placed | turn.square << self._shifts[turn.kind]
        return Node(node.fences, placed, node.empty ^ turn.square, node.extra + extra)

    def _buildings(self, node: Node, mover: int, most: int) -> list[tuple[float, Turn]]:
        """The palisades that finish or begin the mover's best splits, with a guess at each gain."""
        lead, placed, fences = self._lead, node.placed, node.fences
        wholes = {area: lead(area, placed) for area in fences.areas}
        gains = [
            (gain, lines)
            for lines, part, rest, whole in (*fences.short_cuts, *fences.long_cuts)
            if (gain := mover * (lead(part, placed) + lead(rest, placed) - wholes[whole])) > NOTABLE
        ]
        found: dict[Lines, float] = {}
        unfinished = min(1, self._rater.tuned["unfinished"])
        for gain, lines in gains:
            if lines.bit_count() <= 2:
                found[lines] = found.get(lines, 0) + gain
        for gain, lines in nlargest(most, gains):
            if lines.bit_count() > 2:
                first, second, *_ = each = list(cuts.each_bit(lines))
                for pair in (first | second, each[-2] | each[-1]):
                    # Lines that serve several fences are the harder to answer.
                    before = found.get(pair, 0)
                    found[pair] = before + 0.1 * gain if before else gain * unfinished
        # A split by one line leaves the turn's other palisade for another.
        singles = nlargest(
            2, (lines for lines in found if lines.bit_count() == 1), key=found.__getitem__
        )
        if len(singles) == 2 and any(
            lines == singles[1] for lines, *_ in cuts.built(fences, singles[0]).short_cuts
        ):
            found[sum(singles)] = found[singles[0]] + 0.5 * found[singles[1]]
        return nlargest(most, ((gain, Turn(lines)) for lines, gain in found.items()))

    def _placings(self, node: Node, mover: int) -> Iterator[tuple[float, Turn]]:
        """In each territory with gold, the best kind of warrior on its best square or two."""
        kinds = [
            kind
            for kind, (who, _, _, held) in enumerate(self._kinds)
            if who == mover and self._of_kind(node.placed, kind).bit_count() < held
        ]
        for area in node.fences.areas if kinds else ():
            if (empty := area & node.empty) and self._outlook.front(area)[0]:
                squares = [square for square in self._squares if square & empty]
                before = self._lead(area, node.placed)
                gain, kind = max(
                    (
                        mover
                        * (
                            self._lead(area, node.placed | squares[0] << self._shifts[kind])
                            - before
                        )
                        - self._costs[kind],
                        kind,
                    )
                    for kind in kinds
                )
                for square in squares[: 1 + area.bit_count() // (2 * self._layout.least_territory)]:
                    yield gain + self._bonus[square], Turn(0, square, kind)

    def _of_kind(self, placed: int, kind: int) -> Area:
        return placed >> self._shifts[kind] & (1 << self._size) - 1

    def _lead(self, area: Area, placed: int) -> float:
        key = placed & area * self._planes | area
        if (lead := self._leads.get(key)) is None:
            gold, room, hidden, strengths = self._outlook.front(area)
            if gold and key != area:
                strengths = list(strengths)
                for shift, (who, side, strength, _) in zip(self._shifts, self._kinds, strict=True):
                    if count := (key >> shift & area).bit_count():
                        strengths[side] += count * strength
                        room, hidden = room - count, hidden + count * (who == _RIVAL)
            if len(self._leads) > _MOST_REMEMBERED:
                self._leads.clear()
            lead = self._leads[key] = self._outlook.lead_in(area, gold, room, hidden, strengths)
        return lead
