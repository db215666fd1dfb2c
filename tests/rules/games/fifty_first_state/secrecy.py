"""What a player of 51st State may not know."""

from collections import Counter

from turnkeeper.testing.secrecy import redeal, secret


def opponents(at, viewer):
    return [player for seat, player in enumerate(at.state.players) if seat != viewer]


@secret("players.hand", "deck")
def cards_in_hand(at, viewer, rng):
    """All but those that were taken in everyone's sight."""
    players = opponents(at, viewer)
    unseen = [list((Counter(each.hand) - Counter(each.shown)).elements()) for each in players]
    redeal(rng, at.state.deck, *unseen)
    for player, cards in zip(players, unseen, strict=True):
        player.hand = cards + player.shown


@secret("players.looking", "deck")
def cards_drawn_to_keep_one(at, viewer, rng):
    for player in opponents(at, viewer):
        if player.looking:
            redeal(rng, at.state.deck, player.looking)
