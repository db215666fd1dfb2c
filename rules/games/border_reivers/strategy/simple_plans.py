"""Single-minded ways to play, which the computer must beat."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rules.games.border_reivers import forces, island, muster
from rules.games.border_reivers.state import At
from rules.games.border_reivers.turn import Actions
from rules.strategy import Rater


class Post(NamedTuple):
    """So many armies go to a tile, and do the first of `works` that they can."""

    tile: str
    armies: int
    works: tuple[str, ...] = ()


_SETTLE = ("city", "town", "cultivate")
_ALL = 99
# After this round a plan saves its gold, or its game might never end.
_LAST_STAKE = 15


def _second_city(at: At, seat: int) -> list[Post]:
    if len(forces.cities(at, seat)) > 1:
        return []
    if towns := forces.towns(at, seat):
        return [Post(towns[0], 2, _SETTLE)]
    home, inland = (island.distances(at, t) for t in (at.state.clans[seat].start, _mine(at)))
    land = at.state.land
    sites = [t for t in land if land[t].startswith("plains") and t not in at.state.settlements]
    site = min(sites, key=lambda tile: (home[tile], land[tile], -inland[tile]), default="")
    return [Post(site, 3, _SETTLE)] if site else []


def _mine(at: At) -> str:
    return island.mine(at) or at.state.clans[0].start


def _settle(at: At, seat: int) -> list[Post]:
    return [*_second_city(at, seat), Post(_mine(at), _ALL)]


def _turtle(at: At, seat: int) -> list[Post]:
    return [*_second_city(at, seat), *(Post(city, 1) for city in forces.cities(at, seat))]


def _dig(at: At, seat: int) -> list[Post]:
    return [Post(at.state.clans[seat].start, 1), Post(_mine(at), _ALL)]


def _rush(at: At, seat: int) -> list[Post]:
    away = island.distances(at, at.state.clans[seat].start)
    homes = [tile for tile, held in at.state.settlements.items() if held.seat != seat]
    targets = homes or sorted(forces.hostile(at, seat))
    return [Post(min(targets, key=away.__getitem__), _ALL)]


def _copy(at: At, seat: int) -> list[Post]:
    """Do as the last clan did, on the tiles that lie to this one as theirs do to them."""
    rival = at.seats_after(seat)[-2]
    if at.state.turn.round == 1 and rival > seat:
        return _settle(at, seat)
    ours, theirs = (island.distances(at, at.state.clans[each].start) for each in (seat, rival))
    inland, posts = island.distances(at, _mine(at)), []

    def twin(tile: str) -> str:
        def unlike(other: str) -> int:
            near, far = ours[other] - theirs[tile], theirs[other] - ours[tile]
            return 2 * abs(near) + abs(far) + abs(inland[other] - inland[tile])

        return min(at.state.land, key=unlike)

    for tile in forces.cities(at, rival) + forces.towns(at, rival):
        if twin(tile) not in forces.cities(at, seat):
            posts.append(Post(twin(tile), 3 - (twin(tile) in at.state.settlements), _SETTLE))
    return posts + [
        Post(twin(army.tile), 1, _SETTLE * (at.state.land[army.tile] == "plains-1"))
        for army in forces.regulars(at, rival)
    ]


def _order(at: At, seat: int, posts: Sequence[Post], moves: Sequence[str]) -> str:
    free = forces.regulars(at, seat)
    for tile, number, works in posts:
        away = island.distances(at, tile)
        free.sort(key=lambda army: away[army.tile])
        ready, free = [army.tile for army in free[:number] if not army.spent], free[number:]
        wanted = [f"{verb} {tile}" for verb in works if tile in ready]
        for start in dict.fromkeys(ready):
            reach = island.routes(at, start, forces.hostile(at, seat))
            goal = min(reach, key=away.__getitem__, default=start)
            if away[goal] < away[start]:
                wanted.append(f"move {start} {goal} {ready.count(start)}")
        if legal := [move for move in wanted if move in moves]:
            return legal[0]
    return ""


def _follow(
    posts: Callable[[At, int], list[Post]], prize: str, at: At, seat: int, moves: Sequence[str]
) -> list[float]:
    """`prize` is what it stakes its gold on, whenever that is enough to be sure of winning."""
    step, state = at.steps[-1], at.state
    wanted = ["end", "roll", "burn", "discard", "take reiving-party", "take insurrection"]
    if isinstance(step, Actions):
        wanted.append(_order(at, seat, posts(at, seat), moves))
    elif (
        isinstance(step, muster.Muster)
        and not state.turn.stakes
        and state.turn.round <= _LAST_STAKE
    ):
        wanted += [f"{prize} {city} {muster.HIGHEST_STAKE}" for city in forces.cities(at, seat)]

    def rating(move: str) -> float:
        if move.startswith("play") and "saboteurs" not in move:
            return len(wanted) - 1.5 if isinstance(step, Actions) else len(wanted)
        if move in wanted:
            return wanted.index(move)
        return -1 + 0.5 * (move.endswith(" out") or move == "stand")

    return [rating(move) for move in moves]


SIMPLE_PLANS: Mapping[str, Rater] = {
    "hoard": partial(_follow, lambda at, seat: [], ""),
    "settle": partial(_follow, _settle, ""),
    "turtle": partial(_follow, _turtle, ""),
    "dig": partial(_follow, _dig, ""),
    "rush": partial(_follow, _rush, "army"),
    "cards": partial(_follow, _turtle, "card"),
    # The built-in plan would set a stake and never roll, since that costs gold.
    "greedy": partial(_follow, lambda at, seat: [Post(_mine(at), _ALL)], ""),
    "copy": partial(_follow, _copy, ""),
}
