"""How the computer player rates positions and moves, in expected gold."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from rules.abilities import prospects
from rules.games.armadora import grid
from rules.games.armadora.data import Layout
from rules.games.armadora.state import At
from rules.games.armadora.strategy import cuts
from rules.games.armadora.strategy.cuts import Area
from rules.games.armadora.strategy.outlook import REINFORCEMENT, Front, Outlook
from rules.games.armadora.turn import SecondPalisade

# These were set by computer play.
_CLEAR_LEAD = 6.0  # in gold
_TEMPO = 0.3  # for placing a warrior rather than building
_NEARNESS = 0.03  # for standing by gold that may yet be fenced off
_UNFINISHED = 0.7  # the part of a fence's gain that counts for each further turn that it needs
_KEEPING = 0.1  # what a token is worth keeping for, for each warrior still in hand
_LOOK = 0.15  # the part of a close contest's gold that a look there is worth
# Moves much like a better one are marked down, so that a search looks at different ideas.
_REPEAT = 0.5
_NOTABLE, _IDLE, _NEVER = 0.3, -0.5, -100.0


def evaluate(at: At, seat: int) -> float:
    outlook = Outlook(at, seat)
    takings = [outlook.expected_gold(front, outlook.reserves) for front in outlook.fronts.values()]
    gold = [sum(side) for side in zip(*takings, strict=True)]
    rivals = {outlook.side_of[other] for other in at.seats} - {outlook.side}
    return prospects(gold[outlook.side] - max(gold[side] for side in rivals), _CLEAR_LEAD)


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    adviser = _Rater(at, seat)
    actions = adviser.actions()
    # A power comes on top of an action, so it goes first if it is worth its token.
    par = max(actions.get(move, _IDLE) for move in moves)
    return [
        actions[move] if move in actions else adviser.other(move.split(), par) for move in moves
    ]


class _Rater:
    def __init__(self, at: At, seat: int) -> None:
        self.at, self.layout, self.camp = at, at.data.board, at.state.camps[seat]
        self.outlook = Outlook(at, seat)
        self.leads = {area: self.outlook.lead(front) for area, front in self.outlook.fronts.items()}
        self.second = isinstance(at.steps[-1], SecondPalisade)
        self.keeping = _KEEPING * len(self.camp.reserve)

    def actions(self) -> dict[str, float]:
        """The warriors and the palisades that are worth rating, and doing nothing."""
        if self.second:
            return {**self._waiting_moves(), **self.palisades(1), "done": 0.0}
        if self.camp.reserve and any(f.gold and f.room for f in self.outlook.fronts.values()):
            return {**self.warriors, **self.palisades(2), "pass": _NEVER}
        return {**self.warriors, **self._waiting_moves(), **self.palisades(2), "pass": 0.0}

    def other(self, words: list[str], par: float) -> float:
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
    def warriors(self) -> dict[str, float]:
        rated: dict[str, float] = {}
        gold = tuple(self.at.state.gold.items())
        values, taken = sorted(set(self.camp.reserve)), self.at.state.warriors
        gains = {value: self._placing(value) for value in values}
        for area, spots in _squares_by_gold(self.layout, self.outlook.walls, gold).items():
            empty = [spot for spot in spots if spot[1] not in taken]
            for rank, (pull, square) in enumerate(empty):
                bonus = _TEMPO + _NEARNESS * pull - _REPEAT * min(rank, 3)
                for value in values:
                    rated[f"warrior {value} {square}"] = gains[value][area] + bonus
        return rated

    def palisades(self, allowed: int) -> dict[str, float]:
        """One line of each split that gains, when `allowed` more may be built this turn."""
        rated: dict[str, float] = {}
        for lines, gain in self._splits:
            if gain > _NOTABLE:
                more_turns = max(0, len(lines) - allowed + 1) // 2
                worth = gain * _UNFINISHED**more_turns * 0.99 ** len(lines)
                move = f"palisade {lines[0]}"
                rated[move] = max(worth, rated.get(move, 0))
        return rated

    def _waiting_moves(self) -> dict[str, float]:
        """While a rival could still split off gold, use up a palisade that is no help to them."""
        risky = {line for lines, gain in self._splits if gain < -_NOTABLE for line in lines}
        if not (risky and self.outlook.opposed):
            return {}
        free = grid.free_lines(self.layout, self.outlook.walls)
        return {f"palisade {line}": _NOTABLE / 10 for line in free if line not in risky}

    @cached_property
    def _splits(self) -> list[tuple[tuple[str, ...], float]]:
        outlook, found = self.outlook, []
        for lines, part, whole in cuts.cuts(self.layout, outlook.walls):
            inside = outlook.front(part)
            outside = _without(outlook.fronts[whole], inside)
            found.append((lines, outlook.lead(inside) + outlook.lead(outside) - self.leads[whole]))
        return found

    def _placing(self, value: int) -> dict[Area, float]:
        """The gain from this warrior in each territory, less what the rest lose for want of it."""
        outlook, gains = self.outlook, {}
        reserves = outlook.reserves_after(value, on_gold=True)
        lacking = {area: outlook.lead(front, reserves) for area, front in outlook.fronts.items()}
        loss = sum(self.leads.values()) - sum(lacking.values())
        for area, front in outlook.fronts.items():
            if front.gold and front.room:
                joined = _with(front, outlook.side, value, room=-1)
                gains[area] = outlook.lead(joined, reserves) - lacking[area] - loss
            else:
                gains[area] = -value - _TEMPO
        return gains

    def _power(self, words: list[str]) -> float:
        match words:
            case ["extra", "warrior", value, square]:
                return self.warriors[f"warrior {value} {square}"] - _TEMPO
            case ["extra", "palisade", line]:
                return self._third_palisade.get(f"palisade {line}", _IDLE)
            case ["arrow", square]:
                target = self.at.state.warriors[square]
                side = self.outlook.side_of[target.seat]
                return self._changed(square, side, -1) / (1 + 3 * target.arrows)
            case _:
                area = self._area_of(words[-1])
                front = self.outlook.fronts[area]
                return (
                    _LOOK * (front.gold - abs(self.leads[area])) * bool(front.room) / front.hidden
                )

    @cached_property
    def _third_palisade(self) -> dict[str, float]:
        ordinary = max(self.palisades(2).values(), default=0)
        return {move: gain - ordinary for move, gain in self.palisades(3).items()}

    def _changed(self, square: str, side: int, strength: float) -> float:
        area = self._area_of(square)
        return (
            self.outlook.lead(_with(self.outlook.fronts[area], side, strength)) - self.leads[area]
        )

    def _area_of(self, square: str) -> Area:
        return next(area for area in self.leads if area & cuts.bits(self.layout)[square])


def _with(front: Front, side: int, strength: float, room: int = 0) -> Front:
    strengths = list(front.strengths)
    strengths[side] = max(0, strengths[side] + strength)
    return Front(front.size, front.gold, front.room + room, front.hidden, strengths)


def _without(whole: Front, part: Front) -> Front:
    strengths = [all_ - some for all_, some in zip(whole.strengths, part.strengths, strict=True)]
    size, gold = whole.size - part.size, whole.gold - part.gold
    return Front(size, gold, whole.room - part.room, whole.hidden - part.hidden, strengths)


@lru_cache(maxsize=512)
def _squares_by_gold(
    layout: Layout, walls: frozenset[str], gold: tuple[tuple[str, int], ...]
) -> dict[Area, list[tuple[float, str]]]:
    """Each territory's squares, sorted by the gold within two steps, most first."""
    exits, mines = grid.exits(layout), dict(gold)
    pull: dict[str, float] = dict.fromkeys(exits, 0.0)
    for mine, pile in gold:
        for near, line in exits[mine].items():
            if line not in walls:
                pull[near] += pile
                for far, onward in exits[near].items():
                    pull[far] += 0.3 * pile * (onward not in walls)
    return {
        cuts.area_of(layout, squares): sorted(
            ((pull[square], square) for square in squares if square not in mines), reverse=True
        )
        for squares in grid.territories(layout, walls)
    }
