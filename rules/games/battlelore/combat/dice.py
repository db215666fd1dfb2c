"""The battle die, what a roll can be made to do, and the chance that it eliminates its target."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import get_args

import msgspec
from msgspec.structs import replace

from rules.games.battlelore.board import movement
from rules.games.battlelore.board.units import has, is_archer, is_weak, kind_of, terrain_of
from rules.games.battlelore.cards.effects import Face, Strike, Ward
from rules.games.battlelore.combat import attacks
from rules.games.battlelore.data import Power
from rules.games.battlelore.state import At, Unit

FACES: tuple[Face, ...] = get_args(Face)
PLAIN = Strike()


class Matchup(msgspec.Struct, frozen=True):
    """All that decides what the faces of a roll do."""

    hits: tuple[Face, ...]
    power: Power | None
    poisoned: bool
    stunned: bool
    armour: int


class Blow(msgspec.Struct, frozen=True, omit_defaults=True):
    """A roll with its dice committed: `powered` to the roller's ability, `venom` to poison.

    `damage` is what is left once a building has `absorbed` its share.
    """

    damage: int = 0
    absorbed: int = 0
    retreats: int = 0
    lore: int = 0
    recoil: int = 0
    stuns: bool = False
    poisons: bool = False
    powered: int = 0
    venom: int = 0

    def less(self, ward: Ward) -> "Blow":
        damage, retreats = self.damage - ward.damage, self.retreats - ward.retreats
        return replace(self, damage=max(0, damage), retreats=max(0, retreats))


def hits(at: At, attacker: Unit) -> tuple[Face, ...]:
    if is_archer(at, attacker):
        return ("pierce",)
    return ("strike",) if is_weak(attacker) else ("strike", "cleave")


def matchup(at: At, attacker: Unit, target: Unit) -> Matchup:
    power = at.data.powers.get(kind_of(at, attacker).power)
    armour = terrain_of(at, target).armour
    return Matchup(hits(at, attacker), power, target.poisoned, target.stunned, armour)


def blows(pair: Matchup, faces: Sequence[Face]) -> Iterator[Blow]:
    """Each way to commit the dice, beginning with none."""
    power = pair.power
    for powered in range(_most_powered(pair, faces) + 1):
        left = list(faces)
        fed = Blow()
        if power and powered:
            for _ in range(powered):
                left.remove(power.face)
            fed = Blow(
                damage=power.damage * powered,
                retreats=power.retreats * powered,
                recoil=power.recoil * powered,
                stuns=power.stuns,
                poisons=power.poisons,
                powered=powered,
            )
        for venom in range(left.count("lore") + 1 if pair.poisoned else 1):
            damage = fed.damage + venom + sum(face in pair.hits for face in left)
            yield replace(
                fed,
                damage=max(0, damage - pair.armour),
                absorbed=min(damage, pair.armour),
                retreats=fed.retreats + left.count("morale"),
                lore=left.count("lore") - venom,
                venom=venom,
            )


def _most_powered(pair: Matchup, faces: Sequence[Face]) -> int:
    if not (power := pair.power):
        return 0
    if power.damage or power.retreats:
        return faces.count(power.face)
    is_new = (power.stuns and not pair.stunned) or (power.poisons and not pair.poisoned)
    return int(is_new and power.face in faces)


def kill_chance(at: At, attacker: Unit, target: Unit, strike: Strike = PLAIN) -> float:
    """The chance to eliminate the target: with the best dice committed, and no card in answer."""
    if strike.stuns:
        target = replace(target, stunned=True, health=target.health - target.stunned)
    count = attacks.dice(at, attacker, target, strike.dice)
    ways, firm = attacks.pushes(at, attacker, target), has(at, target, "immovable")
    pair = matchup(at, attacker, target)
    most = (count + len(strike.faces)) * max(1, pair.power.retreats if pair.power else 1)
    free, stunned = (
        tuple(
            max(movement.retreat(at, unit, way, max(0, retreats - firm)).damage for way in ways)
            for retreats in range(most + 1)
        )
        for unit in (target, replace(target, stunned=True))
    )
    return _kill_chance(pair, count, strike, target.health, free, stunned)


@lru_cache(maxsize=2048)
def _kill_chance(
    pair: Matchup,
    count: int,
    strike: Strike,
    health: int,
    free: tuple[int, ...],
    stunned: tuple[int, ...],
) -> float:
    """`free` and `stunned` give the damage from each number of retreats."""
    again = 1 - len(pair.hits) / 6 if strike.reroll else 0
    odds = {face: ((face in pair.hits or not strike.reroll) + again) / 6 for face in FACES}
    return sum(
        factorial(count)
        * prod(odds[face] ** roll.count(face) / factorial(roll.count(face)) for face in FACES)
        for roll in combinations_with_replacement(FACES, count)
        if any(
            blow.damage + (stunned if blow.stuns else free)[blow.retreats] >= health
            for blow in blows(pair, (*roll, *strike.faces))
        )
    )
