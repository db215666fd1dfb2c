"""The computer's rough prices, in VP, for goods and cards."""

import math
from functools import cached_property

from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.data import PRODUCING, Card
from rules.games.fifty_first_state.goods import TOKENS, Goods
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import At, Site, is_winter, slots
from rules.strategy import Weights

TUNING = Weights(__package__, "tuning")

_USUAL_ROUNDS = 6
# A token of twice the range is not worth twice as much, since surplus range is lost.
_TOKEN_RANGES = {token: (colour, math.pow(far, 0.75)) for token, (colour, far) in TOKENS.items()}


def price_of(good: str) -> float:
    if good in TOKENS:
        colour, reach = _TOKEN_RANGES[good]
        return TUNING.values[colour] * reach
    return 1.0 if good == "vp" else TUNING.values["fuel" if good == "any" else good]


def price(goods: Goods) -> float:
    return sum([price_of(good) * count for good, count in goods.items()])


def rounds_left(at: At) -> float:
    """How many Production phases are still to come, at a guess."""
    state = at.state
    early = state.phase == "lookout"
    if is_winter(at):
        return len(at.data.frozen_city.die) - state.round + early
    gap = at.data.rules.goal[at.options["edition"]] - max(map(score, state.players))
    by_round = max(1, _USUAL_ROUNDS - state.round)
    return max(0.0, min(by_round, gap / TUNING.values["pace"] - 0.3)) + early


class Worth:
    """What cards would bring one player over the rest of the game."""

    def __init__(self, at: At, seat: int, left: float | None = None) -> None:
        self._box, self._player = at.data, at.state.players[seat]
        self.left = rounds_left(at) if left is None else left
        self._tuned = TUNING.values

    @cached_property
    def _income(self) -> Goods:
        cards, player = self._box.cards, self._player
        income = dict(self._box.factions[player.faction].production)
        for key in player.agreements:
            heaps.add(income, cards[key].agreement)
        for key in player.spoils:
            heaps.add(income, cards[key].spoils)
        for site in player.sites:
            if cards[site.card].kind in PRODUCING:
                heaps.add(income, cards[site.card].gain)
        return income

    def standing(self, site: Site) -> float:
        """What a card in play has yet to give."""
        return self.future(self._box.cards[site.card], len(site.tokens))

    def built(self, card: Card) -> float:
        """The same for a new card, with what it and other cards give on its arrival."""
        at_once = card.kind in PRODUCING and not card.agreements_needed
        self_made = any(occasion in card.categories for occasion in card.on)
        gain = price(card.gain) * (self._tuned["at_once"] * at_once + self_made)
        return gain + self.future(card, self_made) + self.reactions(*card.categories)

    def agreement(self, card: Card) -> float:
        at_once = self._tuned["at_once"] * price(card.agreement) + self.reactions("cooperation")
        return at_once + self.signed(card)

    def signed(self, card: Card) -> float:
        """What an Agreement has yet to give."""
        return self._tuned["agreement"] * price(card.agreement) * self.left

    def conquered(self, card: Card) -> float:
        """What Spoils have yet to give."""
        return self._tuned["spoils"] * price(card.spoils) * min(1, self.left)

    def spoils(self, card: Card) -> float:
        return self.conquered(card) + self.reactions("conquest")

    def leader(self, card: Card) -> float:
        return price(card.recruit) + self.future(card, 0)

    def in_hand(self, card: Card) -> float:
        if card.kind == "leader":
            return self.leader(card) * (0.3 if self._player.leaders else self._tuned["hand_leader"])
        if not card.is_location:
            grey = card.kind == "contact" and card.contact[0] == "grey"
            return self._tuned["hand_grey" if grey else "hand_contact"]
        best = max(1 + self.built(card), self.agreement(card), self.spoils(card))
        # A card that shares a category with a Location can be built over it, however far it is.
        matches = not self._categories.isdisjoint(card.categories)
        nearness = 1 + self._tuned["hand_distance"] * (card.distance - 1)
        return best / nearness + self._tuned["hand_cycle"] * matches

    @cached_property
    def _categories(self) -> set[str]:
        cards = self._box.cards
        return {each for site in self._player.sites for each in cards[site.card].categories}

    def reactions(self, *occasions: str) -> float:
        total = 0.0
        for site, card in self._listeners:
            if any(occasion in occasions for occasion in card.on):
                total += price(card.gain) * (len(site.tokens) < slots(self._box, card))
        return total

    @cached_property
    def _listeners(self) -> list[tuple[Site, Card]]:
        cards, player = self._box.cards, self._player
        return [(s, cards[s.card]) for s in (*player.sites, *player.leaders) if cards[s.card].on]

    def future(self, card: Card, filled: int) -> float:
        """What a card in play has yet to give, with so many of its slots filled."""
        if card.nearer or card.extra_leaders:
            return (self._tuned["nearer"] if card.nearer else 0.15) * self.left
        times, each = self._payouts(card), price(card.gain)
        if card.has_action:
            cost = self._tuned["action_cost"] * price(card.cost) + self._tuned["action_worker"]
            each = max(0.0, each + 0.25 * card.look - cost)
        return each * (min(times, slots(self._box, card) - filled) if "vp" in card.gain else times)

    def _payouts(self, card: Card) -> float:
        if card.has_action:
            return self._tuned["action"] * (self.left + 0.5)
        if card.counts:
            counted = sum(self._income.get(good, 0) for good in card.counts)
            return self._tuned["counting"] * self.left * (counted // card.every + 0.25)
        if card.holds:
            return self._tuned["storage"] * max(0, self.left - 1)
        if card.agreements_needed:
            return self.left * (len(self._player.agreements) / card.agreements_needed) ** 2
        if card.on:
            return self._tuned["feature"] * (self.left + 0.3)
        return self._tuned["production" if card.kind == "production" else "open"] * self.left
