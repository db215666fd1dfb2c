"""What a player at a freeform table may not know."""

from rules.games.freeform.state import Counter, Token
from turnkeeper.testing.secrecy import redeal, secret


@secret("orders")
def sealed_orders(at, viewer, rng):
    """Not even the game master reads them before they are revealed."""
    for author in at.state.orders.keys() - {viewer}:
        at.state.orders[author] = f"March on gate {rng.randrange(1000)}"


@secret("cards.decks.pile", "cards.decks.top", "cards.hands", "cards.played.card")
def unseen_cards(at, viewer, rng):
    """Decks, others' hands and face-down cards, and a top card that only others have looked at."""
    cards = at.state.cards
    hands = [hand for seat, hand in cards.hands.items() if seat != viewer]
    lying = [each for each in cards.played if not each.face_up and each.seat != viewer]
    for key, deck in cards.decks.items():
        held = [[card for card in hand if cards.faces[card].deck == key] for hand in hands]
        singles = [each for each in lying if cards.faces[each.card].deck == key]
        singles += [each for each in deck.top if viewer not in each.seen_by]
        wrapped = [[each.card] for each in singles]
        redeal(rng, deck.pile, *held, *wrapped)
        for each, (card,) in zip(singles, wrapped, strict=True):
            each.card = card
        for hand, dealt in zip(hands, held, strict=True):
            others = [card for card in hand if cards.faces[card].deck != key]
            hand[:] = cards.in_order(others + dealt)


@secret("counters", "map.tokens")
def what_the_game_master_hides(at, viewer, rng):
    """Players know neither its value or place, nor whether there is any."""
    table = at.state.table
    if table.master in (None, viewer):
        return
    # Random turns add no monster. A seat's key does as well for testing what is shown.
    for figure in table.monsters or table.order[:1]:
        own = at.state.counters.setdefault(figure.key, {})
        own["rage"] = Counter("rage", 0, hidden=True)
        for counter in own.values():
            counter.value += rng.randrange(1, 9) * counter.hidden
    at.state.tokens["pit"] = Token(marker="Pit", hidden=True)
    for token in at.state.tokens.values():
        if token.hidden:
            token.cell, token.came_from = (rng.choice("ab") + rng.choice("12") for _ in "ab")
