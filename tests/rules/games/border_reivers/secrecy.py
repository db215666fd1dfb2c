"""What a player of Border Reivers may not know."""

from collections import Counter

from rules.games.border_reivers import hands
from rules.games.border_reivers.cards import Verdict
from rules.games.border_reivers.muster import ChooseCard
from turnkeeper.testing.secrecy import redeal, secret


def deck(at):
    taken = hands.on_the_table(at) + Counter(card for clan in at.state.clans for card in clan.hand)
    cards = [name for name, card in at.data.cards.items() if not card.building]
    return [name for name in cards for _ in range(at.data.deck.copies - taken[name])]


@secret("clans.hand", "clans.known")
def cards_in_hand(at, viewer, rng):
    """Rivals' cards that the viewer has not been shown. Whoever picks from the deck sees that."""
    step = at.steps[-1]
    if isinstance(step, Verdict):
        return  # two of the cards are in use
    sees_deck = isinstance(step, ChooseCard) and viewer == at.state.turn.seat
    rivals = [clan for seat, clan in enumerate(at.state.clans) if seat != viewer]
    unseen = [list((Counter(c.hand) - Counter(c.known.get(viewer))).elements()) for c in rivals]
    redeal(rng, [] if sees_deck else deck(at), *unseen)
    for clan, cards in zip(rivals, unseen, strict=True):
        clan.hand = [*clan.known.get(viewer, ()), *cards]
        for seat, known in clan.known.items():
            if seat != viewer:
                known[:] = (Counter(known) & Counter(clan.hand)).elements()


@secret("glimpse")
def card_spied_on(at, viewer, rng):
    step = at.steps[-1]
    if isinstance(step, Verdict) and viewer not in (step.seat, step.target):
        hand = at.state.clans[step.target].hand
        known = at.state.clans[step.target].known
        if hand.count(at.state.glimpse) > known.get(viewer, []).count(at.state.glimpse):
            hand[hand.index(at.state.glimpse)] = at.state.glimpse = rng.choice(deck(at))
            known[step.seat] = [at.state.glimpse]
