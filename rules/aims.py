"""What a game tells the computer, so that it can give a reason for a move."""

from typing import NamedTuple


class Aim(NamedTuple):
    """Something that a player wants more or less of, as far as that player can see."""

    # It fits "It raises … from 3 to 5": `your income`.
    name: str
    amount: float
    # What one more is worth, where 1 is a small but real gain. Below 0 where less is better.
    weight: float = 1.0
    # The amount is the computer's estimate, not something to count on the board.
    estimated: bool = False
