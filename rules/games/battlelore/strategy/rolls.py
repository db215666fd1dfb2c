"""What a roll is likely to do, reckoned quickly enough to try on every hex."""

from collections import defaultdict
from functools import lru_cache
from math import comb
from typing import NamedTuple

from rules.games.battlelore.board.units import kind_of
from rules.games.battlelore.cards.effects import Strike
from rules.games.battlelore.combat import dice
from rules.games.battlelore.state import At, Unit

# A friend stands behind the target, so retreats do nothing.
SUPPORTED = -1


class Roll(NamedTuple):
    """`hits` and `pushes` are how many of a die's six faces do each; `sure_` ones a card adds."""

    dice: int
    hits: float
    pushes: float
    sure_hits: int = 0
    sure_pushes: int = 0
    # Whether a hit can be turned into a retreat.
    shoves: bool = False


def roll_of(at: At, attacker: Unit, target: Unit, count: int, strike: Strike = dice.PLAIN) -> Roll:
    hitting = dice.hits(at, attacker)
    power = at.data.powers.get(kind_of(at, attacker).power)
    hits, pushes, shoves = float(len(hitting) + target.poisoned), 1.0, False
    if power and power.face in hitting:
        shoves = power.retreats > 0
    elif power:
        # A stun or a poison is counted as part of a hit.
        hits += power.damage * (0.5 if power.recoil else 1) + 0.4 * (power.stuns + power.poisons)
        pushes += power.retreats > 0
    if strike.reroll:
        again = 1 - len(hitting) / 6
        hits, pushes = hits + again * len(hitting), pushes * again
    sure = sum(face in hitting for face in strike.faces)
    return Roll(count, hits, pushes, sure, strike.faces.count("morale"), shoves)


class Result(NamedTuple):
    """`stays` gives the chance that the target is still on its hex with each health."""

    damage: float
    kills: float
    pushes: float
    stays: tuple[tuple[int, float], ...]


@lru_cache(maxsize=8192)
def result(roll: Roll, health: int, armour: int, firmness: int, room: int) -> Result:
    """`room` is how many hexes the target can retreat, or `SUPPORTED`."""
    hit, push = min(1.0, roll.hits / 6), min(roll.pushes / 6, max(0.0, 1 - roll.hits / 6))
    damage = kills = pushes = 0.0
    stays: dict[int, float] = defaultdict(float)
    for hits in range(roll.dice + 1):
        for flags in range(roll.dice - hits + 1):
            chance = comb(roll.dice, hits) * comb(roll.dice - hits, flags) * hit**hits * push**flags
            chance *= max(0.0, 1 - hit - push) ** (roll.dice - hits - flags)
            retreats = 0 if room == SUPPORTED else max(0, flags + roll.sure_pushes - firmness)
            dealt = max(0, hits + roll.sure_hits - armour) + max(0, retreats - max(0, room))
            damage += chance * min(health, dealt)
            if dealt >= health:
                kills += chance
            elif retreats and room:
                pushes += chance
            else:
                shoved = (1 - 0.5**hits) * (roll.shoves and room > 0 and not firmness)
                pushes += chance * shoved
                damage -= chance * shoved * bool(dealt)
                stays[health - dealt] += chance * (1 - shoved)
    return Result(damage, kills, pushes, tuple(stays.items()))
