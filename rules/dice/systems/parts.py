"""What the systems are made from."""

from collections.abc import Sequence

from rules.dice import limits
from rules.dice.errors import DiceError
from rules.dice.tree import Die, Measure

D6, D10, D12 = (Die(f"d{sides}", range(1, sides + 1)) for sides in (6, 10, 12))
SUCCESSES = ("success", "successes")


def number(typed: str, what: str, least: int = 1, most: int = limits.SYSTEM_DICE) -> int:
    if not least <= int(typed) <= most:
        raise DiceError(f"the limit for {what} is {least} to {most}.")
    return int(typed)


def how_many(faces: Sequence[int], *pools: int, matters_up_to: int | None = None) -> Measure:
    """Counts the dice that show one of these faces: in the first pool, unless others are named."""
    return Measure(pools or (0,), lambda face: int(face in faces), matters_up_to=matters_up_to)


def that_hold(**outcomes: object) -> list[str]:
    return [name.replace("_", " ") for name, holds in outcomes.items() if holds]
