"""How moves are offered."""

import re

from rules.games.north_river import actions, scoring
from rules.games.north_river.data import Recipe
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import FIRST_SPACE, SIDES, Side, table_of
from rules.games.north_river.state import At, Tile
from rules.record import counted, listed, spoken
from rules.steps import Word, Words

_LABELS = {
    "draw": "Draw a tile",
    "use": "Use a held tile",
    "skip": "Lay no tile",
    "place": "Lay it",
    "keep": "Keep it",
    "road": "Build a road",
    "move": "Move an item",
    "make": "Make a product",
    "done": "Leave them loose",
}
_TILES_IN_A_GROUP = 20
_SPACES_IN_A_GROUP = 20
_SCORING = "★ Scores now"


def plain_word(word: str) -> Word:
    return Word(_LABELS.get(word, spoken(word).capitalize()))


def road_move(road: Side) -> str:
    return f"work {road.tile} road {SIDES[road.side]}"


def needs(recipe: Recipe) -> str:
    return listed(
        f"{kinds} different {ingredient}s" if kinds > 1 else f"1 {ingredient}"
        for ingredient, kinds in recipe.needs.items()
    )


def contents(tile: Tile) -> str:
    loose = (spoken(item) + (f" ×{n}" if n > 1 else "") for item, n in tile.loose.items())
    return ", ".join([*loose, *(spoken(each.name) for each in tile.products)]) or "nothing"


def place_word(at: At, terrain: str, picked: Words, word: str) -> Word:
    if word == "mate":
        return Word(f"Add a mate ({counted(at.data.prices.mate, 'coin')})")
    if not picked or word == FIRST_SPACE:
        return plain_word(word)
    if points := placing_score(at, terrain, word):
        return Word(f"{word} ★ scores {points}", group=_SCORING)
    spaces = actions.spaces_for(at, terrain)
    first = spaces.index(word) // _SPACES_IN_A_GROUP * _SPACES_IN_A_GROUP
    run = spaces[first : first + _SPACES_IN_A_GROUP]
    return Word(word, group=f"{run[0]} to {run[-1]}")


def placing_score(at: At, terrain: str, name: str) -> int:
    """The points for the area that a tile would close by filling a hole; 0 if it closes none."""
    space = table_of(at.state.tiles).spaces[name]
    if len(space.borders) < len(SIDES):
        return 0
    tiles = actions.with_tile(at, terrain, space, mate=False)
    return scoring.tally(at.data, (tiles[number] for number in enclosure_of(tiles).closed)).points


def before_placing(at: At, words: Words) -> str:
    if words == ("keep",):
        return f"A tile still held at the end costs {counted(-at.data.points.held_tile, 'point')}."
    return ""


def work_prompt(at: At) -> str:
    kinds = "build a road or move an item"
    if at.state.tiles_left:
        kinds = "build a road, move an item, or make or regroup a product"
    chance = " A road marked ★ closes an area." if enclosure_of(at.state.tiles).closable() else ""
    return f"Work one tile: {kinds}.{chance}"


def work_question(at: At, picked: Words) -> str:
    match picked[1:]:
        case ():
            return "Which tile?"
        case (number,):
            return f"Tile {number} holds {contents(at.state.tiles[int(number)])}."
        case (_, "road"):
            return "On which side?"
        case (_, "move"):
            return "Which item?"
        case (_, _):
            return "Which product?"
    return "From which items?"


def work_word(at: At, picked: Words, word: str) -> Word:
    match picked[1:]:
        case () if picked:
            return _tile(at, int(word))
        case (number, "road"):
            return _road(at, Side(int(number), word[0]))
        case (_, "make"):
            return Word(f"{plain_word(word).label} ({at.data.recipes[word].points} points)")
        case (_, _, _):
            items = re.findall(r"[a-z]+(?:-herb)?", word)
            return Word(" + ".join(map(spoken, items)).capitalize())
    return plain_word(word)


def warning(at: At, road: Side) -> str:
    """What a road would leave to the next player."""
    closing = scoring.closing_roads(at.data, at.state.tiles)
    points, area = scoring.exposed_score(at.data, at.state.tiles, road)
    warnings = []
    if area:
        warnings.append(
            f"⚠ This leaves {actions.named(area)} one road from closed, for {points} points."
        )
    if max(closing.values(), default=0) > closing.get(road, 0):
        best = max(closing, key=closing.__getitem__)
        side = f"{SIDES[best.side]} of tile {best.tile}"
        warnings.append(f"⚠ A road {side} would score {closing[best]} points now.")
    return " ".join(warnings)


def _tile(at: At, number: int) -> Word:
    tiles = at.state.tiles
    gaps = (Side(number, side) for side in SIDES if side not in tiles[number].roads)
    if points := max(scoring.road_score(at.data, tiles, road) for road in gaps):
        return Word(f"{number} ★ scores {points}", group=_SCORING)
    first = (number - 1) // _TILES_IN_A_GROUP * _TILES_IN_A_GROUP + 1
    last = min(first + _TILES_IN_A_GROUP - 1, len(tiles))
    return Word(f"{number} {tiles[number].terrain}", group=f"Tiles {first} to {last}")


def _road(at: At, road: Side) -> Word:
    side = SIDES[road.side].title()
    if points := scoring.road_score(at.data, at.state.tiles, road):
        return Word(f"{side} ★ scores {points}")
    points, _ = scoring.exposed_score(at.data, at.state.tiles, road)
    return Word(f"{side} ⚠ offers {points}" if points else side)
