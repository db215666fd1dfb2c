"""What a pack may change, and the board as rows of text."""

from collections.abc import Iterator
from string import ascii_lowercase

from rules.games.armadora import grid
from rules.games.armadora.data import Box
from rules.packs.packing import BadRow, Packing, Place, Table, TextMap, Trial, signs


def _write(board: Table) -> list[str]:
    columns = ascii_lowercase[: board["columns"]]
    return [
        " ".join("M" if f"{column}{row}" in board["mines"] else "." for column in columns)
        for row in range(1, board["rows"] + 1)
    ]


def _read(rows: list[str], old: Table) -> Table:
    rows = signs(rows, ".M")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise BadRow(f"This row has {len(row)} squares, and the first {len(rows[0])}.", number)
    mines = [
        f"{column}{number}"
        for number, row in enumerate(rows, 1)
        for column, sign in zip(ascii_lowercase, row, strict=False)
        if sign == "M"
    ]
    return {"columns": len(rows[0]), "rows": len(rows), "mines": mines}


def _faults(box: Box) -> Iterator[tuple[Place, str]]:
    board, mines = box.board, box.board.mines
    if wrong := [m for m in mines if m not in grid.squares(board) or mines.count(m) > 1]:
        yield ("board", "mines"), f"The mine {wrong[0]} is off the board, or is there twice."
    if not 1 <= len(mines) <= len(grid.squares(board)) // 2:
        yield ("board", "mines"), "There must be a mine, and half the squares must be free."
    if len(mines) != len(board.piles):
        yield ("board", "piles"), f"{len(mines)} mines need as many piles, not {len(board.piles)}."
    for players, army in box.armies.values.items():
        if not 1 <= len(army) <= 24:
            yield ("armies", "values", players), "An army has 1 to 24 warriors."


PACKING = Packing(
    trials=(Trial(2), Trial(3), Trial(4, {"rules": "advanced"})),
    fixed=("factions", "armies.values"),
    ranges={
        "board.columns": (3, 10),
        "board.rows": (3, 7),
        "board.least_territory": (1, 8),
        "board.piles": (1, 14),
        "armies.values.*": (1, 9),
        "factions.*.tokens": (0, 4),
    },
    sheets={"factions": ("factions",)},
    maps={
        "board": TextMap(
            "A sign is a square: . land, M a mine. There is a pile of gold for each mine.",
            ("columns", "rows", "mines"),
            _write,
            _read,
        )
    },
    faults=_faults,
)
