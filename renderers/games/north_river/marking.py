"""What the picture marks while a move is being chosen."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from renderers.scene import Scene
from rules.games.north_river import scoring
from rules.games.north_river.data import Box
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import STEPS, Cell, Side, table_of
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
    # The cells that the choice is about, which the picture is framed on.
    concerns: tuple[Cell, ...] = ()


def marking(box: Box, scene: Scene[State]) -> Marking:
    view, state = scene.view, scene.view.board
    if not scene.choosing or not view.moves:
        return Marking()
    match view.steps[-1], scene.picked:
        case Place(terrain=terrain), ("place", name, *_):
            cell = table_of(state.tiles).spaces[name].cell
            return Marking(picked=cell, laying=terrain, concerns=(cell,))
        case Place(), _:
            spaces = table_of(state.tiles).spaces
            names = [word for word in scene.offered if word in spaces] or [
                move.split()[1] for move in view.moves if move != "keep"
            ]
            marked = {spaces[name].cell: name for name in names}
            return Marking(spaces=marked, concerns=_with_neighbours(marked))
        case Work(), ("work", number, *rest):
            return _on_tile(box, state, int(number), rest)
        case Work(), _:
            return _any_tile(box, state, [int(word) for word in scene.offered if word.isdecimal()])
        case Carry(start=start), picked:
            words = picked[1:] or [word for word in scene.offered if word.isdecimal()]
            ends = tuple(map(int, words or (move.split()[1] for move in view.moves)))
            cells = tuple(_cell(state, number) for number in (start, *ends))
            return Marking(tiles=ends, picked=cells[0], concerns=cells)
        case Regroup(tile=number), _:
            return Marking(picked=_cell(state, number), concerns=(_cell(state, number),))
    return Marking()


def _cell(state: State, number: int) -> Cell:
    return state.tiles[number].x, state.tiles[number].y


def _with_neighbours(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple((x + across, y + down) for x, y in cells for across, down in STEPS.values())


def _any_tile(box: Box, state: State, offered: list[int]) -> Marking:
    """Tiles are outlined only where the page offers some of them and not the rest."""
    unlocked = [number for number, tile in state.tiles.items() if not tile.locked]
    closing = scoring.closing_roads(box, state.tiles)
    return Marking(
        tiles=tuple(offered) if len(offered) < len(unlocked) else (),
        roads={road: closing[road] for road in table_of(state.tiles).once_each(closing)},
        concerns=tuple(_cell(state, number) for number in offered or unlocked),
    )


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
    cell = _cell(state, number)
    return Marking(roads=roads, picked=cell, road=chosen, concerns=(cell,))
