"""Lays a pack's values over a game's own, noting each mistake and each change."""

import copy
import re
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect as types

from rules.game import AnyGame
from rules.packs import schema
from rules.packs.mistakes import Mistake, nearest, quoted, suggestion
from rules.packs.packing import BadRow, Place, Table, TextMap, matches
from rules.packs.toml_text import Written
from rules.packs.values import Limits, key_fault

MAP, REMOVE = "map", "remove"

# Stands for what a faulty map would have given.
_UNREAD = object()


@dataclass(frozen=True)
class Change:
    """To one entry. `old` is None for one that is added, and `new` for one that is removed."""

    place: Place
    old: Table | None
    new: Table | None
    fields: tuple[str, ...] = ()


class Merger:
    def __init__(self, game: AnyGame, written: Written) -> None:
        assert game.packing
        self._game, self._packing, self._written = game, game.packing, written
        self._usual = game.data_set.contents().values
        self.values = copy.deepcopy(self._usual)
        self.mistakes: list[Mistake] = []
        self.changes: list[Change] = []

    def merge(self, given: Table) -> None:
        sections = schema.fields_of(schema.shape_of(self._game.data_type))
        for name, value in given.items():
            if name not in sections:
                fault = f"{self._game.title} has no section {quoted(name)}."
                self._note((name,), f"{fault} {suggestion(name, sections)}")
            elif schema.has_entries(shape := sections[name].type):
                self._entries((name,), value, shape, self.values.setdefault(name, {}))
            elif isinstance(shape, types.StructType):
                self._entry((name,), value, shape, self.values)
            else:
                self.values[name] = self._field((name,), value, shape, self.values.get(name))
        if not self.mistakes:
            self._check_whole()

    def _note(self, place: Place, text: str) -> None:
        self.mistakes.append(Mistake(self._written.line(place), text))

    def _is_table(self, place: Place, given: object) -> bool:
        if not isinstance(given, dict):
            self._note(place, f"{quoted(place[-1])} must be a table: [{'.'.join(place)[:60]}].")
        return isinstance(given, dict)

    def _is_fixed(self, place: Place) -> bool:
        return any(matches(pattern, place) for pattern in self._packing.fixed)

    def _entries(self, place: Place, given: Any, shape: types.Type, entries: Table) -> None:
        assert isinstance(shape, types.DictType)
        assert isinstance(shape.value_type, types.StructType)
        if not self._is_table(place, given):
            return
        known, fixed = list(entries), self._is_fixed(place)
        for key, entry in given.items():
            here = (*place, key)
            removes = isinstance(entry, dict) and entry.get(REMOVE) is True
            if key not in known and (fixed or removes):
                why = " A pack cannot add one: the rules know each by name." * fixed
                self._note(here, f"{place[-1]} has no {quoted(key)}.{why} {suggestion(key, known)}")
            elif removes and fixed:
                self._note(here, f"The rules need {quoted(key)}, so it cannot be removed.")
            elif removes:
                self.changes.append(Change(here, entries.pop(key), None))
            elif fault := key_fault(key):
                near = nearest(key, known, 80)
                self._note(
                    here, f"{quoted(key)} {fault}." + f" Did you mean `{near}`?" * bool(near)
                )
            else:
                self._entry(here, entry, shape.value_type, entries)
        if len(entries) > (most := 2 * len(known) + 6):
            self._note(place, f"{place[-1]} would have {len(entries)} entries. The most is {most}.")

    def _entry(self, place: Place, given: Any, shape: types.StructType, holder: Table) -> None:
        if not self._is_table(place, given):
            return
        old, fields, before = holder.get(place[-1]), schema.fields_of(shape), len(self.mistakes)
        given, new = self._with_map_read(place, given, old or {}), copy.deepcopy(old or {})
        for key, value in given.items():
            if key in fields and not _same(value, new.get(key, schema.default_of(fields[key]))):
                new[key] = self._field((*place, key), value, fields[key].type, new.get(key))
            elif key not in (*fields, *schema.PROVENANCE) and (key, value) != (REMOVE, False):
                known = [*fields, *[MAP] * (place[0] in self._packing.maps)]
                self._note(
                    (*place, key), f"There is no {quoted(key)} here. {suggestion(key, known)}"
                )
        self._require(
            place, [k for k in fields if fields[k].required and k not in new], given, holder
        )
        changed = tuple(key for key in fields if new.get(key) != (old or {}).get(key))
        if len(self.mistakes) > before or not changed:
            return
        new = {key: value for key, value in new.items() if key not in schema.PROVENANCE}
        if any(field.name == "source" for field in shape.fields):
            new["source"] = "pack"
        if self._converted(place, new, shape.cls):
            holder[self._key_for(place, new, holder)] = new
            self.changes.append(Change(place, old, new, changed))

    def _key_for(self, place: Place, entry: Table, holder: Table) -> str:
        key_of = self._packing.keys.get(place[0])
        if not key_of or (key := key_of(entry["name"])) == place[-1]:
            return place[-1]
        if key in holder or key_fault(key):
            self._note((*place, "name"), f"The name {quoted(entry['name'])} is taken, or too odd.")
        holder.pop(place[-1], None)
        self._written.lines.setdefault((*place[:-1], key), self._written.line(place))
        return key

    def _require(self, place: Place, lacking: list[str], given: Table, holder: Table) -> None:
        text_map = self._packing.maps.get(place[0])
        drawn = text_map.fields if text_map else ()
        needed = dict.fromkeys(MAP if key in drawn else key for key in lacking)
        if missing := [f"`{key}`" for key in needed if key not in given]:
            near = nearest(place[-1], holder, 80)
            hint = f" Or did you mean to change `{near}`?" if near else ""
            self._note(
                place, f"{quoted(place[-1])} is new, so it needs {', '.join(missing)}.{hint}"
            )

    def _with_map_read(self, place: Place, given: Table, old: Table) -> Table:
        text_map = self._packing.maps.get(place[0])
        if not text_map or MAP not in given:
            return given
        rest, here = {key: given[key] for key in given if key != MAP}, (*place, MAP)
        if twice := [key for key in text_map.fields if key in given]:
            self._note((*place, twice[0]), f"The map gives `{twice[0]}` already.")
        drawn = self._read_map(here, given[MAP], text_map, old)
        for key in text_map.fields:
            self._written.lines.setdefault((*place, key), self._written.line(here))
        # After a fault, the fields are not missed as well.
        return rest | (drawn or {key: _UNREAD for key in text_map.fields if key not in old})

    def _read_map(self, place: Place, text: object, text_map: TextMap, old: Table) -> Table | None:
        rows = text if isinstance(text, list) else str(text).split("\n")
        first = self._written.text_lines.get(place, 0)
        filled = {first + n: str(row) for n, row in enumerate(rows) if str(row).strip()}
        try:
            if not filled:
                raise BadRow("The map is empty.")
            return text_map.read(list(filled.values()), old)
        except BadRow as fault:
            own_line = fault.row is not None and first and isinstance(text, str)
            line = list(filled)[fault.row or 0] if own_line else self._written.line(place)
            reason = "".join(filter(str.isprintable, str(fault)))
            self.mistakes.append(Mistake(line, reason))
            return None

    def _field(self, place: Place, given: Any, shape: types.Type, old: Any) -> Any:
        """A value is replaced whole, unless it is a table whose keys the rules need."""
        if given is _UNREAD:
            return given
        if self._is_fixed(place) and isinstance(shape, types.DictType):
            return self._by_key(place, given, shape, old)
        for where, text in Limits(self._packing, self._usual_at(place)).faults(given, shape, place):
            self._note(where, text)
        return given

    def _by_key(self, place: Place, given: Any, shape: types.DictType, old: Table) -> Table:
        merged, limits = dict(old), Limits(self._packing, list(old.values()))
        for key, value in given.items() if self._is_table(place, given) else ():
            if key not in old:
                self._note((*place, key), f"There is no {quoted(key)} here. {suggestion(key, old)}")
                continue
            partial = isinstance(shape.value_type, types.StructType) and isinstance(value, dict)
            merged[key] = old[key] | value if partial else value
            for where, text in limits.faults(merged[key], shape.value_type, (*place, key)):
                self._note(where, text)
        return merged

    def _usual_at(self, place: Place) -> list[object]:
        """What entries of this one's type have in this field."""
        everything = list(schema.entries(self._game.data_type, self._usual))
        own = next((shape for at, shape, _ in everything if at[0] == place[0]), None)
        alike = (entry for _, shape, entry in everything if shape == own)
        return [entry[place[-1]] for entry in alike if place[-1] in entry]

    def _converted(self, place: Place, values: Table, kind: type[Any]) -> Any:
        """The type's own checks know no lines, so a fault goes where its quoted word is."""
        try:
            return msgspec.convert(values, kind)
        except msgspec.ValidationError as error:
            reason, _, path = str(error).partition(" - at `$")
        place = (*place, *re.findall(r"\.([\w-]+)", path))
        reason = re.sub(r" in \w+\.toml|, which is none of.*", "", reason)
        for word in re.findall("`([^`]+)`", reason)[:1]:
            if near := self._respelt(word):
                reason += f". Did you mean `{near}`?"
            elif ", which" in str(path) or " has `" in reason:
                reason += ", which is not there"
            place = self._mention(word, place) or place
        self._note(place, reason if reason.endswith("?") else f"{reason}.")
        return None

    def _respelt(self, word: str) -> str | None:
        known = {each for each in schema.within(self._usual) if isinstance(each, str)}
        typed = word in schema.within(self._written.values)
        return nearest(word, sorted(known), 70) if typed and word not in known else None

    def _mention(self, word: str, inside: Place) -> Place | None:
        """The deepest place of the file that has the word."""
        found = []
        for place in self._written.lines:
            value: Any = self._written.values
            for key in place:
                value = value.get(key) if isinstance(value, dict) else None
            if place[: len(inside)] == inside and (word in (place[-1], *schema.within(value))):
                found.append(place)
        return max(found, key=len, default=None)

    def _check_whole(self) -> None:
        if (data := self._converted((), self.values, self._game.data_type)) is None:
            return
        for place, text in self._packing.faults(data):
            self._note(place, text)
        taken = {schema.slug(name) for name in self._game.glossary()}
        taken -= {schema.slug(c.old["name"]) for c in self.changes if c.old and "name" in c.old}
        for change in self.changes:
            if name := (change.new or {}).get("name"):
                if schema.slug(name) in taken:
                    self._note((*change.place, "name"), f"The name {quoted(name)} is taken.")
                taken.add(schema.slug(name))


def _same(one: object, other: object) -> bool:
    """To Python, `true` and `1.0` equal 1."""
    kinds = [sorted(type(each).__name__ for each in schema.within(value)) for value in (one, other)]
    return one == other and kinds[0] == kinds[1]
