"""Who meets whom next, and in which seats. The same league and results give the same round."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from math import ceil
from random import Random

from bot.community.leagues import bracket, grouping
from bot.community.leagues.standings import standings, winner
from bot.store.community.leagues import Format, Pairing

Tables = list[list[int]]

# What a Swiss round avoids. Each outweighs any amount of those below it.
_SECOND_BYE, _REPEAT, _LOPSIDED_SEATS, _POINTS_APART, _SAME_SEAT_DUE = (
    10**power for power in (22, 18, 15, 6, 4)
)
# Work to spend on fresh starts for larger tables, in pairs of players.
_EFFORT = 12_000
_MOST_STARTS = 30


@dataclass(frozen=True)
class Plan:
    """All of a league that pairing needs. `least` is the smallest table that the game allows."""

    format: Format
    size: int
    table_size: int = 2
    least: int = 2
    swiss_rounds: int | None = None
    seed: int = 0

    @property
    def rounds(self) -> int:
        """A round robin at larger tables needs at least this many, and often a few more."""
        if self.format == "knock-out":
            return len(bracket.table_counts(self.size, self.table_size))
        if self.table_size == 2:
            all_meet = self.size - 1 + self.size % 2
        else:
            all_meet = ceil((self.size - 1) / (self.table_size - 1))
        if self.format == "round-robin":
            return all_meet
        return min(self.swiss_rounds or (self.size - 1).bit_length(), all_meet)

    @property
    def rounds_are_fixed(self) -> bool:
        return self.format != "round-robin" or self.table_size == 2


class _History:
    def __init__(self, pairings: Sequence[Pairing]) -> None:
        self.met = Counter[tuple[int, int]]()
        self.byes = Counter[int]()
        # By player: each seat that they were given, with the size of its table.
        self.seats: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for pairing in pairings:
            self.add(pairing.players)

    def add(self, table: list[int]) -> None:
        self.met.update(permutations(table, 2))
        if len(table) == 1:
            self.byes.update(table)
            return
        for seat, player in enumerate(table):
            self.seats[player].append((seat, len(table)))

    def lead(self, player: int) -> int:
        """How much more often they have gone first than second, at tables of two."""
        return sum(1 - 2 * seat for seat, _ in self.seats[player])

    def seated(self, table: list[int]) -> list[int]:
        """The first seat goes to whoever has had it least, and the rest as evenly as can be."""

        def cost(player: int, seat: int) -> tuple[float, int, int]:
            had = self.seats[player]
            firsts = sum((taken == 0) - 1 / size for taken, size in had) if seat == 0 else 0
            same = [taken == seat for taken, _ in had]
            return round(firsts, 6), sum(same), sum(same[-1:])

        costs = {(p, seat): cost(p, seat) for p in table for seat in range(len(table))}

        def total(order: Sequence[int]) -> list[float]:
            each = (costs[player, seat] for seat, player in enumerate(order))
            return [sum(column) for column in zip(*each, strict=True)]

        return list(min(permutations(table), key=total))


def next_round(plan: Plan, pairings: Sequence[Pairing], out: Collection[int] = ()) -> Tables:
    """Each table's players in the order of their seats; none once the league is over.

    Where the schedule is fixed, players who are `out` stay in it, to lose by forfeit.
    """
    done = pairings[-1].round if pairings else 0
    present = [player for player in range(plan.size) if player not in out]
    if plan.rounds_are_fixed and done >= plan.rounds:
        return []
    history = _History(pairings)
    if plan.format == "knock-out":
        tables = _knock_out(plan, pairings, done + 1)
    elif len(present) < plan.least:
        return []
    elif plan.format == "swiss":
        tables = _swiss(plan, pairings, present, history)
    elif plan.table_size == 2:
        return _circle(plan.size, done)
    else:
        tables = _strangers(plan, present, history, done)
    # Where nothing else decides it, the higher seed goes first at every other table.
    return [history.seated(sorted(t, reverse=n % 2 == 1)) for n, t in enumerate(tables)]


def best_seed(plan: Plan) -> int:
    """For a small round robin at larger tables: of a few lots, one that takes fewest rounds."""
    if plan.rounds_are_fixed or plan.size > 16:
        return plan.seed
    lengths = {}
    for seed in range(plan.seed, plan.seed + 8):
        history, done, everyone = _History([]), 0, list(range(plan.size))
        while tables := _strangers(replace(plan, seed=seed), everyone, history, done):
            done += 1
            for table in tables:
                history.add(table)
        lengths[seed] = done
        if done <= plan.rounds:
            break
    return min(lengths, key=lengths.__getitem__)


def _knock_out(plan: Plan, pairings: Sequence[Pairing], number: int) -> Tables:
    if number == 1:
        return bracket.first_round(plan.size, plan.table_size)
    counts = bracket.table_counts(plan.size, plan.table_size)
    through = [winner(pairing) for pairing in pairings if pairing.round == number - 1]
    return [
        [player for n in bracket.feeders(counts, number, t) if (player := through[n]) is not None]
        for t in range(counts[number - 1])
    ]


def _circle(size: int, done: int) -> Tables:
    """The circle method, in which everyone's seat alternates as far as it can."""
    ring = size - 1 + size % 2
    tables = []
    for player in range(ring):
        other = (done - player) % ring
        if other == player:
            tables.append([player] if ring == size else [player, ring][:: 1 if done % 2 else -1])
        elif (other - player) % ring % 2:
            tables.append([player, other])
    return sorted(tables, key=len, reverse=True)


def _strangers(plan: Plan, present: list[int], history: _History, done: int) -> Tables:
    """Tables at which as many as can be meet for the first time, until all have met."""
    unmet = [pair for pair in combinations(present, 2) if not history.met[pair]]
    if not unmet:
        return []
    everyone = range(plan.size)
    costs = [[met and 100 + met for met in (history.met[a, b] for b in everyone)] for a in everyone]
    lots = Random(f"{plan.seed} {done}")
    # Two who have yet to meet must not be the ones who sit out.
    order = sorted(lots.sample(present, len(present)), key=lambda player: player not in unmet[0])
    for a, b in permutations(unmet[0]):
        costs[a][b] = -1
    return _larger_tables(plan, order, history, costs, lots, keep=unmet[0])


def _swiss(
    plan: Plan, pairings: Sequence[Pairing], present: list[int], history: _History
) -> Tables:
    rows = standings("swiss", plan.size, pairings)
    # In twelfths, so that the costs are whole numbers.
    points = {row.player: round(12 * row.points) for row in rows}
    order = sorted(present, key=lambda player: (-points[player], player))
    costs = [
        [
            _REPEAT * history.met[a, b] ** 2 + _POINTS_APART * (points[a] - points[b]) ** 2
            for b in range(plan.size)
        ]
        for a in range(plan.size)
    ]
    if plan.table_size == 2:
        tables = _matched(order, points, history, costs)
    else:
        tables = _larger_tables(plan, order, history, costs, Random(f"{plan.seed} {len(pairings)}"))
    return sorted(tables, key=lambda table: (len(table) == 1, min(map(order.index, table))))


def _matched(
    order: list[int], points: dict[int, int], history: _History, costs: grouping.Costs
) -> Tables:
    """The cheapest pairs. Among those level on points, the top half meets the bottom half."""
    import networkx  # here, since it takes 13 MB and only a Swiss needs it

    level, lead = Counter(points[player] for player in order), list(map(history.lead, order))
    graph, nobody = networkx.Graph(), -1
    for (i, a), (j, b) in combinations(enumerate(order), 2):
        clash = min(abs(lead[i]), abs(lead[j])) if lead[i] * lead[j] > 0 else 0
        seats = _LOPSIDED_SEATS * (clash - 1) if clash > 1 else _SAME_SEAT_DUE * clash
        apart = level[points[a]] // 2 if points[a] == points[b] else 1
        graph.add_edge(a, b, weight=costs[a][b] + seats + abs(j - i - apart))
    if len(order) % 2:
        for above, player in enumerate(reversed(order)):
            too_good = _POINTS_APART * (points[player] - points[order[-1]]) ** 2 * 4 + 100 * above
            graph.add_edge(player, nobody, weight=_SECOND_BYE * history.byes[player] + too_good)
    pairs = networkx.min_weight_matching(graph)
    return [[player for player in pair if player != nobody] for pair in pairs]


def _larger_tables(
    plan: Plan,
    order: list[int],
    history: _History,
    costs: grouping.Costs,
    lots: Random,
    keep: Collection[int] = (),
) -> Tables:
    """Byes go to the last in `order` of those who have had fewest, and never to those to `keep`."""
    sizes = grouping.table_sizes(len(order), plan.least, plan.table_size)
    ranked = sorted(order, key=lambda player: (player not in keep, -history.byes[player]))
    resting = ranked[sum(sizes) :]
    playing = [player for player in order if player not in resting]
    best = grouping.group(playing, sizes, costs)
    for _ in range(min(_EFFORT // len(playing) ** 2, _MOST_STARTS)):
        if not any(history.met[a, b] for table in best for a, b in combinations(table, 2)):
            break
        other = grouping.group(lots.sample(playing, len(playing)), sizes, costs)
        best = min(best, other, key=lambda tables: grouping.total_cost(tables, costs))
    return best + [[player] for player in resting]
