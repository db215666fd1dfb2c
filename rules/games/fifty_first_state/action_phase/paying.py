"""Working out the ways to pay that really differ, the thriftiest first."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from rules.games.fifty_first_state.action_phase.sources import NO_SOURCE, Source, sources
from rules.games.fifty_first_state.data import Box, Card
from rules.games.fifty_first_state.goods import (
    ANY_COLOUR,
    BASIC,
    COLOUR_OF,
    TOKENS,
    Goods,
    in_order,
    named,
    pieces,
    tallied,
)
from rules.games.fifty_first_state.state import Player
from rules.record import listed

Pieces = tuple[str, ...]


class Payment(NamedTuple):
    """One way to pay. `stored` goods lie on a Leader or in storage, and would outlast Cleanup."""

    loose: Pieces = ()
    stored: Pieces = ()
    discards: int = 0
    contact_cards: Pieces = ()
    lines: Pieces = ()
    source: Source = NO_SOURCE

    @property
    def items(self) -> Pieces:
        stored = (f"stored-{good}" for good in self.stored)
        return (*self.loose, *stored, *self.contact_cards, *["card"] * self.discards)

    @property
    def word(self) -> str:
        return "-".join((*self.items, *self.source.words))

    def in_words(self, box: Box) -> str:
        """Empty for no cost."""
        stored = [named(good, count, "stored ") for good, count in in_order(tallied(self.stored))]
        if self.source.titles:
            stored[-1] += f" from {listed(self.source.titles)}"
        return listed(
            (
                *(named(good, count) for good, count in in_order(tallied(self.loose))),
                *stored,
                *(box.cards[card].name for card in self.contact_cards),
                *([named("card", self.discards)] if self.discards else ()),
            )
        )


FREE = (Payment(),)


def thriftiest_first(ways: Iterable[Payment]) -> list[Payment]:
    """What Cleanup would discard, then stored goods, then a full storage's, then hand cards."""
    return sorted(
        dict.fromkeys(ways),
        key=lambda way: (len(way.contact_cards) + way.discards, way.source.loss, len(way.stored)),
    )


class Means:
    """What one player can pay with at this moment."""

    def __init__(self, box: Box, player: Player) -> None:
        self._box, self._player = box, player
        self.faction = box.sheet(player.faction, player.evened)
        self.loose = pieces(player.goods)
        holders = [site for site in (*player.leaders, *player.sites) if site.goods]
        self.stored = tuple(sorted(good for site in holders for good in pieces(site.goods)))
        self.held = self.loose + self.stored
        self._nearer = [what for site in player.leaders for what in box.cards[site.card].nearer]
        self._reaches: dict[tuple[str, int, int], list[Payment]] = {}

    def ways(self, price: Goods) -> tuple[Payment, ...]:
        if price.get("card", 0) > len(self._player.hand):
            return ()
        ways = _ways(pieces(price), self.loose, self.stored)
        if not any(way.stored for way in ways):
            return ways
        return tuple(thriftiest_first(sourced for way in ways for sourced in self._sourced(way)))

    def _sourced(self, way: Payment) -> Iterator[Payment]:
        """The way from each choice of storage, and with stored Universal that spares a payout."""
        found = sources(self._box, self._player, way.stored)
        yield from (way._replace(source=source) for source in found)
        if any(found[0].loss) and way.stored.count("universal") < self.stored.count("universal"):
            for good in (good for good in BASIC if good in way.stored):
                others = list(way.stored)
                others.remove(good)
                swapped = way._replace(stored=tuple(sorted((*others, "universal"))))
                spared = list(self._sourced(swapped))
                yield from spared if min(w.source.loss for w in spared) < found[0].loss else ()

    def uses_left(self, line: str) -> int:
        """Each line of a faction's sheet works once a round; Texas may repeat one."""
        lines = self._player.lines
        repeats = self.faction.repeats - (len(lines) - len(set(lines)))
        return (line not in lines) + repeats

    def distance(self, action: str, card: Card, printed: int) -> int:
        """The Distance once Leaders have shortened it."""
        if not self._nearer:
            return printed
        return max(0, printed - sum(what in (action, *card.categories) for what in self._nearer))

    def tokens(self, colour: str) -> Pieces:
        colours = (colour, ANY_COLOUR)
        return tuple(good for good in self.held if good in TOKENS and TOKENS[good][0] in colours)

    def contact_cards(self, colour: str) -> list[str]:
        cards = self._box.cards
        contacts = (key for key in self._player.hand if cards[key].kind == "contact")
        return sorted(key for key in contacts if cards[key].contact[0] == colour)

    def longest_range(self, colour: str) -> int:
        contact = self.faction.contact(colour)
        uses = range(1, self.uses_left(colour) + 1)
        paid = sum(bool(self.ways(_times(contact.cost, count))) for count in uses)
        cards = sum(self._box.cards[key].contact[1] for key in self.contact_cards(colour))
        return paid * contact.range + cards + _range_of(self.tokens(colour))

    def reach(self, action: str, distance: int, from_hand: bool) -> list[Payment]:
        """The ways to cover a Distance for a Conquest, Cooperation or Incorporation."""
        key = (COLOUR_OF[action], distance, len(self._player.hand) - from_hand)
        if key not in self._reaches:
            self._reaches[key] = self._reach(*key)
        return self._reaches[key]

    def _reach(self, colour: str, distance: int, spare_cards: int) -> list[Payment]:
        if not distance:
            return list(FREE)
        tokens = self.tokens(colour)
        prices = (self._box.cards[site.card].cost for site in self._player.sites)
        wanted = tuple(good for price in prices for good in price if good in tokens)
        exact = f"{colour}-{distance}"
        if exact in self.loose and exact not in wanted:
            return [Payment((exact,))]
        contact, found = self.faction.contact(colour), []
        # A Leader's token would outlast Cleanup, so paying without it is always a way of its own.
        pools = dict.fromkeys((tuple(good for good in self.loose if good in tokens), tokens))
        for (uses, cards, ranges), pool in product(self._sources(colour, distance), pools):
            for chosen in _best_tokens(pool, distance - sum(ranges), wanted):
                surplus = sum(ranges) + _range_of(chosen) - distance
                if ranges and surplus >= min(ranges):
                    continue
                for way in self.ways(_times(contact.cost, uses) | tallied(chosen)):
                    if way.discards + len(cards) <= spare_cards:
                        found.append(way._replace(contact_cards=cards, lines=(colour,) * uses))
        return thriftiest_first(found)

    def _sources(self, colour: str, distance: int) -> Iterator[tuple[int, Pieces, list[int]]]:
        """Each mix of the faction's contact and Contact cards, with the range of each part."""
        held, line = self.contact_cards(colour), self.faction.contact(colour).range
        for size in range(min(len(held), distance) + 1):
            for cards in dict.fromkeys(combinations(held, size)):
                ranges = [self._box.cards[card].contact[1] for card in cards]
                for uses in range(self.uses_left(colour) + 1):
                    yield uses, cards, ranges + [line] * uses


def _times(goods: Goods, times: int) -> dict[str, int]:
    return {good: count * times for good, count in goods.items()}


def _range_of(tokens: Pieces) -> int:
    return sum(TOKENS[token][1] for token in tokens)


@lru_cache(maxsize=1024)
def _best_tokens(tokens: Pieces, distance: int, wanted: Pieces) -> tuple[Pieces, ...]:
    """First the set that spares the tokens a card asks for, then wild ones, then range.

    Tokens go whole, so a set that spares neither but wastes less range is a second choice.
    """
    if distance <= 0:
        return ((),)
    enough = [
        chosen
        for size in range(1, distance + 1)
        for chosen in combinations(tokens, size)
        if _range_of(chosen) >= distance
    ]

    def dearness(chosen: Pieces) -> tuple[int, int, int]:
        wild = sum(TOKENS[token][0] == ANY_COLOUR for token in chosen)
        return sum(token in wanted for token in chosen), wild, _range_of(chosen)

    enough.sort(key=dearness)
    return tuple(dict.fromkeys((enough[0], min(enough, key=_range_of)))) if enough else ()


@lru_cache(maxsize=4096)
def _ways(price: Pieces, loose: Pieces, stored: Pieces) -> tuple[Payment, ...]:
    fixed = [good for good in price if good not in ("card", "any")]
    plentiful = sorted(BASIC, key=loose.count, reverse=True)
    taken = (
        _take([*fixed, *chosen], loose, stored, spare_stores)
        for chosen in combinations_with_replacement(plentiful, price.count("any"))
        for spare_stores in (True, False)
    )
    found = [way._replace(discards=price.count("card")) for way in dict.fromkeys(taken) if way]

    def universals(way: Payment) -> int:
        return (way.loose + way.stored).count("universal")

    def wasteful(way: Payment) -> bool:
        return any(
            universals(other) < universals(way) and len(other.stored) <= len(way.stored)
            for other in found
        )

    return tuple(sorted((way for way in found if not wasteful(way)), key=lambda w: len(w.stored)))


def _take(owed: list[str], loose: Pieces, stored: Pieces, spare_stores: bool) -> Payment | None:
    """Loose goods go first. Then either Universal or stored goods, and last both at once."""
    heaps = (list(loose), list(stored))
    paid: tuple[list[str], list[str]] = ([], [])
    middle = ((0, True), (1, False)) if spare_stores else ((1, False), (0, True))
    for heap, as_universal in ((0, False), *middle, (1, True)):
        for good in list(owed):
            piece = "universal" if as_universal and good in BASIC else good
            if piece in heaps[heap]:
                heaps[heap].remove(piece)
                paid[heap].append(piece)
                owed.remove(good)
    return None if owed else Payment(tuple(sorted(paid[0])), tuple(sorted(paid[1])))
