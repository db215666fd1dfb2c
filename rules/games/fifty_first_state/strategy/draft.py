"""One player's round on paper: a light copy of the Action phase that the planner can run fast.

It leaves out what opponents do, and counts a card that has yet to be drawn as a good. A plan's
first move is always a real one, so a gap here can cost the computer points, but breaks no rule.
"""

from functools import cache
from typing import NamedTuple

from rules.games.fifty_first_state.action_phase.paying import Pieces
from rules.games.fifty_first_state.data import PRODUCING, Card
from rules.games.fifty_first_state.goods import RESOURCES, Goods, pieces
from rules.games.fifty_first_state.state import At, slots
from rules.games.fifty_first_state.strategy.worth import TUNING, Worth, price, price_of

# A card kept for later rounds is worth this, and a part of what it would bring. Each further
# card is worth less.
_KEPT, _KEPT_PART, _NEXT_CARD = 0.45, 0.13, 0.85
_UNSEEN_CARD = 2.5
_STORED = 0.7


class Built(NamedTuple):
    """A Location or Leader, its filled slots, and its uses this round."""

    key: str
    filled: int
    uses: int


class Stage(NamedTuple):
    """How far a round has got. `done` names each use of whatever has a limit."""

    goods: Pieces
    hand: Pieces
    sites: tuple[Built, ...]
    agreements: Pieces
    done: Pieces


class Prices:
    """What things are worth to one player with `left` rounds to come, each worked out once."""

    def __init__(self, at: At, seat: int, left: float) -> None:
        self.box, self.cards, self.player = at.data, at.data.cards, at.state.players[seat]
        self.worth, self.left = Worth(at, seat, left), left
        self.a_site = TUNING.values["site"] * left
        self._on_leaders = {good: n for s in self.player.leaders for good, n in s.goods.items()}
        self.future, self.hand = cache(self._future), cache(self._hand)
        self.in_hand = cache(self._in_hand)

    def _future(self, key: str, filled: int) -> float:
        card = self.cards[key]
        if not self.left or card.has_action:
            # An action's use in this round is part of the plan.
            return self.worth.future(card, filled) * self.left / (self.left + 0.5)
        return self.worth.future(card, filled)

    def _in_hand(self, key: str) -> float:
        return self.worth.in_hand(self.cards[key])

    def _hand(self, hand: Pieces, unseen: int) -> float:
        worths = sorted([*map(self.in_hand, hand), *[_UNSEEN_CARD] * unseen], reverse=True)
        total = sum([(_KEPT + _KEPT_PART * each) * _NEXT_CARD**n for n, each in enumerate(worths)])
        return total * min(1, self.left)

    def kept(self, stage: Stage) -> float:
        """What outlasts Cleanup, if the player passes here: the hand, and what can be stored."""
        total = self.hand(stage.hand, stage.goods.count("card"))
        stores = [card for site in stage.sites if (card := self.cards[site.key]).holds]
        if self.left and (stores or self._on_leaders):
            total += min(1, self.left) * self._stored(list(stage.goods), stores)
        return total

    def _stored(self, goods: list[str], stores: list[Card]) -> float:
        total = 0.0
        for store in (*stores, None):
            full = True
            for place in pieces(store.holds if store else self._on_leaders):
                fits = RESOURCES if place == "any" else (place,)
                if good := next((good for good in fits if good in goods), None):
                    goods.remove(good)
                    total += _STORED * price_of(good)
                else:
                    full = False
            total += price(store.gain) if store and full else 0
        return total


class Draft:
    """A stage while one action changes it. `value` gathers its VP and its gains for later."""

    __slots__ = ("agreements", "done", "goods", "hand", "prices", "sites", "value")

    def __init__(self, prices: Prices, stage: Stage, goods: Pieces, *done: str) -> None:
        self.prices, self.value = prices, 0.0
        self.goods, self.hand, self.sites = list(goods), list(stage.hand), list(stage.sites)
        self.agreements, self.done = stage.agreements, stage.done
        if done:
            self.done = tuple(sorted(stage.done + done))

    def stage(self) -> Stage:
        goods, hand, sites = sorted(self.goods), sorted(self.hand), sorted(self.sites)
        return Stage(tuple(goods), tuple(hand), tuple(sites), self.agreements, self.done)

    def discard(self, count: int) -> bool:
        """Pay with the cards that are worth least; False if there are too few."""
        for _ in range(count):
            if self.hand:
                self.hand.remove(min(self.hand, key=self.prices.in_hand))
            elif "card" in self.goods:
                self.goods.remove("card")
            else:
                return False
        return True

    def gain(self, goods: Goods, holder: int | None = None) -> None:
        for good, count in goods.items():
            if good != "vp":
                self.goods += ["card" if good == "discard" else good] * count
            elif holder is None:
                self.value += count
            else:
                prices, (key, filled, uses) = self.prices, self.sites[holder]
                if filled < slots(prices.box, prices.cards[key]):
                    self.sites[holder] = Built(key, filled + 1, uses)
                    self.value += count + prices.future(key, filled + 1)
                    self.value -= prices.future(key, filled)

    def react(self, *occasions: str) -> None:
        cards = self.prices.cards
        for index, site in enumerate(self.sites):
            card = cards[site.key]
            if card.on and any(occasion in occasions for occasion in card.on):
                self.gain(card.gain, index)

    def put_in_play(self, key: str) -> Card:
        card = self.prices.cards[key]
        self.hand.remove(key)
        self.sites.append(Built(key, 0, 0))
        self.value += self.prices.future(key, 0) + card.is_location * (1 + self.prices.a_site)
        return card

    def remove(self, site: Built) -> None:
        self.sites.remove(site)
        self.value -= self.prices.future(site.key, site.filled)
        self.value -= self.prices.cards[site.key].is_location * (1 + self.prices.a_site)

    def incorporate(self, key: str) -> None:
        card = self.put_in_play(key)
        if card.kind in PRODUCING and len(self.agreements) >= card.agreements_needed:
            self.gain(card.gain, len(self.sites) - 1)
        self.react(*card.categories)

    def cooperate(self, key: str) -> None:
        card = self.prices.cards[key]
        self.hand.remove(key)
        self.agreements = tuple(sorted((*self.agreements, key)))
        self.value += self.prices.worth.signed(card) - self._crowding()
        self.gain(card.agreement)
        self.react("cooperation")

    def drop(self, key: str) -> None:
        self.value -= self.prices.worth.signed(self.prices.cards[key]) - self._crowding()
        place = self.agreements.index(key)
        self.agreements = self.agreements[:place] + self.agreements[place + 1 :]

    def _crowding(self) -> float:
        """The last place under the Base is worth keeping for Spoils."""
        full = len(self.agreements) >= self.prices.box.rules.base_slots
        return TUNING.values["crowding"] * max(0, self.prices.left - 1) * full

    def conquer(self, key: str) -> None:
        self.hand.remove(key)
        self.done = tuple(sorted((*self.done, "spoils")))
        self.value += self.prices.worth.conquered(self.prices.cards[key])
        self.react("conquest")

    def redevelop(self, key: str, old: Built) -> None:
        self.value += self.prices.box.rules.redevelop_vp
        self.remove(old)
        self.incorporate(key)
        self.react("redevelopment")

    def reconstruct(self, key: str) -> None:
        self.done = tuple(sorted((*self.done, "ruin")))
        self.value += self.prices.box.rules.reconstruct_vp
        self.incorporate(key)

    def use(self, site: Built) -> None:
        index, card = self.sites.index(site), self.prices.cards[site.key]
        self.sites[index] = Built(site.key, site.filled, site.uses + 1)
        self.gain(card.gain, index)
        self.goods += ["card"] * bool(card.look)

    def recruit(self, key: str, old: Built | None, bonus: int) -> None:
        self.done = tuple(sorted((*self.done, "leader")))
        if old:
            self.remove(old)
            self.value += bonus
        self.gain(self.put_in_play(key).recruit)

    def play(self, key: str, from_deck: bool = True) -> None:
        card = self.prices.cards[key]
        self.hand.remove(key)
        self.gain({"card": 1} if card.look and from_deck else card.gain)
