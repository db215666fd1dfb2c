"""Why a typed move cannot be played. The words may be any at all."""

import re
from collections.abc import Iterable, Sequence

from rules.games.north_river import actions, products, wording
from rules.games.north_river.grid import SIDES, beyond, table_of, walk
from rules.games.north_river.state import At, Product
from rules.record import counted, listed, spoken
from rules.steps import Words

_HOW_TO_WORK = "Name a tile, then what to do there, as in: 7 road north"


def choosing(at: At, seat: int, words: Words) -> str:
    match words:
        case ("use", terrain) if terrain in at.state.players[seat].held:
            return f"Your {terrain} tile fits nowhere."
        case ("use", terrain) if terrain in at.data.terrains:
            return f"You hold no {terrain} tile."
        case ("draw", *_) if not at.state.tiles_left:
            return "The stack is empty."
    return "A turn begins with a tile: draw one, or use one that you hold."


def placing(at: At, seat: int, terrain: str, words: Words) -> str:
    if words == ("keep",):
        return "You chose to lay this tile. Undo to draw instead."
    if words[0] == "work" or "road" in words:
        return f"Lay your {terrain} tile first."
    if "mate" in words and at.state.players[seat].coins < at.data.prices.mate:
        return f"A mate costs {counted(at.data.prices.mate, 'coin')}, and you have none."
    if not at.state.tiles:
        return "The first tile goes in the middle: place centre"
    if found := re.search(r"(\d+)[ -]?([nesw])", " ".join(words)):
        return _why_not_space(at, terrain, int(found[1]), found[2])
    return "Name a space by the tile beside it, as in: place 7e"


def working(at: At, seat: int, words: Words) -> str:
    if words[0] in ("draw", "place", "keep", "use"):
        return "You lay one tile a turn." if at.state.laying else "No more tiles may be laid."
    match words[1:] if words[0] == "work" else words:
        case (number, *rest) if number.isdecimal():
            return _why_not_tile(at, int(number)) or _why_not_work(at, seat, int(number), rest)
    return _HOW_TO_WORK


def carrying(at: At, seat: int, start: int, item: str, words: Words) -> str:
    if not words[-1].isdecimal():
        return f"Name the tile that the {spoken(item)} goes to, as in: to 7"
    end, tiles, coins = int(words[-1]), at.state.tiles, at.state.players[seat].coins
    if reason := _why_not_tile(at, end):
        return reason
    if end == start:
        return "It is already there."
    steps = dict(walk(tiles, table_of(tiles), start))
    if end not in steps:
        return f"Locked tiles bar every way to tile {end}."
    if not actions.has_room(at.data, tiles[end], item):
        return f"Tile {end} already has {at.data.supply.most_of_a_kind} animals of that kind."
    cost = steps[end] * at.data.prices.step
    return f"That costs {counted(cost, 'coin')}, and you have {coins}." if cost > coins else ""


def regrouping(number: int, offered: Iterable[Product], words: Words) -> str:
    how = f"Make a different product from the loose items on tile {number}, or say: done"
    return _out_of_order(offered, words[1:]) or how


def _out_of_order(offered: Iterable[Product], words: Sequence[str]) -> str:
    """A move lists a product's items in one order, which a player cannot be expected to know."""
    typed = sorted(spoken(" ".join(words)).split())
    for product in offered:
        if typed == sorted(spoken(product.words).split()):
            return f"Name the items in this order: {product.words}"
    return ""


def _why_not_space(at: At, terrain: str, number: int, side: str) -> str:
    tiles, table = at.state.tiles, table_of(at.state.tiles)
    if number not in tiles:
        return _why_not_tile(at, number)
    cell = beyond((tiles[number].x, tiles[number].y), side)
    if cell in table.numbers:
        return f"Tile {table.numbers[cell]} already lies there."
    name, space = next(each for each in table.spaces.items() if each[1].cell == cell)
    if other := actions.clash(at, terrain, space):
        return f"{terrain.title()} may not touch {tiles[other].terrain}, as on tile {other}."
    return f"That space is called {name}: place {name}"


def _why_not_tile(at: At, number: int) -> str:
    if number not in at.state.tiles:
        return f"There is no tile {number}: the newest is {len(at.state.tiles)}."
    return f"Tile {number} is locked." if at.state.tiles[number].locked else ""


def _why_not_work(at: At, seat: int, number: int, words: list[str]) -> str:
    tile = at.state.tiles[number]
    match words:
        case ["road", side] if side[0] in tile.roads:
            return f"Tile {number} already has a road on its {SIDES[side[0]]} side."
        case ["road", *_]:
            return f"A road goes on one side: {listed(SIDES.values(), 'or')}."
        case ["move", *item]:
            return _why_not_moving(at, seat, number, "-".join(item))
        case ["make" | "regroup", *_] if not at.state.tiles_left:
            return "The stack is empty, so products are now made only when an area closes."
        case ["make", *product]:
            return _why_not_making(at, number, "-".join(product))
        case ["regroup", *product]:
            absent = f"Tile {number} has no such product. It holds {wording.contents(tile)}."
            return _out_of_order(tile.products, product) or absent
    return _HOW_TO_WORK


def _why_not_moving(at: At, seat: int, number: int, item: str) -> str:
    tile = at.state.tiles[number]
    if item not in tile.items:
        return f"Name one item; where it goes is asked next. Here: {wording.contents(tile)}."
    if item not in tile.loose:
        return f"That {spoken(item)} is part of a product."
    if at.state.players[seat].coins < at.data.prices.step:
        return "Moving costs coins, and you have none."
    return f"No tile that you can reach has room for that {spoken(item)}."


def _why_not_making(at: At, number: int, typed: str) -> str:
    tile = at.state.tiles[number]
    makeable = products.makeable(at.data, tile.loose)
    possible = {each.name for each in makeable}
    holds = f"Tile {number} holds {wording.contents(tile)}."
    for name, recipe in at.data.recipes.items():
        if typed.startswith(name) and name not in possible:
            return f"For {spoken(name)} you need {wording.needs(recipe)} on one tile. {holds}"
    return _out_of_order(makeable, [typed]) or f"Those items make no product. {holds}"
