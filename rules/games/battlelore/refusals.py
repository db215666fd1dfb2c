"""Why a move or an attack is not allowed, in the game's terms."""

from rules.games.battlelore import orders, wording
from rules.games.battlelore.board import movement
from rules.games.battlelore.board.hexes import DISTANCE, POINTS
from rules.games.battlelore.board.units import fits, ground, named
from rules.games.battlelore.cards import lore
from rules.games.battlelore.cards.effects import hexes_named, units_named
from rules.games.battlelore.combat import attacks
from rules.games.battlelore.state import At, Unit
from rules.steps import Words


def _own_unit(at: At, seat: int, words: Words) -> Unit | str:
    """The seat's unit on the first hex named, or what is wrong with the hexes."""
    for word in words[1:3]:
        if word not in POINTS:
            return "Name hexes as in the picture, from A1 to L9. Even rows end at K."
    unit = at.state.units.get(words[1])
    return unit if unit and unit.seat == seat else f"You have no unit on {words[1].upper()}."


def move(at: At, seat: int, words: Words) -> str:
    if words[0] == "lore":
        return lore.refusal(at, seat, "".join(words[1:2]), "move")
    if words[0] in ("attack", "sortie"):
        return "All moves come before any attack. To attack without moving, hold the unit."
    if words[0] not in ("move", "hold", "cure") or len(words) < 2:
        return "Order a unit with: move d7 d6, or hold d7. Finish with: done"
    unit = _own_unit(at, seat, words)
    if isinstance(unit, str):
        return unit
    if unit not in orders.yet_to_move(at):
        return _unorderable(at, unit)
    if words[0] == "cure":
        return f"A cure needs a poisoned unit and {at.data.limits.cure} lore."
    return _unreachable(at, unit, words[2]) if words[2:] else "Name the hex to move to."


def _unorderable(at: At, unit: Unit) -> str:
    card = orders.in_force(at)
    if unit.number in at.state.turn.orders:
        return f"The {named(at, unit)} has had its order."
    if not fits(at, unit, card.only):
        return f"{card.name} orders only {units_named(card.only)}."
    text = wording.command_text(card, unit.seat)
    return f"No order is left for the section of {unit.place.upper()}. {card.name}: {text}"


def _unreachable(at: At, unit: Unit, place: str) -> str:
    hexes, distance = movement.allowance(at, unit), DISTANCE[unit.place][place]
    if orders.in_force(at).pinned:
        return f"Units ordered by {orders.in_force(at).name} may not move."
    if place in at.state.units:
        return f"{place.upper()} is occupied."
    if not movement.can_stand(at, unit, place):
        return f"The {named(at, unit)} cannot enter the {at.state.terrain_at(place)}."
    if distance > hexes:
        moves = hexes_named(hexes)
        return f"The {named(at, unit)} moves {moves}, and {place.upper()} is {distance} away."
    return f"Every way to {place.upper()} is blocked by units, or stopped by terrain."


def attack(at: At, seat: int, words: Words) -> str:
    if words[0] == "lore":
        if at.state.turn.fought:
            return "After your first attack, a lore card can only be added to an attack."
        return lore.refusal(at, seat, "".join(words[1:2]), "after-move")
    if words[0] == "sortie":
        return "A sortie needs a target, and a Razorwing ordered in place in its cave."
    if words[0] != "attack" or len(words) < 3:
        return "The Move step is over. Attack with: attack d6 d5. Finish with: done"
    unit = _own_unit(at, seat, words)
    if isinstance(unit, str):
        return unit
    if unit.number not in at.state.turn.orders:
        return f"The {named(at, unit)} has no order."
    if not orders.attacks_left(at, unit):
        return f"The {named(at, unit)} has no attack left."
    return _untouchable(at, unit, words[2]) or lore.refusal(at, seat, "".join(words[3:]), "target")


def _untouchable(at: At, unit: Unit, place: str) -> str:
    target, longest = at.state.units.get(place), attacks.attack_range(at, unit)
    if not target or target.seat == unit.seat:
        return f"There is no enemy on {place.upper()}."
    if target in attacks.targets(at, unit):
        return ""
    if attacks.is_blinded(at, unit):
        return f"At night, the {named(at, unit)} attacks only adjacent hexes."
    if (distance := DISTANCE[unit.place][place]) > longest:
        return f"The {named(at, unit)} has a range of {longest}, and that is {distance} away."
    if ground(at, place).shelters:
        return "Only a neighbour can attack a unit in a cave."
    return f"The line of sight to {place.upper()} is blocked."
