"""How the computer player rates moves without planning: what each brings, less what it uses."""

from collections.abc import Sequence
from functools import cached_property

from rules.games.fifty_first_state import storage
from rules.games.fifty_first_state.action_phase.go import Go
from rules.games.fifty_first_state.action_phase.offers import Offer, Offers, action_price
from rules.games.fifty_first_state.action_phase.paying import Payment
from rules.games.fifty_first_state.data import Card
from rules.games.fifty_first_state.gains import within_slots
from rules.games.fifty_first_state.goods import ANY_COLOUR, BASIC, COLOUR_OF, TOKENS, Goods
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import At, Site, is_winter, seat_of
from rules.games.fifty_first_state.strategy.worth import TUNING, Worth, price, price_of

_NEVER = -9.0


def rate_moves(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    return rate_with(at, seat, moves, Worth(at, seat))


def rate_with(at: At, seat: int, moves: Sequence[str], worth: Worth) -> list[float]:
    if isinstance(at.steps[-1], Go):
        adviser = _Rater(at, seat, worth)
        offers = adviser.offers.all()
        return [adviser.rate(offers[move]) for move in moves]
    return [_rate_choice(at, seat, worth, move) for move in moves]


def _rate_choice(at: At, seat: int, worth: Worth, move: str) -> float:
    match move.split():
        case ("take" | "keep", key):
            return worth.in_hand(at.data.cards[key])
        case ("discard", key):
            return -worth.in_hand(at.data.cards[key])
        case ("dismiss", name):
            return -worth.standing(at.state.players[seat].site(name))
    return float(move in ("cash all", "fill"))


class _Rater:
    def __init__(self, at: At, seat: int, worth: Worth) -> None:
        self.at, self.box, self.cards = at, at.data, at.data.cards
        self.offers, self.worth = Offers(at, seat), worth
        self.player, self.means = self.offers.player, self.offers.means
        self.tuned = TUNING.values
        # A good that opens the way to a move is worth less than the move itself.
        self._one_step = min(0.95, self.tuned["one_step_away"])
        # Cards are plentiful in a big hand, and worthless once the game ends.
        hand = len(self.player.hand)
        self.card_cost = min(1, self.worth.left) * self.tuned["hand_card"] / (2 + hand)
        self._built = {key: self.worth.built(card) for key, card in self.offers.locations.items()}

    def rate(self, offer: Offer) -> float:
        return self._benefit(offer) - self._cost(offer.way)

    def _cost(self, way: Payment) -> float:
        # Loose goods are gone at Cleanup, so spending them costs only a part of their price.
        loose = self.tuned["perishable"] * sum(price_of(good) for good in way.loose)
        stored = 0.7 * sum(price_of(good) for good in way.stored)
        stored += 0.5 * sum(way.source.loss) + 0.01 * bool(way.source.words)
        return loose + stored + self.card_cost * (way.discards + len(way.contact_cards))

    def _benefit(self, offer: Offer) -> float:
        rules = self.box.rules
        match (offer.verb, *offer.names):
            case ("incorporate" | "cooperate" | "conquer" as verb, key):
                return self._played(verb, key)
            case ("redevelop", key, old):
                return self._redeveloped(key, self.player.site(old))
            case ("reconstruct", key):
                return rules.reconstruct_vp + self._played("incorporate", key)
            case ("use", name, *target):
                return self._used(self.player.site(name)) + self._spite(target)
            case ("visit", key, _):
                return self._gained(self.cards[key].gain) - self.tuned["visit"]
            case ("gather", good):
                return self._gained({good: 1})
            case ("deal" | "attack" as verb, faction, name):
                return self._on_opponent(verb, seat_of(self.at.state, faction), name)
            case ("leader", key, *old):
                return self._recruited(self.cards[key], old)
        return self._minor(offer)

    def _minor(self, offer: Offer) -> float:
        match (offer.verb, *offer.names):
            case ("play", *_):
                return 1.0
            case ("fetch", key):
                card = self.cards[key]
                held = sum(self.cards[other].kind == card.kind for other in self.player.hand)
                return 0.3 * self.worth.in_hand(card) * min(1, self.worth.left + 0.3) / (1 + held)
            case ("swap",):
                return 0.5 if len(self.player.hand) >= self.box.rules.hand_limit - 1 else _NEVER
            case ("defend", name):
                return 0.1 + 0.02 * self.worth.standing(self.player.site(name))
        return 0.0 if offer.verb == "pass" else _NEVER

    def _played(self, verb: str, key: str) -> float:
        if verb == "incorporate":
            return 1 + self.tuned["site"] * self.worth.left + self._built[key] - self.card_cost
        if verb == "conquer":
            return self.worth.spoils(self.cards[key]) - self.card_cost
        # The last place under the Base is worth keeping for Spoils.
        crowding = self.tuned["crowding"] * self.worth.left * (len(self.player.agreements) >= 2)
        return self.worth.agreement(self.cards[key]) - self.card_cost - crowding

    def _redeveloped(self, key: str, old: Site) -> float:
        bonus = self.box.rules.redevelop_vp + self.worth.reactions("redevelopment")
        return bonus + self._built[key] - self.worth.standing(old) - self.card_cost

    def _used(self, site: Site) -> float:
        card = self.cards[site.card]
        return self._gained(within_slots(self.box, card.gain, site)) + 0.3 * card.look

    def _spite(self, target: Sequence[str]) -> float:
        return (
            0.02 * score(self.at.state.players[seat_of(self.at.state, target[0])]) if target else 0
        )

    def _on_opponent(self, verb: str, owner: int, name: str) -> float:
        site = self.at.state.players[owner].site(name)
        card = self.cards[site.card]
        if verb == "deal":
            return 0.8 * self.worth.agreement(card)
        harm = 1 + 0.5 * Worth(self.at, owner).standing(site) - price(card.agreement)
        loot = 0.7 * price(card.spoils) + self.worth.reactions("conquest")
        return loot + harm / (len(self.at.seats) - 1)

    def _recruited(self, card: Card, old: Sequence[str]) -> float:
        if not old:
            return self.worth.leader(card) + 0.1
        bonus = 0 if is_winter(self.at) else self.box.rules.leader_vp
        return self.worth.leader(card) + bonus - self.worth.standing(self.player.site(old[0]))

    def _gained(self, goods: Goods) -> float:
        """What goods are worth right now: nothing, unless something waits for them."""
        total = 0.0
        for good, count in goods.items():
            if good in TOKENS:
                colour, reach = TOKENS[good]
                colours = COLOUR_OF.values() if colour == ANY_COLOUR else (colour,)
                total += self._one_step * max(self._opened(c, reach * count) for c in colours)
            elif good in ("card", "discard"):
                total += (0.2 + self.card_cost) * count
            elif good in ("vp", "worker"):
                total += count * (1.0 if good == "vp" else 0.3)
            else:
                total += self._wants.get(good, 0) * (1 + 0.3 * (count - 1))
        return total

    def _opened(self, colour: str, more: int) -> float:
        """The best play that this much more range would bring within reach."""
        verb, action = _PLAYS[colour]
        if verb != "incorporate" and self.offers.base_is_full:
            return 0.0
        longest = self._ranges[colour]
        return max(
            (
                self._played(verb, key)
                for key, card in self.offers.locations.items()
                if longest < self.means.distance(action, card, card.distance) <= longest + more
            ),
            default=0.0,
        )

    @cached_property
    def _ranges(self) -> dict[str, int]:
        return {colour: self.means.longest_range(colour) for colour in _PLAYS}

    @cached_property
    def _wants(self) -> dict[str, float]:
        """For each good, the best move that needs only that good to be affordable."""
        rebuilt = self._best_redevelopment()
        wants = dict.fromkeys(("redevelopment", "demolition"), self._one_step * rebuilt)
        for cost, benefit in self._plans(rebuilt):
            lacking = self._lacking(cost)
            for good in lacking:
                wants[good] = max(wants.get(good, 0), self._one_step * benefit / len(lacking))
        for good in self._for_storage():
            wants[good] = max(wants.get(good, 0), 0.35)
        wants["universal"] = max(wants.get(good, 0) for good in BASIC)
        return wants

    def _for_storage(self) -> list[str]:
        """The resources that storage has room for, beyond those that are already waiting."""
        wanted = []
        for site in self.player.sites if self.worth.left else ():
            holds = self.cards[site.card].holds
            for good in BASIC if holds else ():
                room = holds.get(good, 0) - site.goods.get(good, 0)
                if "any" in holds:
                    room = storage.room(self.box, site) - sum(g in BASIC for g in self.means.loose)
                if room > self.means.loose.count(good):
                    wanted.append(good)
        return wanted

    def _plans(self, rebuilt: float) -> list[tuple[Goods, float]]:
        """Prices that the player might pay this round, and what each would bring."""
        plans: list[tuple[Goods, float]] = []
        for colour in _PLAYS:
            contact = self.means.faction.contact(colour)
            if self.means.uses_left(colour) and self._lacking(contact.cost):
                plans.append((contact.cost, self._opened(colour, contact.range)))
        if self.means.uses_left("redevelop"):
            plans.append((self.box.rules.redevelop_price, rebuilt))
        for site in self.player.sites:
            card = self.cards[site.card]
            cost = action_price(self.box, site) if card.has_action else None
            if cost and cost["worker"] < self.means.held.count("worker"):
                plans.append((cost, self._action_benefit(site, card)))
        return plans

    def _action_benefit(self, site: Site, card: Card) -> float:
        gain = within_slots(self.box, card.gain, site)
        return self._gained({g: n for g, n in gain.items() if g == "vp" or g in TOKENS})

    def _lacking(self, cost: Goods) -> list[str]:
        """The resources short of a price; none where a Universal covers them."""
        held = self.means.held
        short = [g for g in BASIC if g in cost for _ in range(cost[g] - held.count(g))]
        if "any" in cost and sum(good in (*BASIC, "universal") for good in held) < cost["any"]:
            return ["brick"]
        return short[held.count("universal") :]

    def _best_redevelopment(self) -> float:
        best = 0.0
        for site in self.player.sites:
            categories = self.cards[site.card].categories
            cards = self.offers.locations.items()
            matching = [key for key, card in cards if any(c in categories for c in card.categories)]
            if matching:
                best = max(
                    best, self._redeveloped(max(matching, key=self._built.__getitem__), site)
                )
        return best


_PLAYS = {
    "red": ("conquer", "conquest"),
    "blue": ("cooperate", "cooperation"),
    "grey": ("incorporate", "incorporation"),
}
