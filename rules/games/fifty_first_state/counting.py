"""The Locations that count what a Production phase has brought."""

from itertools import permutations

from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.goods import Goods
from rules.games.fifty_first_state.state import Player, Site, slots


def multiples(box: Box, site: Site, income: Goods) -> int:
    card = box.cards[site.card]
    return sum(income.get(good, 0) for good in card.counts) // card.every


def in_order(box: Box, player: Player) -> list[Site]:
    """Each counts once, after those that make what it counts.

    Slave Trader and Broadcasting Station each make what the other counts. Such cards go in the
    order that pays their owner most.
    """
    counters = [site for site in player.sites if box.cards[site.card].counts]
    made = {good for site in counters for good in box.cards[site.card].gain}
    first = [site for site in counters if made.isdisjoint(box.cards[site.card].counts)]
    rest = [site for site in counters if site not in first]
    orders = (
        [*first, *(site for key in keys for site in rest if site.card == key)]
        for keys in permutations(sorted({site.card for site in rest}))
    )
    return max(orders, key=lambda order: _yield(box, player.income, order))


def _yield(box: Box, before: Goods, order: list[Site]) -> tuple[int, int]:
    """The income in VP, and in all, once these have counted."""
    income = dict(before)
    for site in order:
        card, times = box.cards[site.card], multiples(box, site, income)
        free = max(0, slots(box, card) - len(site.tokens))
        for good, count in card.gain.items():
            heaps.add(income, {good: count * (min(times, free) if good == "vp" else times)})
    return income.get("vp", 0), sum(income.values())
