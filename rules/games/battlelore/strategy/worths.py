"""What things are worth to the computer, in points of damage to a common soldier."""

from typing import NamedTuple


class Worths(NamedTuple):
    point: float = 3.2
    # What holding scoring ground is worth beyond this turn's VP, as a multiple of it.
    tenure: float = 0.95
    # The share of a goal's worth that it has before its last piece of ground is held.
    half_met: float = 0.6
    # Clearing an enemy from scoring ground, as a share of a VP.
    eviction: float = 0.42
    kill: float = 2.0
    # What being countered costs, as a share of being attacked.
    counter: float = 0.7
    token: float = 0.19
    # Being next to what a unit is marching on, and the share of that which each turn away keeps.
    approach: float = 2.2
    patience: float = 0.55
    # How much the attacks that the enemy could make next turn count.
    caution: float = 0.08
    # The same, when they are worked out for the whole army.
    reply: float = 0.45
    # Keeping a command card, for each order that it gives.
    card: float = 0.12


SEASONED = Worths()
# It sees neither replies nor next turn's VP.
HASTY = Worths(point=1.5, tenure=0, half_met=0, eviction=0, caution=0, reply=0)
# A beginner also loves a fight, forgets the banners, and is slow to bring up the rear.
BEGINNER = HASTY._replace(point=0.1, approach=0.4, counter=0, kill=0.5, token=0.6)
