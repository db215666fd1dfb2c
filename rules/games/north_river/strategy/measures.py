"""What bears on a player's chances, for the fitted weights to weigh."""

import math

from rules.games.north_river import scoring
from rules.games.north_river.state import At
from rules.games.north_river.strategy.duel import last_road
from rules.games.north_river.strategy.ending import Ending
from rules.games.north_river.strategy.rating import best_closing
from rules.games.north_river.turn import Carry, ChooseTile, Place, Work
from rules.strategy import Weights

WEIGHTS = Weights(__package__)

_PLAYOUTS = 3


def points_for_odds(at: At) -> float:
    """Roughly the points that multiply a seat's odds by e. Each tile in play adds some luck."""
    in_play = at.state.tiles_left + sum(not tile.locked for tile in at.state.tiles.values())
    return 2 + 5 * math.sqrt(in_play)


def measures(at: At, seat: int) -> dict[str, float]:
    step, players = at.steps[-1] if at.steps else None, at.state.players
    mover = step.seat if isinstance(step, ChooseTile | Place | Work | Carry) else None
    amounts: dict[str, float] = {"score": scoring.scores(at.data, at.state)[seat]}
    if at.state.tiles_left or mover not in at.seats or seat not in at.seats:
        amounts["area in reach"] = best_closing(at) if seat == mover else 0
    else:
        assert mover is not None
        ending = Ending(at, mover)
        place = ending.seats.index(seat)
        points = [ending.play_out(ending.start, luck)[place] for luck in range(_PLAYOUTS)]
        amounts["points in the ending"] = sum(points) / _PLAYOUTS
        amounts["score in the ending"] = amounts["score"]
        amounts["last road"] = last_road(at, seat)
    scale = points_for_odds(at)
    outlasts = any(players[other].coins < players[seat].coins for other in at.seats)
    return {name: amount / scale for name, amount in amounts.items()} | {"can wait": outlasts}
