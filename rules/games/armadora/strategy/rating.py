"""How the computer player rates moves without searching, in expected gold."""

from collections.abc import Sequence
from functools import cached_property

from rules.games.armadora import grid
from rules.games.armadora.state import At
from rules.games.armadora.strategy import cuts
from rules.games.armadora.strategy.cuts import Area, Lines
from rules.games.armadora.strategy.outlook import REINFORCEMENT, TUNING, Outlook, pulls
from rules.games.armadora.turn import SecondPalisade

_KEEPING = 0.1  # what a token is worth keeping for, for each warrior still in hand
_LOOK = 0.15  # the part of a close contest's gold that a look there is worth
NOTABLE, _IDLE, _NEVER = 0.3, -0.5, -100.0


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    return Rater(at, seat).rate(moves)


def rate_at_a_glance(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """A beginner sees a fence only once it can be finished, and none that a rival could build."""
    return Rater(at, seat, looks_ahead=False).rate(moves)


class Rater:
    def __init__(self, at: At, seat: int, looks_ahead: bool = True) -> None:
        self.at, self.layout, self.camp = at, at.data.board, at.state.camps[seat]
        self.outlook, self.tuned, self.looks_ahead = Outlook(at, seat), TUNING.values, looks_ahead
        self.leads = {area: self.outlook.lead(area) for area in self.outlook.fences.areas}
        self.second = isinstance(at.steps[-1], SecondPalisade)
        self.keeping = _KEEPING * len(self.camp.reserve)

    def rate(self, moves: Sequence[str]) -> list[float]:
        actions = self._actions()
        # A power comes on top of an action, so it goes first if it is worth its token.
        par = max(actions.get(move, _IDLE) for move in moves)
        return [actions[m] if m in actions else self._other(m.split(), par) for m in moves]

    def _actions(self) -> dict[str, float]:
        """The warriors and the palisades that are worth rating, and doing nothing."""
        if self.second:
            return {**self._waiting_moves(), **self.palisades(1), "done": 0.0}
        fronts = map(self.outlook.front, self.leads)
        if self.camp.reserve and any(gold and room for gold, room, *_ in fronts):
            return {**self.warriors, **self.palisades(2), "pass": _NEVER}
        return {**self.warriors, **self._waiting_moves(), **self.palisades(2), "pass": 0.0}

    def _other(self, words: list[str], par: float) -> float:
        match words:
            case ["palisade", _]:
                return _IDLE
            case ["faction", _]:
                return par + 1
            case ["reinforce", square]:
                return self._changed(square, self.outlook.side, REINFORCEMENT) - self.keeping
            case _:
                return par + self._power(words) - self.keeping - 0.01

    @cached_property
    def square_bonus(self) -> dict[Area, float]:
        """For placing a warrior rather than building, and by gold that may yet be fenced off."""
        state, tuned, bonus = self.at.state, self.tuned, {}
        pull = pulls(self.layout, frozenset(state.palisades), tuple(state.gold.items()))
        for area in self.leads:
            splittable = area.bit_count() >= 2 * self.layout.least_territory
            nearness = tuned["nearness"] if splittable and self.outlook.fences.left else 0.001
            for square in cuts.each_bit(area & self.outlook.empty):
                bonus[square] = tuned["tempo"] + nearness * pull[square]
        return bonus

    @cached_property
    def warriors(self) -> dict[str, float]:
        outlook, rated, names = self.outlook, {}, grid.squares(self.layout)
        price = outlook.price_of_strength(outlook.side)
        for value in sorted(set(self.camp.reserve)):
            guarded = self._guarded(value)
            for area, lead in self.leads.items():
                gold, room, *_ = outlook.front(area)
                gain = -value - 2 * self.tuned["tempo"]
                if gold and room:
                    gain = outlook.lead_with(area, outlook.side, value, 1) - lead - price * value
                for square in cuts.each_bit(area & outlook.empty):
                    extra = self.square_bonus[square] + sum(n for at, n in guarded if at & square)
                    rated[f"warrior {value} {names[square.bit_length() - 1]}"] = gain + extra
        return rated

    def _guarded(self, value: int) -> list[tuple[Area, float]]:
        """What a warrior on either side of a rival's best split would take from its gain."""
        if not (self._threats and self.outlook.opposed):
            return []
        outlook, (gain, _, part, rest) = self.outlook, self._threats[0]
        if not (part | rest) & outlook.empty:
            return []

        def gained(area: Area) -> float:
            return outlook.lead_with(area, outlook.side, value, 1) - outlook.lead(area)

        whole = gained(part | rest)
        return [
            (area, self.tuned["guarding"] * min(-gain, gained(area) - whole))
            for area in (part, rest)
            if area & outlook.empty
        ]

    def palisades(self, allowed: int) -> dict[str, float]:
        """A line of each split that gains, when `allowed` more may be built this turn."""
        rated: dict[Lines, float] = {}
        for gain, lines, _, _ in self._splits:
            if gain > NOTABLE:
                count = lines.bit_count()
                later = max(0, count - allowed + 1) // 2
                if later and not self.looks_ahead:
                    continue
                worth = gain * min(1, self.tuned["unfinished"]) ** later
                worth -= self.tuned["line"] * count
                for line in cuts.each_bit(lines):
                    helps = self.tuned["opening"] * self._opens.get(line, 0) * bool(later)
                    rated[line] = max(worth - helps, rated.get(line, 0))
        names = grid.lines(self.layout)
        return {f"palisade {names[line.bit_length() - 1]}": n for line, n in rated.items()}

    def _waiting_moves(self) -> dict[str, float]:
        """While a rival could still split off gold, use up a palisade that is no help to them."""
        risky = 0
        for gain, lines, _, _ in self._splits:
            risky |= lines if gain < -NOTABLE else 0
        if not (risky and self.outlook.opposed and self.looks_ahead):
            return {}
        free, bits = (
            grid.free_lines(self.layout, self.at.state.palisades),
            cuts.line_bits(self.layout),
        )
        return {f"palisade {line}": NOTABLE / 10 for line in free if not bits[line] & risky}

    @cached_property
    def _splits(self) -> list[tuple[float, Lines, Area, Area]]:
        lead, fences = self.outlook.lead, self.outlook.fences
        return [
            (lead(part) + lead(rest) - self.leads[whole], lines, part, rest)
            for lines, part, rest, whole in (*fences.short_cuts, *fences.long_cuts)
        ]

    @cached_property
    def _threats(self) -> list[tuple[float, Lines, Area, Area]]:
        """The splits that a rival could make in one turn, worst first."""
        short = self._splits[: len(self.outlook.fences.short_cuts)] if self.looks_ahead else ()
        return sorted(split for split in short if split[0] < -NOTABLE)

    @cached_property
    def _opens(self) -> dict[Lines, float]:
        """For each line, the best split that it would bring within a rival's turn."""
        opened: dict[Lines, float] = {}
        for gain, lines, _, _ in self._splits if self.outlook.opposed else ():
            if gain < 0 and lines.bit_count() == 3:
                for line in cuts.each_bit(lines):
                    opened[line] = max(-gain, opened.get(line, 0))
        return opened

    def _power(self, words: list[str]) -> float:
        match words:
            case ["extra", "warrior", value, square]:
                return self.warriors[f"warrior {value} {square}"] - self.tuned["tempo"]
            case ["extra", "palisade", line]:
                return self._third_palisade.get(f"palisade {line}", _IDLE)
            case ["arrow", square]:
                target = self.at.state.warriors[square]
                side = self.outlook.side_of[target.seat]
                return self._changed(square, side, -1) / (1 + 3 * target.arrows)
            case _:
                area = self._area_of(words[-1])
                gold, room, hidden, _ = self.outlook.front(area)
                return _LOOK * (gold - abs(self.leads[area])) * bool(room) / hidden

    @cached_property
    def _third_palisade(self) -> dict[str, float]:
        ordinary = max(self.palisades(2).values(), default=0)
        return {move: gain - ordinary for move, gain in self.palisades(3).items()}

    def _changed(self, square: str, side: int, strength: float) -> float:
        area = self._area_of(square)
        return self.outlook.lead_with(area, side, strength) - self.leads[area]

    def _area_of(self, square: str) -> Area:
        return next(area for area in self.leads if area & cuts.bits(self.layout)[square])
