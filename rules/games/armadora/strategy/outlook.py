"""How much gold one seat's side can expect, as far as that seat can tell."""

import math
from collections import defaultdict
from functools import lru_cache

from rules.games.armadora import grid
from rules.games.armadora.data import Layout
from rules.games.armadora.scoring import sides
from rules.games.armadora.state import At, Warrior
from rules.games.armadora.strategy import cuts
from rules.games.armadora.strategy.cuts import Area
from rules.strategy import Weights

TUNING = Weights(__package__, "tuning")

# A reinforcement adds 1, and wins ties as well.
REINFORCEMENT = 1.5
# With this many palisades left, any large territory may yet be split.
_PLENTY = 8

# An area as a contest: its gold, empty squares, unknown warriors, and each side's strength.
Front = tuple[int, int, int, list[float]]


class Outlook:
    """A warrior that the seat has not seen counts as the average of those it could be."""

    def __init__(self, at: At, seat: int, backing: int | None = None) -> None:
        """Leads are those of the seat's side, or of the side that it is `backing`."""
        state, layout, tuned = at.state, at.data.board, TUNING.values
        rivals, bits = sides(at.players, at.options), cuts.bits(layout)
        self.side_of = {member: index for index, side in enumerate(rivals) for member in side}
        self.seat, self._sides = seat, len(rivals)
        self.side = self.side_of[seat if backing is None else backing]
        self.fences = cuts.fences_of(layout, state.palisades)
        self.opposed = any(
            self.side_of[other] != self.side and not state.camps[other].passed for other in at.seats
        )
        self._mines = {bits[mine]: pile for mine, pile in state.gold.items()}
        self._all_mines, self._gold = sum(self._mines), {0: 0}
        self.empty = sum(self.fences.areas) ^ cuts.area_of(layout, [*state.gold, *state.warriors])
        self._post(at)

        self.in_hand, self.tokens = [0.0] * self._sides, [0] * self._sides
        for owner in at.seats:
            if not (camp := state.camps[owner]).passed:
                self.in_hand[self.side_of[owner]] += self.in_reserve[owner] * len(camp.reserve)
                self.tokens[self.side_of[owner]] += len(camp.reserve)
        self._fronts: dict[Area, Front] = {}
        self._room = sum(room for gold, room, *_ in map(self.front, self.fences.areas) if gold)
        squares = max(self._room, sum(self.tokens), 1)
        self._coming = [tuned["coming"] * strength / squares for strength in self.in_hand]

        # How unsure a contest is, as a variance in strength: at the least, for each unknown
        # warrior, for each that may yet come, and for each square that could yet be fenced off.
        self._doubts = (
            tuned["least_doubt"],
            tuned["hidden_doubt"],
            tuned["coming_doubt"] * sum(self.tokens) / squares,
            tuned["split_doubt"] * self.opposed * min(1, self.fences.left / _PLENTY),
        )
        self._unsplittable, self._split_power = 2 * layout.least_territory - 1, tuned["split_power"]

    def _post(self, at: At) -> None:
        state, bits = at.state, cuts.bits(at.data.board)
        unseen = [list(camp.reserve) for camp in state.camps]
        for warrior in state.warriors.values():
            if not self.knows(warrior):
                unseen[warrior.seat].append(warrior.value)
        face_down, self.in_reserve = [], []
        for values, camp in zip(unseen, state.camps, strict=True):
            # While a player has a choice, the warriors on the board need not be average ones.
            least, kept = min(values, default=0), len(camp.reserve) / max(1, len(values))
            above = sum(values) / max(1, len(values)) - least
            face_down.append(least + above * TUNING.values["face_down"] ** kept)
            posted = face_down[-1] * (len(values) - len(camp.reserve))
            self.in_reserve.append(max(least, (sum(values) - posted) / max(1, len(camp.reserve))))
        self._hidden = 0
        squares: dict[tuple[int, float], Area] = defaultdict(int)
        for square, warrior in state.warriors.items():
            value: float = warrior.value
            if not self.knows(warrior):
                value = face_down[warrior.seat]
                self._hidden |= bits[square]
            strength = max(0, value - warrior.arrows + REINFORCEMENT * warrior.reinforced)
            squares[self.side_of[warrior.seat], strength] |= bits[square]
        self._posted = list(squares.items())

    def knows(self, warrior: Warrior) -> bool:
        return warrior.seat == self.seat or warrior.face_up or self.seat in warrior.seen_by

    def front(self, area: Area) -> Front:
        if (front := self._fronts.get(area)) is None:
            strengths = [0.0] * self._sides
            for (side, strength), squares in self._posted:
                strengths[side] += strength * (squares & area).bit_count()
            if (mines := area & self._all_mines) not in self._gold:
                self._gold[mines] = sum([n for mine, n in self._mines.items() if mine & area])
            room, hidden = (self.empty & area).bit_count(), (self._hidden & area).bit_count()
            front = self._fronts[area] = (self._gold[mines], room, hidden, strengths)
        return front

    def lead(self, area: Area) -> float:
        return self.lead_in(area, *self.front(area))

    def lead_with(self, area: Area, side: int, strength: float, squares: int = 0) -> float:
        """The lead once a side has more strength there, which took so many empty squares."""
        gold, room, hidden, strengths = self.front(area)
        strengths = list(strengths)
        strengths[side] = max(0, strengths[side] + strength)
        return self.lead_in(area, gold, room - squares, hidden, strengths)

    def lead_in(
        self, area: Area, gold: int, room: int, hidden: int, strengths: list[float]
    ) -> float:
        """What the seat's side can expect from an area, less what the average rival can."""
        if not gold:
            return 0.0
        least, each_hidden, each_coming, each_split = self._doubts
        doubt = least + each_hidden * hidden + each_coming * room
        if (spare := area.bit_count() - self._unsplittable) > 0:
            doubt += each_split * math.pow(spare, self._split_power)
        coming, me = self._coming, self.side
        if self._sides == 2:
            mine, theirs = strengths[me] + room * coming[me], strengths[~me] + room * coming[~me]
            if mine and theirs:
                return gold * math.tanh((mine - theirs) / math.sqrt(doubt) / 2)
            return gold * (bool(mine) - bool(theirs))
        final = [now + room * more for now, more in zip(strengths, coming, strict=True)]
        if not (top := max(final)):
            return 0.0
        spread = math.sqrt(doubt)
        odds = [math.exp((strength - top) / spread) if strength else 0.0 for strength in final]
        return gold * (odds[me] / sum(odds) * self._sides - 1) / (self._sides - 1)

    def price_of_strength(self, side: int) -> float:
        """The gold that a side loses everywhere for each point of strength that it places."""
        step = TUNING.values["coming"] / max(self._room, sum(self.tokens), 1)
        loss = sum(
            self.lead_with(area, side, step * self.front(area)[1]) - self.lead(area)
            for area in self.fences.areas
        )
        if self.tokens[side] < 2:
            return 0.0
        return TUNING.values["spending"] * abs(loss) + TUNING.values["saving"] * min(
            1, self._room / _PLENTY
        )


@lru_cache(maxsize=64)
def pulls(
    layout: Layout, walls: frozenset[str], gold: tuple[tuple[str, int], ...]
) -> dict[Area, float]:
    """For each square, the gold within two steps, with the second step counting for less."""
    exits, bits = grid.exits(layout), cuts.bits(layout)
    pull = dict.fromkeys(bits.values(), 0.0)
    for mine, pile in gold:
        for near, line in exits[mine].items():
            if line not in walls:
                pull[bits[near]] += pile
                for far, onward in exits[near].items():
                    pull[bits[far]] += 0.3 * pile * (onward not in walls)
    return pull
