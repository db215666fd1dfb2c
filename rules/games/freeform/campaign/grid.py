"""Squares and hexes, named by a column's letter and a row's number."""

import re
from string import ascii_lowercase

import msgspec


class Grid(msgspec.Struct, frozen=True):
    """Hexes have flat tops, and columns b, d, f and so on stand half a hex lower."""

    columns: int
    rows: int
    hexes: bool = False

    @property
    def last(self) -> str:
        return cell_at(self.columns - 1, self.rows - 1)

    def has(self, cell: str) -> bool:
        if not re.fullmatch("[a-z][1-9][0-9]?", cell):
            return False
        column, row = place_of(cell)
        return column < self.columns and row < self.rows

    def distance(self, one: str, other: str) -> int:
        """In steps. Among squares, a diagonal step counts as one."""
        (column, row), (to_column, to_row) = place_of(one), place_of(other)
        across, down = to_column - column, to_row - row
        if not self.hexes:
            return max(abs(across), abs(down))
        slant = down - (to_column // 2 - column // 2)
        return max(abs(across), abs(slant), abs(across + slant))


def place_of(cell: str) -> tuple[int, int]:
    """The column and the row, counted from 0."""
    return ascii_lowercase.index(cell[0]), int(cell[1:]) - 1


def cell_at(column: int, row: int) -> str:
    return f"{ascii_lowercase[column]}{row + 1}"
