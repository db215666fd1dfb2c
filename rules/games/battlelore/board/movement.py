"""Where a unit can go: by its own move, or pushed back."""

import msgspec

from rules.games.battlelore.board.hexes import DAQAN, DISTANCE, NEIGHBOURS, Point, beyond
from rules.games.battlelore.board.units import (
    boosts,
    enemies_beside,
    ground,
    has,
    kind_of,
    terrain_of,
)
from rules.games.battlelore.state import At, Unit


def can_stand(at: At, unit: Unit, place: str) -> bool:
    """Whether the terrain allows the unit, whoever may be on it."""
    if place not in at.state.terrain:
        return True
    if at.state.terrain[place] in ("building", "tent") and has(at, unit, "massive"):
        return False
    if not ground(at, place).impassable:
        return True
    return bool(has(at, unit, "flying")) or any(boost.wades for boost in boosts(at, unit))


def is_exit(at: At, unit: Unit, place: str) -> bool:
    return unit.seat == DAQAN and place in at.state.exits


def must_stop(at: At, unit: Unit, place: str) -> bool:
    if place in at.state.terrain and terrain_of(at, unit, place).stops:
        return True
    return is_exit(at, unit, place)


def reach(at: At, unit: Unit, hexes: int, start: str = "") -> dict[str, int]:
    """Each hex on which a move of up to `hexes` can end, with its length."""
    start, units = start or unit.place, at.state.units
    if has(at, unit, "flying"):
        return {
            place: length
            for place, length in DISTANCE[start].items()
            if 0 < length <= hexes and place not in units and can_stand(at, unit, place)
        }
    found, frontier = {start: 0}, [start]
    for length in range(1, hexes + 1):
        onward = []
        for here in frontier:
            for place in NEIGHBOURS[here]:
                if place not in found and place not in units and can_stand(at, unit, place):
                    found[place] = length
                    if not must_stop(at, unit, place):
                        onward.append(place)
        frontier = onward
    del found[start]
    return found


def allowance(at: At, unit: Unit) -> int:
    return kind_of(at, unit).move + sum(boost.move for boost in boosts(at, unit))


def destinations(at: At, unit: Unit) -> dict[str, int]:
    """Where the unit can go in the Move step. Closing Step goes further, to reach an enemy."""
    hexes, closing = allowance(at, unit), has(at, unit, "closing-step")
    return {
        place: length
        for place, length in reach(at, unit, hexes + closing).items()
        if length <= hexes or enemies_beside(at, place, unit.seat)
    }


def pursuits(at: At, unit: Unit, vacated: str) -> list[str]:
    """Where Pursue can end: it begins with the hex that the target has left."""
    if must_stop(at, unit, vacated):
        return [vacated]
    return [vacated, *reach(at, unit, has(at, unit, "pursue") - 1, vacated)]


class RetreatEnd(msgspec.Struct, frozen=True):
    """How a retreat ends: on which hex, and with how many retreats turned into damage."""

    place: str
    damage: int = 0
    supported: bool = False


def retreat(at: At, unit: Unit, direction: Point, retreats: int) -> RetreatEnd:
    """Straight back. A friend behind cancels what is left; any other obstacle makes it damage."""
    units = at.state.units
    end, made = unit.place, 0
    here = end
    for step in range(1, retreats + 1):
        place = beyond(here, direction)
        if place is None:
            break
        if here == end and place in units and units[place].seat == unit.seat:
            return RetreatEnd(end, supported=True)
        if unit.stunned:
            break
        if place not in units and can_stand(at, unit, place):
            end, made = place, step
            if is_exit(at, unit, place):
                return RetreatEnd(end)
            if must_stop(at, unit, place):
                break
        elif not has(at, unit, "flying"):
            break
        here = place
    return RetreatEnd(end, retreats - made)
