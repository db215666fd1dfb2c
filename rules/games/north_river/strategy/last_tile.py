"""With two players, the last tile laid settles the count of gaps that `duel` fights over."""

from collections.abc import Sequence

from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import SIDES, table_of
from rules.games.north_river.state import At
from rules.games.north_river.turn import ChooseTile, Place

# In points: more than a held tile costs, and less than any area that could be closed instead.
_WORTH = 8.0
# A tile is kept back only when the stack is down to this many.
_LATE = 5


def bonuses(at: At, seat: int, moves: Sequence[str]) -> list[float]:
    """What each move is worth for laying the last tile, and leaving the right count with it."""
    step, state = at.steps[-1], at.state
    wanted = [False] * len(moves)
    if isinstance(step, ChooseTile):
        # Using a held tile leaves the stack as it is, so the other player draws the last.
        wanted = [move.startswith("use") != state.tiles_left % 2 for move in moves]
    elif isinstance(step, Place) and not state.tiles_left:
        table = table_of(state.tiles)
        gaps = len(table.once_each(enclosure_of(state.tiles).gaps))
        wanted = [(gaps + _new_gaps(at, move)) % 2 == 1 for move in moves]
    elif isinstance(step, Place) and state.tiles_left <= _LATE and not state.players[seat].held:
        in_doubt = state.tiles_left % 2 == 1 or any(player.held for player in state.players)
        wanted = [in_doubt and move == "keep" for move in moves]
    return [_WORTH * each for each in wanted]


def _new_gaps(at: At, move: str) -> int:
    if move == "keep":
        return 0
    return len(SIDES) - len(table_of(at.state.tiles).spaces[move.split()[1]].borders)
