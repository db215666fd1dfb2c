"""A card's text, made from its data so that the two cannot disagree."""

import re

from rules.games.fifty_first_state.data import Box, Card, Faction
from rules.games.fifty_first_state.goods import BASIC, COLOUR_OF, RESOURCES, in_words, named
from rules.games.fifty_first_state.state import slots
from rules.record import counted, listed

KINDS = {
    "production": "Production",
    "open": "Open production",
    "constantly-open": "Constantly open",
    "storage": "Storage",
    "counting": "Production",
    "feature": "Feature",
    "action": "Action",
    "leader": "Leader",
    "contact": "Contact card",
    "instant": "Instant",
}
ACTIONS = ("conquest", "cooperation", "redevelopment")
_LONGEST_DETAIL = 100
# Patterns and what stands in for them, the least loss first.
_SHORTER = (
    *((f"{words} from the discard pile", f"top discard{words[4:]}") for words in ("cards", "card")),
    (" Location that you build", " built"),
    (" gained in Production", " produced"),
    (" token", ""),
    ("for each", "per"),
    *((f"{kind}: ", "") for kind in ("Feature", "Storage")),
    ("Open production", "Open"),
    (" and ", " + "),
    ("Redevelopment", "Redev."),
    (r"Agreement\b", "Agr."),
    ("Distance", "Dist."),
    (" range", ""),
    (" · ", "; "),
    ("; when full,", "; full:"),
    (", if you have", " with"),
    ("Production: ", "makes "),
    (", then discard", ", then drop"),
    (" 1 (?=[A-Z]|card|resource|top)", " "),
)
_NOTES = {
    "open": "Each opponent may send a Worker here once a round.",
    "constantly-open": "Opponents may send Workers here any number of times.",
    "storage": "Stored goods outlast Cleanup, and can still be spent.",
    "counting": "It pays nothing at the moment it is built.",
    "action": "It also takes 1 Worker, or 2 for a second use in a round.",
    "contact": "It is played as part of paying for a Distance.",
    "instant": "Playing it takes a go.",
}
_EFFECT_NOTES = {
    "rob": "It takes one token of exactly that range, and robs only the Base's VP and unstored "
    "Workers. It still robs a Worker when its slots are full.",
    "break-agreement": "You choose the Agreement. It still works when its slots are full.",
}
# What players call the values whose source `/rules` reports.
_VALUES = {
    "distance": "Distance",
    "categories": "categories",
    "spoils": "Spoils",
    "agreement": "Agreement",
    "recruit": "recruitment gain",
    **dict.fromkeys(("cost", "gain", "nearer"), "ability"),
}


def category(name: str) -> str:
    return "VP" if name == "vp" else name.capitalize()


def counted_goods(card: Card) -> str:
    if card.counts in (BASIC, RESOURCES):
        return counted(card.every, "basic resource" if card.counts == BASIC else "resource")
    return listed((named(good, card.every) for good in card.counts), "or")


def _occasions(occasions: tuple[str, ...], of_category: str) -> str:
    said = (o.capitalize() if o in ACTIONS else of_category.format(category(o)) for o in occasions)
    return listed(said, "or")


def reward(card: Card) -> str:
    gain = in_words(card.gain) if card.gain else ""
    look = f"keep 1 of {card.look} deck cards" if card.look else ""
    if card.effect == "rob":
        return f"rob an opponent of {gain}"
    if card.effect == "break-agreement":
        return f"discard an opponent's Agreement for {gain}"
    if card.kind == "instant":
        return ", or ".join(filter(None, (look, gain and f"take {gain}")))
    return " and take ".join(filter(None, (look, gain)))


def ability(card: Card) -> str:
    """What the card does once it is in play, in a few words."""
    gain = reward(card)
    if card.holds:
        return f"holds {in_words(card.holds)}; when full, {gain}"
    if card.counts:
        return f"{gain} per {counted_goods(card)} gained in Production"
    if card.on:
        return f"{gain} for each {_occasions(card.on, '{} Location that you build')}"
    if card.nearer:
        return f"{_occasions(card.nearer, '{} Location')} Distance is 1 less"
    if card.extra_leaders:
        return f"you may have {counted(card.extra_leaders, 'more Leader')}"
    if card.agreements_needed:
        return f"{gain}, if you have {card.agreements_needed} or more Agreements"
    if card.effect == "gain-first":
        return f"take {gain}, then discard {in_words(card.cost)}"
    return f"{in_words(card.cost)} → {gain}" if card.cost else gain


def in_play(card: Card) -> str:
    return f"{KINDS[card.kind]}: {ability(card)}"


def categories(card: Card) -> str:
    return "/".join(map(category, card.categories))


def whole(card: Card) -> str:
    """One line, with a Location's Distance, its categories and all three of its uses."""
    if not card.is_location:
        return in_play(card) + (f" · brings {in_words(card.recruit)}" if card.recruit else "")
    strips = f"Spoils {in_words(card.spoils)} · Agreement {in_words(card.agreement)}"
    return f"Distance {card.distance} · {categories(card)} · {strips} · {in_play(card)}"


def brief(card: Card) -> str:
    """As `whole`, with the wording cut down until it fits a menu."""
    line = whole(card)
    for long, short in _SHORTER:
        if len(line) > _LONGEST_DETAIL:
            line = re.sub(long, short, line)
    return line


def entry(box: Box, card: Card) -> str:
    """The whole card, for `/rules`."""
    lines = []
    if card.is_location:
        lines += [
            f"Distance {card.distance}; Defence Distance {box.defence(card)} in The New Era.",
            f"Categories: {listed(map(category, card.categories))}.",
            f"Conquer for Spoils: {in_words(card.spoils)}.",
            f"Cooperate for an Agreement: {in_words(card.agreement)} each round.",
        ]
    lines.append(f"{in_play(card)}. {_NOTES.get(card.kind, '')}".strip())
    if card.effect in _EFFECT_NOTES:
        lines.append(_EFFECT_NOTES[card.effect])
    if card.recruit:
        lines.append(f"When recruited: {in_words(card.recruit)}.")
    if card.kind == "leader" and card.has_action:
        lines.append("The action also takes 1 Worker, and works once a round.")
    if "vp" in card.gain:
        lines.append(f"It holds at most {slots(box, card)} VP tokens.")
    given = (key for key in _VALUES if getattr(card, key))
    house = [_VALUES[key] for key in given if card.source_of(key) == "house"]
    if card.is_location and (card if card.defence else box.rules).source_of("defence") == "house":
        house.append("Defence Distance")
    if house:
        lines.append(f"House values, not the published ones: {listed(dict.fromkeys(house))}.")
    return "\n".join(lines + _from_a_pack(card))


def _from_a_pack(entry: Card | Faction) -> list[str]:
    return ["Its values are from a pack."] * (entry.source == "pack")


def faction_entry(faction: Faction) -> str:
    lines = [f"The Base produces {in_words(faction.production)}."]
    for action, colour in COLOUR_OF.items():
        contact = faction.contact(colour)
        lines.append(
            f"{action.capitalize()}, once a round: "
            f"{in_words(contact.cost)} → {colour} range {contact.range}."
        )
    if faction.repeats:
        lines.append("Each round, one of these or the Brick redevelopment may be paid for again.")
    evened = [
        f"{in_words(contact.cost)} → {colour} range {contact.range}"
        for colour, contact in faction.even.contacts.items()
    ]
    if starts := [*faction.even.head_start.values(), *faction.even.head_start_for_two.values()]:
        evened.append(f"a head start of up to {max(starts)} VP")
    if evened:
        lines.append(f"With even factions, a house rule: {listed(evened)}.")
    values = {"production": "production"} | {c: a.capitalize() for a, c in COLOUR_OF.items()}
    if house := [name for key, name in values.items() if faction.source_of(key) == "house"]:
        lines.append(f"House values, not the published ones: {listed(house)}.")
    return "\n".join(lines + _from_a_pack(faction))
