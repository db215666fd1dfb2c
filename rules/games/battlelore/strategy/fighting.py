"""What attacks are worth: one, several together, and those that the enemy could make next."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from rules.games.battlelore.board import movement
from rules.games.battlelore.board.hexes import DAQAN, DISTANCE, NEIGHBOURS, beyond, lines, row
from rules.games.battlelore.board.units import has, is_archer, kind_of, terrain_of
from rules.games.battlelore.cards.effects import Slay, Strike
from rules.games.battlelore.combat import attacks, dice
from rules.games.battlelore.state import At, Unit, is_dash
from rules.games.battlelore.strategy import rolls
from rules.games.battlelore.strategy.ground import Ground
from rules.games.battlelore.strategy.rolls import SUPPORTED, Result, Roll
from rules.games.battlelore.strategy.worths import Worths

# A command card orders only a few of the enemies that could attack: the best of them most often.
_ORDERED = (1.0, 0.7, 0.45, 0.25, 0.1)


class Shot:
    """One attack, whose worth depends on how much health its target has left by then."""

    def __init__(
        self, fights: "Fights", attacker: Unit, target: Unit, roll: Roll, room: int
    ) -> None:
        at = fights.at
        self.target, self._roll = target, roll
        self._cover = (terrain_of(at, target).armour, has(at, target, "immovable"), room)
        self.is_melee = DISTANCE[attacker.place][target.place] == 1
        self._wound, self._kill, self._eviction = fights.stakes(target)
        self._counter = 0.0
        self._known: dict[int, tuple[float, Result]] = {}

    def answered(self, counter: float, advance: float) -> None:
        """Add what a counter would cost, and what taking the target's hex would gain."""
        self._counter, self._eviction = counter, self._eviction + advance

    def against(self, health: int) -> tuple[float, Result]:
        if health not in self._known:
            result = rolls.result(self._roll, health, *self._cover)
            gone = result.kills + result.pushes
            worth = self._wound * result.damage + self._kill * result.kills + self._eviction * gone
            self._known[health] = (worth - self._counter * (1 - gone), result)
        return self._known[health]

    @cached_property
    def worth(self) -> float:
        return self.against(self.target.health)[0]


def together(volleys: Iterable[Sequence[Shot]]) -> float:
    """The worth of attacks in this order, each the best of its choices as things may then stand."""
    total, standing = 0.0, dict[int, dict[int, float]]()
    for choices in volleys:
        best, chosen = 0.0, None
        for shot in choices:
            if healths := standing.get(shot.target.number):
                worth = sum([chance * shot.against(left)[0] for left, chance in healths.items()])
                # If the target has gone, there is often another, or it is still in range.
                spare = 0.6 if len(choices) > 1 else 0 if shot.is_melee else 0.3
                worth += spare * (1 - sum(healths.values())) * min(1.0, shot.worth)
            else:
                worth = shot.worth
            if worth > best:
                best, chosen = worth, shot
        if chosen:
            target, after = chosen.target, dict[int, float]()
            for health, chance in standing.get(target.number, {target.health: 1.0}).items():
                for left, share in chosen.against(health)[1].stays:
                    after[left] = after.get(left, 0) + chance * share
            standing[target.number] = after or {1: 0.0}
            total += best
    return total


class Fights:
    def __init__(self, at: At, seat: int, ground: Ground, worths: Worths) -> None:
        self.at, self._seat, self._ground, self._worths = at, seat, ground, worths
        self._stakes: dict[tuple[int, str], tuple[float, float, float]] = {}
        self._threats: dict[tuple[int, int, str, int], float] = {}
        self._shots: dict[tuple[int, str, int], list[Shot]] = {}

    def stakes(self, unit: Unit) -> tuple[float, float, float]:
        """What its side loses by each wound to the unit, by its death, and by losing its hex."""
        if (key := (unit.number, unit.place)) not in self._stakes:
            at, worths, kind = self.at, self._worths, kind_of(self.at, unit)
            rank = (0.4 + 0.15 * kind.cost) * self._ground.future
            if is_dash(at) and unit.seat == DAQAN:
                rank *= 1 + (9 - row(unit.place)) / 8
            kill = worths.kill * rank + worths.point * self._bounty(unit)
            self._stakes[key] = (rank * (3 / kind.health) ** 0.7, kill, self._eviction(unit))
        return self._stakes[key]

    def _eviction(self, unit: Unit) -> float:
        now = self.at.state.unit(unit.number)
        if now.place == unit.place:
            return self._ground.eviction(unit)
        points = self.at.state.banners.get(unit.place, 0)
        return points * self._worths.point * self._worths.eviction

    def _bounty(self, unit: Unit) -> int:
        at = self.at
        if is_dash(at):
            return bool(has(at, unit, "sortie"))
        goal = at.data.scenarios[at.state.camps[1 - unit.seat].scenario].goal
        if not isinstance(goal, Slay):
            return 0
        around = (unit.place, *NEIGHBOURS[unit.place])
        return goal.points * any(at.state.terrain_at(place) == goal.beside for place in around)

    def shots(self, unit: Unit, place: str, extra: int = 0) -> list[Shot]:
        """The attacks that the unit could make from a hex, with `extra` dice."""
        if (key := (unit.number, place, extra)) not in self._shots:
            strike, there = Strike(dice=extra) if extra else dice.PLAIN, replace(unit, place=place)
            targets = attacks.targets(self.at, unit, place)
            self._shots[key] = [self.shot(there, target, strike) for target in targets]
        return self._shots[key]

    def shot(self, attacker: Unit, target: Unit, strike: Strike, is_safe: bool = False) -> Shot:
        at, ground = self.at, self._ground
        roll = rolls.roll_of(
            at, attacker, target, attacks.dice(at, attacker, target, strike.dice), strike
        )
        pushed = replace(target, stunned=True) if strike.stuns else target
        end = movement.retreat(at, pushed, lines(attacker.place, target.place)[0].onward, 2)
        shot = Shot(self, attacker, target, roll, SUPPORTED if end.supported else 2 - end.damage)
        counter = advance = 0.0
        if movement.is_exit(at, target, end.place):
            advance -= self._worths.point / 2
        if shot.is_melee:
            if not (is_safe or pushed.stunned or has(at, attacker, "vigilant")):
                counter = self._worths.counter * self._threat(target, attacker, 1)
            if movement.can_stand(at, attacker, target.place):
                advance += ground.advance(attacker, target.place)
        shot.answered(counter, advance)
        return shot

    def _threat(self, enemy: Unit, unit: Unit, room: int) -> float:
        """What one attack by the enemy would cost, wherever it came from."""
        if (key := (enemy.number, unit.number, unit.place, room)) not in self._threats:
            at, kind = self.at, kind_of(self.at, enemy)
            count = kind.dice
            if not has(at, enemy, "flying"):
                count = min(count, terrain_of(at, unit).most_dice)
                count -= bool(has(at, unit, "flying")) and kind.range == 1
            count += (kind.health - enemy.health) * has(at, enemy, "rage")
            shot = Shot(self, enemy, unit, rolls.roll_of(at, enemy, unit, count), room)
            self._threats[key] = shot.worth
        return self._threats[key]

    @cached_property
    def _stands(self) -> dict[str, list[Unit]]:
        """The enemies that could fight hand to hand from each hex next turn."""
        found: dict[str, list[Unit]] = {}
        for enemy in self.at.state.army(1 - self._seat):
            if not is_archer(self.at, enemy):
                is_posted = enemy.place in self.at.state.banners
                for place in (
                    enemy.place,
                    *(() if is_posted else movement.destinations(self.at, enemy)),
                ):
                    found.setdefault(place, []).append(enemy)
        return found

    @cached_property
    def _archers(self) -> list[tuple[Unit, int]]:
        enemies = self.at.state.army(1 - self._seat)
        return [(e, attacks.attack_range(self.at, e)) for e in enemies if is_archer(self.at, e)]

    def _arrows(self, unit: Unit) -> dict[int, float]:
        """Sight is not worked out: an archer counts for less the further off it is."""
        distance = DISTANCE[unit.place]
        return {
            enemy.number: self._threat(enemy, unit, 2)
            * (0.9 if distance[enemy.place] <= reach else 0.6)
            for enemy, reach in self._archers
            if distance[enemy.place] <= reach + 1
        }

    def exposure(self, unit: Unit, place: str) -> float:
        """What the two worst attacks on the unit would cost, were it alone on that hex."""
        there = replace(unit, place=place)
        threats = self._arrows(there)
        for near in NEIGHBOURS[place]:
            for enemy in self._stands.get(near, ()):
                threats[enemy.number] = self._threat(enemy, there, 2)
        worst, second, *_ = (*sorted(threats.values(), reverse=True), 0.0, 0.0)
        return worst + 0.6 * second

    def reply(self, army: Mapping[str, Unit]) -> float:
        """What the enemy's next attacks would cost an army that stands, and supports, like this."""
        best: dict[int, float] = {}
        for place, unit in army.items():
            threats = self._arrows(unit)
            for near in NEIGHBOURS[place]:
                if near in self._stands and near not in army:
                    room = self._room(army, unit, near)
                    for enemy in self._stands[near]:
                        threat = self._threat(enemy, unit, room)
                        if place in self.at.state.banners and room > 0:
                            threat *= 1.5
                        threats[enemy.number] = max(threats.get(enemy.number, 0), threat)
            for number, threat in threats.items():
                best[number] = max(best.get(number, 0), threat)
        for place, points in self.at.state.banners.items():
            for enemy in self._stands.get(place, ()) if place not in army else ():
                if enemy.place != place:
                    best[enemy.number] = max(best.get(enemy.number, 0), points * self._worths.point)
                    break
        ranked = sorted(best.values(), reverse=True)
        return sum([share * threat for share, threat in zip(_ORDERED, ranked, strict=False)])

    def _room(self, army: Mapping[str, Unit], unit: Unit, start: str) -> int:
        behind = beyond(unit.place, lines(start, unit.place)[0].onward)
        if behind in army:
            return SUPPORTED
        if not behind or not movement.can_stand(self.at, unit, behind):
            return 0
        blocker = self.at.state.units.get(behind)
        return 0 if blocker and blocker.seat != unit.seat else 2
