"""How the computer reads the race for gold."""

from dataclasses import dataclass
from math import ceil

from rules.games.border_reivers import forces, island
from rules.games.border_reivers.state import At

# Beyond this many turns, plans are guesswork.
_FARTHEST = 9
_KNOCKOUT = 30


@dataclass(frozen=True)
class Race:
    """`horizon` is about how many more times income will be paid. `lag` is in turns."""

    leader: int
    horizon: int
    lag: float
    # Saving up can no longer win: the leader must be stopped.
    desperate: bool
    # What a coin is worth when it is earned, and when each rival loses it.
    greed: float
    spite: dict[int, float]


def turns_to_win(at: At, seat: int) -> int:
    short = at.data.figures.winning_gold - at.state.clans[seat].gold
    return max(0, ceil(short / max(0.5, forces.income(at, seat))))


def read(at: At, seat: int) -> Race:
    order = [seat, *at.seats_after(seat)[:-1]]
    finish = {each: turns_to_win(at, each) + place / len(order) for place, each in enumerate(order)}
    leader = min(order[1:], key=finish.__getitem__)
    lag = finish[seat] - finish[leader]
    desperate = lag > 0 and finish[leader] <= 4 + lag
    spite = dict.fromkeys(order[1:], 0.05 if desperate else 0.3)
    spite[leader] = 2.5 if desperate else 0.8
    # Raids and stakes make a game last longer than the incomes say.
    horizon = min(_FARTHEST, int(min(finish.values())) + 2)
    return Race(leader, horizon, lag, desperate, 0.4 if desperate else 1, spite)


def threat(at: At, seat: int, tile: str) -> int:
    """The most armies that one rival has within about a march of the tile."""
    reach, near = at.data.figures.allowance, [0] * at.players
    away = island.distances(at, tile)
    for army in at.state.armies:
        if army.seat != seat and not army.card and away[army.tile] <= reach + 1:
            near[army.seat] += 1
    return max(near)


def win_worth(at: At, race: Race, rival: int, tile: str) -> float:
    """What it is worth, in gold, to beat a rival on a tile."""
    spite, worth = race.spite[rival], 2.0 * len(forces.armies(at, rival, tile))
    gain = 0.0
    if settlement := forces.settlement_of(at, rival, tile):
        figures = at.data.figures
        gain = figures.city_loot if settlement.city else figures.town_loot
        worth += gain + forces.tax(at, settlement) * race.horizon
    elif tile == island.mine(at):
        gain = at.data.figures.mine_yield * (race.horizon - 1)
        worth += gain
    # One rival fewer is worth having, whoever leads.
    left = len(forces.regulars(at, rival)) + len(forces.cities(at, rival))
    knockout = _KNOCKOUT * (forces.fighters(at, rival, tile) / max(1, left)) ** 2
    return race.greed * gain + spite * worth + knockout
