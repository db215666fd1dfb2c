"""A game's cards and units as a spreadsheet, and back."""

import csv
import io
import re
from dataclasses import dataclass
from typing import Any

from msgspec import inspect as types

from rules.catalogue import GAMES
from rules.files import spreadsheet
from rules.files.spreadsheet import BadSheet, Row
from rules.game import AnyGame
from rules.packs import schema, toml_text
from rules.packs.changes import worded
from rules.packs.merging import REMOVE
from rules.packs.mistakes import BadPack, Mistake, nearest, quoted, suggestion
from rules.packs.packing import Table
from rules.packs.toml_text import Written

KEY, SECTION = "key", "section"

_YES = ("yes", "y", "true", "x", "1", "wahr", "vrai", "verdadero", "ja", "✓")
_NO = ("no", "n", "false", "0", "falsch", "faux", "falso", "nein")
_FORMULA = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Sheet:
    game: AnyGame
    name: str
    sections: tuple[str, ...]

    @property
    def fields(self) -> dict[str, types.Field]:
        sections = schema.fields_of(schema.shape_of(self.game.data_type))
        return schema.fields_of(sections[self.sections[0]].type)

    @property
    def columns(self) -> dict[str, tuple[str, ...]]:
        return {name: (name.replace("_", " "),) for name in (KEY, SECTION, *self.fields, REMOVE)}


def sheets_of(game: AnyGame) -> list[Sheet]:
    named = game.packing.sheets if game.packing else {}
    return [Sheet(game, name, sections) for name, sections in named.items()]


def write(sheet: Sheet) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    text, values = io.StringIO(), sheet.game.data_set.contents().values
    rows = csv.writer(text)
    rows.writerow(sheet.columns)
    for section in sheet.sections:
        for key, entry in values[section].items():
            cells = (_cell(entry.get(name), field.type) for name, field in sheet.fields.items())
            rows.writerow([key, section, *cells, ""])
    return text.getvalue().encode("utf-8-sig")


def _cell(value: Any, shape: types.Type) -> str:
    if isinstance(value, dict) and not isinstance(shape, types.DictType):
        return toml_text.inline(value)[1:-1].strip()
    cell = worded(value)
    return f"'{cell}" if isinstance(value, str) and cell.startswith(_FORMULA) else cell


def find(text: str) -> tuple[Sheet, int, list[str]] | None:
    """The sheet that the text's header fits best, with that header's line and titles."""
    best, most = None, 1.0
    for sheet in (sheet for game in GAMES.values() for sheet in sheets_of(game)):
        if header := spreadsheet.header_of(text, sheet.columns):
            known = sum(_column(title) in sheet.columns for title in header[1])
            # Where few columns are kept, only the rows can tell one game from another.
            values = sheet.game.data_set.contents().values
            fit = known + any(key in text for name in sheet.sections for key in values[name]) / 2
            if known > 1 and fit > most:
                best, most = (sheet, *header), fit
    return best


def read(text: str, sheet: Sheet, header_line: int, titles: list[str]) -> Written:
    """An empty cell means the default. A row or a column that is left out changes nothing."""
    try:
        rows = spreadsheet.under_header(text, sheet.columns) or []
    except BadSheet as error:
        raise BadPack([Mistake(0, str(error))]) from None
    written, given = Written({}), [_column(title) for title in titles]
    for title, column in zip(titles, given, strict=True):
        # A column with a quite different title is taken for the author's own notes.
        if column not in sheet.columns and (near := nearest(column, sheet.columns, 75)):
            fault = f"There is no column {quoted(title)}. Did you mean `{near}`?"
            written.mistakes.append(Mistake(header_line, fault))
        elif column in sheet.columns and given.count(column) > 1:
            written.mistakes.append(Mistake(header_line, f"The column `{column}` is there twice."))
    usual = sheet.game.data_set.contents().values
    fields = {name: field for name, field in sheet.fields.items() if name in given}
    for row in rows:
        _read_row(row, sheet, fields, usual, written)
    return written


def _read_row(
    row: Row, sheet: Sheet, fields: dict[str, types.Field], usual: Table, written: Written
) -> None:
    key = row.cells[KEY].lower() or schema.slug(row.cells.get("name", ""))
    if not key:
        written.mistakes.append(Mistake(row.line, "This row needs a `key` or a `name`."))
        return
    home = next((name for name in sheet.sections if key in usual[name]), sheet.sections[0])
    section = _column(row.cells[SECTION]) or home
    if section not in sheet.sections:
        fault = f"There is no section {quoted(section)}. {suggestion(section, sheet.sections)}"
        written.mistakes.append(Mistake(row.line, fault))
        return
    if earlier := written.lines.get((section, key)):
        written.mistakes.append(Mistake(row.line, f"{quoted(key)} is on line {earlier} too."))
        return
    entry = {REMOVE: _value(row.cells[REMOVE], types.BoolType())} if row.cells[REMOVE] else {}
    for name, field in fields.items():
        if cell := row.cells[name]:
            entry[name] = _value(cell, field.type, prose=name in ("name", "short", "brief", "text"))
        elif not field.required:
            entry[name] = schema.default_of(field)
        elif key in usual[section] and not entry.get(REMOVE):
            written.mistakes.append(Mistake(row.line, f"`{name}` cannot be empty."))
    written.lines[section, key] = row.line
    written.values.setdefault(section, {})[key] = entry


def _column(title: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", title.casefold()))


def _value(cell: str, shape: types.Type, *, prose: bool = False) -> object:
    """What cannot be read stays text, for the check of its type to name."""
    cell = " ".join(cell.split())
    if prose:
        return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA) else cell
    word, items = cell.lower(), [each.strip() for each in re.split("[,;]", cell) if each.strip()]
    match shape:
        case types.IntType():
            number = spreadsheet.whole_number(cell)
            return cell if number is None else number
        case types.BoolType():
            return word in _YES if word in (*_YES, *_NO) else cell
        case types.CollectionType():
            return [_value(each, shape.item_type) for item in items for each in item.split()]
        case types.DictType():
            return _amounts(items, shape) or cell
    if "=" in cell:
        straight = re.sub("[“”„]", '"', cell)
        return toml_text.value_of(straight if cell[0] == "{" else f"{{{straight}}}") or cell
    return word


def _amounts(items: list[str], shape: types.DictType) -> Table | None:
    """`scrap 2, vp 1`, or `2 scrap, vp`."""
    amounts: Table = {}
    for item in items:
        words = re.split(r"[\s=:]+", item.lower())
        key, *amount = sorted(words, key=lambda word: spreadsheet.whole_number(word) is not None)
        if len(amount) > 1 or key in amounts:
            return None
        amounts[key] = _value(amount[0], shape.value_type) if amount else 1
    return amounts
