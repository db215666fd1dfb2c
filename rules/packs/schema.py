"""The shape of a game's data, read from its types, and the usual size of each value."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect as types

from rules.packs.packing import Place, Table

# Where a value is from is for the project to say, so a pack's word on it is ignored.
PROVENANCE = ("source", "printed", "reported", "house")


def shape_of(data_type: type[Any]) -> types.StructType:
    shape = types.type_info(data_type)
    assert isinstance(shape, types.StructType)
    return shape


def fields_of(shape: types.Type) -> dict[str, types.Field]:
    """Those that a pack can give: of a struct, or of each entry in a table of them."""
    entry = shape.value_type if isinstance(shape, types.DictType) else shape
    fields = entry.fields if isinstance(entry, types.StructType) else ()
    return {each.encode_name: each for each in fields if each.encode_name not in PROVENANCE}


def has_entries(shape: types.Type) -> bool:
    return isinstance(shape, types.DictType) and isinstance(shape.value_type, types.StructType)


def default_of(field: types.Field) -> object:
    """As a file would have it; None for a field that has none."""
    made = field.default_factory
    default = field.default if made is msgspec.NODEFAULT else made()
    return (
        None if default is msgspec.NODEFAULT else msgspec.json.decode(msgspec.json.encode(default))
    )


def entries(data_type: type[Any], values: Table) -> Iterator[tuple[Place, types.Type, Table]]:
    """Each card, unit or map, and each section that is one table of values, with its shape."""
    for name, section in fields_of(shape_of(data_type)).items():
        if has_entries(section.type):
            for key, entry in values.get(name, {}).items():
                yield (name, key), section.type, entry
        elif isinstance(section.type, types.StructType) and name in values:
            yield (name,), section.type, values[name]


def within(value: object) -> Iterator[object]:
    """The value, and every key and value inside it."""
    yield value
    if isinstance(value, dict | list):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from within(inner)


def slug(name: str) -> str:
    words = "".join(c if c.isalnum() else " " for c in name.lower() if c not in "'’").split()
    return "-".join(words)
