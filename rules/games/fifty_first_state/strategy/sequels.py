"""The actions that can follow each stage of a planned round."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rules.games.fifty_first_state.action_phase.offers import (
    CONTACT_ACTIONS,
    Offer,
    Offers,
    defence,
    welcomes,
)
from rules.games.fifty_first_state.action_phase.paying import Pieces
from rules.games.fifty_first_state.data import Card
from rules.games.fifty_first_state.goods import COLOUR_OF, Goods, pieces
from rules.games.fifty_first_state.state import (
    At,
    Deal,
    Site,
    is_new_era,
    is_winter,
    leader_limit,
    seat_of,
)
from rules.games.fifty_first_state.strategy.draft import Built, Draft, Prices, Stage
from rules.games.fifty_first_state.strategy.purse import after_paying, token_sets
from rules.games.fifty_first_state.strategy.worth import Worth, price

# What a host's gain costs the visitor, and how much of a rival's loss is the attacker's gain.
_HOSTING, _HARM = 0.7, 0.7
# A deal may end when its Location is built over.
_DEAL_LASTS = 0.6
# An opponent may take it first, or a drawn card may change the plan: so do these early.
_SOONER = 0.03


Reacher = Callable[[int], Iterator[tuple[Draft, int]]]


class Errand(NamedTuple):
    """An action outside the player's own state. `names` are what it adds to `Stage.done`."""

    names: Pieces
    gain: Goods
    value: float = 0.0
    price: Pieces = ()
    action: str = ""
    distance: int = 0
    fetched: str = ""


class Sequels:
    def __init__(self, at: At, seat: int, left: float) -> None:
        self.at, self.offers, self.prices = at, Offers(at, seat), Prices(at, seat, left)
        self.rules, self.cards, self.player = at.data.rules, at.data.cards, self.offers.player
        self._faction, self._gathering = self.offers.means.faction, pieces(self.rules.gather_price)
        self._errands = dict(self._find_errands())
        self._reach, self._use_price = cache(self._ways_to_reach), cache(self._price_of_use)
        self._leader_bonus = 0 if is_winter(at) else self.rules.leader_vp
        self.start = Stage(
            goods=tuple(sorted(self.offers.means.held)),
            hand=tuple(sorted(self.player.hand)),
            sites=tuple(sorted(map(_built, (*self.player.sites, *self.player.leaders)))),
            agreements=tuple(sorted(self.player.agreements)),
            done=(
                *self.player.lines,
                *["leader"] * self.player.recruited,
                *["spoils"] * len(self.player.spoils),
                *["deal"] * len(self.player.deals),
            ),
        )

    def first(self, offer: Offer) -> Draft:
        """A real move, paid for in its real way."""
        way, goods = offer.way, list(self.start.goods)
        for good in (*way.loose, *way.stored):
            goods.remove(good)
        draft = Draft(self.prices, self.start, tuple(goods), *way.lines)
        for card in way.contact_cards:
            draft.hand.remove(card)
        self._carry_out(draft, offer)
        draft.discard(way.discards)
        draft.value -= _SOONER * bool(way.source.words)
        draft.value += _SOONER * (offer.verb == "visit" or "card" in draft.goods)
        return draft

    def _carry_out(self, draft: Draft, offer: Offer) -> None:
        match (offer.verb, *offer.names):
            case ("incorporate" | "cooperate" | "conquer" | "reconstruct" as verb, key):
                getattr(draft, verb)(key)
            case ("redevelop", key, old):
                draft.redevelop(key, _built(self.player.site(old)))
            case ("use", name, *target):
                draft.use(_built(self.player.site(name)))
                draft.value += 0.5 * bool(target) / (len(self.at.seats) - 1)
            case ("leader", key, *old):
                replaced = _built(self.player.site(old[0])) if old else None
                draft.recruit(key, replaced, self._leader_bonus)
            case ("play", key, *source):
                draft.play(key, source != ["discards"])
            case ("gather", good):
                draft.gain({good: 1})
            case ("swap",):
                draft.gain({"card": 1})
            case ("drop", "agreement", key) if key in self.player.agreements:
                draft.drop(key)
            case ("defend", name):
                draft.value += 0.1 + 0.02 * self.prices.worth.standing(self.player.site(name))
            case words if errand := self._errands.get(words):
                draft.done = tuple(sorted(draft.done + errand.names))
                _run(draft, errand)
            case _:
                # Storing can wait for Cleanup, and Spoils and deals are not worth giving up.
                draft.value -= 9

    def after(self, stage: Stage) -> Iterator[Draft]:
        locations = [key for key in dict.fromkeys(stage.hand) if self.cards[key].is_location]
        if locations:
            yield from self._from_hand(stage, locations)
            yield from self._rebuilding(stage, locations)
        if len(self.player.ruins) > stage.done.count("ruin"):
            yield from self._reconstructing(stage, locations)
        yield from self._uses(stage)
        yield from self._other_cards(stage)
        yield from self._outside(stage)

    def _from_hand(self, stage: Stage, locations: list[str]) -> Iterator[Draft]:
        full = len(stage.agreements) + stage.done.count("spoils") >= self.rules.base_slots
        for verb in ("incorporate",) if full else ("incorporate", "cooperate", "conquer"):
            action = CONTACT_ACTIONS[verb]
            reach = self._reacher(stage, action)
            for key in locations:
                card = self.cards[key]
                for draft, cards in reach(self.offers.means.distance(action, card, card.distance)):
                    getattr(draft, verb)(key)
                    if draft.discard(cards):
                        yield draft
        for key in stage.agreements if full else ():
            (draft := Draft(self.prices, stage, stage.goods)).drop(key)
            yield draft

    def _rebuilding(self, stage: Stage, locations: list[str]) -> Iterator[Draft]:
        goods, anything = self._paid(stage, ("redevelopment",)), self._paid(stage, ("demolition",))
        line: Pieces = ()
        if goods is None and self._uses_left(stage, "redevelop"):
            goods, line = self._paid(stage, pieces(self.rules.redevelop_price)), ("redevelop",)
        for site in dict.fromkeys(stage.sites) if (goods, anything) != (None, None) else ():
            kinds = set(self.cards[site.key].categories)
            for key in locations if self.cards[site.key].is_location else ():
                if goods is not None and not kinds.isdisjoint(self.cards[key].categories):
                    draft = Draft(self.prices, stage, goods, *line)
                elif anything is not None:
                    draft = Draft(self.prices, stage, anything)
                else:
                    continue
                draft.redevelop(key, site)
                yield draft

    def _reconstructing(self, stage: Stage, locations: list[str]) -> Iterator[Draft]:
        if (goods := self._paid(stage, pieces(self.rules.reconstruct_price))) is not None:
            for key in locations:
                (draft := Draft(self.prices, stage, goods)).reconstruct(key)
                yield draft

    def _uses(self, stage: Stage) -> Iterator[Draft]:
        for site in stage.sites:
            cost = self._use_price(site.key, site.uses)
            if cost and (goods := self._paid(stage, cost)) is not None:
                draft = Draft(self.prices, stage, goods)
                if draft.discard(cost.count("card")):
                    draft.use(site)
                    yield draft

    def _other_cards(self, stage: Stage) -> Iterator[Draft]:
        for key in stage.hand:
            kind = self.cards[key].kind
            if kind == "instant":
                (draft := Draft(self.prices, stage, stage.goods)).play(key)
                yield draft
            elif kind == "leader" and "leader" not in stage.done:
                leaders = [site for site in stage.sites if self.cards[site.key].kind == kind]
                has_room = len(leaders) < leader_limit(self.at.data, self.player)
                goods = self._paid(stage, () if has_room else pieces(self.rules.leader_price))
                if goods is not None:
                    draft = Draft(self.prices, stage, goods)
                    draft.recruit(key, None if has_room else leaders[0], self._leader_bonus)
                    yield draft

    def _outside(self, stage: Stage) -> Iterator[Draft]:
        deals_are_full = stage.done.count("deal") >= self.rules.deal_slots
        reachers = {}
        for errand in self._errands.values():
            if errand.names and errand.names[0] in stage.done:
                continue
            if not errand.action:
                if (goods := self._paid(stage, errand.price)) is not None:
                    yield _run(Draft(self.prices, stage, goods, *errand.names), errand)
            elif not (deals_are_full and "deal" in errand.names):
                if errand.action not in reachers:
                    reachers[errand.action] = self._reacher(stage, errand.action)
                for draft, cards in reachers[errand.action](errand.distance):
                    draft.done = tuple(sorted(draft.done + errand.names))
                    if draft.discard(cards):
                        yield _run(draft, errand)

    def _paid(self, stage: Stage, cost: Pieces) -> Pieces | None:
        return after_paying(stage.goods, cost, self._gathering)

    def _uses_left(self, stage: Stage, line: str) -> int:
        if not self._faction.repeats:
            return line not in stage.done
        lines = [each for each in stage.done if each in (*COLOUR_OF.values(), "redevelop")]
        return (line not in lines) + self._faction.repeats - len(lines) + len(set(lines))

    def _reacher(self, stage: Stage, action: str) -> Reacher:
        """For each way to cover a Distance: a draft that has paid, and the cards it still owes."""
        colour, cards = COLOUR_OF[action], self.cards
        held = tuple(
            [key for key in stage.hand if cards[key].kind == "contact" and _is(cards[key], colour)]
        )
        uses = self._uses_left(stage, colour)

        def reach(distance: int) -> Iterator[tuple[Draft, int]]:
            ways = self._reach(stage.goods, colour, distance, uses, held)
            for goods, lines, played, owed in ways:
                draft = Draft(self.prices, stage, goods, *lines)
                for key in played:
                    draft.hand.remove(key)
                yield draft, owed

        return reach

    def _ways_to_reach(
        self, goods: Pieces, colour: str, distance: int, uses: int, held: Pieces
    ) -> list[tuple[Pieces, Pieces, Pieces, int]]:
        contact, found = self._faction.contact(colour), []
        for played in {cards for size in (0, 1, 2) for cards in combinations(held, size)}:
            ranges = [self.cards[key].contact[1] for key in played]
            short = distance - sum(ranges)
            if ranges and short + min(ranges) <= 0:
                continue
            for count in range(min(uses, max(0, -(-short // contact.range))) + 1):
                for tokens in token_sets(goods, colour, short - count * contact.range):
                    cost = pieces(contact.cost) * count + tokens
                    if (left := after_paying(goods, cost, self._gathering)) is not None:
                        found.append((left, (colour,) * count, played, cost.count("card")))
        return sorted(found)

    def _price_of_use(self, key: str, uses: int) -> Pieces:
        card, workers = self.cards[key], self.rules.action_workers
        if not card.has_action or uses >= (1 if card.kind == "leader" else len(workers)):
            return ()
        if card.effect and not self.offers.targets(Site(key, key), card):
            return ()
        return pieces(card.cost) + ("worker",) * workers[uses]

    def _find_errands(self) -> Iterator[tuple[Pieces, Errand]]:
        """Each by the words of its move."""
        box, rivals = self.at.data, len(self.at.seats) - 1
        hosting = -_HOSTING * price(self.rules.host_gain) / max(1, rivals)
        for opponent in self.offers.opponents.values():
            for site in opponent.sites:
                card, words = self.cards[site.card], ("visit", site.card, opponent.faction)
                if welcomes(box, site, self.offers.seat):
                    once = () if card.kind == "constantly-open" else (" ".join(words),)
                    yield words, Errand(once, card.gain, hosting, pieces(self.rules.visit_price))
                if is_new_era(self.at):
                    yield from self._raids(opponent.faction, site, rivals)
        for top in (stack.top for stack in self.at.state.stacks if stack.top):
            cost = pieces(box.frozen_city.price)
            yield ("fetch", top), Errand((f"fetch {top}",), {}, price=cost, fetched=top)

    def _raids(self, faction: str, site: Site, rivals: int) -> Iterator[tuple[Pieces, Errand]]:
        card, owner = self.cards[site.card], seat_of(self.at.state, faction)
        standing = Worth(self.at, owner, self.prices.left).standing(site)
        harm = _HARM * (1 + standing - price(card.agreement)) / rivals
        aims = {"attack": (card.spoils, harm)}
        if Deal(owner, site.name, site.card) not in self.player.deals:
            aims["deal"] = card.agreement, _DEAL_LASTS * self.prices.worth.signed(card)
        for verb, (gain, value) in aims.items():
            action = CONTACT_ACTIONS[verb]
            far = self.offers.means.distance(action, card, defence(self.at.data, site, action))
            names = (f"{faction} {site.name}", verb)
            yield (verb, faction, site.name), Errand(names, gain, value, (), action, far)


def _run(draft: Draft, errand: Errand) -> Draft:
    draft.gain(errand.gain)
    draft.value += errand.value
    if errand.fetched:
        draft.hand.append(errand.fetched)
    if errand.action:
        draft.react(errand.action)
    return draft


def _is(card: Card, colour: str) -> bool:
    return card.contact[0] == colour


def _built(site: Site) -> Built:
    return Built(site.card, len(site.tokens), site.uses)
