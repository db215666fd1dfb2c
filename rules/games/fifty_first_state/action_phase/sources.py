"""Which Leader or storage the stored goods of a payment come from."""

from collections import Counter
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from rules.games.fifty_first_state import storage
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.state import Player, site_title


class Source(NamedTuple):
    """`holders` names a card for each stored piece, and `loss` is the payouts that they give up.

    `titles` are there where the player has a choice, and `words` for any but the first choice.
    """

    holders: tuple[str, ...] = ()
    loss: storage.Payout = storage.NO_PAYOUT
    titles: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


NO_SOURCE = Source()


def sources(box: Box, player: Player, stored: tuple[str, ...]) -> list[Source]:
    """Each way to find these sorted goods: the least loss first, then the emptiest storage."""
    shares = (_holders(player, good, count) for good, count in Counter(stored).items())
    found = [
        Source(holders, _loss(box, player, holders))
        for holders in (sum(parts, ()) for parts in product(*shares))
    ]
    if len(found) == 1:
        return found
    found.sort(key=lambda source: source.loss)
    return [
        source._replace(
            titles=tuple(site_title(box, player.site(n)) for n in dict.fromkeys(source.holders)),
            words=("from", *source.holders) if place else (),
        )
        for place, source in enumerate(found)
    ]


def _holders(player: Player, good: str, count: int) -> list[tuple[str, ...]]:
    """A Leader's goods go first: they earn nothing by staying, and could refill any storage."""
    led = [site.name for site in player.leaders for _ in range(site.goods.get(good, 0))][:count]
    emptiest_first = sorted(player.sites, key=lambda site: sum(site.goods.values()))
    held = {site.name: site.goods[good] for site in emptiest_first if good in site.goods}
    return [
        (*led, *names)
        for names in combinations_with_replacement(held, count - len(led))
        if all(names.count(name) <= held[name] for name in names)
    ]


def _loss(box: Box, player: Player, holders: tuple[str, ...]) -> storage.Payout:
    opened = (site for site in player.sites if site.name in holders)
    return storage.payout(box, [site for site in opened if not storage.room(box, site)])
