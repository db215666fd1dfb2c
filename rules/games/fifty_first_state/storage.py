"""Locations with production and storage."""

from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.goods import RESOURCES, in_words, tallied
from rules.games.fifty_first_state.state import Acting, Player, Site
from rules.record import who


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


def fill(play: Acting, seat: int) -> None:
    """Store all that fits: first in Locations that take only certain goods, and the fullest."""
    box, player = play.data, play.state.players[seat]
    for site in sorted(
        player.sites, key=lambda s: ("any" in box.cards[s.card].holds, room(box, s))
    ):
        stored = []
        while fitting := storable(box, player, site):
            stored.append(max(fitting, key=lambda good: good in player.goods))
            _move(player, site, stored[-1])
        if stored:
            _say(play, seat, site, stored)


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
