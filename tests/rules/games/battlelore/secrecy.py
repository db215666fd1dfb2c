"""What a player of BattleLore may not know."""

from rules.games.battlelore.data import FACTIONS
from rules.games.battlelore.setup import armies
from turnkeeper.testing.secrecy import redeal, secret


def opponents(at, viewer):
    return [(seat, camp) for seat, camp in enumerate(at.state.camps) if seat != viewer]


@secret("camps.hand", "deck")
def command_cards(at, viewer, rng):
    redeal(rng, at.state.deck, *(camp.hand for _, camp in opponents(at, viewer)))


@secret("camps.lore_hand", "camps.lore_deck")
def lore_cards(at, viewer, rng):
    for _, camp in opponents(at, viewer):
        redeal(rng, camp.lore_hand, camp.lore_deck)


@secret("camps.lore_deck")
def lore_swapped_in(at, viewer, rng):
    for seat, camp in opponents(at, viewer):
        if swaps := armies.swaps(at, seat):
            new, old = rng.choice(swaps)
            camp.lore_deck.remove(old)
            camp.lore_deck = sorted([*camp.lore_deck, new])


@secret("camps.offers")
def scenario_cards(at, viewer, rng):
    """Those on offer, and the one kept until both are turned over."""
    for seat, camp in opponents(at, viewer):
        camp.offers = sorted(rng.sample(at.data.scenario_cards(FACTIONS[seat]), len(camp.offers)))


@secret("camps.draft")
def mustered_army(at, viewer, rng):
    """Its units, its tent and where they stand, until both armies are ready."""
    for seat, camp in opponents(at, viewer):
        if camp.draft:
            army = rng.choice(list(armies.ready_armies(at, seat).values()))
            camp.draft = armies.drafted(at, seat, army)
            if camp.ready or rng.random() < 0.5:
                camp.draft.places = armies.suggested(at, seat, camp.draft)
