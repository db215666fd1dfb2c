"""From a pack's file to its game, or to all of its mistakes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from rules.catalogue import GAMES
from rules.data_sets import DataSet, PackNote
from rules.files import spreadsheet
from rules.game import AnyGame
from rules.packs import changes, sheets, toml_text
from rules.packs.merging import Change, Merger
from rules.packs.mistakes import BadPack, Mistake, quoted, suggestion
from rules.packs.toml_text import Written
from rules.packs.values import text_fault

MOST_BYTES = 200_000
HEADER = "pack"
LONGEST = {"name": 40, "about": 200}

_NO_HEADER = (
    'A pack begins with [pack], name = "…" and game = "…", and a spreadsheet has a column '
    "`key`. `turnkeeper pack new` and `turnkeeper pack csv` write one of each."
)


@dataclass(frozen=True)
class Pack:
    """`game` is under the pack's data."""

    game: AnyGame
    note: PackNote
    changes: Sequence[Change]
    written: Written


def packable() -> dict[str, AnyGame]:
    return {key: game for key, game in GAMES.items() if game.packing}


def apply(content: bytes, file_name: str) -> Pack:
    """Raises `BadPack`. The file may be TOML, or a spreadsheet, which is named after its file."""
    return from_written(read(content, file_name))


def read(content: bytes, file_name: str) -> Written:
    if len(content) > MOST_BYTES:
        raise BadPack([Mistake(0, f"The file is too big: the most is {MOST_BYTES // 1000} KB.")])
    try:
        text = unicodedata.normalize("NFC", spreadsheet.decode(content))
    except spreadsheet.BadSheet as error:
        raise BadPack([Mistake(0, str(error))]) from None
    path = PurePath(file_name)
    if path.suffix.lower() == ".toml" or re.search(r"(^|[\r\n])\s*\[ *pack *]", text[:20_000]):
        return toml_text.read(text)
    if not (found := sheets.find(text)):
        raise BadPack([Mistake(0, _NO_HEADER)])
    written = sheets.read(text, *found)
    name = " ".join(re.findall(r"[^\W_]+", path.stem))[: LONGEST["name"]].strip()
    written.values[HEADER] = {"name": name or "Spreadsheet", "game": found[0].game.key}
    return written


def from_written(written: Written) -> Pack:
    game, mistakes = _header(written)
    merger = Merger(game, written)
    merger.merge({name: each for name, each in written.values.items() if name != HEADER})
    if mistakes := [*written.mistakes, *mistakes, *merger.mistakes]:
        raise BadPack(mistakes)
    header = written.values[HEADER]
    note = PackNote(
        name=" ".join(header["name"].split()),
        about=header.get("about", "").strip(),
        summary=changes.summary(merger.changes) or "Changes nothing.",
        changes=tuple(changes.line(game, change) for change in merger.changes),
    )
    data_set = DataSet.of(merger.values, game.help_pages(), note)
    return Pack(game.under(data_set), note, merger.changes, written)


def _header(written: Written) -> tuple[AnyGame, list[Mistake]]:
    header, games = written.values.get(HEADER), packable()
    if not isinstance(header, dict):
        raise BadPack([Mistake(1, _NO_HEADER)])
    faults = {"name": "The pack needs a `name`."} if "name" not in header else {}
    for key, value in header.items():
        if key not in (known := ("game", *LONGEST)):
            faults[key] = f"There is no {quoted(key)} here. {suggestion(key, known)}"
        elif not isinstance(value, str):
            faults[key] = f'`{key}` must be text in "quotes".'
        elif key != "game" and (value or key == "name"):
            faults[key] = (fault := text_fault(value, LONGEST[key])) and f"`{key}` {fault}."
    named = str(header.get("game", ""))
    if named not in games:
        lack = f"There is no game {quoted(named)} for packs." if named else "Name the `game`."
        faults["game"] = f"{lack} {suggestion(named, games)}"
    mistakes = [Mistake(written.line((HEADER, key)), text) for key, text in faults.items() if text]
    if named not in games:
        raise BadPack(mistakes)
    return games[named], mistakes
