"""What bears on a side's chance of winning. `turnkeeper fit` gives each measure its weight."""

from collections.abc import Mapping

from rules.games.battlelore.board import field
from rules.games.battlelore.board.hexes import DAQAN, DISTANCE
from rules.games.battlelore.board.units import kind_of
from rules.games.battlelore.state import At, is_dash
from rules.games.battlelore.strategy.ground import Goal, turns_left
from rules.games.battlelore.upkeep import Upkeep
from rules.strategy import Weights

WEIGHTS = Weights("rules.games.battlelore.strategy")


def log_odds(at: At, seat: int) -> float:
    return WEIGHTS.total(measures(at, seat)) - WEIGHTS.total(measures(at, 1 - seat))


def measures(at: At, seat: int) -> Mapping[str, float]:
    state, army = at.state, at.state.army(seat)
    if not state.round:
        return {}
    kinds = [kind_of(at, unit) for unit in army]
    strength = sum(k.cost * (1 + 2 * u.health / k.health) for k, u in zip(kinds, army, strict=True))
    if is_dash(at):
        return _in_a_dash(at, seat, strength / 12)
    left = min(turns_left(at, each) for each in (0, 1))
    doubt, camp = (left + 0.5) ** 0.5, state.camps[seat]
    goal, places = Goal(at, seat), [unit.place for unit in army]
    lacking = len(goal.lacking(places))
    takings = sum(state.banners.get(p, 0) for p in places) + (bool(goal.needed) and not lacking)
    # A side has a VP step to come in this round, unless it has had it.
    has_scored = not any(isinstance(step, Upkeep) for step in at.steps)
    is_due = (seat == state.turn.seat and not has_scored) or seat != state.turn.seat == state.first
    near = [sum(max(0, 4 - DISTANCE[banner][p]) for p in places) for banner in state.banners]
    return {
        "points": camp.points / doubt,
        "points due this round": takings * is_due / doubt,
        "a turn in hand": is_due / doubt,
        "points to come": takings * (left - 1) ** 0.5 / doubt,
        "ground lacking": lacking * (left - 1) ** 0.5 / doubt,
        "strength": strength / 12 * (left - 0.5) / doubt,
        "near the banners": sum(each**0.5 for each in near) * (left - 0.5) ** 0.5 / doubt,
        "lore": (min(camp.lore, 8) + 2 * len(camp.lore_hand)) / doubt,
        "plays second": seat != state.first,
    }


def _in_a_dash(at: At, seat: int, strength: float) -> Mapping[str, float]:
    if seat != DAQAN:
        return {"dash: hunters' strength": strength, "dash: hunters to move": at.state.turn.seat}
    needed = field.points_to_win(at) - at.state.camps[seat].points
    turns = sorted(
        min(DISTANCE[unit.place][way] for way in at.state.exits) / max(1, kind_of(at, unit).move)
        for unit in at.state.army(seat)
    )
    return {
        "dash": 1,
        "dash: runners' strength": strength,
        "dash: points needed": needed,
        "dash: units to spare": max(0, len(turns) - needed) ** 0.5,
        "dash: turns to the exits": sum(turns[:needed]),
    }
