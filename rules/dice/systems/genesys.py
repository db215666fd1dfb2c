"""Genesys' narrative dice."""

import re

from rules.dice import limits
from rules.dice.systems.parts import SUCCESSES, number, that_hold
from rules.dice.tree import Die, Measure, Measured, Number, Pool, SystemRoll
from rules.record import counted, listed

# By colour. S success, F failure, A advantage, T threat, ! Triumph, ? Despair, - blank.
_DICE = {
    "y": ("proficiency", "- S S SS SS A SA SA SA AA AA !"),
    "g": ("ability", "- S S SS A A SA AA"),
    "b": ("boost", "- - S SA AA A"),
    "r": ("challenge", "- F F FF FF T T FT FT TT TT ?"),
    "p": ("difficulty", "- F FF T T T TT FT"),
    "k": ("setback", "- - F F T T"),
}
_SHOWN = {"-": "blank", "!": "Triumph", "?": "Despair"}
# A die's value is the place of its side in this list.
_SIDES = sorted({side for _, sides in _DICE.values() for side in sides.split()})


def genesys(dice: str) -> SystemRoll:
    """A Triumph is a success too, and a Despair a failure. Neither cancels the other."""
    typed = re.findall(r"(\d+)(\w)", dice)
    counts = {colour: sum(int(n) for n, c in typed if c == colour) for colour in _DICE}
    number(str(sum(counts.values())), "dice", 1, limits.GENESYS_DICE)
    pools = [_pool(colour, count) for colour, count in counts.items() if count]
    every = range(len(pools))

    def net(good: str, bad: str = "", matters_up_to: int | None = None) -> Measure:
        worths = [sum((sign in good) - (sign in bad) for sign in side) for side in _SIDES]
        return Measure(every, worths.__getitem__, matters_up_to=matters_up_to)

    successes = net("S!", "F?")
    least, most = (
        sum(pool.count * end(map(successes.worth, pool.die.faces)) for pool in pools)
        for end in (min, max)
    )
    return SystemRoll(
        f"{listed(f'{pool.count} {pool.label}' for pool in pools)}",
        pools,
        {
            "successes": successes,
            "advantage": net("A", "T"),
            "triumphs": net("!", "", 1),
            "despairs": net("?", "", 1),
        },
        lambda read: read["successes"],
        (least, most),
        _outcomes,
        SUCCESSES,
        _details,
    )


def _pool(colour: str, count: int) -> Pool:
    name, sides = _DICE[colour][0], _DICE[colour][1].split()
    shown = tuple(_SHOWN.get(side, side) for side in sides)
    return Pool(count, Die(name, tuple(map(_SIDES.index, sides)), symbols=shown), label=name)


def _outcomes(read: Measured, total: Number, _target: Number | None) -> list[str]:
    return that_hold(
        success=total > 0,
        failure=total <= 0,
        advantage=read["advantage"] > 0,
        threat=read["advantage"] < 0,
        Triumph=read["triumphs"],
        Despair=read["despairs"],
    )


def _details(read: Measured, total: Number) -> list[str]:
    extras = (
        (read["advantage"], "advantage", "advantage"),
        (-read["advantage"], "threat", "threat"),
        (read["triumphs"], "Triumph", ""),
        (read["despairs"], "Despair", ""),
    )
    return [
        "success" if total > 0 else "failure",
        *(counted(*each) for each in extras if each[0] > 0),
    ]
