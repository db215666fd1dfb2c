"""What a unit is like just now, with its terrain and the cards in force."""

from rules.games.battlelore.board.hexes import NEIGHBOURS
from rules.games.battlelore.cards.effects import Boost, Only
from rules.games.battlelore.data import Ability, Ground, Kind
from rules.games.battlelore.state import At, Unit


def kind_of(at: At, unit: Unit) -> Kind:
    return at.data.units[unit.kind]


def has(at: At, unit: Unit, ability: Ability) -> int:
    """The ability's value, or 0."""
    return at.data.units[unit.kind].abilities.get(ability, 0)


def named(at: At, unit: Unit) -> str:
    return f"{kind_of(at, unit).name} on {unit.place.upper()}"


def is_weak(unit: Unit) -> bool:
    return unit.health == 1


def is_archer(at: At, unit: Unit) -> bool:
    return kind_of(at, unit).range > 1


def ground(at: At, place: str) -> Ground:
    return at.data.terrain[at.state.terrain.get(place, "plains")]


def terrain_of(at: At, unit: Unit, place: str = "") -> Ground:
    """The terrain that counts for a unit: it neither helps nor hinders one that flies."""
    return at.data.terrain["plains"] if has(at, unit, "flying") else ground(at, place or unit.place)


def enemies_beside(at: At, place: str, seat: int) -> list[Unit]:
    units = at.state.units
    return [units[near] for near in NEIGHBOURS[place] if near in units and units[near].seat != seat]


def fits(at: At, unit: Unit, only: Only) -> bool:
    match only:
        case "any":
            return True
        case "archer":
            return is_archer(at, unit)
        case "strong":
            return not is_weak(unit)
        case "engaged":
            return bool(enemies_beside(at, unit.place, unit.seat))
    return kind_of(at, unit).troop == only


def boosts(at: At, unit: Unit) -> list[Boost]:
    """What its owner's scenario card, and their lore card of this turn, give to the unit."""
    found = []
    scenario, card = at.state.camps[unit.seat].scenario, at.state.turn.lore.get(unit.seat)
    if scenario and (edge := at.data.scenarios[scenario].edge):
        found.append(edge)
    if card and isinstance(effect := at.data.lore[card].effect, Boost):
        found.append(effect)
    return [boost for boost in found if fits(at, unit, boost.only)]
