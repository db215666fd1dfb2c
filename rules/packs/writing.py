"""Writes packs: a starting point, and the changes that spreadsheets hold."""

import textwrap
from collections.abc import Iterator, Sequence

from msgspec import inspect as types

from rules.game import AnyGame
from rules.packs import schema
from rules.packs.applying import HEADER
from rules.packs.merging import MAP, REMOVE, Change
from rules.packs.packing import Place, Table
from rules.packs.toml_text import inline, table_lines
from rules.record import listed

_GUIDE = """\
Below are the game's usual values, switched off. To change one, take the # from its line and from \
the [heading] above it, and edit it. What you leave out stays as it is.
To add an entry, copy one under a new key. To take one out, give it: remove = true
Then run: turnkeeper pack check FILE"""


def starting_point(game: AnyGame, changes: Sequence[Change] = ()) -> str:
    """The changes, and then the rest of the game's data as comments."""
    header = {"name": f"My {game.title} pack", "game": game.key, "about": ""}
    lines = [f"## A pack for {game.title}.", "", *table_lines((HEADER,), header), ""]
    for change in changes:
        given = {key: change.new[key] for key in change.fields} if change.new else {REMOVE: True}
        lines += [*table_lines(change.place, given), ""]
    lines += _comment(_GUIDE)
    section, changed = "", {change.place for change in changes}
    for place, shape, entry in schema.entries(game.data_type, game.data_set.contents().values):
        if place[0] != section:
            section = place[0]
            lines += ["", *_comment("\n".join(_about(game, section, shape)))]
        if place not in changed:
            lines += ["", *(f"# {line}" for line in table_lines(place, _shown(game, place, entry)))]
    return "\n".join(lines) + "\n"


def _shown(game: AnyGame, place: Place, entry: Table) -> Table:
    text_map = game.packing.maps.get(place[0]) if game.packing else None
    hidden = (*schema.PROVENANCE, *(text_map.fields if text_map else ()))
    shown = {key: value for key, value in entry.items() if key not in hidden}
    return shown | ({MAP: "\n".join(text_map.write(entry))} if text_map else {})


def _about(game: AnyGame, section: str, shape: types.Type) -> Iterator[str]:
    assert game.packing
    yield f"---- {section} ----"
    if section in game.packing.fixed:
        yield "These can be changed, but none can be added or removed."
    if text_map := game.packing.maps.get(section):
        yield text_map.legend
    fields = schema.fields_of(shape)
    defaults = {key: schema.default_of(field) for key, field in fields.items()}
    if optional := [f"{k} = {inline(v)}" for k, v in defaults.items() if v is not None]:
        yield f"If left out of a new entry: {', '.join(optional)}"
    for key, field in fields.items():
        if choices := list(filter(None, _choices(field.type))):
            yield f"{key} can have {listed(choices, 'or')}."


def _choices(shape: types.Type) -> Iterator[str]:
    match shape:
        case types.LiteralType():
            yield from map(str, shape.values)
        case types.CollectionType():
            yield from _choices(shape.item_type)
        case types.DictType():
            yield from _choices(shape.key_type)
        case types.UnionType():
            yield from (choice for each in shape.types for choice in _choices(each))
        case types.StructType() if shape.tag:
            yield f"the {shape.tag_field} {shape.tag} ({', '.join(schema.fields_of(shape))})"


def _comment(text: str) -> list[str]:
    return [f"## {line}" for each in text.splitlines() for line in textwrap.wrap(each, 96)]
