"""How much gold each side can expect, as far as one seat can tell."""

import math
from collections import defaultdict
from typing import NamedTuple

from rules.games.armadora.scoring import sides
from rules.games.armadora.state import At, Warrior
from rules.games.armadora.strategy import cuts
from rules.games.armadora.strategy.cuts import Area

# How unsure a contest is, as a variance in strength: at the least, for each warrior that lies
# face down, for each that may yet come, and for each square that could yet be fenced off.
# These were set by computer play.
_LEAST_DOUBT, _HIDDEN_DOUBT, _COMING_DOUBT, _SPLIT_DOUBT = 0.05, 0.7, 1.2, 4.0
# A reinforcement adds 1, and wins ties as well.
REINFORCEMENT = 1.5


class Front(NamedTuple):
    """An area as a contest. `strengths` has an entry for each side."""

    size: int
    gold: int
    room: int
    hidden: int
    strengths: list[float]


class Reserves(NamedTuple):
    """What an empty square can expect: each side's strength, and the chance of being filled."""

    strengths: list[float]
    filled: float


class Outlook:
    """A warrior that the seat has not seen counts as the average of those it could be."""

    def __init__(self, at: At, seat: int) -> None:
        state, layout = at.state, at.data.board
        rivals, bits = sides(at.players, at.options), cuts.bits(layout)
        self.side_of = {member: index for index, side in enumerate(rivals) for member in side}
        self.seat, self.side, self._sides = seat, self.side_of[seat], len(rivals)
        self.walls = frozenset(state.palisades)
        self._unsplittable = 2 * layout.least_territory - 1
        self.opposed = any(
            self.side_of[other] != self.side and not state.camps[other].passed for other in at.seats
        )
        self._fencing = self.opposed * min(1, (layout.palisades - len(self.walls)) / 8)

        unseen = [list(camp.reserve) for camp in state.camps]
        for warrior in state.warriors.values():
            if not self.knows(warrior):
                unseen[warrior.seat].append(warrior.value)
        average = [sum(values) / max(1, len(values)) for values in unseen]

        self._mines = [(bits[mine], pile) for mine, pile in state.gold.items()]
        self._empty = ~cuts.area_of(layout, [*state.gold, *state.warriors])
        self._hidden = 0
        posted: dict[tuple[int, float], Area] = defaultdict(int)
        for square, warrior in state.warriors.items():
            value: float = warrior.value
            if not self.knows(warrior):
                value = average[warrior.seat]
                self._hidden |= bits[square]
            strength = max(0, value - warrior.arrows + REINFORCEMENT * warrior.reinforced)
            posted[self.side_of[warrior.seat], strength] |= bits[square]
        self._posted = list(posted.items())

        self._in_hand, self._tokens = [0.0] * self._sides, 0
        for owner in at.seats:
            if not (camp := state.camps[owner]).passed:
                self._in_hand[self.side_of[owner]] += average[owner] * len(camp.reserve)
                self._tokens += len(camp.reserve)
        self.fronts = {area: self.front(area) for area in cuts.areas(layout, self.walls)}
        self._room = sum(front.room for front in self.fronts.values() if front.gold)
        self.reserves = self._spread(self._in_hand, self._tokens, self._room)

    def knows(self, warrior: Warrior) -> bool:
        return warrior.seat == self.seat or warrior.face_up or self.seat in warrior.seen_by

    def front(self, area: Area) -> Front:
        strengths = [0.0] * self._sides
        for (side, strength), squares in self._posted:
            strengths[side] += strength * (squares & area).bit_count()
        gold = sum([pile for mine, pile in self._mines if mine & area])
        room, hidden = (self._empty & area).bit_count(), (self._hidden & area).bit_count()
        return Front(area.bit_count(), gold, room, hidden, strengths)

    def reserves_after(self, value: int, on_gold: bool) -> Reserves:
        """The reserves once the seat has placed a warrior, in a territory with gold or without."""
        in_hand = list(self._in_hand)
        in_hand[self.side] -= value
        return self._spread(in_hand, self._tokens - 1, self._room - on_gold)

    def expected_gold(self, front: Front, reserves: Reserves) -> list[float]:
        """The gold that each side can expect from one front."""
        size, gold, room, hidden, strengths = front
        final = [now + room * more for now, more in zip(strengths, reserves.strengths, strict=True)]
        top = max(final)
        if not gold or top < 0.01:
            return [0.0] * self._sides
        doubt = math.sqrt(
            _LEAST_DOUBT
            + _HIDDEN_DOUBT * hidden
            + _COMING_DOUBT * room * reserves.filled
            + _SPLIT_DOUBT * max(0, size - self._unsplittable) * self._fencing
        )
        odds = [math.exp((strength - top) / doubt) if strength else 0.0 for strength in final]
        share = gold / sum(odds)
        return [each * share for each in odds]

    def lead(self, front: Front, reserves: Reserves | None = None) -> float:
        """What the seat's side can expect from a front, less what the average rival can."""
        if not front.gold:
            return 0.0
        takings = self.expected_gold(front, reserves or self.reserves)
        mine = takings[self.side]
        return mine - (sum(takings) - mine) / (self._sides - 1)

    @staticmethod
    def _spread(in_hand: list[float], tokens: int, room: int) -> Reserves:
        squares = max(room, tokens, 1)
        return Reserves([strength / squares for strength in in_hand], tokens / squares)
