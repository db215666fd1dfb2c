"""The table in words."""

from collections import Counter

from rules.games.north_river import scoring
from rules.games.north_river.data import Box
from rules.games.north_river.state import State, Tile
from rules.games.north_river.turn import Place
from rules.games.north_river.wording import contents
from rules.record import counted, listed, spoken, who
from rules.view import View

_LONGEST = 3000
_KEY = (
    "Each tile: number, terrain, steps north or south and east or west of tile 1, sides with a"
    " road. It holds its own animal and herb unless others are named."
)


def in_hand(view: View[State]) -> Place | None:
    """The step at which a tile waits to be laid."""
    step = view.steps[-1] if view.steps else None
    return step if isinstance(step, Place) else None


def board(box: Box, view: View[State]) -> str:
    state = view.board
    head = [_supplies(view), *(_player(box, state, seat) for seat in range(view.players))]
    if not state.tiles:
        return "\n".join([*head, "The table is empty."])
    takers = {number: area.seat for area in state.areas for number in area.tiles}
    lines = {
        number: _tile(number, tile, takers.get(number)) for number, tile in state.tiles.items()
    }
    head += ["", _KEY]
    room = _LONGEST - len("\n".join([*head, *lines.values()])) - len(": …") * len(lines)
    for number, tile in state.tiles.items():
        terrain = box.terrains[tile.terrain]
        if not tile.locked and tile.items != {terrain.animal: 1, terrain.herb: 1}:
            items = contents(tile)
            room -= len(items)
            lines[number] += f": {items if room >= 0 else '…'}"
    return "\n".join([*head, *lines.values()])


def summary(box: Box, view: View[State]) -> str:
    state = view.board
    locked = sum(tile.locked for tile in state.tiles.values())
    scores = listed(f"{who(seat)} {n}" for seat, n in enumerate(scoring.scores(box, state)))
    return (
        f"North River: {counted(len(state.tiles), 'tile')} on the table, {locked} locked,"
        f" and {state.tiles_left} in the stack. Scores: {scores}."
    )


def hand(view: View[State]) -> str:
    if view.seat is None:
        return ""
    player = view.board.players[view.seat]
    return f"You have {counted(player.coins, 'coin')} and hold {_held(player.held)}."


def _supplies(view: View[State]) -> str:
    state = view.board
    stack = listed(f"{count} {terrain}" for terrain, count in state.stack.items() if count)
    step = in_hand(view)
    laying = f" {who(step.seat)} is laying {spoken(step.terrain)}." if step else ""
    return f"Stack: {stack or 'empty'}. Roads left: {state.roads_left}. Bank: {state.bank}.{laying}"


def _player(box: Box, state: State, seat: int) -> str:
    player, points = state.players[seat], counted(scoring.scores(box, state)[seat], "point")
    held = f"; holds {_held(player.held)}" if player.held else ""
    return f"{who(seat)}: {points}, {counted(player.coins, 'coin')}{held}"


def _held(tiles: list[str]) -> str:
    return listed(f"{count} {terrain}" for terrain, count in Counter(tiles).items()) or "no tile"


def _tile(number: int, tile: Tile, taker: int | None) -> str:
    north = f"{abs(tile.y)}{'ns'[tile.y > 0]}" if tile.y else ""
    east = f"{abs(tile.x)}{'we'[tile.x > 0]}" if tile.x else ""
    start = f"{number} {tile.terrain} {north + east or 'centre'}"
    if taker is not None:
        return f"{start} won {who(taker)}"
    sides = "".join(side for side in "nesw" if side in tile.roads).upper()
    return f"{start} {sides}".rstrip()
