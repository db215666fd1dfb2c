"""Planning a turn's orders: quickly, a unit at a time, or with care, for the army as a whole."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.games.battlelore import orders
from rules.games.battlelore.board import movement
from rules.games.battlelore.board.hexes import Section, sections
from rules.games.battlelore.board.units import fits, has
from rules.games.battlelore.combat import attacks, dice
from rules.games.battlelore.data import CommandCard
from rules.games.battlelore.state import At, Unit
from rules.games.battlelore.strategy.fighting import Fights, Shot, together
from rules.games.battlelore.strategy.ground import Ground
from rules.games.battlelore.strategy.worths import Worths

# An order that gains less than this is not worth giving.
_TRIFLE = 0.03
# How many of a unit's orders are tried with care.
_SHORTLIST = 9


class Order(NamedTuple):
    """The unit moves to `stop`, ends on `place`, and has a choice of shots for each attack.

    `gain` is what that is worth apart from the goal and the rest of the army.
    """

    unit: Unit
    stop: str
    place: str
    volleys: Sequence[Sequence[Shot]]
    gain: float

    @property
    def move(self) -> str:
        start = self.unit.place
        return f"hold {start}" if self.stop == start else f"move {start} {self.stop}"


class Plan(NamedTuple):
    worth: float
    orders: Sequence[Order]


class Planner:
    def __init__(self, at: At, seat: int, worths: Worths) -> None:
        self.at, self.seat, self.worths = at, seat, worths
        self.ground = Ground(at, seat, worths)
        self.fights = Fights(at, seat, self.ground, worths)
        self.army = at.state.army(seat)
        self._places = {unit.number: unit.place for unit in self.army}
        self._standing: dict[tuple[int, str], float] = {}
        self._orders: dict[tuple[int, ...], list[Order]] = {}

    def standing(self, unit: Unit, place: str) -> float:
        """What ending the turn on a hex is worth to the unit, apart from the goal."""
        if (key := (unit.number, place)) not in self._standing:
            worth = self.ground.worth(unit, place)
            if self.worths.caution and not movement.is_exit(self.at, unit, place):
                worth -= self.worths.caution * self.fights.exposure(unit, place)
            self._standing[key] = worth
        return self._standing[key]

    def shift(self, unit: Unit, place: str) -> float:
        """What moving this unit alone would gain, with the goal."""
        gain = self.standing(unit, place) - self.standing(unit, unit.place)
        return gain + self._for_goal(self._places, unit, place)

    def _for_goal(self, places: Mapping[int, str], unit: Unit, place: str) -> float:
        kind = self.ground.goals[self.seat].ground
        if kind(place) == kind(unit.place):
            return 0
        after = {**places, unit.number: place}
        return self.ground.goal(after.values()) - self.ground.goal(places.values())

    def orders_for(self, unit: Unit, card: CommandCard) -> list[Order]:
        """All that the unit could be ordered to do by the card, best first."""
        key = (unit.number, card.dice, card.volleys, card.further, card.pinned)
        if key not in self._orders:
            at, start = self.at, unit.place
            stops = {
                place: place for place in (() if card.pinned else movement.destinations(at, unit))
            }
            for stop in (start, *stops) if card.further else ():
                for place in movement.reach(at, unit, card.further, stop):
                    stops.setdefault(place, stop)
            stops[start] = start
            found = [self._order(unit, stop, place, card) for place, stop in stops.items()]
            self._orders[key] = sorted(found, key=lambda order: -order.gain)
        return self._orders[key]

    def _order(self, unit: Unit, stop: str, place: str, card: CommandCard) -> Order:
        at, is_still = self.at, stop == unit.place
        extra = card.dice * (unit.number not in at.state.turn.orders)
        shots = [] if movement.is_exit(at, unit, place) else self.fights.shots(unit, place, extra)
        if (
            place == unit.place
            and has(at, unit, "sortie")
            and at.state.terrain.get(place) == "cave"
        ):
            shots = shots + list(self._sorties(unit))
        attacks_made = 1 + is_still * (has(at, unit, "double-shot") + card.volleys)
        volleys = [shots] * attacks_made if shots else []
        gain = self.standing(unit, place) - self.standing(unit, unit.place)
        if shots:
            gain += max(0.0, *(shot.worth for shot in shots)) * (0.15 + 0.85 * attacks_made)
        return Order(unit, stop, place, volleys, gain)

    def _sorties(self, unit: Unit) -> Iterator[Shot]:
        for place in movement.reach(self.at, unit, 1):
            for target in attacks.targets(self.at, unit, place):
                yield self.fights.shot(replace(unit, place=place), target, dice.PLAIN, is_safe=True)

    def _free(self, card: CommandCard) -> list[Unit]:
        given = self.at.state.turn.orders
        return [
            unit
            for unit in self.army
            if (
                given[unit.number].may_move
                if unit.number in given
                else fits(self.at, unit, card.only)
            )
        ]

    def _can_order(self, quota: Mapping[Section, int], units: Sequence[Unit]) -> bool:
        given = self.at.state.turn.orders
        fresh = [sections(unit.place, self.seat) for unit in units if unit.number not in given]
        return orders.can_share(quota, [*fresh, *(order.sections for order in given.values())])

    def quick(self, card: CommandCard, quota: Mapping[Section, int]) -> Plan:
        """Give the order that gains most, and then the next."""
        places, free = dict(self._places), self._free(card)
        total, chosen = 0.0, list[Order]()
        while free := [u for u in free if self._can_order(quota, [u, *(o.unit for o in chosen)])]:
            taken = {place for order in chosen for place in (order.stop, order.place)}
            gain, best = _TRIFLE, None
            for unit in free:
                tried = set()
                for order in self.orders_for(unit, card):
                    kind = self.ground.goals[self.seat].ground(order.place)
                    if kind not in tried and order.place not in taken and order.stop not in taken:
                        tried.add(kind)
                        worth = order.gain + self._for_goal(places, unit, order.place)
                        if worth > gain:
                            gain, best = worth, order
            if not best:
                break
            total, places[best.unit.number] = total + gain, best.place
            chosen.append(best)
            free.remove(best.unit)
        return Plan(total, chosen)

    def volleys_left(self) -> list[Sequence[Shot]]:
        """The attacks of the units that have had their orders."""
        at, card = self.at, orders.in_force(self.at)
        found: list[Sequence[Shot]] = []
        for unit in orders.ordered(at):
            if not at.state.turn.orders[unit.number].may_move:
                volleys = self._order(unit, unit.place, unit.place, card).volleys
                found += volleys[: orders.attacks_left(at, unit)]
        return found

    def judge(self, chosen: Sequence[Order], settled: Sequence[Sequence[Shot]]) -> float:
        """What the turn is worth with these orders, the enemy's reply included."""
        ends = {order.unit.number: order.place for order in chosen}
        army, worth = {}, 0.0
        for unit in self.army:
            place = ends.get(unit.number, unit.place)
            worth += self.ground.worth(unit, place)
            if not movement.is_exit(self.at, unit, place):
                army[place] = unit if place == unit.place else replace(unit, place=place)
        volleys = [*settled, *(volley for order in chosen for volley in order.volleys)]
        # Archers shoot first, so that those who could advance find their targets weakened.
        volleys.sort(key=lambda shots: shots[0].is_melee)
        worth += self.ground.goal(army) + together(volleys)
        return worth - self.worths.reply * self.fights.reply(army)

    def careful(
        self,
        card: CommandCard,
        quota: Mapping[Section, int],
        has_time: Callable[[], bool],
        fixed: Sequence[Order] = (),
    ) -> Plan:
        """Start from the quick plan, and change an order at a time for as long as that helps."""
        settled, free = self.volleys_left(), self._free(card)
        chosen = list(fixed)
        for order in self.quick(card, quota).orders:
            chosen += [order] * self._fits_in(quota, chosen, order)
        best = Plan(self.judge(chosen, settled), chosen)
        shortlist = [order for unit in free for order in self._shortlist(unit, card)]
        shortlist.sort(key=lambda order: -order.gain)
        improved = True
        while improved:
            improved = False
            for order in shortlist:
                if not has_time():
                    return best
                for others in self._making_way(quota, best.orders, order, fixed):
                    worth = self.judge(plan := [*others, order], settled)
                    if worth > best.worth + _TRIFLE:
                        best, improved = Plan(worth, plan), True
        return best

    def _shortlist(self, unit: Unit, card: CommandCard) -> Iterator[Order]:
        kind, seen = self.ground.goals[self.seat].ground, set()
        for rank, order in enumerate(self.orders_for(unit, card)):
            is_idle = order.place == unit.place and not order.volleys
            if not is_idle and (rank < _SHORTLIST or kind(order.place) not in seen):
                seen.add(kind(order.place))
                yield order

    def _making_way(
        self,
        quota: Mapping[Section, int],
        chosen: Sequence[Order],
        order: Order,
        fixed: Sequence[Order],
    ) -> list[list[Order]]:
        """The ways to keep all of the chosen orders, or all but one, beside this one."""
        if any(order is each for each in chosen):
            return []
        if self._fits_in(quota, chosen, order):
            return [list(chosen)]
        less_one = ([each for each in chosen if each is not out] for out in chosen[len(fixed) :])
        return [others for others in less_one if self._fits_in(quota, others, order)]

    def _fits_in(self, quota: Mapping[Section, int], chosen: Sequence[Order], order: Order) -> bool:
        hexes = (order.stop, order.place)
        if any(
            each.unit is order.unit or each.stop in hexes or each.place in hexes for each in chosen
        ):
            return False
        return self._can_order(quota, [order.unit, *(each.unit for each in chosen)])
