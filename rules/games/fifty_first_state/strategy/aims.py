"""What a hint gives as its reasons."""

from rules.aims import Aim
from rules.games.fifty_first_state.goods import COLOUR_OF, RESOURCES, TOKENS
from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import At
from rules.games.fifty_first_state.strategy.worth import Worth


def aims(at: At, seat: int) -> list[Aim]:
    player, worth, cards = at.state.players[seat], Worth(at, seat), at.data.cards
    signed = (*player.agreements, *(deal.card for deal in player.deals))
    to_come = sum(map(worth.standing, (*player.sites, *player.leaders)))
    hand = sum(worth.in_hand(cards[key]) for key in player.hand if key)
    found = [
        Aim("your score", score(player)),
        Aim("the VP that your cards in play have yet to bring", to_come, 0.6, estimated=True),
        Aim("your hand's worth in VP", hand, 0.3, estimated=True),
        Aim("your Agreements", len(signed), 1),
        Aim("your Spoils", len(player.spoils), 1),
    ]
    for good in (*RESOURCES, "worker"):
        found.append(Aim(f"your {good.title()} count", player.goods.get(good, 0), 0.25))
    for use, colour in COLOUR_OF.items():
        held = (TOKENS[good] + (count,) for good, count in player.goods.items() if good in TOKENS)
        reach = sum(far * count for kind, far, count in held if kind == colour)
        found.append(Aim(f"your {colour} range for {use}", reach, 0.3))
    return found
