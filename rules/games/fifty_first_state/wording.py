"""How the Action phase's moves are offered."""

from rules.games.fifty_first_state import cardtext, storage
from rules.games.fifty_first_state.action_phase.offers import (
    CONTACT_ACTIONS,
    Offer,
    Offers,
    action_price,
    defence,
)
from rules.games.fifty_first_state.action_phase.paying import Means
from rules.games.fifty_first_state.action_phase.sources import NO_SOURCE
from rules.games.fifty_first_state.data import Card
from rules.games.fifty_first_state.gains import names, within_pile
from rules.games.fifty_first_state.goods import COLOUR_OF, in_words
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import At, Site, deal_name, seat_of, site_title, slots
from rules.record import listed
from rules.steps import Cost, Word, Words

# Each verb's label, and what each of its later words decides.
_VERBS = {
    "incorporate": ("Incorporate", "Which Location joins your state?"),
    "cooperate": ("Cooperate", "Which Location becomes an Agreement?"),
    "conquer": ("Conquer", "Which Location becomes Spoils?"),
    "redevelop": ("Redevelop", "Which Location replaces one of yours?", "In place of which?"),
    "reconstruct": ("Rebuild a ruin", "Which Location do you build?"),
    "use": ("Use a card", "Which card?", "Against whom?", "Which Agreement?"),
    "visit": ("Visit an opponent", "Where does your Worker go?", "Whose?"),
    "deal": ("Deal with opponent", "Whose Location?", "Which Location?"),
    "attack": ("Attack an opponent", "Whose Location?", "Which Location?"),
    "leader": ("Play a Leader", "Which Leader?", "In place of whom?"),
    "play": ("Play an Instant", "Which card?", "Draw from where?"),
    "fetch": ("Frozen City", "Which card does your Worker fetch?"),
    "gather": ("Gather a resource", "Which resource do two Workers gather?"),
    "swap": ("Swap 2 cards for 1",),
    "store": ("Store (free)", "Where?", "What?"),
    "defend": ("Defend (free)", "Which Location gets the Defence token?"),
    "drop": ("Free a slot", "What do you give up?", "Which?"),
    "pass": ("Pass",),
}
# How a verb reads before a name, where its label does not.
_SHORT_VERBS = {
    "reconstruct": "Rebuild",
    "use": "Use",
    "visit": "Visit",
    "deal": "Deal with",
    "attack": "Attack",
    "leader": "Play",
    "play": "Play",
    "fetch": "Fetch",
    "gather": "Gather",
    "store": "Store on",
    "defend": "Defend",
    "drop": "Give up",
    "cooperate": "Cooperate with",
}
_TO_TAKE = " (to take "


def prompt(at: At, seat: int) -> str:
    """The ranges show why a card in hand is not on offer."""
    means = Means(at.data, at.state.players[seat])
    ranges = listed(
        f"{means.longest_range(COLOUR_OF[CONTACT_ACTIONS[verb]])} to {verb}"
        for verb in ("incorporate", "cooperate", "conquer")
    )
    return f"Take one action, or pass for the rest of the round. Your range is {ranges}."


def question(at: At, seat: int, picked: Words) -> str:
    if not picked:
        return "What do you do?"
    offers = Offers(at, seat).of(picked[0])
    start = " ".join(picked)
    others = (offer for move, offer in offers.items() if move.startswith(f"{start} "))
    if any(offer.names == picked[1:] for offer in others):
        return f"It costs {offers[start].way.in_words(at.data)}. Or pay another way:"
    questions = _VERBS[picked[0]]
    return questions[len(picked)] if len(picked) < len(questions) else ""


def word(at: At, seat: int, picked: Words, word: str) -> Word:
    if not picked:
        return Word(_VERBS[word][0])
    offer = Offers(at, seat).of(picked[0]).get(" ".join((*picked, word)))
    if offer and len(offer.names) < len(picked):
        return Word(f"Pay {offer.way.in_words(at.data)}"[:80])
    label, detail = _described(at, seat, picked, word)
    # A card's action gives its price itself.
    if offer and (cost := offer.way.in_words(at.data)) and picked[0] != "use":
        detail = f"Pay {cost} · {detail}".removesuffix(" · ")
    return Word(label, detail)


def move_name(at: At, seat: int, words: Words) -> str:
    verb, *labels = (word(at, seat, words[:n], each).label for n, each in enumerate(words))
    if not labels:
        return verb
    # A faction's label has its score, which here would read as the move's.
    labels = [
        at.data.factions[each].name if each in at.data.factions else label
        for each, label in zip(words[1:], labels, strict=True)
    ]
    if words[0] == "redevelop":
        labels[:2] = [f"{labels[1]} into {labels[0]}"]
    return f"{_SHORT_VERBS.get(words[0], verb)} {', '.join(labels)}"


def _described(at: At, seat: int, picked: Words, word: str) -> tuple[str, str]:
    players, cards = at.state.players, at.data.cards
    match picked:
        case ("deal" | "attack",) | ("visit" | "use", _):
            name = at.data.factions[word].name
            gain = _card_detail(cards[picked[1]], "visit") if picked[0] == "visit" else ""
            return f"{name} ({score(players[seat_of(at.state, word)])} VP)", gain
        case ("deal" | "attack" as verb, faction):
            site = players[seat_of(at.state, faction)].site(word)
            card = cards[site.card]
            spoils = in_words(within_pile(at, card.spoils))
            strip = spoils if verb == "attack" else f"{in_words(card.agreement)} a round"
            reach = defence(at.data, site, CONTACT_ACTIONS[verb])
            return site_title(at.data, site), f"Defence {reach} · {strip}"
        case ("use" | "store" | "defend",) | ("redevelop" | "leader", _):
            site = players[seat].site(word)
            return site_title(at.data, site), _site_detail(at, site, picked[0])
        case ("use", _, faction):
            return _agreement(at, seat_of(at.state, faction), word)
        case ("drop", "agreement"):
            return _agreement(at, seat, word)
        case ("play", key):
            look = min(cards[key].look, len(at.state.deck) + len(at.state.discard))
            taken = in_words(within_pile(at, cards[key].gain))
            return ("The deck", f"Keep 1 of {look}") if word == "deck" else ("Discards", taken)
        case ("gather" | "drop",) | ("store", _):
            return word.capitalize(), ""
    return cards[word].name, _card_detail(cards[word], picked[0])


def _card_detail(card: Card, verb: str) -> str:
    if verb in ("conquer", "drop"):
        return f"Spoils: {in_words(card.spoils)}"
    if verb == "cooperate":
        return f"{in_words(card.agreement)}, now and each round"
    if verb == "visit":
        return f"Gain {in_words(card.gain)}"
    if not card.is_location:
        return cardtext.brief(card)
    return f"{cardtext.categories(card)} · {cardtext.in_play(card)}"


def _site_detail(at: At, site: Site, verb: str) -> str:
    card = at.data.cards[site.card]
    cost = action_price(at.data, site) if verb == "use" else None
    parts = [f"{in_words(cost)} → {cardtext.reward(card)}" if cost else cardtext.in_play(card)]
    if verb == "redevelop":
        parts.insert(0, cardtext.categories(card))
    if "vp" in card.gain:
        parts.append(f"{len(site.tokens)} of {slots(at.data, card)} VP slots filled")
    if site.goods:
        parts.append(f"has {in_words(site.goods)}")
    return " · ".join(parts)


def _agreement(at: At, seat: int, name: str) -> tuple[str, str]:
    players = at.state.players
    deal = next((d for d in players[seat].deals if deal_name(at.state, d) == name), None)
    card = at.data.cards[deal.card if deal else name]
    pays = f"{in_words(card.agreement)} each round"
    if deal is None:
        return card.name, pays
    owner = players[deal.owner]
    faction = at.data.factions[owner.faction].name
    return f"{site_title(at.data, owner.site(deal.site))} ({faction})", pays


def warning(at: At, seat: int, words: Words) -> str:
    if words[0] == "drop":
        return "It pays nothing more. Your go continues."
    if words[0] != "pass":
        return ""
    player = at.state.players[seat]
    unless = ", but for what is stored" if storage.deposits(at.data, player) else ""
    lost = f" Cleanup will discard {in_words(player.goods)}{unless}." if player.goods else ""
    return f"You take no more actions this round.{lost}"


def cost(at: At, seat: int, offer: Offer) -> Cost:
    """What a queued move costs, and which discards it takes, since opponents change those."""
    # The first release compared the text, which named no storage.
    items, text = offer.way.items, offer.way._replace(source=NO_SOURCE).in_words(at.data)
    if count := _discards_taken(at, seat, offer):
        tops = at.state.discard[::-1][:count]
        items += tuple(f"take-{card}" for card in tops)
        text = f"{text or 'nothing'}{_TO_TAKE}{names(at.data, tops) or 'no discards'})"
    return Cost(items, text)


def discards_change(before: Cost | str, now: Cost | str) -> str:
    """From the costs' texts, since that is all that the first release stored."""
    price, _, taken = str(before).removesuffix(")").partition(_TO_TAKE)
    new_price, _, new_taken = str(now).removesuffix(")").partition(_TO_TAKE)
    if not taken or not new_taken or taken == new_taken:
        return ""
    dearer = f" It would also cost {new_price}, not {price}." if price != new_price else ""
    return f"The discard pile has changed: you would take {new_taken}, not {taken}.{dearer}"


def _discards_taken(at: At, seat: int, offer: Offer) -> int:
    players, cards = at.state.players, at.data.cards
    match (offer.verb, *offer.names):
        case ("use", name, *_):
            goods = cards[players[seat].site(name).card].gain
        case ("play", key, "discards") | ("visit" | "incorporate", key, *_):
            goods = {} if cards[key].has_action else cards[key].gain
        case ("cooperate", key):
            goods = cards[key].agreement
        case ("deal" | "attack" as verb, faction, name):
            card = cards[players[seat_of(at.state, faction)].site(name).card]
            goods = card.agreement if verb == "deal" else card.spoils
        case _:
            goods = {}
    return goods.get("discard", 0)
