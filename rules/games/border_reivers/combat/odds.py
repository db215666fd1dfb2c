"""The arithmetic of battle: bonuses, hits, and exact odds."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

SIDES = 6
BLUNDER, KILL = 3, 6


class Odds(NamedTuple):
    """How a battle ends if nobody retreats, for the attacker."""

    win: float
    lose: float
    both_fall: float


def numbers_bonus(mine: int, theirs: int) -> int:
    """+1 for outnumbering the enemy, +2 for doubling them, +3 for tripling them."""
    if mine >= 3 * theirs:
        return 3
    if mine >= 2 * theirs:
        return 2
    return int(mine > theirs)


def bonuses(attackers: int, defenders: int, fort: int) -> tuple[int, int]:
    """For the attacker and the defender. A fort helps only those who already held it."""
    return numbers_bonus(attackers, defenders), numbers_bonus(defenders, attackers) + fort


def hits(own_total: int, enemy_total: int) -> int:
    """A side loses one army for its own 3 or less, and one for the enemy's 6 or more."""
    return (own_total <= BLUNDER) + (enemy_total >= KILL)


@cache
def one_round(attack_bonus: int, defence_bonus: int) -> Counter[tuple[int, int]]:
    """Of the 36 rolls, how many give each pair of hits on the attacker and on the defender."""
    faces = range(1, SIDES + 1)
    totals = ((a + attack_bonus, d + defence_bonus) for a, d in product(faces, faces))
    return Counter((hits(attack, defence), hits(defence, attack)) for attack, defence in totals)


@cache
def to_the_end(attackers: int, defenders: int, fort: int = 0) -> Odds:
    if attackers <= 0 or defenders <= 0:
        return Odds(attackers > 0, defenders > 0, attackers <= 0 and defenders <= 0)
    rolls = one_round(*bonuses(attackers, defenders, fort))
    # A round without losses changes nothing, so only the others count.
    endings = [
        (ways, to_the_end(attackers - lost, defenders - killed, fort))
        for (lost, killed), ways in rolls.items()
        if lost or killed
    ]
    total = sum(ways for ways, _ in endings)
    return Odds(*(sum(ways * odds[way] for ways, odds in endings) / total for way in range(3)))
