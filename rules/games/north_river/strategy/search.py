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
    if at.state.tiles_left or not isinstance(at.steps[-1], Work):
        return _candidates(at, thought.seat, _rated(at, thought))
    ending = Ending(at, thought.seat)
    gap_of = _worth_weighing(ending, thought)
    gaps = list(dict.fromkeys(gap_of.values()))
    if len(at.seats) == 2:
        gains = Duel(ending, thought).gains(gaps)
        points = {move: gains[gap] for move, gap in gap_of.items() if gap in gains}
        return _candidates(at, thought.seat, points, to_come=max(gains.values(), default=0))
    chances = crowd.search(at, ending, thought, gaps)
    found = [Candidate(move, chances[gap]) for move, gap in gap_of.items() if gap in chances]
    return sorted(found, key=lambda candidate: -candidate.value)


def _candidates(at: At, seat: int, points: dict[str, float], to_come: float = 0) -> list[Candidate]:
    if not points:
        return []
    scale, scores = points_for_odds(at), at.game.scores(at)
    chances = softmax([(scores[each] + to_come * (each == seat)) / scale for each in at.seats])
    return candidates_from(points, chances[at.seats.index(seat)], scale)


def _rated(at: At, thought: Thought) -> dict[str, float]:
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
    return points


def _worth_weighing(ending: Ending, thought: Thought) -> dict[str, int]:
    """Those moves, the best-rated first, each with its gap."""
    gap_of = {
        move: ending.gap_of[road] if (road := road_of(move)) else WAIT for move in thought.moves
    }
    by_ends = {ending.ends(gap): move for move, gap in reversed(gap_of.items())}
    sensible = [by_ends[e] for e in map(ending.ends, ending.options(ending.start)) if e in by_ends]
    moves = [thought.moves[0], *(sensible if thought.moves[2:] else thought.moves)]
    return {move: gap_of[move] for move in moves}
