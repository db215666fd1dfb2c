"""What a hint gives as its reasons."""

from rules.aims import Aim
from rules.games.border_reivers import forces
from rules.games.border_reivers.state import At
from rules.games.border_reivers.strategy.sketch import FAR, sketch_of


def aims(at: At, seat: int) -> list[Aim]:
    sketch = sketch_of(at, seat)
    clan, ground = sketch.clans[seat], sketch.ground
    rivals = [other for other in at.seats if other != seat]
    enemies = [sketch.clans[other] for other in rivals]
    bare = sum(city not in clan.armies for city in clan.cities)
    to_mine = min((ground.marches(tile).get(ground.mine, FAR) for tile in clan.armies), default=FAR)
    sites = set(clan.armies) - set(at.state.settlements)
    toil = min((ground.toil[tile] - (tile in sketch.cultivated) for tile in sites), default=FAR)
    targets = [tile for each in enemies for tile in (*each.cities, *each.towns)]
    to_enemy = min((ground.marches(a)[b] for a in clan.armies for b in targets), default=FAR)
    forts = sum(at.state.forts.get(tile, 0) for tile in {*clan.cities, *clan.towns, *clan.armies})
    found = [
        Aim("your gold", clan.gold, 0.5),
        Aim("your income", forces.income(at, seat), 2),
        Aim("your armies", len(clan.armies), 3),
        Aim("your cities", len(clan.cities), 6),
        Aim("your towns", len(clan.towns), 3),
        Aim("your cards", len(at.state.clans[seat].hand), 1.5),
        Aim("your cities without an army", bare, -1),
        Aim("the levels of fortification that you hold", forts, 1),
        Aim("the enemy's armies", sum(len(each.armies) for each in enemies), -3),
        Aim("the enemy's income", sum(forces.income(at, other) for other in rivals), -2),
        Aim("the enemy's gold", sum(each.gold for each in enemies), -0.2),
    ]
    distances = [
        Aim("the cultivation that your best town site still needs", toil, -1),
        Aim("your nearest army's turns from the mine", to_mine, -1, estimated=True),
        Aim("your nearest army's turns from an enemy settlement", to_enemy, -0.6, estimated=True),
    ]
    return found + [aim for aim in distances if aim.amount < FAR]
