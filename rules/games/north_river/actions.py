"""The things a player can do: where each is allowed, and what it does."""

from collections.abc import Iterator

from rules.games.north_river import products, scoring
from rules.games.north_river.data import Box
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import FACING, SIDES, Side, Space, Table, table_of, walk
from rules.games.north_river.state import Acting, Area, At, Product, State, Tile, is_herb
from rules.record import counted, listed, spoken, who

_MOST_NAMED = 8


def clash(at: At, terrain: str, space: Space) -> int | None:
    """The tile of the opposite colour that bars this terrain from a space."""
    opposite, tiles = at.data.terrains[terrain].opposite, at.state.tiles
    return next((tile for tile, _ in space.borders if tiles[tile].terrain == opposite), None)


def spaces_for(at: At, terrain: str) -> list[str]:
    spaces = table_of(at.state.tiles).spaces
    return [name for name, space in spaces.items() if not clash(at, terrain, space)]


def playable_held(at: At, seat: int) -> list[str]:
    held = at.state.players[seat].held
    return [terrain for terrain in at.data.terrains if terrain in held and spaces_for(at, terrain)]


def has_room(box: Box, tile: Tile, item: str) -> bool:
    return tile.items.get(item, 0) < box.supply.most_of_a_kind or is_herb(item)


def destinations(
    at: At, table: Table, seat: int, start: int, item: str
) -> Iterator[tuple[int, int]]:
    """The tiles to which the seat can afford to move an item, and the cost of each."""
    tiles, coins = at.state.tiles, at.state.players[seat].coins
    for number, steps in walk(tiles, table, start):
        if (cost := steps * at.data.prices.step) > coins:
            return
        if has_room(at.data, tiles[number], item):
            yield number, cost


def work_moves(at: At, seat: int) -> list[str]:
    """Every way to work one tile."""
    table, may_group = table_of(at.state.tiles), at.state.tiles_left > 0
    moves = []
    for number, tile in at.state.tiles.items():
        if tile.locked:
            continue
        moves += [f"work {number} road {SIDES[side]}" for side in SIDES if side not in tile.roads]
        moves += [f"work {number} move {item}" for item in _movable(at, table, seat, number)]
        if may_group and not _as_laid(at.data, tile):
            makeable = products.makeable(at.data, tile.loose)
            moves += [f"work {number} make {each.words}" for each in makeable]
            moves += dict.fromkeys(f"work {number} regroup {each.words}" for each in tile.products)
    return moves


def _movable(at: At, table: Table, seat: int, start: int) -> list[str]:
    """The loose items that have a destination. Nearly always, the nearest tile has room."""
    tiles, box = at.state.tiles, at.data
    nearest, steps = next(walk(tiles, table, start), (None, 0))
    if nearest is None or steps * box.prices.step > at.state.players[seat].coins:
        return []
    return [
        item
        for item in tiles[start].loose
        if has_room(box, tiles[nearest], item) or any(destinations(at, table, seat, start, item))
    ]


def _as_laid(box: Box, tile: Tile) -> bool:
    """A terrain's own herb and animal make nothing, and most tiles hold no more."""
    terrain = box.terrains[tile.terrain]
    return tile.items.keys() <= {terrain.animal, terrain.herb}


def named(area: list[int]) -> str:
    if len(area) > _MOST_NAMED:
        return f"an area of {len(area)} tiles"
    return f"{'tiles' if area[1:] else 'tile'} {listed(area)}"


def draw(play: Acting, seat: int) -> str:
    stack = play.state.stack
    terrain = play.chance.pick([terrain for terrain in stack for _ in range(stack[terrain])])
    stack[terrain] -= 1
    last = "" if play.state.tiles_left else " It is the last: tile laying ends with this round."
    play.say(f"{who(seat)} draws {terrain}.{last}")
    return terrain


def keep(play: Acting, seat: int, terrain: str) -> None:
    play.state.players[seat].held.append(terrain)
    play.use("keep")
    why = "" if spaces_for(play, terrain) else ", which fits nowhere"
    play.say(f"{who(seat)} keeps the {terrain} tile{why}.")


def with_tile(at: At, terrain: str, space: Space, mate: bool) -> dict[int, Tile]:
    """The tiles and one more, with its herb, its animal and the roads already beside its space."""
    kind, tiles = at.data.terrains[terrain], at.state.tiles
    roads = "".join(FACING[side] for tile, side in space.borders if side in tiles[tile].roads)
    new = Tile(terrain, *space.cell, {kind.animal: 1 + mate, kind.herb: 1}, roads)
    return tiles | {len(tiles) + 1: new}


def place(play: Acting, seat: int, terrain: str, name: str, mate: bool) -> None:
    state, space = play.state, table_of(play.state.tiles).spaces[name]
    state.tiles = with_tile(play, terrain, space, mate)
    number = state.players[seat].last.laid = len(state.tiles)
    where = "".join(f", {SIDES[side]} of {tile}" for tile, side in space.borders[:1])
    play.say(f"{who(seat)} lays {terrain} as tile {number}{where}.")
    if mate:
        play.use("mate")
        paid = _pay(state, seat, play.data.prices.mate)
        play.say(
            f"{who(seat)} pays {paid} for a mate for its {play.data.terrains[terrain].animal}."
        )
    if _score_closed_area(play, seat):
        play.use("closing by a tile")


def build_road(play: Acting, seat: int, road: Side) -> None:
    state = play.state
    state.tiles[road.tile].roads += road.side
    if across := table_of(state.tiles).neighbours[road.tile].get(road.side):
        state.tiles[across].roads += FACING[road.side]
    state.roads_left -= 1
    state.players[seat].last.road = (road.tile, road.side)
    play.say(f"{who(seat)} builds a road on the {SIDES[road.side]} side of tile {road.tile}.")
    _score_closed_area(play, seat)


def move_item(play: Acting, seat: int, item: str, start: int, end: int) -> None:
    state = play.state
    cost = dict(destinations(play, table_of(state.tiles), seat, start, item))[end]
    here, there = state.tiles[start].items, state.tiles[end].items
    here[item] -= 1
    if not here[item]:
        del here[item]
    there[item] = there.get(item, 0) + 1
    state.players[seat].last.worked = (start, end)
    play.use("move")
    paid = _pay(state, seat, cost)
    play.say(f"{who(seat)} moves 1 {spoken(item)} from tile {start} to tile {end}, for {paid}.")


def make(play: Acting, seat: int, number: int, words: str) -> None:
    tile = play.state.tiles[number]
    made = next(each for each in products.makeable(play.data, tile.loose) if each.words == words)
    tile.products.append(made)
    play.state.players[seat].last.worked = (number,)
    play.use("make")
    items = listed(map(spoken, made.items))
    play.say(f"{who(seat)} makes {spoken(made.name)} on tile {number}, from {items}.")


def ungroup(play: Acting, seat: int, number: int, words: str) -> Product:
    tile = play.state.tiles[number]
    undone = next(each for each in tile.products if each.words == words)
    tile.products.remove(undone)
    play.state.players[seat].last.worked = (number,)
    play.use("regroup")
    play.say(f"{who(seat)} breaks up the {spoken(undone.name)} on tile {number}.")
    return undone


def give_birth(play: Acting) -> None:
    """Each pair of animals that has no young one gets one."""
    for number, tile in play.state.tiles.items():
        for animal in tile.breeding:
            tile.items[animal] += 1
            play.use("birth")
            play.say(f"The {animal} pair on tile {number} has a young one.")


def _pay(state: State, seat: int, coins: int) -> str:
    state.players[seat].coins -= coins
    state.bank += coins
    return counted(coins, "coin")


def _score_closed_area(play: Acting, seat: int) -> bool:
    """One road or tile can close only one area."""
    state, area = play.state, enclosure_of(play.state.tiles).closed
    if not area:
        return False
    tally = scoring.tally(play.data, (state.tiles[number] for number in area))
    for number in area:
        state.tiles[number].locked = True
    state.areas.append(Area(seat, tuple(area), tally.points, tally.products))
    reward = min(play.data.prices.area_reward, state.bank)
    state.bank -= reward
    state.players[seat].coins += reward

    short = "" if reward == play.data.prices.area_reward else " (the bank has no more)"
    gains = f"{tally.points} points and {counted(reward, 'coin')}{short}"
    play.say(f"{who(seat)} closes {named(area)}, for {gains}:")
    for what, points in tally.lines.items():
        play.say(f"+{points} for {what}")
    for feature in (*tally.products, "area of several tiles" if area[1:] else "area of one tile"):
        play.use(feature)
    return True
