"""Giving the armies their orders: again and again, whichever gains most for the armies it takes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from rules.games.border_reivers.actions import WORKS
from rules.games.border_reivers.state import CASTLE, TOWER
from rules.games.border_reivers.strategy.drafts import Draft, enemies
from rules.games.border_reivers.strategy.judgement import is_better, worth
from rules.games.border_reivers.strategy.sketch import joined, without
from rules.network import Network

# A site that needs more cultivating than this is never worth it.
_MOST_TOIL = 2
# How many of the orders that gained are tried again after each one is given.
_STILL_OPEN = 7


class Order(NamedTuple):
    verb: str
    tile: str
    goal: str = ""
    armies: int = 1

    @property
    def move(self) -> str:
        march = f" {self.goal} {self.armies}" if self.goal else ""
        return f"{self.verb} {self.tile}{march}"


# Orders that make sense only together, such as an attack from two sides.
Orders = tuple[Order, ...]


class Plan(NamedTuple):
    value: float
    orders: Orders
    draft: Draft

    @property
    def moves(self) -> tuple[str, ...]:
        """Armies that go the same way go in one move."""
        numbers: Counter[Order] = Counter()
        for order in self.orders:
            numbers[order._replace(armies=0)] += order.armies
        return tuple(order._replace(armies=number).move for order, number in numbers.items())


@lru_cache(maxsize=256)
def plan(judge: Network, draft: Draft, opening: Orders = ()) -> Plan:
    """The rest of the mover's actions, after any `opening`."""
    draft, given = carried_out(draft, opening), opening
    value, aims = worth(judge, draft), offers(draft)
    while True:
        tried = _tried(judge, draft, aims)
        gains = [each for each in tried if is_better(each.value, value)]
        if not gains:
            return Plan(value, given, draft)
        best = max(gains, key=lambda each: (each.value - value) / sqrt(_crew(each.orders)))
        # What gained nothing before seldom will after.
        aims = list(dict.fromkeys(_aim(each.orders) for each in (best, *gains)))[:_STILL_OPEN]
        value, given, draft = best.value, given + best.orders, best.draft


def _tried(judge: Network, draft: Draft, aims: Sequence[Orders]) -> list[Plan]:
    """Best first. Only the likeliest marches are tried with more than two numbers of armies."""
    found: dict[Orders, Plan] = {}

    def attempt(some: Sequence[Orders], thorough: bool) -> list[Plan]:
        for orders in (orders for aim in some for orders in manned(draft, aim, thorough)):
            if orders not in found:
                after = carried_out(draft, orders)
                found[orders] = Plan(worth(judge, after), orders, after)
        return sorted(found.values(), key=lambda each: -each.value)

    likeliest = dict.fromkeys(_aim(each.orders) for each in attempt(aims, thorough=False))
    return attempt(list(likeliest)[:2], thorough=True)


def _aim(orders: Orders) -> Orders:
    """A single march, with its number left open."""
    return (orders[0]._replace(armies=0),) if len(orders) == 1 and orders[0].goal else orders


def manned(draft: Draft, aim: Orders, thorough: bool) -> list[Orders]:
    """The ways in which the armies that are ready could carry out one of the `offers`."""
    first = aim[0]
    if first.armies:
        return [aim] * _is_manned(draft, aim)
    ready = draft.ready.count(first.tile)
    is_post = first.tile == draft.sketch.ground.mine or first.tile in draft.clan.cities
    numbers = {1, 2, 3, ready - 1, ready} if thorough else {1, ready - is_post}
    return [(first._replace(armies=n),) for n in sorted(numbers) if 0 < n <= ready]


def offers(draft: Draft) -> list[Orders]:
    """Each work, each attack, and each march towards something that matters."""
    sketch, clan, hostile = draft.sketch, draft.clan, enemies(draft.sketch)
    ground, found = sketch.ground, list[Orders]()
    goals = dict.fromkeys([ground.mine, *hostile, *clan.cities, *clan.towns, *clan.armies])
    fronts: dict[str, list[Order]] = {}
    for start in dict.fromkeys(draft.ready):
        ready, reach = draft.ready.count(start), ground.reach(start, hostile)
        found += [(Order(verb, start, "", WORKS[verb].armies),) for verb in _works(draft, start)]
        free, here = [tile for tile in reach if tile not in hostile], ground.marches(start)
        ends = [tile for tile in reach if tile in goals]
        for goal in goals if free else ():
            if goal in here and goal != start and goal not in reach:
                step = min(free, key=lambda tile: (ground.marches(tile)[goal], here[tile]))
                if ground.marches(step)[goal] < here[goal]:
                    ends.append(step)
        ends += _site(draft, start, free)
        for end in dict.fromkeys(ends):
            found.append((Order("move", start, end, 0),))
            if end in hostile:
                fronts.setdefault(end, []).append(Order("move", start, end, ready))
    for all_in in (marches for marches in fronts.values() if len(marches) > 1):
        posts = (ground.mine, *clan.cities)
        wary = [order._replace(armies=order.armies - (order.tile in posts)) for order in all_in]
        found += [tuple(all_in), tuple(order for order in wary if order.armies)]
    return [orders for orders in dict.fromkeys(found) if orders]


def _works(draft: Draft, tile: str) -> Iterator[str]:
    sketch, clan = draft.sketch, draft.clan
    stock, toil = sketch.ground.stock, sketch.ground.toil[tile] - sketch.cultivated.count(tile)
    if tile in draft.new or tile in clan.cities:
        return
    if tile in clan.towns:
        if len(clan.cities) < stock.cities:
            yield "city"
        return
    if len(clan.towns) < stock.towns and toil <= _MOST_TOIL:
        if toil:
            yield "cultivate"
        elif len(clan.armies) + len(clan.cities) > 1:
            yield "town"
    height = sketch.forts.count(tile)
    built = list(Counter(sketch.forts).values()).count(height + 1)
    if tile != sketch.ground.mine and height < CASTLE:
        verb, most = ("castle", stock.castles) if height == TOWER else ("tower", stock.towers)
        if built < most:
            yield verb


def _site(draft: Draft, start: str, free: Sequence[str]) -> list[str]:
    """The handiest place for a town, if that is not where the armies stand."""
    sketch, clan, ground = draft.sketch, draft.clan, draft.sketch.ground
    home = ground.marches(clan.cities[0] if clan.cities else start)
    best = min(
        (tile for tile in (start, *free) if tile not in clan.cities and tile not in clan.towns),
        key=lambda tile: (
            ground.toil[tile] - sketch.cultivated.count(tile),
            tile != start,
            home[tile],
        ),
        default=start,
    )
    return [] if best == start else [best]


def _crew(orders: Orders) -> int:
    return sum(order.armies for order in orders)


def _is_manned(draft: Draft, orders: Orders) -> bool:
    return all(
        draft.ready.count(order.tile) >= order.armies
        and (order.goal or order.verb in _works(draft, order.tile))
        for order in orders
    )


def carried_out(draft: Draft, orders: Orders) -> Draft:
    sketch, clan, ready, new = draft.sketch, draft.clan, draft.ready, draft.new
    for verb, tile, goal, number in orders:
        ready, left = without(ready, tile, number), without(clan.armies, tile, number)
        if goal:
            clan = replace(clan, armies=joined(left, goal, number))
            continue
        new = joined(new, tile)
        if verb == "cultivate":
            sketch = replace(sketch, cultivated=joined(sketch.cultivated, tile))
        elif verb == "town":
            sketch = replace(sketch, forts=without(sketch.forts, tile))
            clan = replace(clan, armies=left, towns=joined(clan.towns, tile))
        elif verb == "city":
            towns, cities = without(clan.towns, tile), joined(clan.cities, tile)
            clan = replace(clan, armies=left, towns=towns, cities=cities)
        else:
            sketch = replace(sketch, forts=joined(sketch.forts, tile))
    return Draft(sketch.with_clan(sketch.mover, clan), ready, draft.risings, draft.raiders, new)
