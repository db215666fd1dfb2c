"""Alpha-beta search over whole turns: a warrior, or the two palisades of a turn together.

It searches what the seat believes, with unknown warriors at their averages, so it needs no
samples. With several rivals, the next one does the replying.
"""

import math
from collections import Counter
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
_PASSES = ((1, 60, 0), (2, 28, 7), (3, 14, 7), (4, 9, 8), (5, 9, 9), (6, 12, 11), (7, 12, 13))
# The part that counts, where the search stops, of the mover's best split and of the other side's.
_NEXT, _THREAT = 0.9, 0.35
# The part that counts of a fence that the first turn begins: rivals do not always find the answer.
_UNANSWERED = 0.25
# A first turn this far behind the best needs no exact value.
_FAR_BEHIND = 1.0
# The gold that multiplies a seat's odds by e.
_GOLD_FOR_ODDS = 6.0
# The squares tried first for the weakest warrior and for each other, and the fences.
_MANY_SQUARES, _FEW_SQUARES, _MANY_FENCES = 12, 4, 24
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
    needed = thought.moves[:1] if len(thought.moves) > 2 else thought.moves
    if not set(firsts.values()).issuperset(needed):
        return None  # a faction, a power or a reinforcement
    values: dict[Turn, float] = {}
    order, chance = list(firsts), at.game.evaluate(at, thought.seat)
    with suppress(OutOfTime):
        for depth, count, width in _PASSES:
            search.deepen(order[:count], depth, width, values)
            order[:count] = sorted(order[:count], key=values.__getitem__, reverse=True)
    points: dict[str, float] = {}
    for turn in sorted(values, key=values.__getitem__, reverse=True):
        points.setdefault(firsts[turn], values[turn])
    return candidates_from(points, chance, _GOLD_FOR_ODDS) if points else []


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
        # What each first turn is worth beyond what the search sees.
        self._extras: dict[Turn, float] = {}

    def first_turns(self, ranked: Sequence[str]) -> dict[Turn, str]:
        """The turns worth searching, the likeliest first, each with the move that begins it."""
        ranks = {move: rank for rank, move in enumerate(ranked)}
        firsts = self._single_moves(ranked)
        finishing = {lines for lines, *_ in self._root.fences.short_cuts}
        for gain, turn in self._fences_to_build():
            begun = (f"palisade {line}" for line in cuts.line_names(self._layout, turn.lines))
            if moves := [move for move in begun if move in ranks]:
                firsts[turn] = min(moves, key=ranks.__getitem__)
                self._extras[turn] = _UNANSWERED * gain * (turn.lines not in finishing)
        for turn, move in firsts.items():
            # Where putting a good move off costs nothing, make it first.
            self._extras[turn] = self._extras.get(turn, 0) - 1e-4 * ranks[move]
            if move == "pass":
                # The search takes a pass for a pause, but the best move is lost for good.
                self._extras[turn] -= max(0, self._rater.rate(ranked)[0])
        return dict(sorted(firsts.items(), key=lambda pair: ranks[pair[1]]))

    def _single_moves(self, ranked: Sequence[str]) -> dict[Turn, str]:
        bits, line_bits = cuts.bits(self._layout), cuts.line_bits(self._layout)
        kinds = {str(kind[2]): n for n, kind in enumerate(self._kinds) if kind[0] == _ME}
        firsts, tried = {}, Counter[str]()
        for rank, move in enumerate(ranked):
            match move.split():
                case ["warrior", value, square]:
                    tried[value] += 1
                    if tried[value] <= (_FEW_SQUARES if kinds[value] else _MANY_SQUARES):
                        firsts[Turn(0, bits[square], kinds[value])] = move
                case ["palisade", line] if self._rater.second or rank < 2:
                    firsts[Turn(line_bits[line])] = move
                case ["pass" | "done" as word] if word == "done" or rank < 2:
                    firsts[Turn()] = move
        return firsts

    def _fences_to_build(self) -> list[tuple[float, Turn]]:
        if not self._rater.second:
            return self._buildings(self._root, _ME, _MANY_FENCES)
        bits, rated = cuts.line_bits(self._layout), self._rater.palisades(1)
        return [(gain, Turn(bits[move.split()[1]])) for move, gain in rated.items()]

    def deepen(
        self, turns: Sequence[Turn], depth: int, width: int, values: dict[Turn, float]
    ) -> None:
        """Value the turns afresh. Until all are done, the others stay behind the best of these."""
        self._width, best, fresh = width, -math.inf, {}
        try:
            for turn in turns:
                node, extra = self._after(self._root, turn), self._extras.get(turn, 0)
                floor = best - _FAR_BEHIND if turns[2:] else -math.inf
                fresh[turn] = -self._value(node, _RIVAL, depth - 1, -math.inf, extra - floor)
                fresh[turn] += extra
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
