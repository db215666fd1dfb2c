"""What the picture marks while a move is being chosen."""

from dataclasses import dataclass, field

from renderers.scene import Scene
from rules.games.north_river import scoring
from rules.games.north_river.data import Box
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import Cell, Side, table_of
from rules.games.north_river.state import State
from rules.games.north_river.turn import Carry, Place, Regroup, Work


@dataclass(frozen=True)
class Marking:
    spaces: dict[Cell, str] = field(default_factory=dict)
    tiles: tuple[int, ...] = ()
    # What each road would score or, below zero, leave to the next player.
    roads: dict[Side, int] = field(default_factory=dict)
    picked: Cell | None = None
    road: Side | None = None
    # The terrain to show on the picked space.
    laying: str = ""


def marking(box: Box, scene: Scene[State]) -> Marking:
    view, state = scene.view, scene.view.board
    if not scene.choosing or not view.moves:
        return Marking()
    match view.steps[-1], scene.picked:
        case Place(terrain=terrain), ("place", name, *_):
            return Marking(picked=table_of(state.tiles).spaces[name].cell, laying=terrain)
        case Place(), _:
            spaces = table_of(state.tiles).spaces
            names = (move.split()[1] for move in view.moves if move != "keep")
            return Marking(spaces={spaces[name].cell: name for name in names})
        case Work(), ("work", number, *rest):
            return _on_tile(box, state, int(number), rest)
        case Work(), _:
            return Marking(roads=scoring.closing_roads(box, state.tiles))
        case Carry(start=start), picked:
            ends = picked[1:] or (move.split()[1] for move in view.moves)
            return Marking(tiles=tuple(map(int, ends)), picked=_cell(state, start))
        case Regroup(tile=number), _:
            return Marking(picked=_cell(state, number))
    return Marking()


def _cell(state: State, number: int) -> Cell:
    return state.tiles[number].x, state.tiles[number].y


def _on_tile(box: Box, state: State, number: int, words: list[str]) -> Marking:
    sides = [road for road in enclosure_of(state.tiles).gaps if road.tile == number]
    chosen = None
    match words:
        case ["road", side]:
            sides = [chosen := Side(number, side[0])]
        case [verb, *_] if verb != "road":
            sides = []
    roads = {
        road: scoring.road_score(box, state.tiles, road)
        or -scoring.exposed_score(box, state.tiles, road)[0]
        for road in sides
    }
    return Marking(roads=roads, picked=_cell(state, number), road=chosen)
