"""How standing orders weigh their answers to a roll."""

from collections.abc import Mapping

from rules.games.battlelore import tactics
from rules.games.battlelore.board import movement
from rules.games.battlelore.cards.effects import Ward
from rules.games.battlelore.combat import attacks, risks
from rules.games.battlelore.combat.dice import Blow
from rules.games.battlelore.combat.fight import Fight
from rules.games.battlelore.state import At


def best_blow(at: At, fight: Fight, blows: Mapping[str, Blow]) -> str:
    """The strongest of those that give the fewest VP away."""
    attacker, target = fight.units(at)

    def merit(word: str) -> tuple[int, float]:
        blow = blows[word]
        end = tactics.worst_retreat(at, attacker, target, blow)
        lives = blow.damage + end.damage < target.health
        given = max(0, risks.points_gained(at, target, end.place)) if lives else 0
        return -given, tactics.blow_worth(at, attacker, target, blow)

    return max(blows, key=merit)


def helps(at: At, fight: Fight, key: str) -> bool:
    """A ward must save the doomed unit, retreat and all. A last counter must give nothing away."""
    attacker, target = fight.units(at)
    if isinstance(ward := at.data.lore[key].effect, Ward):
        blow = fight.blow.less(ward)
        flight = tactics.worst_retreat(at, attacker, target, blow)
        return blow.damage + flight.damage < target.health
    return attacks.dice(at, target, attacker) > 0 and not risks.scoring_push(at, target, attacker)


def footing(at: At, fight: Fight, ignored: int) -> tuple[int, int]:
    """How well an Immovable unit fares by ignoring so many retreats: unhurt, and then scoring."""
    unit, retreats = at.state.unit(fight.target), fight.blow.retreats - ignored
    ends = [movement.retreat(at, unit, way, retreats) for way in fight.pushes]
    return min((-end.damage, risks.points_gained(at, unit, end.place)) for end in ends)
