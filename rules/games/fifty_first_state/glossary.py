"""What `/rules` says of each card and faction, and of the game's own words."""

from rules.games.fifty_first_state import cardtext
from rules.games.fifty_first_state.data import Box
from rules.games.fifty_first_state.goods import BASIC, in_words


def entries(box: Box) -> dict[str, str]:
    cards = {card.name: cardtext.entry(box, card) for card in box.cards.values()}
    factions = {each.name: cardtext.faction_entry(each) for each in box.factions.values()}
    return _using_cards(box) | _kinds(box) | _goods(box) | _play(box) | cards | factions


def _using_cards(box: Box) -> dict[str, str]:
    rules = box.rules
    room = f"Your Base holds {rules.base_slots} Agreements and Spoils in all."
    spoils = (
        "The red top strip of a Location. Conquer the card from your hand, with red range, and it "
        f"pays that once, in a later Production. {room}"
    )
    agreement = (
        "The blue bottom strip of a Location. Cooperate with the card from your hand, with blue "
        f"range, and it pays that at once and in every Production. {room}"
    )
    return {
        "Location": "A card with three uses: you may conquer it, cooperate, or incorporate it.",
        **dict.fromkeys(("Spoils", "Conquer", "Conquest"), spoils),
        **dict.fromkeys(("Agreement", "Cooperate", "Cooperation"), agreement),
        "Incorporate": (
            "Build a Location from your hand, with grey range. Its ability, in the middle of the "
            "card, then works for you, and it scores 1 VP."
        ),
        "Redevelop": (
            "Build a Location from your hand in place of one of yours that shares a category, and "
            f"gain {rules.redevelop_vp} VP. It needs no range, and costs "
            f"{in_words(rules.redevelop_price)} once a round, or a Redevelopment token."
        ),
        "Category": "The round icons on a Location. To redevelop, the two cards must share one.",
        "Distance": "The black disc on a Location: the range that it takes to use the card.",
        "Range": (
            "What reaches a Distance: red to conquer, blue to cooperate, grey to incorporate. Your "
            "faction's contact, contact tokens and Contact cards add up."
        ),
        "Contact": "Your faction's way to buy range, once a round in each colour.",
        "Base": f"Your faction's own card. It produces, and keeps your loose VP. {room}",
    }


def _kinds(box: Box) -> dict[str, str]:
    rules = box.rules
    visit = (
        f"Pay {in_words(rules.visit_price)} at an opponent's open production to take its product. "
        f"They gain {in_words(rules.host_gain)}."
    )
    return {
        "Production": "The phase in which your Base, Agreements, Spoils and producers pay.",
        "Open production": f"A Location that pays in Production, and can be visited. {visit}",
        "Constantly open": "Open production that takes any number of visits in a round.",
        "Visit": visit,
        "Storage": "A Location that saves goods from Cleanup. Full at Production, it pays.",
        "Feature": "A Location that works by itself, whenever its occasion comes.",
        "Action": "A Location that you use as a go, for its cost and a Worker; 2 the second time.",
        "Leader": (
            "A card that needs no range. Playing one takes a go, at most once a round. It holds "
            f"up to {rules.leader_slots} VP tokens."
        ),
        "Contact card": "Range in its colour, played from your hand as part of a payment.",
        "Instant": "A card that is played as a go, and then discarded.",
    }


def _goods(box: Box) -> dict[str, str]:
    gather = f"Gather one as a go, for {in_words(box.rules.gather_price)}."
    return {
        **{good.title(): f"One of the four resources. {gather}" for good in BASIC},
        "Resource": f"Scrap, Fuel, a Weapon or a Brick. {gather}",
        "Worker": "Pays for actions, visits and gathering. Those unspent are lost at Cleanup.",
        "VP": "Victory points: 1 for each Location in your state, plus all your VP tokens.",
        "Universal": "Pays for any one resource: Scrap, Fuel, Weapon or Brick.",
        "Redevelopment token": (
            "Pays for one redevelopment without a Brick. The categories must match."
        ),
        "Demolition token": "Pays for one redevelopment without a Brick, whatever the categories.",
        "Defence token": (
            "Put it on a Location, free: its Defence Distance against attack rises by 1."
        ),
        "Contact token": "Range in its colour, spent whole. A wild token counts as any colour.",
    }


def _play(box: Box) -> dict[str, str]:
    rules = box.rules
    return {
        "Lookout": "The phase that starts a round, in which players take turns to take a card.",
        "Cleanup": "The end of a round. Unspent goods are lost, unless stored or on a Leader.",
        "Pass": "You take no more actions this round, and nobody can visit or attack you.",
        "Defence Distance": (
            "In The New Era, the shield on a Location: the range that an opponent needs to attack "
            "it or deal with it."
        ),
        "Deal": (
            "In The New Era, reach an opponent's Location with blue range to gain its blue strip, "
            f"now and each round. You may have {rules.deal_slots} deals."
        ),
        "Attack": (
            "In The New Era, reach an opponent's Location with red range to gain its red strip. "
            "They gain its blue strip once, and are left a ruin."
        ),
        "Ruin": (
            "What an attack leaves. Rebuild it as any Location from your hand for "
            f"{in_words(rules.reconstruct_price)}, and gain {rules.reconstruct_vp} VP."
        ),
        "Frozen City": (
            "In Winter, the stacks of Leaders and Contact cards. Fetch a face-up one for "
            f"{in_words(box.frozen_city.price)}."
        ),
    }
