"""Reading a table as spreadsheets save it and as people paste it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

_DELIMITERS = "\t;,|"
# A title or notes may stand above the header.
_ROWS_BEFORE_A_HEADER = 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# Each column's name, in the order of a table without a header, and what else a header may call it.
Columns = Mapping[str, Collection[str]]
_Cells = tuple[int, list[str]]


class BadSheet(ValueError):
    """The message names the cause, and the line if there is one."""


@dataclass(frozen=True)
class Row:
    """`cells` has every column, empty where the table lacks it."""

    line: int
    cells: dict[str, str]

    def whole_number(self, column: str, default: int) -> int:
        cell = self.cells[column]
        number = whole_number(cell) if cell else default
        if number is None:
            raise BadSheet(f"Line {self.line}: the {column} “{cell[:30]}” is not a whole number.")
        return number


def whole_number(cell: str) -> int | None:
    """`3`, and the same as a spreadsheet may format it: `3.0`, `3,00`, `3E+00`, `3x`."""
    spelt = unicodedata.normalize("NFKC", cell).strip()
    if re.fullmatch(r"[0-9](?:[.,][0-9]{1,9})?[Ee]\+?0?[0-8]", spelt):
        spelt = f"{float(spelt.replace(',', '.')):.9g}"
    found = re.fullmatch(r"['+x×]? ?([0-9]{1,9})(?:[.,]0{1,2})? ?[x×]?", spelt)
    return int(found[1]) if found else None


def decode(content: bytes) -> str:
    """Unicode with or without a byte order mark, or else the code page of Western Windows."""
    if content.startswith(_WORKBOOKS):
        raise BadSheet("That is a workbook. Save the sheet as CSV, and send that.")
    marked = next((name for mark, name in _MARKS if content.startswith(mark)), None)
    if not marked and content[:40].count(0) > len(content[:40]) // 3:
        marked = "utf-16-le" if content[0] else "utf-16-be"
    for encoding in [marked] if marked else ["utf-8", "cp1252"]:
        try:
            text = content.decode(encoding).rstrip("\x1a")
        except UnicodeDecodeError:
            continue
        if not re.search(r"[\x00-\x08\x0e-\x1f]", text):
            return text
    raise BadSheet("That file is not text that I can read. Save it as “CSV UTF-8”.")


def header_of(text: str, columns: Columns) -> _Cells | None:
    """The line and the titles of the header that `under_header` reads by."""
    places, delimiter, index = _find_header(text, columns)
    return list(_leniently(text, delimiter))[index] if places else None


def _find_header(text: str, columns: Columns) -> tuple[dict[str, int], str, int]:
    best: tuple[dict[str, int], str, int] = ({}, "", 0)
    for delimiter in _DELIMITERS:
        for index, (_, cells) in enumerate(_leniently(text, delimiter)):
            places = _places(cells, columns)
            # One familiar word further down is more likely a value than a header.
            if len(places) > max(len(best[0]), bool(index)) and next(iter(columns)) in places:
                best = places, delimiter, index
    return best


def under_header(text: str, columns: Columns) -> list[Row] | None:
    """The rows below a header that names the first column; None if there is no such header."""
    places, delimiter, index = _find_header(text, columns)
    if not places:
        return None
    (_, header), *rows = _split(text, delimiter)[index:]
    if len(header) == 1:
        rows = [(line, [delimiter.join(cells)]) for line, cells in rows]
    return [_row(row, places, columns, len(header)) for row in rows if row[1] != header]


def by_position(text: str, columns: Columns, numbers: str) -> list[Row] | None:
    """The rows of a table without a header, known by the whole numbers in one of its columns."""
    places = {name: place for place, name in enumerate(columns)}

    def fitting(delimiter: str) -> float:
        rows = [cells[places[numbers] :] for _, cells in _leniently(text, delimiter)]
        filled = [cells[0] for cells in rows if cells and cells[0]]
        numbered = sum(whole_number(cell) is not None for cell in filled)
        return numbered / max(len(filled), len(rows) / 2, 1)

    delimiter = max(_DELIMITERS, key=fitting)
    if fitting(delimiter) < 0.5:
        return None
    return [_row(row, places, columns, len(columns)) for row in _split(text, delimiter)]


def _places(cells: list[str], columns: Columns) -> dict[str, int]:
    titles = [" ".join(re.findall(r"[^\W_]+|#", cell.casefold())) for cell in cells]
    found = {
        name: [titles.index(title) for title in (name, *others) if title in titles]
        for name, others in columns.items()
    }
    return {name: places[0] for name, places in found.items() if places}


def _row(row: _Cells, places: Mapping[str, int], columns: Columns, width: int) -> Row:
    line, cells = row
    if any(cells[width:]):
        raise BadSheet(
            f'Line {line} has more than {width} cells. Put text with a comma in “"” quotes.'
        )
    padded = cells + [""] * width
    return Row(line, {name: padded[places[name]] if name in places else "" for name in columns})


def _leniently(text: str, delimiter: str) -> Iterator[_Cells]:
    """The first rows, as far as they can be read with a delimiter that may be the wrong one."""
    try:
        for _, row in zip(range(_ROWS_BEFORE_A_HEADER), _rows(text, delimiter), strict=False):
            yield row
    except BadSheet:
        return


def _split(text: str, delimiter: str) -> list[_Cells]:
    return list(_rows(text, delimiter))


def _rows(text: str, delimiter: str) -> Iterator[_Cells]:
    """Each row that has anything in it, with the line that it starts on."""
    # The reader takes a quote that is never closed to run to the end, where this mark shows it.
    source = io.StringIO(text.lstrip("\ufeff") + "\n\x1a", newline=None)
    reader, line = csv.reader(source, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for row in reader:
            if row and row[-1].endswith("\n\x1a"):
                raise BadSheet(f"Line {line} opens a quote that is never closed.")
            cells = [unicodedata.normalize("NFC", cell).strip() for cell in row]
            if any(cells) and row != ["\x1a"] and not cells[0].startswith("sep="):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise BadSheet(f"Line {line} cannot be read as CSV.") from None
