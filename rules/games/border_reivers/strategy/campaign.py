"""How the computer uses its armies: it lists the jobs worth doing, and gives each the nearest."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil

from rules.games.border_reivers import actions, forces, island
from rules.games.border_reivers.combat import odds
from rules.games.border_reivers.state import Army, At
from rules.games.border_reivers.strategy import race
from rules.games.border_reivers.strategy.race import Race

# What a job keeps of its worth for each turn of marching.
_PATIENCE = 0.75
_GOOD_ODDS = 0.6


@dataclass(frozen=True)
class Job:
    """`works` are the actions to take on arrival: the first that is legal."""

    tile: str
    armies: int
    worth: float
    works: tuple[str, ...] = ()


def plan(at: At, seat: int, outlook: Race) -> dict[str, float]:
    """The moves that the best jobs call for, each with its job's worth for an army."""
    free, jobs = forces.regulars(at, seat), list(_jobs(at, seat, outlook))
    away = {tile: island.distances(at, tile) for tile in {job.tile for job in jobs}}
    orders: dict[str, float] = {}
    numbers: Counter[str] = Counter()
    while jobs := [job for job in jobs if job.armies <= len(free)]:
        options = (_assign(at, job, free, away[job.tile]) for job in jobs)
        value, job, crew = max(options, key=lambda option: option[0])
        jobs.remove(job)
        for army in crew:
            free.remove(army)
        for order in _orders(at, seat, job, crew, away[job.tile]):
            orders.setdefault(order, value)
            numbers[order] += 1
    # Armies that go the same way go in one move.
    return {
        f"{order} {numbers[order]}" if order.startswith("move") else order: value
        for order, value in orders.items()
    }


def _assign(
    at: At, job: Job, free: list[Army], away: Mapping[str, int]
) -> tuple[float, Job, list[Army]]:
    def delay(army: Army) -> float:
        if army.tile == job.tile:
            return 0
        marches = away[army.tile] / at.data.figures.allowance
        return (ceil(marches) + marches) / 2 + army.spent

    crew = sorted(free, key=delay)[: job.armies]
    return job.worth / job.armies * _PATIENCE ** delay(crew[-1]), job, crew


def _jobs(at: At, seat: int, outlook: Race) -> Iterator[Job]:
    hostile, horizon = forces.hostile(at, seat), outlook.horizon
    yield from _garrisons(at, seat, outlook)
    yield from _settling(at, seat, horizon, hostile)
    mine = island.mine(at)
    if mine and mine not in hostile:
        worth = at.data.figures.mine_yield * horizon
        yield Job(mine, 1, worth)
        for _ in range(min(2, race.threat(at, seat, mine))):
            yield Job(mine, 1, worth / 3)
    for tile in sorted(hostile):
        if not forces.settlement_of(at, seat, tile):
            yield from _assault(at, seat, outlook, tile)


def _garrisons(at: At, seat: int, outlook: Race) -> Iterator[Job]:
    cards_about = any(at.state.clans[rival].hand for rival in outlook.spite)
    for city in forces.cities(at, seat):
        worth = at.data.figures.city_loot + at.data.figures.city_tax * outlook.horizon
        menace = race.threat(at, seat, city)
        tempting = outlook.lag < 0 and at.state.clans[seat].gold >= 10
        wary = cards_about or menace or tempting
        yield Job(city, 1, worth * outlook.greed * (0.4 if wary else 0.1))
        for _ in range(menace - 1):
            yield Job(city, 1, worth * 0.35)


def _settling(at: At, seat: int, horizon: int, hostile: set[str]) -> Iterator[Job]:
    state, towns = at.state, forces.towns(at, seat)
    room = len(forces.cities(at, seat)) < at.data.stock.cities
    for town in towns if room else ():
        yield Job(town, 2, 2.6 * horizon + 2, ("city",))
    if not forces.has_spare_town(at, seat):
        return
    homes = forces.cities(at, seat) or [state.clans[seat].start]
    away, inland = island.distances(at, homes[0]), _from_the_mine(at)
    camps = {army.tile for army in forces.regulars(at, seat)}
    sites = [
        tile
        for tile, face in state.land.items()
        if face.startswith("plains") and tile not in state.settlements and tile not in hostile
    ]

    def trouble(tile: str) -> tuple[int, int]:
        return away[tile] - 3 * (state.land[tile] == "plains-1") - (tile in camps), inland[tile]

    if sites:
        site = min(sites, key=trouble)
        works = ("town", "cultivate")
        yield Job(site, 1, horizon * 0.9, works)
        if room and not towns:
            yield Job(site, 3, horizon * 3.6, works)


def _assault(at: At, seat: int, outlook: Race, tile: str) -> Iterator[Job]:
    rival = forces.enemy_on(at, seat, tile)
    defenders, fort = forces.fighters(at, rival, tile), at.state.forts.get(tile, 0)
    helpers = sum(bool(army.card) for army in forces.armies(at, seat, tile))
    worth = race.win_worth(at, outlook, rival, tile)
    last_chance = outlook.desperate and rival == outlook.leader and outlook.horizon <= 3
    available = len(forces.regulars(at, seat))
    for armies in range(1, available + 1):
        chance = odds.to_the_end(armies + helpers, defenders, fort).win
        if chance >= _GOOD_ODDS or (last_chance and armies == available):
            yield Job(tile, armies, chance * worth)
            return


def _orders(
    at: At, seat: int, job: Job, crew: list[Army], away: Mapping[str, int]
) -> Iterator[str]:
    ready = [army.tile for army in crew if not army.spent]
    if job.tile in ready:
        yield from _first_legal(at, seat, job.works, job.tile)
    hostile, inland = forces.hostile(at, seat), _from_the_mine(at)
    reach = {tile: island.routes(at, tile, hostile) for tile in ready if tile != job.tile}
    # An attack goes in all together or not at all.
    together = all(
        army.tile == job.tile or (not army.spent and job.tile in reach[army.tile]) for army in crew
    )
    for start, routes in reach.items():
        goals = [to for to in routes if to not in hostile or (to == job.tile and together)]
        goal = min(goals, key=lambda to: (away[to], inland[to]), default=start)
        if away[goal] < away[start]:
            yield from [f"move {start} {goal}"] * ready.count(start)
        else:
            yield from _first_legal(at, seat, ("castle", "tower"), start)


def _from_the_mine(at: At) -> Mapping[str, int]:
    """A tie-break by distance from the mine, which is the same from every start."""
    mine = island.mine(at)
    assert mine
    return island.distances(at, mine)


def _first_legal(at: At, seat: int, verbs: tuple[str, ...], tile: str) -> list[str]:
    return [f"{verb} {tile}" for verb in verbs if not actions.why_not_work(at, seat, verb, tile)][
        :1
    ]
