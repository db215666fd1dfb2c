"""Checks one value of a pack against its type and its limits, and names every mistake in it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import inspect as types

from rules.packs.mistakes import quoted, suggestion
from rules.packs.packing import Packing, Place, matches
from rules.packs.schema import fields_of, within
from rules.record import as_typed

Fault = tuple[Place, str]

LONGEST_KEY = LONGEST_NAME = 30
_WORD = re.compile(rf"(?=.{{0,{LONGEST_KEY}}}\Z)([a-z0-9]+(-[a-z0-9]+)*)?\Z")
# The fields that people read. Any other text is a word that may stand in a move.
_NAMES, _PROSE = ("name", "short"), ("brief", "text")
_IN_NAMES = " '’-.,!?&()"


def text_fault(text: str, longest: int) -> str:
    if len(text) > longest:
        return f"is {len(text)} characters long. The most is {longest}"
    if not text.isprintable() or text != as_typed(text) or any(map(unicodedata.combining, text)):
        return "must be one line of plain text, with no hidden or joined characters"
    return "" if any(map(str.isalnum, text)) else "needs a letter or a digit"


def key_fault(key: str) -> str:
    if key and _WORD.match(key):
        return ""
    return f"must be up to {LONGEST_KEY} small letters, digits and hyphens, like `old-mill`"


@dataclass(frozen=True)
class Limits:
    """`usual` is everything that the game's own data has in this field, in any entry."""

    packing: Packing
    usual: Sequence[object]

    def _of_kind(self, kind: type[Any]) -> list[Any]:
        return [each for each in within(list(self.usual)) if type(each) is kind][kind is list :]

    def faults(self, value: Any, shape: types.Type, place: Place) -> Iterator[Fault]:
        match shape:
            case types.UnionType():
                yield from self._union(value, shape, place)
            case types.StructType() | types.DictType() if not isinstance(value, dict):
                yield _wrong(place, "must be a table, written { key = value }", value)
            case types.StructType():
                yield from self._struct(value, shape, place)
            case types.DictType():
                yield from self._table(value, shape, place)
            case types.VarTupleType() | types.TupleType() | types.ListType():
                yield from self._list(value, shape, place)
            case _ if fault := self._plain(value, shape, place):
                yield place, f"{quoted(place[-1])} {fault}"

    def _plain(self, value: Any, shape: types.Type, place: Place) -> str:
        match shape:
            case types.LiteralType() if value not in shape.values:
                return f"cannot be {quoted(value)}. {suggestion(value, map(str, shape.values))}"
            case types.BoolType() if not isinstance(value, bool):
                return f"must be true or false, not {quoted(value)}."
            case types.IntType():
                least, most = self._range(shape, place)
                if type(value) is not int or not least <= value <= most:
                    given = f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
                    return f"must be a whole number from {least} to {most}, not {given}."
            case types.StrType() if not isinstance(value, str):
                return f'must be text in "quotes", not {quoted(value)}.'
            case types.StrType():
                return self._text(value, shape, place[-1])
            case types.LiteralType() | types.BoolType():
                pass
            case _:
                return "cannot be changed by a pack."
        return ""

    def _range(self, shape: types.IntType, place: Place) -> tuple[int, int]:
        numbers = [0, *self._of_kind(int)]
        usual = 9 * min(numbers), max(9, 2 * max(numbers))
        ranges = self.packing.ranges
        least, most = next((ranges[each] for each in ranges if matches(each, place)), usual)
        return max(least, least if shape.ge is None else shape.ge), min(most, shape.le or most)

    def _text(self, text: str, shape: types.StrType, field: str) -> str:
        usual = self._of_kind(str)
        longest = max(map(len, usual), default=0)
        if shape.pattern:
            fits = re.search(shape.pattern, text) and not text_fault(text, LONGEST_KEY)
            examples = [each for each in dict.fromkeys(usual) if re.search(shape.pattern, each)]
            return "" if fits else f"cannot be {quoted(text)}. {suggestion(text, examples)}"
        if field in _NAMES:
            if odd := next((c for c in text if not c.isalnum() and c not in _IN_NAMES), None):
                return f"cannot have {quoted(odd)} in it."
            fault = text_fault(text, LONGEST_NAME if field == "name" else longest + 3)
        elif field in _PROSE or any(" " in each for each in usual):
            fault = text_fault(text, longest * 5 // 4)
        else:
            fault = key_fault(text) if text else ""
        return fault and f"{fault}."

    def _list(self, value: Any, shape: types.Type, place: Place) -> Iterator[Fault]:
        most = max(40, 2 * max(map(len, self._of_kind(list)), default=0))
        if not isinstance(value, list):
            yield _wrong(place, "must be a list, written [one, two]", value)
        elif isinstance(shape, types.TupleType):
            if len(value) != len(shape.item_types):
                yield _wrong(place, f"needs lists of {len(shape.item_types)}", value)
            for item, kind in zip(value, shape.item_types, strict=False):
                yield from self.faults(item, kind, place)
        elif len(value) > most:
            yield place, f"{quoted(place[-1])} has {len(value)} items. The most is {most}."
        elif isinstance(shape, types.CollectionType):
            for item in value:
                yield from self.faults(item, shape.item_type, place)

    def _table(self, value: Any, shape: types.DictType, place: Place) -> Iterator[Fault]:
        most = max(4, 2 * max(map(len, self._of_kind(dict)), default=0))
        if len(value) > most:
            yield place, f"{quoted(place[-1])} has {len(value)} items. The most is {most}."
            return
        for key, item in value.items():
            if fault := self._plain(key, shape.key_type, (*place, "")):
                yield (*place, key), f"A key of {quoted(place[-1])} {fault}"
            yield from self.faults(item, shape.value_type, (*place, key))

    def _struct(self, value: Any, shape: types.StructType, place: Place) -> Iterator[Fault]:
        fields = fields_of(shape)
        for key, item in value.items():
            if key in fields:
                yield from self.faults(item, fields[key].type, (*place, key))
            elif key != shape.tag_field:
                yield (*place, key), f"There is no {quoted(key)} here. {suggestion(key, fields)}"
            elif item != shape.tag:
                yield (*place, key), f"{quoted(key)} can only be `{shape.tag}` here."
        for key, field in fields.items():
            if field.required and key not in value:
                yield place, f"{quoted(place[-1])} needs `{key}`."

    def _union(self, value: Any, shape: types.UnionType, place: Place) -> Iterator[Fault]:
        kinds = [kind for kind in shape.types if not isinstance(kind, types.NoneType)]
        tagged = {str(kind.tag): kind for kind in kinds if isinstance(kind, types.StructType)}
        words = [w for kind in kinds if isinstance(kind, types.LiteralType) for w in kind.values]
        if words:
            yield from self.faults(value, types.LiteralType(tuple(words)), place)
        elif len(tagged) < 2 or not isinstance(value, dict):
            yield from self.faults(value, kinds[0], place)
        elif (tag := str(value.get(key := str(next(iter(tagged.values())).tag_field)))) in tagged:
            yield from self.faults(value, tagged[tag], place)
        else:
            fault = f"cannot have the {key} {quoted(tag)}" if key in value else f"needs a `{key}`"
            yield (*place, key), f"{quoted(place[-1])} {fault}. {suggestion(tag, tagged)}"


def _wrong(place: Place, rule: str, value: object) -> Fault:
    return place, f"{quoted(place[-1])} {rule}, not {quoted(value)}."
