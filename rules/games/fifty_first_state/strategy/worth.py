"""The computer's rough prices, in VP, for goods and cards."""

from functools import cached_property

from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.data import PRODUCING, Card
from rules.games.fifty_first_state.goods import RESOURCES, TOKENS, Goods
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import At, Site, is_winter, slots

PRICES = {
    **dict.fromkeys((*RESOURCES, "any"), 0.6),
    **{token: 0.15 + 0.25 * reach for token, (_, reach) in TOKENS.items()},
    "brick": 0.7,
    "universal": 0.8,
    "worker": 0.45,
    "card": 0.5,
    "discard": 0.45,
    "vp": 1.0,
    "redevelopment": 1.3,
    "demolition": 1.5,
    "defence": 0.1,
}
_USUAL_ROUNDS = 7
_LATE_PACE = 8  # the VP that a leading player makes in a late round


def price(goods: Goods) -> float:
    return sum(PRICES[good] * count for good, count in goods.items())


def rounds_left(at: At) -> float:
    """How many Production phases are still to come, at a guess."""
    state = at.state
    early = state.phase == "lookout"
    if is_winter(at):
        return len(at.data.frozen_city.die) - state.round + early
    gap = at.data.rules.goal[at.options["edition"]] - max(map(score, state.players))
    by_round = max(1, _USUAL_ROUNDS - state.round)
    return max(0.0, min(by_round, gap / _LATE_PACE - 0.3)) + early


class Worth:
    """What cards would bring one player over the rest of the game."""

    def __init__(self, at: At, seat: int) -> None:
        self._box, self._player = at.data, at.state.players[seat]
        self.left = rounds_left(at)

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
        return self._future(self._box.cards[site.card], len(site.tokens))

    def built(self, card: Card) -> float:
        """The same for a new card, with what it and other cards give on its arrival."""
        at_once = card.kind in PRODUCING and not card.agreements_needed
        self_made = any(occasion in card.categories for occasion in card.on)
        gain = price(card.gain) * (0.7 * at_once + self_made)
        return gain + self._future(card, self_made) + self.reactions(*card.categories)

    def agreement(self, card: Card) -> float:
        return price(card.agreement) * (0.7 + self.left) + self.reactions("cooperation")

    def spoils(self, card: Card) -> float:
        return 0.85 * price(card.spoils) * min(1, self.left) + self.reactions("conquest")

    def leader(self, card: Card) -> float:
        return price(card.recruit) + self._future(card, 0)

    def in_hand(self, card: Card) -> float:
        if card.kind == "leader":
            return self.leader(card) * (0.3 if self._player.leaders else 0.9)
        if not card.is_location:
            return 2.2 if card.kind == "contact" and card.contact[0] == "grey" else 1.4
        best = max(1 + self.built(card), self.agreement(card), self.spoils(card))
        return best / (0.6 + 0.4 * card.distance)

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

    def _future(self, card: Card, filled: int) -> float:
        if card.nearer or card.extra_leaders:
            return (0.5 if card.nearer else 0.15) * self.left
        times, each = self._payouts(card), price(card.gain)
        if card.has_action:
            each = max(0.0, each + 0.25 * card.look - 0.7 * price(card.cost) - 0.2)
        return each * (min(times, slots(self._box, card) - filled) if "vp" in card.gain else times)

    def _payouts(self, card: Card) -> float:
        if card.has_action:
            return self.left + 0.5
        if card.counts:
            counted = sum(self._income.get(good, 0) for good in card.counts)
            return self.left * (counted // card.every + 0.25)
        if card.holds:
            return 0.4 * max(0, self.left - 1)
        if card.agreements_needed:
            return self.left * (len(self._player.agreements) / card.agreements_needed) ** 2
        return 0.7 * self.left + 0.2 if card.on else self.left
