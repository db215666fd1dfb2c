"""Locations with production and storage."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import combinations

from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.goods import RESOURCES, in_words, tallied
from rules.games.fifty_first_state.state import Acting, Player, Site, is_full
from rules.record import who

# The VP that storage pays, and how many payouts it makes in all.
Payout = tuple[int, int]
NO_PAYOUT = (0, 0)


def room(box: Box, site: Site) -> int:
    return sum(box.cards[site.card].holds.values()) - sum(site.goods.values())


def storable(box: Box, player: Player, site: Site) -> list[str]:
    """The goods, loose or on a Leader, that this Location has a place for."""
    holds = box.cards[site.card].holds
    if not holds or room(box, site) <= 0:
        return []
    kinds = RESOURCES if "any" in holds else [g for g in holds if site.goods.get(g, 0) < holds[g]]
    return [good for good in kinds if any(good in heap for heap in _sources(player))]


def deposits(box: Box, player: Player) -> list[tuple[str, str]]:
    return [(site.name, good) for site in player.sites for good in storable(box, player, site)]


def store(play: Acting, seat: int, name: str, good: str) -> None:
    player = play.state.players[seat]
    _move(player, player.site(name), good)
    _say(play, seat, player.site(name), [good])


def payout(box: Box, sites: Sequence[Site]) -> Payout:
    """What these Locations pay when they are full."""
    paid = [
        (good, count)
        for site in sites
        for good, count in box.cards[site.card].gain.items()
        if good != "vp" or not is_full(box, site)
    ]
    return sum(count for good, count in paid if good == "vp"), len(paid)


def fill(play: Acting, seat: int) -> None:
    """Complete the storage that pays most, and then save all the loose goods that fit."""
    box, player = play.data, play.state.players[seat]
    spacious = [site for site in player.sites if room(box, site) > 0]
    spacious.sort(key=lambda site: ("any" in box.cards[site.card].holds, room(box, site)))
    paying = [site for site in spacious if any(payout(box, [site]))]
    plans = (
        (payout(box, aims), plan)
        for size in range(len(paying) + 1)
        for aims in combinations(paying, size)
        if (plan := _plan(box, player, spacious, aims)) is not None
    )
    _, best = max(plans, key=lambda pair: pair[0])
    for name, goods in best.items():
        for good in goods:
            _move(player, player.site(name), good)
        _say(play, seat, player.site(name), goods)


def _plan(
    box: Box, real: Player, spacious: Sequence[Site], aims: Sequence[Site]
) -> dict[str, list[str]] | None:
    """The goods for each Location; None if the `aims` cannot all be completed.

    A Leader's goods outlast Cleanup where they are, so only the `aims` take those.
    """
    player, plan = deepcopy(real), dict[str, list[str]]()
    for name in dict.fromkeys(site.name for site in (*aims, *spacious)):
        site, is_aim = player.site(name), any(aim.name == name for aim in aims)
        while fitting := [g for g in storable(box, player, site) if is_aim or g in player.goods]:
            good = max(fitting, key=lambda good: _urgency(box, player, good))
            _move(player, site, good)
            plan.setdefault(name, []).append(good)
        if is_aim and room(box, site):
            return None
    return plan


def _urgency(box: Box, player: Player, good: str) -> tuple[bool, ...]:
    """Loose goods first: Universal, then those that no other storage has a place for."""
    if good not in player.goods:
        return False, good != "universal"
    places = sum(
        max(0, box.cards[site.card].holds.get(good, 0) - site.goods.get(good, 0))
        for site in player.sites
    )
    return True, good == "universal", player.goods[good] > places


def _sources(player: Player) -> list[dict[str, int]]:
    return [player.goods, *(leader.goods for leader in player.leaders)]


def _move(player: Player, site: Site, good: str) -> None:
    heaps.remove(next(heap for heap in _sources(player) if good in heap), good)
    heaps.add(site.goods, {good: 1})


def _say(play: Acting, seat: int, site: Site, stored: list[str]) -> None:
    full = "" if room(play.data, site) else ", which is now full"
    play.use("store")
    name = play.data.cards[site.card].name
    play.say(f"{who(seat)} stores {in_words(tallied(stored))} in {name}{full}.")
