"""Which search a decision gets, and its results as moves and chances."""

from typing import cast

from rules.games.north_river.state import At
from rules.games.north_river.strategy import crowd, last_tile, traps
from rules.games.north_river.strategy.duel import Duel
from rules.games.north_river.strategy.ending import WAIT, Ending
from rules.games.north_river.strategy.measures import points_for_odds
from rules.games.north_river.strategy.rating import rate_moves, road_of
from rules.games.north_river.turn import Work
from rules.strategy import Candidate, Thought, candidates_from, softmax


def think(thought: Thought) -> list[Candidate]:
    at = cast(At, thought.sample(0))
    in_ending = not at.state.tiles_left and isinstance(at.steps[-1], Work)
    points, to_come = (_searched if in_ending else _rated)(at, thought)
    if not points:
        return []
    scale, scores = points_for_odds(at), at.game.scores(at)
    chances = softmax([(scores[seat] + to_come.get(seat, 0)) / scale for seat in at.seats])
    return candidates_from(points, chances[at.seats.index(thought.seat)], scale)


def _rated(at: At, thought: Thought) -> tuple[dict[str, float], dict[int, float]]:
    """One tile ahead and no more, since every tile changes the count of gaps."""
    rated = rate_moves(at, thought.seat, thought.moves)
    if len(at.seats) == 2:
        bonuses = last_tile.bonuses(at, thought.seat, thought.moves)
        rated = [rating + bonus for rating, bonus in zip(rated, bonuses, strict=True)]
    points = dict(zip(thought.moves, rated, strict=True))
    # A risk only lowers a move, so the rest need no look once two checked moves lead them.
    checked: list[float] = []
    for move in sorted(points, key=points.__getitem__, reverse=True):
        if sum(each >= points[move] for each in checked) >= 2 or thought.seconds_left <= 0:
            break
        points[move] -= traps.risk(at, thought.seat, move)
        checked.append(points[move])
    return points, {}


def _searched(at: At, thought: Thought) -> tuple[dict[str, float], dict[int, float]]:
    """The points of the moves that were weighed, and those that each seat has still to come."""
    ending = Ending(at, thought.seat)
    gap_of = {
        move: ending.gap_of[road] if (road := road_of(move)) else WAIT for move in thought.moves
    }
    by_ends = {ending.ends(gap): move for move, gap in reversed(gap_of.items())}
    sensible = [by_ends[e] for e in map(ending.ends, ending.options(ending.start)) if e in by_ends]
    moves = [thought.moves[0], *(sensible if thought.moves[2:] else thought.moves)]
    gaps = list(dict.fromkeys(gap_of[move] for move in moves))
    if len(at.seats) == 2:
        gains = Duel(ending, thought).gains(gaps)
        to_come = [max(gains.values(), default=0), 0]
    else:
        gains, to_come = crowd.search(ending, thought, gaps)
    points = {move: gains[gap_of[move]] for move in moves if gap_of[move] in gains}
    return points, dict(zip(ending.seats, to_come, strict=True))
