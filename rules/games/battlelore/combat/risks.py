"""What an answer in combat could give the enemy. No standing order takes such a risk."""

from msgspec.structs import replace

from rules.games.battlelore import orders
from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.units import kind_of, terrain_of
from rules.games.battlelore.cards.effects import Slay, Strike
from rules.games.battlelore.combat import attacks, dice
from rules.games.battlelore.state import At, Unit, is_dash
from rules.position import Position

_SMALL_RISK = 0.25


def moved(at: At, unit: Unit, place: str) -> At:
    """The position with the unit on another hex."""
    units = {other.place: other for other in at.state.units.values() if other.number != unit.number}
    state = replace(at.state, units=units | {place: replace(unit, place=place)})
    return Position(at.game, at.players, at.options, state)


def points_gained(at: At, unit: Unit, place: str) -> int:
    """How many more VP the unit's side stands to score with the unit on `place`."""
    if is_dash(at):
        return int(movement.is_exit(at, unit, place))
    return _points_due(moved(at, unit, place), unit.seat) - _points_due(at, unit.seat)


def _points_due(at: At, seat: int) -> int:
    state = at.state
    sacker = state.units.get(state.camps[1 - seat].tent)
    tent = at.data.limits.tent_points if sacker and sacker.seat == seat else 0
    banners = sum(state.banners[place] for place in field.banners_held(at, seat))
    return banners + tent + field.meets_goal(at, seat)


def is_sure_kill(at: At, attacker: Unit, target: Unit, strike: Strike) -> bool:
    """Whether the faces that a card adds are enough by themselves."""
    added = sum(face in dice.hits(at, attacker) for face in strike.faces)
    return added - terrain_of(at, target).armour >= target.health


def scoring_push(at: At, attacker: Unit, target: Unit, strike: Strike = dice.PLAIN) -> str:
    """A hex that a roll could push the target onto, where it would score; empty if none."""
    if is_sure_kill(at, attacker, target, strike):
        return ""
    most = attacks.dice(at, attacker, target, strike.dice) + strike.faces.count("morale")
    for way in attacks.pushes(at, attacker, target):
        for retreats in range(1, most + 1):
            end = movement.retreat(at, target, way, retreats)
            if end.damage < target.health and points_gained(at, target, end.place) > 0:
                return end.place
    return ""


def yet_to_attack(at: At, unit: Unit) -> list[Unit]:
    """The enemies whose orders still let them attack the unit in this turn."""
    return [
        enemy
        for enemy in orders.ordered(at)
        if enemy.seat != unit.seat
        and (orders.attacks_left(at, enemy) or enemy.number == at.state.turn.pursuer)
        and unit in attacks.targets(at, enemy)
    ]


def is_at_risk(at: At, unit: Unit, enemies: list[Unit]) -> bool:
    """Whether a roll from each enemy may well eliminate the unit: or could, if that would score."""
    if not _fall_would_score(at, unit):
        return sum(dice.kill_chance(at, enemy, unit) for enemy in enemies) > _SMALL_RISK
    worst = 0
    for enemy in enemies:
        power = at.data.powers.get(kind_of(at, enemy).power)
        # A blocked retreat is damage too, and no building stops it.
        a_die = max(1, power.damage + power.retreats) if power else 1
        worst += a_die * attacks.dice(at, enemy, unit)
    return worst >= unit.health


def _fall_would_score(at: At, unit: Unit) -> bool:
    if is_dash(at) or len(at.state.army(unit.seat)) == 1:
        return True
    return isinstance(at.data.scenarios[at.state.camps[1 - unit.seat].scenario].goal, Slay)


def is_safe_move(at: At, unit: Unit, place: str) -> bool:
    """Whether moving there gives up no VP, and walks into no dangerous attack."""
    if place == unit.place or movement.is_exit(at, unit, place):
        return True
    there = moved(at, unit, place)
    arrived = there.state.units[place]
    exposed = is_at_risk(there, arrived, yet_to_attack(there, arrived))
    return not exposed and points_gained(at, unit, place) >= 0


def is_safe_swoop(at: At, unit: Unit, place: str, target: Unit, strike: Strike) -> bool:
    """Whether moving there and attacking neither risks the unit nor costs or gives a VP."""
    there = moved(at, unit, place)
    arrived = there.state.units[place]
    if points_gained(at, unit, place) < 0 or scoring_push(there, arrived, target, strike):
        return False
    threats = []
    if not is_sure_kill(there, arrived, target, strike):
        again = target in yet_to_attack(there, arrived)
        threats = [target] * (again + (not target.stunned))
    # Slain or pushed, the target may block nobody's sight any longer.
    del there.state.units[target.place]
    if place != unit.place:
        threats += yet_to_attack(there, arrived)
    return not is_at_risk(there, arrived, threats)
