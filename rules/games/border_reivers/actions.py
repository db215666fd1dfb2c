"""What an army can do with its action: where each is allowed, why not elsewhere, and its effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.games.border_reivers import forces, island
from rules.games.border_reivers.state import CASTLE, FORTS, TOWER, Acting, At, March, Settlement
from rules.games.border_reivers.wording import armies_in_words
from rules.record import spoken, who


@dataclass(frozen=True)
class Work:
    """An action that is done where the armies stand. `do` returns the deed in words."""

    label: str
    purpose: str
    armies: int
    against: Callable[[At, int, str], str]
    do: Callable[[Acting, int, str], str]
    # Armies that settle become the settlement.
    settles: bool = False


def ready_by_tile(at: At, seat: int) -> dict[str, int]:
    """How many of the seat's armies have yet to act, on each tile that has any."""
    tiles = [army.tile for army in forces.regulars(at, seat) if not army.spent]
    return {tile: tiles.count(tile) for tile in sorted(set(tiles), key=island.place)}


def routes(at: At, seat: int, start: str) -> dict[str, list[island.Route]]:
    return island.routes(at, start, forces.hostile(at, seat))


def march_moves(at: At, seat: int) -> Iterator[str]:
    """A march takes the cheapest path. An attack may name another way in, for its retreat."""
    hostile = forces.hostile(at, seat)
    for start, ready in ready_by_tile(at, seat).items():
        found = island.routes(at, start, hostile)
        for goal in sorted(found, key=island.place):
            entries = list(dict.fromkeys(path[-2] for _, path in found[goal]))
            detours = entries[1:] if goal in hostile else ()
            for number in range(1, ready + 1):
                yield f"move {start} {goal} {number}"
                yield from (f"move {start} {goal} {number} via-{entry}" for entry in detours)


def work_moves(at: At, seat: int) -> Iterator[str]:
    return (f"{verb} {tile}" for verb in WORKS for tile in sites(at, seat, verb))


def sites(at: At, seat: int, verb: str) -> list[str]:
    work = WORKS[verb]
    manned = (tile for tile, ready in ready_by_tile(at, seat).items() if ready >= work.armies)
    return [tile for tile in manned if not work.against(at, seat, tile)]


def why_not_march(at: At, seat: int, start: str, goal: str, number: int) -> str:
    if reason := _why_not_acting(at, seat, start, max(1, number)):
        return reason
    if not number or start == goal:
        return "A march takes at least one army to another tile."
    if goal in routes(at, seat, start):
        return "" if goal in forces.hostile(at, seat) else "Only an attack can name its way in."
    if goal in island.routes(at, start, ()):
        return f"An enemy is in the way: a march must stop there before it reaches {goal}."
    if island.border(start, goal) in at.state.mountains:
        return f"A mountain stands between {start} and {goal}."
    allowance = at.data.figures.allowance
    if (needed := island.distances(at, goal)[start]) <= allowance:
        return f"{goal} is too far this turn: a tile's new cost counts from the next."
    return f"Reaching {goal} from {start} costs {needed}, and an army has {allowance} points."


def why_not_work(at: At, seat: int, verb: str, tile: str) -> str:
    work = WORKS[verb]
    return _why_not_acting(at, seat, tile, work.armies) or work.against(at, seat, tile)


def march(play: Acting, seat: int, start: str, goal: str, number: int, via: str = "") -> None:
    path = next(path for _, path in routes(play, seat, start)[goal] if via in ("", path[-2]))
    attack = goal in forces.hostile(play, seat)
    for army in forces.ready(play, seat, start)[:number]:
        army.tile, army.spent = goal, True
    play.state.clans[seat].deeds.marches.append(March(seat, path))
    against = f", against {who(forces.enemy_on(play, seat, goal))}" if attack else ""
    play.say(f"{who(seat)} marches {armies_in_words(number)} from {start} to {goal}{against}.")


def do_work(play: Acting, seat: int, verb: str, tile: str) -> None:
    work = WORKS[verb]
    for army in forces.ready(play, seat, tile)[: work.armies]:
        army.spent = True
        if work.settles:
            play.state.armies.remove(army)
    play.state.clans[seat].deeds.works.append(tile)
    play.use(verb)
    play.say(f"{who(seat)} {work.do(play, seat, tile)}.")


def _why_not_acting(at: At, seat: int, tile: str, needed: int) -> str:
    ready = len(forces.ready(at, seat, tile))
    if ready >= needed:
        return ""
    if not forces.armies(at, seat, tile):
        return f"You have no army on {tile}."
    if not ready:
        return f"No army on {tile} has an action left this turn."
    return f"That takes {needed} armies, and only {ready} on {tile} can still act."


def _why_not_cultivating(at: At, seat: int, tile: str) -> str:
    if tile in at.state.turn.old_faces:
        return f"{tile} has already been cultivated this turn."
    if not at.data.terrain[at.state.land[tile]].becomes:
        return f"{tile} cannot be cultivated any further."
    return ""


def _why_not_tower(at: At, seat: int, tile: str) -> str:
    state = at.state
    if at.data.terrain[state.land[tile]].kind == "hills":
        return "No fort can be built on the mine."
    if tile in state.settlements:
        return f"No fort can be built in a {state.settlements[tile].kind}."
    if tile in state.forts:
        return f"{tile} already has a {FORTS[state.forts[tile]]}."
    if list(state.forts.values()).count(TOWER) >= at.data.stock.towers:
        return f"All {at.data.stock.towers} towers are on the board."
    return ""


def _why_not_castle(at: At, seat: int, tile: str) -> str:
    state = at.state
    if state.forts.get(tile) != TOWER:
        return f"A castle replaces a tower, and {tile} has none."
    if tile in state.turn.new_towers:
        return "A tower cannot become a castle in the turn it was built."
    if list(state.forts.values()).count(CASTLE) >= at.data.stock.castles:
        return f"All {at.data.stock.castles} castles are on the board."
    return ""


def _why_not_town(at: At, seat: int, tile: str) -> str:
    if tile in at.state.settlements:
        return f"{tile} already has a {at.state.settlements[tile].kind}."
    if island.face(at, tile) != "plains-1":
        return "A town needs plains that showed 1 when your turn began."
    if not forces.has_spare_town(at, seat):
        return f"All {at.data.stock.towns} of your towns are on the board."
    if len(forces.regulars(at, seat)) == 1 and not forces.cities(at, seat):
        return "That is your last army and you have no city: you would be out of the game."
    return ""


def _why_not_city(at: At, seat: int, tile: str) -> str:
    if tile not in forces.towns(at, seat):
        return f"A city replaces a town of yours, and {tile} has none."
    if tile in at.state.turn.new_towns:
        return "A town cannot become a city in the turn it was founded."
    if len(forces.cities(at, seat)) >= at.data.stock.cities:
        return f"All {at.data.stock.cities} of your cities are on the board."
    return ""


def _cultivate(play: Acting, seat: int, tile: str) -> str:
    state = play.state
    state.turn.old_faces[tile] = state.land[tile]
    state.land[tile] = play.data.terrain[state.land[tile]].becomes
    return f"cultivates {tile} to {spoken(state.land[tile])}"


def _build_tower(play: Acting, seat: int, tile: str) -> str:
    play.state.forts[tile] = TOWER
    play.state.turn.new_towers.append(tile)
    return f"builds a tower on {tile}"


def _build_castle(play: Acting, seat: int, tile: str) -> str:
    play.state.forts[tile] = CASTLE
    return f"builds a castle on {tile}"


def _found_town(play: Acting, seat: int, tile: str) -> str:
    play.state.settlements[tile] = Settlement(seat)
    play.state.turn.new_towns.append(tile)
    fort = play.state.forts.pop(tile, None)
    return f"founds a town on {tile}" + (f", pulling down its {FORTS[fort]}" if fort else "")


def _found_city(play: Acting, seat: int, tile: str) -> str:
    play.state.settlements[tile].city = True
    return f"makes {tile} a city"


WORKS = {
    "cultivate": Work(
        "Cultivate", "It lowers the cost; towns need plains 1.", 1, _why_not_cultivating, _cultivate
    ),
    "town": Work(
        "Found a town", "One army becomes the town.", 1, _why_not_town, _found_town, settles=True
    ),
    "city": Work(
        "Found a city", "Two armies become the city.", 2, _why_not_city, _found_city, settles=True
    ),
    "tower": Work("Build a tower", "Its defenders get +1.", 1, _why_not_tower, _build_tower),
    "castle": Work("Build a castle", "Its defenders get +2.", 2, _why_not_castle, _build_castle),
}
