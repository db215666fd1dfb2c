"""What a move would let the next player close by laying a tile in a notch or a hole."""

from msgspec.structs import replace

from rules.games.north_river import actions
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import FACING, Side, Space, table_of
from rules.games.north_river.state import At, Tile
from rules.games.north_river.strategy.rating import gain_by_placing, road_of
from rules.games.north_river.turn import Place


def risk(at: At, seat: int, move: str) -> float:
    """The points that the next player can expect from that."""
    tiles = _tiles_after(at, move)
    # The ratings already count an area that a road alone would close.
    if (enclosure := enclosure_of(tiles)).closed or enclosure.closable():
        return 0
    after = At(at.game, at.players, at.options, replace(at.state, tiles=tiles), out=at.out)
    notches = [space for space in table_of(tiles).spaces.values() if len(space.borders) > 2]
    return max((_gain(after, at.seats_after(seat)[0], notch) for notch in notches), default=0)


def _gain(at: At, seat: int, space: Space) -> float:
    stack, held = at.state.stack, at.state.players[seat].held
    fitting = [terrain for terrain in at.data.terrains if not actions.clash(at, terrain, space)]
    drawn = sum(stack[terrain] for terrain in fitting) / max(1, at.state.tiles_left)
    chance = 1 if any(terrain in held for terrain in fitting) else drawn
    return chance and chance * gain_by_placing(at, fitting[0], space, mate=False)


def _tiles_after(at: At, move: str) -> dict[int, Tile]:
    tiles, step, table = at.state.tiles, at.steps[-1], table_of(at.state.tiles)
    if isinstance(step, Place) and move != "keep":
        return actions.with_tile(at, step.terrain, table.spaces[move.split()[1]], mate=False)
    if road := road_of(move):
        sides = [road]
        if across := table.neighbours[road.tile].get(road.side):
            sides.append(Side(across, FACING[road.side]))
        return tiles | {n: replace(tiles[n], roads=tiles[n].roads + side) for n, side in sides}
    return tiles
