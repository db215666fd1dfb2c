"""What a pack may change, and the island as rows of text."""

from collections.abc import Iterator
from string import ascii_lowercase

from rules.games.border_reivers import island
from rules.games.border_reivers.data import Box, Map
from rules.packs.packing import BadRow, Packing, Place, Table, TextMap, Trial, signs

# On a bigger island, the tiles' names run into each other.
_MOST_ROWS, _MOST_COLUMNS = 7, 13


def _write(layout: Table) -> list[str]:
    marks = dict.fromkeys(layout["forests"], "F") | {layout["mine"]: "M"}
    marks |= {tile: str(number) for number, tile in enumerate(layout["starts"], 1)}
    columns = range(1, max(last for _, last in layout["rows"]) + 1)
    return [
        " ".join(marks.get(f"{row}{n}", ".") if first <= n <= last else "~" for n in columns)
        for row, (first, last) in zip(ascii_lowercase, layout["rows"], strict=False)
    ]


def _read(rows: list[str], old: Table) -> Table:
    spans, marked = [], dict[str, str]()
    for number, row in enumerate(signs(rows, "~.FM1234")):
        land = row.strip("~")
        if number == _MOST_ROWS or len(row.rstrip("~")) > _MOST_COLUMNS:
            raise BadRow(f"The most is {_MOST_ROWS} rows of {_MOST_COLUMNS} tiles.", number)
        if not land or "~" in land:
            raise BadRow("A row needs land, with sea only at its ends.", number)
        spans.append([row.index(land) + 1, row.index(land) + len(land)])
        marked |= {f"{ascii_lowercase[number]}{n}": sign for n, sign in enumerate(row, 1)}
    starts = sorted((tile for tile in marked if marked[tile].isdigit()), key=marked.__getitem__)
    mines, forests = ([tile for tile in marked if marked[tile] == sign] for sign in "MF")
    if len(mines) != 1:
        raise BadRow(f"The island needs one mine, M, and has {len(mines)}.")
    if set(forests) == set(old.get("forests", ())):
        forests = old.get("forests", [])
    return {"rows": spans, "starts": starts, "mine": mines[0], "forests": forests}


def _faults(box: Box) -> Iterator[tuple[Place, str]]:
    for players, layout in box.maps.items():
        for key, fault in _map_faults(layout, int(players)):
            yield ("maps", players, key), fault
    if box.figures.starting_armies > box.stock.armies:
        yield ("figures",), "There are more starting armies than armies in the stock."
    for name, face in box.terrain.items():
        if face.becomes and face.becomes not in box.terrain:
            yield ("terrain", name, "becomes"), f"It can become {', '.join(box.terrain)}."
        if (face.kind == "hills") != name.startswith("hills"):
            yield ("terrain", name, "kind"), "The mine's two faces are hills, and no others."


def _map_faults(layout: Map, players: int) -> Iterator[tuple[str, str]]:
    tiles, named = island.tiles(layout), [*layout.starts, layout.mine, *layout.forests]
    if len(layout.rows) > _MOST_ROWS or len(tiles) < 4 * players + 4:
        yield "rows", f"The island needs {4 * players + 4} tiles, in {_MOST_ROWS} rows at most."
        return
    if len(layout.starts) != players:
        yield "starts", f"This map needs {players} starts, and has {len(layout.starts)}."
    if wrong := [tile for tile in named if tile not in tiles or named.count(tile) > 1]:
        yield "starts", f"{wrong[0]} is off the island, or is used twice."
    for mountain in layout.mountains:
        if mountain not in (borders := island.borders(layout)):
            near = [each for each in borders if set(each.split("-")) & set(mountain.split("-"))]
            hint = f" Near it are {', '.join(near)}." if near else ""
            yield "mountains", f"The mountain {mountain} is on no border between two tiles.{hint}"
    ways, reached = island.links_on(layout, layout.mountains), [tiles[0]]
    for tile in reached:
        reached += (other for other in ways[tile] if other not in reached)
    if cut_off := [tile for tile in tiles if tile not in reached]:
        yield "rows", f"No army could get from {tiles[0]} to {cut_off[0]}."


PACKING = Packing(
    trials=(Trial(2), Trial(3), Trial(4), Trial(2, {"setup": "advanced"})),
    fixed=("maps", "terrain", "cards"),
    ranges={
        "maps.*.rows": (1, _MOST_COLUMNS),
        "stock.armies": (1, 12),
        "stock.cities": (1, 4),
        "figures.starting_armies": (1, 12),
        # The ways to march grow as a power of this.
        "figures.allowance": (1, 6),
        "figures.winning_gold": (5, 80),
        "terrain.*.cost": (1, 6),
    },
    sheets={"cards": ("cards",)},
    maps={
        "maps": TextMap(
            "A map for each number of players. A sign is a triangle: . plains, F forest, M the "
            "mine, 1 to 4 the starts clockwise, ~ sea. Rows are a, b, c… and columns 1, 2, 3…; a1 "
            "points up, and its neighbours down. A mountain lies between two tiles.",
            ("rows", "starts", "mine", "forests"),
            _write,
            _read,
            lambda players: Trial(int(players)),
        )
    },
    faults=_faults,
)
