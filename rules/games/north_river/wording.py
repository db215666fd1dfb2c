"""How moves are offered."""

import re

from rules.games.north_river import actions, scoring
from rules.games.north_river.data import Recipe
from rules.games.north_river.enclosure import Enclosure, enclosure_of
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
SCORES_NOW = "★ Scores now"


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
    points = placing_score(at, terrain, word)
    return Word(f"{word} ★ scores {points}" if points else word)


def placing_name(at: At, seat: int, terrain: str, words: Words) -> str:
    if words[0] != "place":
        return ""
    price = counted(at.data.prices.mate, "coin")
    can_pay = at.state.players[seat].coins >= at.data.prices.mate
    mate = f" with a mate ({price})" if "mate" in words else " with no mate" * can_pay
    if words[1] == FIRST_SPACE:
        return f"Lay it{mate}"
    points = placing_score(at, terrain, words[1])
    return f"Lay at {words[1]}{mate}" + (
        f" ★ scores {points}" if points and "mate" not in words else ""
    )


def scoring_spaces(at: At, terrain: str) -> dict[str, int]:
    """The spaces where the tile would close an area, best first."""
    scored = {space: placing_score(at, terrain, space) for space in actions.spaces_for(at, terrain)}
    return {space: n for space, n in sorted(scored.items(), key=lambda each: -each[1]) if n}


def placing_score(at: At, terrain: str, name: str) -> int:
    """The points for the area that a tile would close by filling a hole; 0 if it closes none."""
    space = table_of(at.state.tiles).spaces[name]
    if len(space.borders) < len(SIDES):
        return 0
    tiles = actions.with_tile(at, terrain, space, mate=False)
    return scoring.tally(at.data, (tiles[number] for number in enclosure_of(tiles).closed)).points


def before_placing(at: At, terrain: str, words: Words) -> str:
    notes, scoring_now = [], scoring_spaces(at, terrain)
    if words == ("keep",):
        cost = counted(-at.data.points.held_tile, "point")
        notes.append(f"A tile still held at the end costs {cost}.")
    best = next(iter(scoring_now), None)
    if best and scoring_now[best] > scoring_now.get("".join(words[1:2]), 0):
        notes.append(f"⚠ Laying it at {best} would score {scoring_now[best]} points now.")
    return " ".join(notes)


def work_prompt(at: At) -> str:
    kinds = "build a road or move an item"
    if at.state.tiles_left:
        kinds = "build a road, move an item, or make or regroup a product"
    chance = " A road marked ★ closes an area." if enclosure_of(at.state.tiles).closable() else ""
    return f"Work one tile: {kinds}.{chance}"


def work_question(at: At, picked: Words) -> str:
    match picked[1:]:
        case ():
            enclosure = enclosure_of(at.state.tiles)
            safe = {road.tile for road in enclosure.gaps if _is_safe(enclosure, road)}
            risky = any(road.tile not in safe for road in enclosure.gaps)
            return "Which tile?" + (" One marked ⚠ has no safe road." if risky else "")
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


def work_name(at: At, words: Words) -> str:
    _, number, verb, *rest = words
    labels = [work_word(at, words[:n], words[n]).label for n in range(3, len(words))]
    if verb == "road":
        side, *marks = labels[0].split(" ", 1)
        return " ".join([f"Road {side.lower()} of {number}", *marks])
    if verb == "move":
        return f"Move {spoken(rest[0])} from {number}"
    return f"{verb.title()} on {number}: {', '.join(labels)}"


def road_shortlists(at: At) -> dict[str, list[str]]:
    """The roads that close an area, best first, and those that leave nothing new to close."""
    closing = scoring.closing_roads(at.data, at.state.tiles)
    enclosure = enclosure_of(at.state.tiles)
    roads = table_of(at.state.tiles).once_each(sorted(enclosure.gaps))
    best_first = sorted((road for road in roads if road in closing), key=lambda r: -closing[r])
    return {
        SCORES_NOW: [road_move(road) for road in best_first],
        "Safe roads": [road_move(road) for road in roads if _is_safe(enclosure, road)],
    }


def warning(at: At, road: Side | None) -> str:
    """What a move, which may be a road, would leave to the next player."""
    closing = scoring.closing_roads(at.data, at.state.tiles)
    points, area = scoring.exposed_score(at.data, at.state.tiles, road) if road else (0, [])
    warnings = []
    if area:
        warnings.append(
            f"⚠ This leaves {actions.named(area)} one road from closed, for {points} points."
        )
    if max(closing.values(), default=0) > (closing.get(road, 0) if road else 0):
        best = max(closing, key=closing.__getitem__)
        side = f"{SIDES[best.side]} of tile {best.tile}"
        warnings.append(f"⚠ A road {side} would score {closing[best]} points now.")
    return " ".join(warnings)


def _tile(at: At, number: int) -> Word:
    tiles = at.state.tiles
    gaps = [Side(number, side) for side in SIDES if side not in tiles[number].roads]
    enclosure = enclosure_of(tiles)
    closing = (scoring.road_score(at.data, tiles, road) for road in gaps if enclosure.closes(road))
    if points := max(closing, default=0):
        return Word(f"{number} ★ scores {points}")
    unsafe = "" if any(_is_safe(enclosure, road) for road in gaps) else " ⚠"
    return Word(f"{number} {tiles[number].terrain}{unsafe}")


def _is_safe(enclosure: Enclosure, road: Side) -> bool:
    return not enclosure.closes(road) and not any(enclosure.exposes(road))


def _road(at: At, road: Side) -> Word:
    side = SIDES[road.side].title()
    if points := scoring.road_score(at.data, at.state.tiles, road):
        return Word(f"{side} ★ scores {points}")
    points, _ = scoring.exposed_score(at.data, at.state.tiles, road)
    return Word(f"{side} ⚠ offers {points}" if points else side)
