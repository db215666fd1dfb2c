"""What each action does, once it is paid for."""

from collections.abc import Callable
from itertools import count

from rules.games.fifty_first_state import gains, storage
from rules.games.fifty_first_state import goods as heaps
from rules.games.fifty_first_state.action_phase import followups
from rules.games.fifty_first_state.action_phase.offers import Offer, welcomes
from rules.games.fifty_first_state.goods import in_words
from rules.games.fifty_first_state.state import (
    Acting,
    Deal,
    Site,
    agreement_names,
    deal_name,
    is_full,
    is_winter,
    leader_limit,
    seat_of,
)
from rules.record import who


def carry_out(play: Acting, seat: int, offer: Offer) -> None:
    gains.spend(play, seat, offer.way)
    play.then(*map(followups.Spent, offer.way.contact_cards))
    play.use(offer.verb)
    _VERBS[offer.verb](_Action(play, seat, offer), *offer.names)
    if offer.way.discards:
        play.then(followups.Discard(seat, offer.way.discards))


class _Action:
    def __init__(self, play: Acting, seat: int, offer: Offer) -> None:
        self.play, self.seat, self.verb = play, seat, offer.verb
        self.state, self.cards, self.rules = play.state, play.data.cards, play.data.rules
        self.player, self.who = play.state.players[seat], who(seat)
        price = offer.way.in_words(play.data)
        self.paid = f" for {price}" if price else ""

    def incorporate(self, key: str) -> None:
        self.play.say(f"{self.who} incorporates {self.cards[key].name}{self.paid}.")
        self._build(key, len(self.player.sites))

    def cooperate(self, key: str) -> None:
        card = self.cards[key]
        self._play_card(key)
        self.player.agreements.append(key)
        self._collect(f"cooperates with {card.name}", card.agreement)
        gains.react(self.play, self.seat, "cooperation")

    def conquer(self, key: str) -> None:
        card = self.cards[key]
        self._play_card(key)
        self.player.spoils.append(key)
        self.play.say(
            f"{self.who} conquers {card.name}{self.paid}. "
            f"Its Spoils wait for Production: {in_words(card.spoils)}."
        )
        gains.react(self.play, self.seat, "conquest")

    def redevelop(self, key: str, old: str) -> None:
        site = self.player.site(old)
        place = self.player.sites.index(site)
        deed = f"redevelops {self.cards[site.card].name} into {self.cards[key].name}"
        self._collect(deed, {"vp": self.rules.redevelop_vp})
        self._remove(self.seat, site)
        self.state.discard.append(site.card)
        self._build(key, place)
        self.play.then(followups.Redeveloped(self.seat))
        if len(self.player.leaders) > leader_limit(self.play.data, self.player):
            self.play.then(followups.Dismiss(self.seat))

    def reconstruct(self, key: str) -> None:
        self._collect(f"builds {self.cards[key].name} on a ruin", {"vp": self.rules.reconstruct_vp})
        self.state.discard.append(self.player.ruins.pop(0))
        self._build(key, len(self.player.sites))

    def use(self, name: str, faction: str = "", agreement: str = "") -> None:
        site = self.player.site(name)
        card = self.cards[site.card]
        site.uses += 1
        gains.note(self.play, self.seat, self.verb, site.card)
        deed = f"{self.who} uses {card.name}{self.paid}"
        if card.effect == "rob":
            self._rob(site, seat_of(self.state, faction), deed)
        elif card.effect == "break-agreement":
            victim = seat_of(self.state, faction)
            lost = self._end_agreement(victim, agreement)
            deed += f", discards {who(victim)}'s Agreement with {lost}, and gains"
            followups.reward(self.play, self.seat, site, deed)
        elif "card" in card.cost and card.effect != "gain-first":
            self.play.say(f"{deed}.")
            self.play.then(followups.Reward(self.seat, name))
        else:
            followups.reward(self.play, self.seat, site, f"{deed}, and gains")

    def visit(self, key: str, faction: str) -> None:
        host, card = seat_of(self.state, faction), self.cards[key]
        copies = (site for site in self.state.players[host].sites if site.card == key)
        site = next(site for site in copies if welcomes(self.play.data, site, self.seat))
        if card.kind != "constantly-open":
            site.visitors.append(self.seat)
        gains.note(self.play, self.seat, self.verb, key)
        self._collect(f"visits {who(host)}'s {card.name}", card.gain)
        gains.collect(self.play, host, f"{who(host)} gains", self.rules.host_gain)

    def deal(self, faction: str, name: str) -> None:
        owner = seat_of(self.state, faction)
        key = self.state.players[owner].site(name).card
        self.player.deals.append(Deal(owner, name, key))
        gains.note(self.play, self.seat, self.verb, key)
        card = self.cards[key]
        self._collect(f"signs an Agreement with {who(owner)}'s {card.name}", card.agreement)
        gains.react(self.play, self.seat, "cooperation")

    def attack(self, faction: str, name: str) -> None:
        """The attacker collects before the defender, which matters on the discard pile."""
        owner = seat_of(self.state, faction)
        defender = self.state.players[owner]
        site = defender.site(name)
        card = self.cards[site.card]
        gains.note(self.play, self.seat, self.verb, site.card)
        self._collect(f"conquers {who(owner)}'s {card.name}", card.spoils)
        gains.collect(self.play, owner, f"{who(owner)} is left a ruin and", card.agreement)
        self._remove(owner, site)
        defender.ruins.append(site.card)
        gains.react(self.play, self.seat, "conquest")
        if len(defender.leaders) > leader_limit(self.play.data, defender):
            self.play.then(followups.DismissUnderAttack(owner))

    def leader(self, key: str, old: str = "") -> None:
        card = self.cards[key]
        self._play_card(key)
        self.play.use(key)
        self.player.recruited = True
        deed = f"recruits {card.name}"
        if old:
            deed += f" in place of {self.cards[self.player.site(old).card].name}"
            gains.discard_leader(self.play, self.seat, old)
        bonus = {"vp": self.rules.leader_vp} if old and not is_winter(self.play) else {}
        if gained := card.recruit | bonus:
            self.play.say(f"{self.who} {deed}{self.paid}, and gains {in_words(gained)}.")
        else:
            self.play.say(f"{self.who} {deed}{self.paid}.")
        held = {g: n for g, n in card.recruit.items() if g not in ("card", "discard", "vp")}
        self.player.leaders.append(Site(key, self._free_name(key), goods=held))
        gains.receive(self.play, self.seat, {g: n for g, n in gained.items() if g not in held})

    def play_instant(self, key: str, source: str = "") -> None:
        card = self.cards[key]
        self._play_card(key)
        self.play.use(key)
        self.play.then(followups.Spent(key))
        if card.look and source != "discards":
            followups.look(self.play, self.seat, card.look, f"{self.who} plays {card.name} for")
        else:
            self._collect(f"plays {card.name}", card.gain)

    def fetch(self, key: str) -> None:
        next(stack for stack in self.state.stacks if stack.top == key).top = ""
        gains.take_openly(self.player, key)
        gains.note(self.play, self.seat, self.verb, key)
        self.play.say(f"{self.who} fetches {self.cards[key].name} from Frozen City{self.paid}.")

    def gather(self, good: str) -> None:
        heaps.add(self.player.goods, {good: 1})
        self.play.say(f"{self.who} gathers {in_words({good: 1})}{self.paid}.")

    def swap(self) -> None:
        self.play.say(f"{self.who} swaps {in_words(self.rules.swap_price)} for 1 from the deck.")
        self.play.then(followups.Reward(self.seat))

    def store(self, name: str, good: str) -> None:
        storage.store(self.play, self.seat, name, good)

    def defend(self, name: str) -> None:
        site = self.player.site(name)
        site.defended = True
        self.play.say(f"{self.who} puts a Defence token on {self.cards[site.card].name}.")

    def drop(self, kind: str, name: str) -> None:
        if kind == "agreement":
            lost = self._end_agreement(self.seat, name)
            self.play.say(f"{self.who} gives up the Agreement with {lost}.")
        else:
            self.player.spoils.remove(name)
            self.state.discard.append(name)
            self.play.say(f"{self.who} gives up the Spoils of {self.cards[name].name}.")

    def pass_round(self) -> None:
        self.player.passed = True
        self.play.say(f"{self.who} passes.")

    def _collect(self, deed: str, goods: heaps.Goods) -> None:
        gains.collect(self.play, self.seat, f"{self.who} {deed}{self.paid}, and gains", goods)

    def _play_card(self, key: str) -> None:
        gains.play_from_hand(self.player, key)
        gains.note(self.play, self.seat, self.verb, key)

    def _free_name(self, key: str) -> str:
        taken = [site.name for site in (*self.player.sites, *self.player.leaders)]
        names = (key if copy == 1 else f"{key}-{copy}" for copy in count(1))
        return next(name for name in names if name not in taken)

    def _build(self, key: str, place: int) -> None:
        self._play_card(key)
        self.play.use(key)
        site = Site(key, self._free_name(key))
        self.player.sites.insert(place, site)
        self.play.then(followups.Arrive(self.seat, site.name))

    def _remove(self, owner: int, site: Site) -> None:
        self.state.players[owner].sites.remove(site)
        gains.clear_to_base(self.state.players[owner], site)
        deal = Deal(owner, site.name, site.card)
        for seat, player in enumerate(self.state.players):
            if deal in player.deals:
                player.deals.remove(deal)
                self.play.say(f"{who(seat)}'s Agreement with {self.cards[site.card].name} ends.")

    def _end_agreement(self, seat: int, name: str) -> str:
        """Returns the name of its card."""
        player = self.state.players[seat]
        key = agreement_names(self.state, player)[name]
        if name in player.agreements:
            player.agreements.remove(key)
            self.state.discard.append(key)
        else:
            player.deals = [deal for deal in player.deals if deal_name(self.state, deal) != name]
        return self.cards[key].name

    def _rob(self, site: Site, seat: int, deed: str) -> None:
        victim, wanted = self.state.players[seat], self.cards[site.card].gain
        points = 0 if is_full(self.play.data, site) else min(victim.vp, wanted.get("vp", 0))
        victim.vp -= points
        loot = ["vp"] * points
        for good in heaps.pieces(wanted):
            if good in victim.goods:
                heaps.remove(victim.goods, good)
                loot.append(good)
        gains.collect(
            self.play, self.seat, f"{deed}, and robs {who(seat)} of", heaps.tallied(loot), site
        )


_VERBS: dict[str, Callable[..., None]] = {
    "incorporate": _Action.incorporate,
    "cooperate": _Action.cooperate,
    "conquer": _Action.conquer,
    "redevelop": _Action.redevelop,
    "reconstruct": _Action.reconstruct,
    "use": _Action.use,
    "visit": _Action.visit,
    "deal": _Action.deal,
    "attack": _Action.attack,
    "leader": _Action.leader,
    "play": _Action.play_instant,
    "fetch": _Action.fetch,
    "gather": _Action.gather,
    "swap": _Action.swap,
    "store": _Action.store,
    "defend": _Action.defend,
    "drop": _Action.drop,
    "pass": _Action.pass_round,
}
