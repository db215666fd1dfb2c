"""Quick ratings of blows, attacks and hexes, for standing orders and the computer player.

Worth is counted in points of damage.
"""

from collections import Counter

from msgspec.structs import replace

from rules.games.battlelore.board import field, movement
from rules.games.battlelore.board.hexes import DAQAN, DISTANCE, on_side, row
from rules.games.battlelore.board.movement import RetreatEnd
from rules.games.battlelore.board.units import has, is_archer, kind_of, terrain_of
from rules.games.battlelore.cards.effects import Hold, Invade, Strike, Terrain
from rules.games.battlelore.combat import attacks, dice
from rules.games.battlelore.combat.dice import Blow
from rules.games.battlelore.state import At, Unit, is_dash

BANNER = 2.5
KILL = 1.5
LORE = 0.25


def worst_retreat(at: At, attacker: Unit, target: Unit, blow: Blow) -> RetreatEnd:
    """The retreat that a blow would force on a target that stands as firm as it can."""
    pushed = replace(target, stunned=target.stunned or blow.stuns)
    retreats = max(0, blow.retreats - has(at, target, "immovable"))
    ways = attacks.pushes(at, attacker, target)
    flights = (movement.retreat(at, pushed, way, retreats) for way in ways)
    return max(flights, key=lambda flight: flight.damage)


def blow_worth(at: At, attacker: Unit, target: Unit, blow: Blow) -> float:
    flight = worst_retreat(at, attacker, target, blow)
    damage = min(target.health, blow.damage + flight.damage)
    worth = damage + LORE * blow.lore - 0.7 * blow.recoil
    worth -= 2 * KILL * (blow.recoil >= attacker.health)
    banner = BANNER * at.state.banners.get(target.place, 0)
    if damage == target.health:
        return worth + KILL + banner
    if movement.is_exit(at, target, flight.place):
        return worth - 2 * BANNER
    is_pushed = flight.place != target.place
    return worth + (banner + 0.4) * is_pushed + 0.5 * (blow.poisons + blow.stuns)


def attack_worth(at: At, attacker: Unit, target: Unit, strike: Strike = dice.PLAIN) -> float:
    count, hits = attacks.dice(at, attacker, target, strike.dice), dice.hits(at, attacker)
    rate = len(hits) / 6
    rate += rate * (1 - rate) * strike.reroll + (target.poisoned + strike.stuns + 0.4) / 6
    damage = count * rate + sum(1 if face in hits else 0.4 for face in strike.faces)
    damage = min(target.health, damage * (0.5 if terrain_of(at, target).armour else 1))
    worth = damage * (1 + KILL / target.health**2) + 0.3 * strike.stuns
    if target.place in at.state.banners:
        worth += 0.12 * BANNER * count
    if at.state.exits and target.seat == DAQAN:
        worth *= 1 + (9 - row(target.place)) / 8
    is_adjacent = DISTANCE[attacker.place][target.place] == 1
    if is_adjacent and not (target.stunned or has(at, attacker, "vigilant")):
        worth -= (0.03 if is_archer(at, target) else 0.07) * kind_of(at, target).dice
    return max(0.01, worth)


def best_attack(at: At, unit: Unit, place: str) -> float:
    enemies = attacks.targets(at, unit, place)
    if not enemies:
        return 0
    there = replace(unit, place=place)
    return max(attack_worth(at, there, enemy) for enemy in enemies)


class HexRatings:
    """How well each hex would suit a seat's units, attacks aside."""

    def __init__(self, at: At, seat: int) -> None:
        state = at.state
        self._at = at
        self.enemies = [unit.place for unit in state.army(1 - seat)]
        self._runs = is_dash(at) and seat == DAQAN
        self._goal = None if is_dash(at) else at.data.scenarios[state.camps[seat].scenario].goal
        own = [unit.place for unit in state.army(seat)]
        self._held: Counter[Terrain | None] = Counter(field.goal_ground(at, place) for place in own)
        self._needed: Counter[Terrain | None] = Counter(
            self._goal.ground if isinstance(self._goal, Hold) else ()
        )
        lacking = self._needed - self._held
        sites = (place for place in state.terrain if field.goal_ground(at, place) in lacking)
        wanted = [place for place in (*state.banners, *sites) if place not in own]
        self.aims = state.exits if self._runs else wanted or self.enemies
        if is_dash(at) and not self._runs:
            self.aims = sorted(self.enemies, key=row)[:3]

    def gap(self, place: str) -> int:
        """The distance to the nearest hex worth moving towards."""
        return min(map(DISTANCE[place].__getitem__, self.aims), default=0)

    def worth(self, unit: Unit, place: str) -> float:
        at = self._at
        if self._runs:
            return 2 * BANNER * (place in self.aims) - 0.6 * self.gap(place)
        if place in at.state.banners:
            return BANNER * at.state.banners[place]
        near = 3 if is_archer(at, unit) else 1
        worth = -0.3 * max(near, self.gap(place)) + self._for_goal(unit, place)
        if place == at.state.camps[1 - unit.seat].tent:
            worth += 2 * BANNER
        if place in at.state.terrain:
            cover = terrain_of(at, unit, place)
            worth += 0.3 * cover.armour + 0.3 * (cover.vantage and near > 1)
            worth += 1.8 * (has(at, unit, "sortie") and at.state.terrain[place] == "cave")
        return worth

    def _for_goal(self, unit: Unit, place: str) -> float:
        if isinstance(self._goal, Invade):
            return 0.8 * (not on_side(place, unit.seat))
        terrain = field.goal_ground(self._at, place)
        others = self._held[terrain] - (field.goal_ground(self._at, unit.place) == terrain)
        return 1.5 * (others < self._needed[terrain] and terrain != "plains")
