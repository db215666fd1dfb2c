"""TOML with the line of each key, which `tomllib` does not give; and TOML to hand to people."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.packs.mistakes import BadPack, Mistake
from rules.packs.packing import Place, Table

MOST_DEPTH = 8

_MOST_LINES_OF_A_VALUE = 120
_MOST_FAULTS = 20
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_STATEMENT = re.compile(r"""\s*(\[[\w."' -]+\]\s*(#|$)|[\w."' -]+=)""")


@dataclass
class Written:
    """A pack's values as its file has them, whether that is TOML or CSV."""

    values: Table
    lines: dict[Place, int] = field(default_factory=dict)
    # The line on which the text of a value between triple quotes begins.
    text_lines: dict[Place, int] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)

    def line(self, place: Place) -> int:
        """Of the place, or else of the nearest table that holds it."""
        holders = (place[:length] for length in range(len(place), 0, -1))
        return next((self.lines[each] for each in holders if each in self.lines), 0)


def read(text: str) -> Written:
    lines = re.split(r"\r\n|\r|\n", text.replace("\xa0", " "))
    written, table = Written({}), tuple[str, ...]()
    for number, statement, values in _statements(lines):
        is_header = statement.lstrip().startswith("[")
        places = [(*(() if is_header else table), *place) for place in _places(values, number)]
        for place in places:
            written.lines.setdefault(place, number)
            written.text_lines[place] = number + bool(re.search(r"(\"{3}|'{3})\s*\n", statement))
        table = places[-1] if is_header else table
    try:
        written.values = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        at = _POSITION.search(str(error))
        twice = "This is given twice, or clashes with an earlier line."
        raise BadPack([Mistake(int(at[1] or len(lines)) if at else 0, twice)]) from None
    return written


def value_of(text: str) -> object:
    """One value as TOML writes it; None if it is not one."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None


def _statements(lines: list[str]) -> Iterator[tuple[int, str, Table]]:
    """Each is the shortest run of lines that parses, so that one slip does not hide the next."""
    faults: list[Mistake] = []
    start = 0
    while start < len(lines) and len(faults) < _MOST_FAULTS:
        for end in range(start + 1, min(start + _MOST_LINES_OF_A_VALUE, len(lines)) + 1):
            statement = "\n".join(lines[start:end]) + "\n"
            values = _parsed(statement)
            if isinstance(values, dict) or "end of document" not in values:
                break
        if isinstance(values, dict):
            yield start + 1, statement, values
            start = end
            continue
        # A bracket or quote that is left open is only noticed at a later statement.
        left_open = "end of document" in values or (
            end > start + 1 and _STATEMENT.match(lines[end - 1])
        )
        reason = "A bracket or quote here is never closed." if left_open else ""
        line = start + 1 if left_open else end
        faults.append(Mistake(line, reason or _explained(values, lines[end - 1])))
        start = next((n for n in range(line, len(lines)) if _STATEMENT.match(lines[n])), len(lines))
    if faults:
        raise BadPack(faults)


def _parsed(statement: str) -> Table | str:
    try:
        return tomllib.loads(statement)
    except tomllib.TOMLDecodeError as error:
        return str(error)
    except RecursionError:
        return "It is nested too deeply"
    except ValueError:
        return "The number is too long"


def _explained(error: str, line: str) -> str:
    if re.search("[=,[] *[“”„‘’]", line):
        return 'Use straight quotes, "like these", and not curly ones.'
    if error.startswith("Invalid value"):
        return 'This is no value. Put text in "quotes", and write true and false in lower case.'
    reason = _POSITION.sub("", error)[:80]
    return f"This cannot be read. {''.join(filter(str.isprintable, reason))}."


def _places(value: object, line: int, place: Place = (), depth: int = 0) -> Iterator[Place]:
    if depth > MOST_DEPTH:
        raise BadPack([Mistake(line, "This is nested too deeply.")])
    if isinstance(value, dict):
        for key, inner in value.items():
            yield (*place, key)
            yield from _places(inner, line, (*place, key), depth + 1)
    elif isinstance(value, list):
        for inner in value:
            yield from _places(inner, line, place, depth + 1)


def inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{bare(key)} = {inline(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        return f"'''\n{value}\n'''"
    return json.dumps(value, ensure_ascii=False)


def bare(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key, ensure_ascii=False)


def table_lines(place: Place, values: Table) -> list[str]:
    header = f"[{'.'.join(map(bare, place))}]"
    pairs = (f"{bare(key)} = {inline(value)}" for key, value in values.items())
    return [header, *"\n".join(pairs).splitlines()]
