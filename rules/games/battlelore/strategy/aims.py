"""What a hint gives as its reasons."""

from rules.aims import Aim
from rules.games.battlelore.board.hexes import DAQAN, DISTANCE
from rules.games.battlelore.state import At, is_dash
from rules.games.battlelore.strategy.ground import Goal


def aims(at: At, seat: int) -> list[Aim]:
    state, camp = at.state, at.state.camps[seat]
    own, enemy = state.army(seat), state.army(1 - seat)
    places = [unit.place for unit in own]
    found = [
        Aim("your VP", camp.points, 3),
        Aim("the VP of the banners that you hold", _banners(at, seat), 3),
        Aim("the VP of the banners that the enemy holds", _banners(at, 1 - seat), -3),
        Aim(
            "the hexes that your scenario card still needs", len(Goal(at, seat).lacking(places)), -2
        ),
        Aim("the enemy's total health", sum(unit.health for unit in enemy), -0.6),
        Aim("your army's total health", sum(unit.health for unit in own), 0.6),
        Aim("your lore", camp.lore, 0.15),
        Aim("your lore cards", len(camp.lore_hand), 0.3),
    ]
    if is_dash(at):
        runners = state.army(DAQAN)
        steps = sum(min(DISTANCE[unit.place][way] for way in state.exits) for unit in runners)
        return found + [Aim("your units' total distance to the exits", steps, -0.3)] * (
            seat == DAQAN
        )
    for banner in state.banners:
        near = sum(DISTANCE[banner][place] <= 2 for place in places)
        found.append(Aim(f"your units within two hexes of the banner on {banner}", near, 0.4))
    return found


def _banners(at: At, seat: int) -> int:
    return sum(at.state.banners.get(unit.place, 0) for unit in at.state.army(seat))
