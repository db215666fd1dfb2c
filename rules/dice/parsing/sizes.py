"""The limits that hold for a whole command, however many rolls it has."""

import math
from collections.abc import Sequence

from rules.dice import limits
from rules.dice.errors import DiceError
from rules.dice.roller import expected_draws
from rules.dice.tree import Node, Pool, pools, terms


def check_limits(rolls: Sequence[tuple[Node, int]]) -> None:
    """Each roll is its tree and its repeats."""
    dice = totals = characters = 0
    draws = 0.0
    for tree, repeat in rolls:
        if not (found := pools(tree)):
            raise DiceError("No dice found.")
        totals += repeat
        dice += sum([pool.count for pool in found])
        draws += repeat * sum(map(expected_draws, found))
        if tallied := [pool for pool in found if pool.tallied]:
            characters += repeat * _tally_length(tree, tallied)
    if totals > limits.REPEATS:
        raise DiceError(f"The limit is {limits.REPEATS} rolls in a command; this has {totals}.")
    if dice > limits.DICE:
        raise DiceError(f"The limit is {limits.DICE:,} dice; this has {dice:,}.")
    if draws > limits.DRAWS:
        raise DiceError(
            f"The limit is {limits.DRAWS:,} draws; this needs about {math.ceil(draws):,}."
        )
    if characters > limits.TALLY_CHARACTERS:
        raise DiceError(
            f"The limit for tallies is {limits.TALLY_CHARACTERS} characters. "
            "Use fewer repeats or fewer faces."
        )


def _tally_length(tree: Node, tallied: list[Pool]) -> int:
    if len(tallied) != sum(isinstance(term, Pool) and term.tallied for term in terms(tree)):
        face = tallied[0].die.words[0]
        raise DiceError(
            f"Dice with words can only be added. Put “={face}” after them to count that face."
        )
    words = {word for pool in tallied for word in pool.die.words}
    longest = sorted(map(len, words), reverse=True)[: sum(pool.count for pool in tallied)]
    return sum(length + len("99 , ") for length in longest)
