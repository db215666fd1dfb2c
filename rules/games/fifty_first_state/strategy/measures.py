"""What bears on a player's chances, in VP, for the fitted weights to weigh."""

import math

from rules.games.fifty_first_state.scoring import score
from rules.games.fifty_first_state.state import At
from rules.games.fifty_first_state.strategy.worth import Worth, price
from rules.strategy import Weights

WEIGHTS = Weights(__package__)


def measures(at: At, seat: int) -> dict[str, float]:
    player, worth, cards = at.state.players[seat], Worth(at, seat), at.data.cards
    signed = (*player.agreements, *(deal.card for deal in player.deals))
    sites = (*player.sites, *player.leaders)
    acting = at.state.phase == "action" and not player.passed
    goes_on = min(1, worth.left)
    amounts = {
        "score": score(player),
        "score in the last round": score(player) * (1 - goes_on),
        "locations": len(player.sites) * min(2, worth.left),
        "cards in play": sum(map(worth.standing, sites)),
        "agreements": sum(worth.signed(cards[key]) for key in signed),
        "spoils": sum(worth.conquered(cards[key]) for key in player.spoils),
        "hand": len(player.hand) * goes_on,
        "hand to play": min(len(player.hand), 4) * acting,
        "goods": price(player.goods) * acting,
        "stored goods": sum(price(site.goods) for site in sites) * max(acting, goes_on),
        "redevelopment to come": acting and "redevelop" not in player.lines,
    }
    # A lead is the surer, the fewer rounds are left.
    return {name: amount / math.sqrt(1 + worth.left) for name, amount in amounts.items()}
