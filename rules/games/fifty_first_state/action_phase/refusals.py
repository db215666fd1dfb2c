"""Why a move of the Action phase is not legal, in the game's terms."""

from rules.games.fifty_first_state.action_phase.offers import (
    CONTACT_ACTIONS,
    HAND_VERBS,
    NEW_ERA_VERBS,
    VERBS,
    Offers,
    action_price,
    defence,
    welcomes,
)
from rules.games.fifty_first_state.goods import COLOUR_OF, Goods, in_words, tallied
from rules.games.fifty_first_state.state import At, Site, is_new_era, is_winter, seat_of
from rules.record import listed, who
from rules.steps import Words


def reason(at: At, seat: int, words: Words) -> str:
    verb, first, second = (*words, "", "", "")[:3]
    if verb not in VERBS:
        return "This is the Action phase: take an action, or pass."
    offers = Offers(at, seat)
    legal = offers.of(verb)
    if (bare := legal.get(" ".join(words[:-1]))) and bare.way.word:
        return (
            f"You cannot pay that way. Without the last word it costs {bare.way.in_words(at.data)}."
        )
    if verb in NEW_ERA_VERBS and not is_new_era(at):
        return "That action belongs to The New Era."
    if verb in HAND_VERBS:
        return _from_hand(offers, verb, first, second)
    if verb in ("deal", "attack"):
        return _absent(offers, first) or _on_opponent(offers, verb, first, second)
    if verb == "visit":
        return _absent(offers, second) or _visit(offers, first, second)
    return _use(offers, first, second) if verb == "use" else _other(offers, verb)


def _short_of(offers: Offers, price: Goods) -> str:
    if offers.means.ways(price):
        return ""
    cards = ("card",) * len(offers.player.hand) if "card" in price else ()
    held = tallied(offers.means.held + cards)
    return f"That costs {in_words(price)}, and you have {in_words(held)}."


def _out_of_range(offers: Offers, verb: str, key: str, printed: int) -> str:
    action, card = CONTACT_ACTIONS[verb], offers.box.cards[key]
    colour = COLOUR_OF[action]
    distance = offers.means.distance(action, card, printed)
    longest = offers.means.longest_range(colour)
    if longest >= distance:
        return "You have no card to spare for your faction's contact."
    contact = offers.means.faction.contact(colour)
    state = f"gives range {contact.range} for {in_words(contact.cost)}"
    return (
        f"{card.name} needs {colour} range {distance}, and you can reach {longest}. Your "
        f"faction's contact {state if offers.means.uses_left(colour) else 'is used this round'}."
    )


def _from_hand(offers: Offers, verb: str, key: str, old: str) -> str:
    card = offers.hand.get(key)
    if card is None:
        return "Name a card from your hand."
    if verb == "leader":
        return _leader(offers) if card.kind == "leader" else f"{card.name} is not a Leader."
    if verb == "play":
        if card.kind == "contact":
            return f"{card.name} is played as part of paying for a Distance."
        choice = "Draw from the deck, or from the discards if there are any."
        return choice if card.kind == "instant" else f"{card.name} is not an Instant."
    if not card.is_location:
        return f"{card.name} is not a Location."
    if verb == "redevelop":
        return _redevelop(offers, key, old)
    if verb == "reconstruct":
        price = offers.box.rules.reconstruct_price
        return _short_of(offers, price) if offers.player.ruins else "You have no ruin."
    if verb != "incorporate" and offers.base_is_full:
        return "Your Base has no free slot for Agreements and Spoils. Give one up first."
    return _out_of_range(offers, verb, key, card.distance)


def _leader(offers: Offers) -> str:
    if offers.player.recruited:
        return "You have already played a Leader this round."
    if not offers.player.leaders:
        return "You have no Leader to replace."
    return _short_of(offers, offers.box.rules.leader_price) or "Name the Leader to replace."


def _named(sites: list[Site], name: str) -> Site | None:
    return next((site for site in sites if site.name == name), None)


def _redevelop(offers: Offers, key: str, old: str) -> str:
    site = _named(offers.player.sites, old)
    if site is None:
        return "Name the Location in your state that it replaces."
    new, replaced = offers.box.cards[key], offers.box.cards[site.card]
    if not set(new.categories) & set(replaced.categories):
        return f"{new.name} and {replaced.name} share no category."
    if not offers.means.uses_left("redevelop"):
        return "You have redeveloped with a Brick this round. Another needs a Redevelopment token."
    return _short_of(offers, offers.box.rules.redevelop_price)


def _absent(offers: Offers, faction: str, even_passed: bool = False) -> str:
    players = offers.at.state.players
    others = [player.faction for player in players if player is not offers.player]
    if faction not in others:
        return f"Name an opponent's faction: {listed(others, 'or')}."
    seat = seat_of(offers.at.state, faction)
    if seat not in offers.victims:
        return f"{who(seat)} has left the game."
    in_reach = even_passed or seat in offers.opponents
    return "" if in_reach else f"{who(seat)} has passed, and is out of reach."


def _on_opponent(offers: Offers, verb: str, faction: str, name: str) -> str:
    owner = seat_of(offers.at.state, faction)
    site = _named(offers.opponents[owner].sites, name)
    if site is None:
        return f"{who(owner)} has no such Location."
    if verb == "deal" and any((d.owner, d.site) == (owner, name) for d in offers.player.deals):
        return "You already have an Agreement with that Location."
    if verb == "deal" and offers.deals_are_full:
        return f"You have {len(offers.player.deals)} Agreements with opponents. Give one up first."
    return _out_of_range(offers, verb, site.card, defence(offers.box, site, CONTACT_ACTIONS[verb]))


def _visit(offers: Offers, key: str, faction: str) -> str:
    host = seat_of(offers.at.state, faction)
    copies = [site for site in offers.opponents[host].sites if site.card == key]
    if not copies:
        return f"{who(host)} has no such Location."
    if any(welcomes(offers.box, site, offers.seat) for site in copies):
        return _short_of(offers, offers.box.rules.visit_price)
    visited = "has had your Worker this round" if copies[0].visitors else "is not open production"
    return f"{offers.box.cards[key].name} {visited}."


def _use(offers: Offers, name: str, faction: str) -> str:
    site = _named([*offers.player.sites, *offers.player.leaders], name)
    if site is None:
        return "Name a Location or Leader in your state."
    card = offers.box.cards[site.card]
    if not card.has_action:
        return f"{card.name} has no action."
    price = action_price(offers.box, site)
    if price is None:
        return f"{card.name} cannot be used again this round."
    if short := _short_of(offers, price):
        return short
    if card.effect in ("rob", "break-agreement"):
        return (
            _absent(offers, faction, even_passed=True) or "That opponent has no such thing to lose."
        )
    return f"{card.name}'s slots are full." if "vp" in card.gain else "The discard pile is empty."


def _other(offers: Offers, verb: str) -> str:
    rules = offers.box.rules
    if verb == "fetch" and not is_winter(offers.at):
        return "Frozen City belongs to Winter."
    price, hint = {
        "fetch": (offers.box.frozen_city.price, "That card is not face up in Frozen City."),
        "gather": (rules.gather_price, "Gather scrap, fuel, weapon or brick."),
        "swap": (rules.swap_price, "Just say swap. You choose the cards next."),
        "defend": ({"defence": 1}, "Name a Location of yours that has no Defence token."),
        "store": ({}, "Name a storage Location of yours, and a good of yours that fits it."),
        "drop": ({}, "Name one of your Agreements or Spoils."),
        "pass": ({}, "Just say pass."),
    }[verb]
    return _short_of(offers, price) or hint
