"""What each hex is worth to a side: its VP, and how near it is to more."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from rules.games.battlelore.board import field
from rules.games.battlelore.board.hexes import DAQAN, DISTANCE, on_side, row
from rules.games.battlelore.board.units import has, is_archer, kind_of
from rules.games.battlelore.cards.effects import Hold, Invade
from rules.games.battlelore.state import At, Unit, is_dash
from rules.games.battlelore.strategy.worths import Worths

# What a goal that counts units beyond the middle row calls their ground.
_ABROAD = "abroad"
_POINTS_A_TURN = 2.2


def turns_left(at: At, seat: int) -> int:
    """About how many more turns the seat will have, the one in hand included."""
    if is_dash(at):
        return 5
    state, goal = at.state, field.points_to_win(at)
    # Whoever plays second has a last turn after the other has reached the goal.
    ours, theirs = (goal - state.camps[each].points for each in (seat, 1 - seat))
    return max(
        1, min(ceil(ours / _POINTS_A_TURN), ceil(theirs / _POINTS_A_TURN) + (seat != state.first))
    )


class Goal:
    """The ground that a side's scenario card scores for."""

    def __init__(self, at: At, seat: int) -> None:
        self._at, self._seat = at, seat
        card = at.data.scenarios.get(at.state.camps[seat].scenario)
        goal = card.goal if card else None
        self.needed = Counter[str](goal.ground if isinstance(goal, Hold) else ())
        if isinstance(goal, Invade):
            self.needed[_ABROAD] = goal.units
        self._grounds: dict[str, str] = {}

    def ground(self, place: str) -> str:
        """What the hex counts as, if the goal has a use for it."""
        if place not in self._grounds:
            abroad = _ABROAD in self.needed and not on_side(place, self._seat)
            kind = _ABROAD if abroad else field.goal_ground(self._at, place) or ""
            self._grounds[place] = kind if kind in self.needed else ""
        return self._grounds[place]

    def lacking(self, places: Iterable[str]) -> list[str]:
        held = [self.ground(place) for place in places]
        return [kind for kind, need in self.needed.items() for _ in range(need - held.count(kind))]


class Ground:
    def __init__(self, at: At, seat: int, worths: Worths) -> None:
        self._at, self._seat, self._worths = at, seat, worths
        left = turns_left(at, seat)
        # How much anything but this turn's VP still matters.
        self.future = min(1.0, (left - 0.7) / 2.5)
        self._held = worths.point * (1 + worths.tenure * self.future)
        self.goals = {each: Goal(at, each) for each in (seat, 1 - seat)}
        self._runs = is_dash(at) and seat == DAQAN
        self._aims = self._find_aims()
        self._worth: dict[tuple[int, str], float] = {}

    def goal(self, places: Iterable[str]) -> float:
        """What the side's goal is worth with its units on these hexes."""
        goal = self.goals[self._seat]
        if not (whole := goal.needed.total()):
            return 0
        if not (lacking := len(goal.lacking(places))):
            return self._held
        return self._held * self._worths.half_met * self.future * (whole - lacking) / whole

    def worth(self, unit: Unit, place: str) -> float:
        """The hex's worth to a unit, apart from the goal and from fighting."""
        key = (unit.number, place)
        if key not in self._worth:
            self._worth[key] = self._points(place) + self.future * self._approach(unit, place)
        return self._worth[key]

    def _points(self, place: str) -> float:
        state = self._at.state
        if self._runs:
            return 1.5 * self._worths.point * (place in state.exits)
        is_tent = place == state.camps[1 - self._seat].tent
        tent = self._worths.point * self._at.data.limits.tent_points * is_tent
        return self._held * state.banners.get(place, 0) + tent

    def advance(self, unit: Unit, place: str) -> float:
        """The VP that the unit would gain by taking an enemy's hex, and the hold on them."""
        gain = self._points(place) - self._points(unit.place)
        goal = self.goals[self._seat]
        if goal.ground(place) not in ("", goal.ground(unit.place)):
            others = [
                each.place for each in self._at.state.army(self._seat) if each.number != unit.number
            ]
            gain += 0.7 * (self.goal([*others, place]) - self.goal([*others, unit.place]))
        return max(0, gain)

    def eviction(self, target: Unit) -> float:
        """What it costs the unit's side to have it killed or pushed off its hex."""
        state, goal = self._at.state, self.goals[target.seat]
        points = float(state.banners.get(target.place, 0))
        if goal.ground(target.place):
            army = [unit.place for unit in state.army(target.seat)]
            before, after = goal.lacking(army), goal.lacking(set(army) - {target.place})
            points += (len(after) - len(before)) * (0.4 if before else 1)
        return points * self._worths.point * self._worths.eviction

    def _approach(self, unit: Unit, place: str) -> float:
        at, distance, worths = self._at, DISTANCE[place], self._worths
        if self._runs:
            return -0.6 * min(distance[aim] for aim, _, _ in self._aims)
        kind, best = kind_of(at, unit), 0.0
        near = kind.range - 1 if is_archer(at, unit) else 1
        for aim, weight, is_enemy in self._aims:
            turns = max(0, distance[aim] - near * is_enemy) / (0.5 + 0.75 * kind.move)
            best = max(best, weight * worths.patience**turns)
        cave = has(at, unit, "sortie") and at.state.terrain.get(place) == "cave"
        return worths.approach * best + 0.8 * cave

    def _find_aims(self) -> list[tuple[str, float, bool]]:
        """Each hex to march on, how much it matters, and whether an enemy stands there."""
        state, seat = self._at.state, self._seat
        enemies, own = state.army(1 - seat), [unit.place for unit in state.army(seat)]
        if self._runs:
            return [(place, 1, False) for place in state.exits]
        if is_dash(self._at):
            return [(unit.place, 0.6 + (9 - row(unit.place)) / 6, True) for unit in enemies]
        goal = self.goals[seat]
        lacking = set(goal.lacking(own))
        prizes = [*state.banners, state.camps[1 - seat].tent]
        aims = [(place, 1.5, False) for place in prizes if place and place not in state.units]
        if lacking:
            sites = (p for p in DISTANCE if p not in state.units and goal.ground(p) in lacking)
            aims += [
                (place, 1.0, False)
                for place in sites
                if place in state.terrain or _ABROAD in lacking
            ]
        posts = [place for place in own if place in state.banners]
        for enemy in enemies:
            if enemy.place in state.banners:
                aims.append((enemy.place, 1.3, True))
            elif any(DISTANCE[enemy.place][post] <= 2 for post in posts):
                aims.append((enemy.place, 1.1, True))
            elif goal.ground(enemy.place) in lacking or self.goals[1 - seat].ground(enemy.place):
                aims.append((enemy.place, 0.8, True))
        return aims or [(enemy.place, 0.8, True) for enemy in enemies]
