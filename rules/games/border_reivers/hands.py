"""Cards coming and going, and what rivals learn from seeing them."""

from collections import Counter

from rules.games.border_reivers.state import Acting, Army, At
from rules.record import title, who

# The standing order that may spend each card, and what it would do.
_SPENT_BY = {
    "militia": ("militia", "when a settlement of yours is attacked"),
    "siege-engines": ("counter-siege", "to cancel enemy Siege Engines"),
    "spies": ("counter-spies", "to cancel enemy Spies"),
}


def keeps_card(army: Army) -> bool:
    """Whether a card stays out with this army. Insurrection goes to the deck as it is played."""
    return army.card not in ("", "insurrection")


def on_the_table(at: At) -> Counter[str]:
    """The cards that everyone can see: buildings, and those that wait on their armies' fate."""
    state = at.state
    built = Counter(card for held in state.settlements.values() for card in held.buildings)
    return built + Counter(army.card for army in state.armies if keeps_card(army))


def exhausted(at: At) -> list[str]:
    """The designs of which the deck has no copy left."""
    taken = on_the_table(at) + Counter(card for clan in at.state.clans for card in clan.hand)
    return [card for card in at.data.cards if taken[card] >= at.data.deck.copies]


def holds(at: At, seat: int, card: str) -> bool:
    return card in at.state.clans[seat].hand


def gain(play: Acting, seat: int, card: str) -> None:
    play.state.clans[seat].hand.append(card)
    play.say(f"{who(seat)} takes a card.", {seat: f"{who(seat)} takes {title(card)}."})
    if card in _SPENT_BY:
        order, when = _SPENT_BY[card]
        play.tell(seat, f"A standing order can play {title(card)} for you {when}.", order)


def spend(play: Acting, seat: int, card: str) -> None:
    """Take a card from a hand, in everyone's sight."""
    clan = play.state.clans[seat]
    clan.hand.remove(card)
    for cards in clan.known.values():
        if card in cards:
            cards.remove(card)


def show(play: Acting, seat: int, card: str, viewer: int, copies: int = 1) -> None:
    """Prove to one rival that the hand holds at least so many copies."""
    cards = play.state.clans[seat].known.setdefault(viewer, [])
    cards += [card] * (copies - cards.count(card))


def raise_army(play: Acting, seat: int, card: str, tile: str) -> None:
    spend(play, seat, card)
    play.use(card)
    play.state.armies.append(Army(seat, tile, card))


def send_home(play: Acting, army: Army) -> None:
    """A card's army that has lived leaves the board. All but Insurrection return to the hand."""
    play.state.armies.remove(army)
    if not keeps_card(army):
        play.say(f"{who(army.seat)}'s rebels on {army.tile} disperse.")
        return
    clan = play.state.clans[army.seat]
    clan.hand.append(army.card)
    for rival in play.seats:
        if rival != army.seat:
            clan.known.setdefault(rival, []).append(army.card)
    play.say(f"{title(army.card)} returns to {who(army.seat)}'s hand.")
