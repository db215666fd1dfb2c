"""What a hint gives as its reasons."""

from rules.aims import Aim
from rules.games.armadora import grid
from rules.games.armadora.scoring import sides
from rules.games.armadora.state import At
from rules.games.armadora.strategy.outlook import Outlook


def aims(at: At, seat: int) -> list[Aim]:
    outlook, count = Outlook(at, seat), len(sides(at.players, at.options))
    lead, fences, state = outlook.lead, outlook.fences, at.state

    def as_gold(lead: float) -> float:
        """A lead is over the average rival, and the gold is shared among all sides."""
        return lead * (count - 1) / count

    splits = [as_gold(lead(a) + lead(b) - lead(whole)) for _, a, b, whole in fences.short_cuts]
    expected = sum(state.gold.values()) / count + as_gold(sum(map(lead, fences.areas)))
    found = [
        Aim("the gold that you can expect", expected, 1, estimated=True),
        Aim("the gold that one turn's palisades could win you", max([0, *splits]), 0.4, True),
        Aim("the gold that one turn's palisades could cost you", -min([0, *splits]), -0.8, True),
    ]
    for mine, pile in state.gold.items():
        near = (state.warriors.get(square) for square in _beside(at, mine))
        strength = sum(each.strength for each in near if each and each.seat == seat)
        found.append(Aim(f"your strength by the {mine} mine", strength, pile / 30))
    return found


def _beside(at: At, square: str) -> list[str]:
    """Its neighbours that no palisade cuts off."""
    exits = grid.exits(at.data.board)[square]
    return [other for other, line in exits.items() if line not in at.state.palisades]
