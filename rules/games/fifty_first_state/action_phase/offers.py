"""What a player may do with a go, and the ways to pay for it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.games.fifty_first_state import storage
from rules.games.fifty_first_state.action_phase.paying import FREE, Means, Payment, thriftiest_first
from rules.games.fifty_first_state.data import Box, Card
from rules.games.fifty_first_state.gains import within_slots
from rules.games.fifty_first_state.goods import BASIC, COLOUR_OF
from rules.games.fifty_first_state.state import (
    At,
    Deal,
    Player,
    Site,
    agreement_names,
    is_full,
    is_new_era,
    leader_limit,
)
from rules.steps import Words

# The words after the verb, and the ways to pay for that.
Choices = Iterator[tuple[Words, Sequence[Payment]]]

CONTACT_ACTIONS = {
    "incorporate": "incorporation",
    "cooperate": "cooperation",
    "conquer": "conquest",
    "deal": "cooperation",
    "attack": "conquest",
}
HAND_VERBS = ("incorporate", "cooperate", "conquer", "redevelop", "reconstruct", "leader", "play")
NEW_ERA_VERBS = ("deal", "attack", "reconstruct", "defend")
# These do not use up the go.
FREE_VERBS = ("store", "defend", "drop")


class Offer(NamedTuple):
    verb: str
    names: Words
    way: Payment


def defence(box: Box, site: Site, action: str) -> int:
    return box.defence(box.cards[site.card]) + (site.defended and action == "conquest")


def action_price(box: Box, site: Site) -> dict[str, int] | None:
    """One Worker the first time in a round and two the second; a Leader works once."""
    card, workers = box.cards[site.card], box.rules.action_workers
    if site.uses >= (1 if card.kind == "leader" else len(workers)):
        return None
    return card.cost | {"worker": workers[site.uses] + card.cost.get("worker", 0)}


class Offers:
    """One seat's options in the Action phase."""

    def __init__(self, at: At, seat: int) -> None:
        self.at, self.seat, self.box = at, seat, at.data
        self.player = at.state.players[seat]
        self.means = Means(at.data, self.player)
        self.hand = {key: at.data.cards[key] for key in self.player.hand}
        self.locations = {key: card for key, card in self.hand.items() if card.is_location}

    def all(self) -> dict[str, Offer]:
        return {move: offer for verb in _VERBS for move, offer in self.of(verb).items()}

    def of(self, verb: str) -> dict[str, Offer]:
        """The bare move pays in the thriftiest way; a last word names any other."""
        offers = {}
        for names, ways in _VERBS[verb](self, verb):
            move = " ".join((verb, *names))
            for index, way in enumerate(ways):
                offers[f"{move} {way.word}" if index else move] = Offer(verb, names, way)
        return offers

    @cached_property
    def opponents(self) -> dict[int, Player]:
        """Those who can be visited, dealt with or attacked: a player who has passed cannot."""
        return {seat: player for seat, player in self.victims.items() if not player.passed}

    @cached_property
    def victims(self) -> dict[int, Player]:
        """Those whom a card's action can be aimed at, passed or not."""
        return {seat: self.at.state.players[seat] for seat in self.at.seats if seat != self.seat}

    @property
    def base_is_full(self) -> bool:
        return len(self.player.agreements) + len(self.player.spoils) >= self.box.rules.base_slots

    @property
    def deals_are_full(self) -> bool:
        return len(self.player.deals) >= self.box.rules.deal_slots

    def _from_hand(self, verb: str) -> Choices:
        action = CONTACT_ACTIONS[verb]
        if not self.locations or (verb != "incorporate" and self.base_is_full):
            return
        longest = self.means.longest_range(COLOUR_OF[action])
        for key, card in self.locations.items():
            if (distance := self.means.distance(action, card, card.distance)) <= longest:
                yield (key,), self.means.reach(action, distance, from_hand=True)

    def _on_opponents(self, verb: str) -> Choices:
        action = CONTACT_ACTIONS[verb]
        if not is_new_era(self.at) or (verb == "deal" and self.deals_are_full):
            return
        longest = self.means.longest_range(COLOUR_OF[action])
        for seat, opponent in self.opponents.items():
            for site in opponent.sites:
                card = self.box.cards[site.card]
                distance = self.means.distance(action, card, defence(self.box, site, action))
                if distance > longest:
                    continue
                if verb == "attack" or Deal(seat, site.name, site.card) not in self.player.deals:
                    ways = self.means.reach(action, distance, from_hand=False)
                    yield (opponent.faction, site.name), ways

    def _redevelopments(self, verb: str) -> Choices:
        demolition = self.means.ways({"demolition": 1})
        matching = self.means.ways({"redevelopment": 1})
        # A loose token is never worth keeping instead of a Brick; a Leader's may be.
        if "redevelopment" not in self.means.loose and self.means.uses_left(verb):
            bricks = self.means.ways(self.box.rules.redevelop_price)
            matching += tuple(way._replace(lines=(verb,)) for way in bricks)
        if not (either := thriftiest_first(matching + demolition)):
            return
        for key, card in self.locations.items():
            for site in self.player.sites:
                shared = any(c in card.categories for c in self.box.cards[site.card].categories)
                yield (key, site.name), either if shared else demolition

    def _reconstructions(self, verb: str) -> Choices:
        if self.player.ruins:
            prices = (self.box.rules.reconstruct_price, {"redevelopment": 1}, {"demolition": 1})
            ways = thriftiest_first(way for price in prices for way in self.means.ways(price))
            yield from (((key,), ways) for key in self.locations)

    def _uses(self, verb: str) -> Choices:
        for site in (*self.player.sites, *self.player.leaders):
            card = self.box.cards[site.card]
            price = action_price(self.box, site) if card.has_action else None
            if price and (ways := self.means.ways(price)):
                yield from (((site.name, *target), ways) for target in self.targets(site, card))

    def targets(self, site: Site, card: Card) -> list[Words]:
        """Whom an action can be aimed at; one empty target where it needs none and would work."""
        if card.effect == "rob":
            has_slot = not is_full(self.box, site)
            robbed = self.victims.values()
            return [(o.faction,) for o in robbed if "worker" in o.goods or (o.vp and has_slot)]
        if card.effect == "break-agreement":
            return [
                (opponent.faction, name)
                for opponent in self.victims.values()
                for name in agreement_names(self.at.state, opponent)
            ]
        gain = within_slots(self.box, card.gain, site)
        works = card.look or any(good != "discard" or self.at.state.discard for good in gain)
        return [()] if works else []

    def _visits(self, verb: str) -> Choices:
        if ways := self.means.ways(self.box.rules.visit_price):
            for opponent in self.opponents.values():
                for site in opponent.sites:
                    if welcomes(self.box, site, self.seat):
                        yield (site.card, opponent.faction), ways

    def _leaders(self, verb: str) -> Choices:
        for key, card in self.hand.items():
            if card.kind == "leader" and not self.player.recruited:
                if len(self.player.leaders) < leader_limit(self.box, self.player):
                    yield (key,), FREE
                for leader in self.player.leaders:
                    yield (key, leader.name), self.means.ways(self.box.rules.leader_price)

    def _instants(self, verb: str) -> Choices:
        for key, card in self.hand.items():
            if card.kind == "instant" and card.look and card.gain:
                yield (key, "deck"), FREE
                yield (key, "discards"), FREE if self.at.state.discard else ()
            elif card.kind == "instant":
                yield (key,), FREE

    def _fetches(self, verb: str) -> Choices:
        for stack in self.at.state.stacks:
            if stack.top:
                yield (stack.top,), self.means.ways(self.box.frozen_city.price)

    def _gatherings(self, verb: str) -> Choices:
        ways = self.means.ways(self.box.rules.gather_price)
        return (((good,), ways) for good in BASIC)

    def _swaps(self, verb: str) -> Choices:
        yield (), self.means.ways(self.box.rules.swap_price)

    def _deposits(self, verb: str) -> Choices:
        return ((deposit, FREE) for deposit in storage.deposits(self.box, self.player))

    def _defences(self, verb: str) -> Choices:
        if ways := self.means.ways({"defence": 1}):
            yield from (((site.name,), ways) for site in self.player.sites if not site.defended)

    def _drops(self, verb: str) -> Choices:
        for name in agreement_names(self.at.state, self.player):
            yield ("agreement", name), FREE
        for card in self.player.spoils:
            yield ("spoils", card), FREE

    def _passes(self, verb: str) -> Choices:
        yield (), FREE


def welcomes(box: Box, site: Site, visitor: int) -> bool:
    return box.cards[site.card].kind in ("open", "constantly-open") and visitor not in site.visitors


_VERBS: dict[str, Callable[[Offers, str], Choices]] = {
    "incorporate": Offers._from_hand,
    "cooperate": Offers._from_hand,
    "conquer": Offers._from_hand,
    "redevelop": Offers._redevelopments,
    "reconstruct": Offers._reconstructions,
    "use": Offers._uses,
    "visit": Offers._visits,
    "deal": Offers._on_opponents,
    "attack": Offers._on_opponents,
    "leader": Offers._leaders,
    "play": Offers._instants,
    "fetch": Offers._fetches,
    "gather": Offers._gatherings,
    "swap": Offers._swaps,
    "store": Offers._deposits,
    "defend": Offers._defences,
    "drop": Offers._drops,
    "pass": Offers._passes,
}
VERBS = tuple(_VERBS)
