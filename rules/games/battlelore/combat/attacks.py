"""Range, line of sight, and how many dice an attack rolls."""

from collections.abc import Container

from rules.games.battlelore.board.hexes import DISTANCE, NEIGHBOURS, Line, Point, lines
from rules.games.battlelore.board.units import (
    boosts,
    enemies_beside,
    ground,
    has,
    is_archer,
    kind_of,
    terrain_of,
)
from rules.games.battlelore.data import RAZORWING
from rules.games.battlelore.state import At, Unit


def clear_lines(at: At, unit: Unit, start: str, end: str, occupied: Container[str]) -> list[Line]:
    """Terrain and units in between block a line, but from a hill one sees past units."""
    terrain, over_units = at.state.terrain, terrain_of(at, unit, start).vantage
    return [
        line
        for line in lines(start, end)
        if not any(
            (place in occupied and not over_units)
            or (place in terrain and ground(at, place).blocks_sight)
            for place in line.between
        )
    ]


def was_unseen(at: At, attacker: Unit, target: Unit) -> bool:
    """Whether the target was out of the attacker's sight as the Move step began."""
    then = at.state.turn.lined_up
    return not clear_lines(at, attacker, then[attacker.number], then[target.number], then.values())


def is_blinded(at: At, unit: Unit) -> bool:
    """Whether the night limits the unit to adjacent hexes."""
    return at.state.night and (at.options["night"] == "all" or unit.kind == RAZORWING)


def attack_range(at: At, unit: Unit) -> int:
    if is_blinded(at, unit) or not is_archer(at, unit):
        return 1
    return kind_of(at, unit).range + sum(boost.range for boost in boosts(at, unit))


def targets(at: At, unit: Unit, place: str = "") -> list[Unit]:
    """The enemies that the unit can attack from its hex, or could from `place`."""
    place, longest = place or unit.place, attack_range(at, unit)
    if longest == 1:
        return enemies_beside(at, place, unit.seat)
    distance, occupied = DISTANCE[place], at.state.units.keys() - {unit.place}
    return [
        enemy
        for enemy in at.state.units.values()
        if enemy.seat != unit.seat
        and distance[enemy.place] <= (1 if ground(at, enemy.place).shelters else longest)
        and clear_lines(at, unit, place, enemy.place, occupied)
    ]


def pushes(at: At, attacker: Unit, target: Unit) -> tuple[Point, ...]:
    """The way the target would retreat; two ways where the line of sight meets it at a corner."""
    occupied = at.state.units.keys() - {attacker.place}
    clear = clear_lines(at, attacker, attacker.place, target.place, occupied)
    return tuple(dict.fromkeys(line.onward for line in clear))


def modifiers(at: At, attacker: Unit, target: Unit) -> dict[str, int]:
    """The dice that are added or taken away, by the rule or ability that does it."""
    state, terrain = at.state, at.state.terrain_at(attacker.place)
    terrain = "building" if terrain == "tent" else terrain
    found = {"cards": sum(b.dice + b.ground.get(terrain, 0) for b in boosts(at, attacker))}
    if state.turn.command and attacker.number in state.turn.orders:
        found["cards"] += at.data.commands[state.turn.command].dice
    if has(at, attacker, "rage"):
        found["rage"] = kind_of(at, attacker).health - attacker.health
    for near in NEIGHBOURS[target.place]:
        other = state.units.get(near)
        is_friend = other and other.seat == attacker.seat and other.number != attacker.number
        if other and is_friend and has(at, other, "flanking"):
            found["flanking"] = 1
    if has(at, target, "flying") and not (has(at, attacker, "flying") or is_archer(at, attacker)):
        found["flying"] = -1
    return found


def dice(at: At, attacker: Unit, target: Unit, extra: int = 0) -> int:
    """Its combat value, then a forest's cap, then all that is added and taken away."""
    base = kind_of(at, attacker).dice
    if not has(at, attacker, "flying"):
        base = min(base, terrain_of(at, attacker).most_dice, terrain_of(at, target).most_dice)
    return max(0, base + extra + sum(modifiers(at, attacker, target).values()))
