"""The numbers from which the fitted network judges a contest between two clans."""

from functools import cache, lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from rules.games.border_reivers.strategy.drafts import survivors
from rules.games.border_reivers.strategy.sketch import FAR, Ground, Hand, Holdings, Sketch

_OWN = (
    *("gold", "income", "pace", "pace with growth", "has enough", "in 1", "in 2", "in 3"),
    *("margin", "armies", "cities", "towns", "next city", "mining", "nearest miner", "miners"),
    *("bare cities", "halls", "has a city", "can buy", "frailty", *Hand._fields),
)
_THREATS = (
    *("attack now", "attack in 2", "attack in 3", "bought attack", "safe raid", "risky raid"),
    *("knockout", "denial", "pressure", "overrun", "field", "host"),
)
NAMES = (
    *(f"{side} {name}" for side in ("first", "second") for name in (*_OWN, *_THREATS)),
    *("lead", "lead with growth", "is ahead", "horizon"),
    *("pieces to come", "armies to come", "income to come", "cards to come", "gold when close"),
)

# Beyond this many turns, a race is guesswork.
_SLOWEST = 14
_SPRINT, _USUAL_GOAL = 3, 40
# In gold, to weigh one possible attack against another.
_ARMY = 4


class Standing(NamedTuple):
    """`pace` is the turns of income that a clan lacks; `growing` counts on a city and the mine."""

    income: int
    pace: float
    growing: float
    features: tuple[float, ...]


def standing(sketch: Sketch, seat: int) -> Standing:
    mine, clan = sketch.ground.mine, sketch.clans[seat]
    is_taken = any(mine in other.armies for other in sketch.clans)
    cultivated = tuple(tile for tile in sketch.cultivated if tile in clan.armies)
    return _standing(sketch.ground, clan, cultivated, is_taken)


def contest(sketch: Sketch, seats: tuple[int, int], standings: dict[int, Standing]) -> list[float]:
    """The features that `NAMES` lists, for two seats in the order in which they will move."""
    first, second = standings[seats[0]], standings[seats[1]]
    one, other = sketch.clans[seats[0]], sketch.clans[seats[1]]
    horizon = min(8, max(0, min(each.growing for each in standings.values())))
    doubt, future = sqrt(1 + horizon), horizon / 6
    return [
        *first.features,
        *_threats(sketch, one, other, horizon + 1, warning=0),
        *_war(sketch, one, other, second.growing),
        *second.features,
        *_threats(sketch, other, one, horizon + 1, warning=1),
        *_war(sketch, other, one, first.growing),
        max(-2, min(2, (second.pace - first.pace) / doubt / 2)),
        max(-2, min(2, (second.growing - first.growing) / doubt / 2)),
        (1 if ceil(first.growing) <= ceil(second.growing) else -1) / doubt,
        future,
        (_pieces(one) - _pieces(other)) * future / 2,
        (len(one.armies) - len(other.armies)) * future / 2,
        (first.income - second.income) * future / 4,
        (sum(one.hand) - sum(other.hand)) * future,
        (one.gold - other.gold) / sketch.ground.figures.winning_gold / doubt * 4,
    ]


def _pieces(clan: Holdings) -> int:
    """Its armies, with those that went into its settlements."""
    return len(clan.armies) + len(clan.towns) + 3 * len(clan.cities)


@lru_cache(maxsize=1024)
def _standing(
    ground: Ground, clan: Holdings, cultivated: tuple[str, ...], mine_is_taken: bool
) -> Standing:
    figures, armies = ground.figures, clan.armies
    to_mine = [ground.marches(tile).get(ground.mine, FAR) for tile in armies]
    nearest = min(to_mine, default=FAR)
    income = (
        figures.city_tax * len(clan.cities)
        + figures.town_tax * len(clan.towns)
        + figures.market_tax * len(clan.markets)
        + figures.mine_yield * (nearest == 0)
    )
    next_city = _turns_to_a_city(ground, clan, cultivated)
    gains = [(next_city, figures.city_tax - figures.town_tax)]
    if next_city > 1 and not clan.towns:
        gains.append((next_city - 1, figures.town_tax))
    if not mine_is_taken:
        gains.append((ceil(nearest) + 1, figures.mine_yield))
    short = figures.winning_gold - clan.gold
    pace, growing = (
        _to_scale(_pace(short, income, rises), figures.winning_gold)
        for rises in ([], sorted(gains))
    )
    spare = max(0, ceil(pace)) * income - short if pace <= 2 else 0
    features = (
        min(1.3, clan.gold / figures.winning_gold),
        income / 10,
        pace / 8,
        growing / 8,
        *(pace <= 0, pace <= 1, pace <= 2, pace <= 3),
        min(1.2, spare / max(1, figures.city_loot)),
        len(armies) / 4,
        len(clan.cities) / 2,
        len(clan.towns) / 2,
        max(0, 5 - next_city) / 4,
        nearest == 0,
        max(0, 1 - nearest / ground.scale / 4),
        sum(max(0, 3 - away / ground.scale) for away in to_mine) / 6,
        sum(city not in armies for city in clan.cities) / 2,
        len(clan.halls) / 2,
        bool(clan.cities),
        min(clan.gold, 18) / 18 * bool(clan.cities),
        1 / (len(armies) + len(clan.cities)),
        *(min(3, copies) for copies in clan.hand),
    )
    return Standing(income, pace, growing, features)


def _pace(short: float, income: int, gains: list[tuple[int, int]]) -> float:
    """`gains` are rises in income, each with the turn in which it is first paid."""
    turns = 0
    for first_paid, rise in gains:
        span = first_paid - 1 - turns
        if first_paid >= FAR or short <= income * span:
            break
        short, turns, income = short - income * span, turns + span, income + rise
    return turns + short / max(0.5, income)


def _to_scale(turns: float, goal: int) -> float:
    """A longer race than the network knows is shrunk to that length, but for its last turns."""
    if turns > _SPRINT and goal > _USUAL_GOAL:
        turns = _SPRINT + (turns - _SPRINT) * _USUAL_GOAL / goal
    return max(-1, min(_SLOWEST, turns))


def _turns_to_a_city(ground: Ground, clan: Holdings, cultivated: tuple[str, ...]) -> int:
    builders = list(clan.armies)
    if ground.mine in builders:
        builders.remove(ground.mine)
    if len(clan.cities) >= ground.stock.cities or len(builders) < 2:
        return FAR
    soonest = 4 if len(builders) > 2 else FAR
    for site in {*clan.towns, *builders}.difference(clan.cities):
        is_town = site in clan.towns
        work = 0 if is_town else 1 + ground.toil[site] - cultivated.count(site)
        if work + 1 < soonest and (is_town or len(builders) > 2):
            away = sorted([ground.marches(tile)[site] for tile in builders])
            soonest = min(soonest, 1 + max(work, ceil(away[1 if is_town else 2])))
    return soonest


@cache
def _battle(attackers: int, defenders: int, fort: int) -> tuple[float, float, float]:
    """The chances to win and to kill every defender, and the armies killed less those lost."""
    ends = survivors(attackers, defenders, fort).items()
    return (
        sum(chance for (left, _), chance in ends if left),
        sum(chance for (_, stand), chance in ends if not stand and attackers),
        sum(chance * (defenders - stand - attackers + left) for (left, stand), chance in ends),
    )


def _stakes(ground: Ground, clan: Holdings, tile: str, horizon: float) -> tuple[int, float, float]:
    """In gold: a tile's loot, the swing if it is won, and the swing if all its defenders fall."""
    figures = ground.figures
    if tile in clan.cities:
        loot = min(clan.gold, figures.city_loot)
        return loot, 2 * loot + horizon, (figures.city_tax - 1) * horizon + _ARMY
    if tile in clan.towns:
        loot = min(clan.gold, figures.town_loot)
        return loot, 2 * loot + figures.town_tax * horizon + _ARMY, 0
    swing = figures.mine_yield * horizon / 2 * (tile == ground.mine)
    return 0, swing, swing


def _swing(attackers: int, defenders: int, fort: int, prize: float, ruin: float) -> float:
    win, kill, trade = _battle(attackers, defenders, fort)
    swing = win * prize + kill * ruin + _ARMY * trade
    return swing if swing > 0 else 0


def _within(ways: list[dict[str, float]], tile: str) -> list[int]:
    """How many armies are no more than 0, 1, 2 and 3 marches from a tile."""
    here = one = two = three = 0
    for way in ways:
        if (away := way[tile]) <= 3:
            here, one, two, three = (
                here + (not away),
                one + (away <= 1),
                two + (away <= 2),
                three + 1,
            )
    return [here, one, two, three]


def _threats(
    sketch: Sketch, us: Holdings, them: Holdings, horizon: float, warning: int
) -> list[float]:
    """The best that one clan could do to the other, in tens of gold.

    Against a later attack the defenders gather, with a `warning` of 1 if they move first.
    """
    ground, homes = sketch.ground, them.cities + them.towns
    ours, theirs = ([ground.marches(tile) for tile in clan.armies] for clan in (us, them))
    surplus = them.gold - ground.figures.winning_gold
    best, knockout, denial, pressure = [(0.0, 0.0, 0.0, 0.0)], 0.0, 0.0, 0.0
    for tile in dict.fromkeys(homes + them.armies):
        is_home, is_city, fort = tile in homes, tile in them.cities, sketch.forts.count(tile)
        near = _within(ours, tile)
        cards = us.hand.insurrection if is_home else 0 if fort else us.hand.ambush
        if not (near[3] or cards or is_home or tile == ground.mine):
            continue
        loot, prize, ruin = _stakes(ground, them, tile, horizon)
        helpers, walls = int(cards), is_city + is_home * round(them.hand.militia)
        guards = _within(theirs, tile)
        attackers, defenders = near[1] + helpers, guards[0] + walls
        now = _swing(attackers, defenders, fort, prize, ruin)
        bought = _swing(attackers + 1, defenders, fort, prize, ruin) if not fort else 0
        best.append(
            (
                now + cards % 1 * (bought - now),
                _swing(near[2] + helpers, guards[1 + warning] + walls, fort, prize, ruin),
                _swing(near[3] + helpers, guards[2 + warning] + walls, fort, prize, ruin),
                bought,
            )
        )
        if is_home:
            pressure += (near[1] + near[2] + near[3]) / (2 + guards[0] + guards[1] + 2 * walls)
        if guards[0] + is_city == len(them.armies) + len(them.cities):
            knockout = _battle(attackers, defenders, fort)[1]
        if 0 <= surplus < loot:
            sure, lucky = (_battle(attackers + more, defenders, fort)[0] for more in (0, 1))
            denial = max(denial, sure + cards % 1 * (lucky - sure))
    safe, risky = _raids(ground, us, them) if us.hand.reiving_party else (0, 0)
    attacks = [max(swings) / 10 for swings in zip(*best, strict=True)]
    return [*attacks, safe * horizon / 15, risky * horizon / 15, knockout, denial, pressure / 4]


def _war(sketch: Sketch, us: Holdings, them: Holdings, their_pace: float) -> list[float]:
    """The chance that a clan's main host overruns the other in time, or beats its main host."""
    if not us.armies:
        return [0, 0, 0]
    way, homes = (
        sketch.ground.marches(max(us.armies, key=us.armies.count)),
        them.cities + them.towns,
    )
    host = sum([1 if way[tile] <= 1 else 0.5 * (way[tile] <= 2) for tile in us.armies])
    away = min([way[tile] for tile in homes or them.armies]) / sketch.ground.scale
    in_time = max(0, min(1, (their_pace + 1 - away) / 4)) * max(0.3, 1 - away / 8)
    theirs = max(them.armies, key=them.armies.count, default="")
    fort, together = sketch.forts.count(theirs), them.armies.count(theirs)
    overrun = _battle(round(host), len(them.armies) + bool(them.cities), 0)[0]
    field = _battle(round(host), together + (theirs in them.cities), fort)[0]
    return [overrun * in_time, field * in_time, host / 5]


def unguarded(ground: Ground, clan: Holdings) -> list[tuple[bool, int, str]]:
    """Each settlement with no army, a raider's first choice first.

    With its tile come whether an army could march in at once, and its tax.
    """
    found = [
        (
            any(ground.marches(army)[tile] <= 1 for army in clan.armies),
            ground.figures.city_tax if tile in clan.cities else ground.figures.town_tax,
            tile,
        )
        for tile in (*clan.cities, *clan.towns)
        if tile not in clan.armies
    ]
    return sorted(found, key=lambda target: (target[0], -target[1]))


def _raids(ground: Ground, us: Holdings, them: Holdings) -> tuple[float, float]:
    """The tax that Reiving Parties could take: out of any army's reach, and within it."""
    hauls = [0.0, 0.0]
    for sent, (is_risky, tax, _) in enumerate(unguarded(ground, them)):
        hauls[is_risky] += tax * max(0, min(1, us.hand.reiving_party - sent))
    return hauls[0], hauls[1]
