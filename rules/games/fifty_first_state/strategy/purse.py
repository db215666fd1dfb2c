"""Paying, as the planner sees it: one good way to each price, gathering whatever is short."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from rules.games.fifty_first_state.action_phase.paying import Pieces
from rules.games.fifty_first_state.goods import ANY_COLOUR, BASIC, TOKENS

# More tokens than this are seldom needed for one Distance.
_MOST_TOKENS = 3


@lru_cache(maxsize=16384)
def after_paying(goods: Pieces, price: Pieces, gathering: Pieces) -> Pieces | None:
    """What is left of the goods, if they can pay. Cards in the price are the caller's to pay."""
    left, short = list(goods), 0
    for good in sorted(price, key="any".__eq__):
        if good == "any":
            good = max(BASIC, key=left.count)
        if good == "card":
            continue
        if good in left:
            left.remove(good)
        elif good not in BASIC:
            return None
        elif "universal" in left:
            left.remove("universal")
        else:
            short += 1
    if short:
        return after_paying(tuple(left), gathering * short, ()) if gathering else None
    return tuple(left)


def token_sets(goods: Pieces, colour: str, distance: int) -> Iterator[Pieces]:
    """The tokens that cover a Distance with the least waste, sparing wild ones; none may do."""
    if distance <= 0:
        yield ()
        return
    tokens = [good for good in goods if good in TOKENS and TOKENS[good][0] in (colour, ANY_COLOUR)]
    enough = [
        (sum(TOKENS[token][0] == ANY_COLOUR for token in chosen), reach, chosen)
        for size in range(1, min(len(tokens), _MOST_TOKENS) + 1)
        for chosen in combinations(tokens, size)
        if (reach := sum(TOKENS[token][1] for token in chosen)) >= distance
    ]
    if enough:
        yield min(enough)[2]
