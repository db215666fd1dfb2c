"""What a pack may change, and the field as rows of text."""

import re
from collections.abc import Iterator
from functools import partial

from rules.games.battlelore.board.hexes import POINTS, row
from rules.games.battlelore.data import FACTIONS, Box
from rules.packs.packing import BadRow, Packing, Place, Table, TextMap, Trial

_TERRAIN = {"F": "forest", "H": "hill", "B": "building", "W": "water", "=": "bridge", "O": "ford"}
_ZONES = {"f": "front", "r": "rear", "x": "exits"}
_CELL = re.compile(r"([.FHBW=O]?)([frx]?)([1-9]?)")
_ROWS = [[place for place in POINTS if row(place) == number] for number in range(1, 10)]
_LEGEND = (
    "Nine rows of 12 and 11 hexes, with blanks between them; a1 is at the top left. A hex is "
    ". plains, F forest, H hill, B building, W water, = bridge or O ford; then f or r if units "
    "deploy there, in front or in the rear; then "
)


def _write(card: Table) -> list[str]:
    def cell(place: str) -> str:
        ground = (s for s, name in _TERRAIN.items() if place in card["terrain"].get(name, ()))
        zone = (sign for sign, name in _ZONES.items() if place in card.get(name, ()))
        return f"{next(ground, '.')}{next(zone, '')}{card.get('banners', {}).get(place, '')}"

    return [
        ("  " * (number % 2) + " ".join(f"{cell(place):3}" for place in places)).rstrip()
        for number, places in enumerate(_ROWS)
    ]


def _read(extra: str, rows: list[str], old: Table) -> Table:
    """`extra` is what this kind of map has besides terrain and deployment: banners or exits."""
    if len(rows) != len(_ROWS):
        raise BadRow(f"The field has {len(_ROWS)} rows, not {len(rows)}.")
    found: Table = {"terrain": {}, "front": [], "rear": [], "exits": [], "banners": {}}
    for number, (text, places) in enumerate(zip(rows, _ROWS, strict=True)):
        if len(cells := text.split()) != len(places):
            raise BadRow(f"Row {number + 1} has {len(places)} hexes, not {len(cells)}.", number)
        for place, cell in zip(places, cells, strict=True):
            parts = _CELL.fullmatch(cell)
            if not parts or (parts[3] if extra == "exits" else parts[2] == "x"):
                raise BadRow(f"{place} cannot be `{cell[:9]}`. Try . F H B W = O .f or Hr.", number)
            if parts[1] in _TERRAIN:
                found["terrain"].setdefault(_TERRAIN[parts[1]], []).append(place)
            if parts[2]:
                found[_ZONES[parts[2]]].append(place)
            if parts[3]:
                found["banners"][place] = int(parts[3])
    usual = old.get("terrain", {})
    terrain = {name: _ordered(at, usual.get(name, [])) for name, at in found["terrain"].items()}
    zones = {name: _ordered(found[name], old.get(name, [])) for name in _ZONES.values()}
    read = found | zones | {"terrain": terrain}
    return {key: read[key] for key in ("terrain", "front", "rear", extra)}


def _ordered(places: list[str], usual: list[str]) -> list[str]:
    """A suggested deployment fills hexes in this order: as before, or else from the centre out."""
    if set(places) == set(usual):
        return usual
    return sorted(places, key=lambda place: abs(POINTS[place][0] - 11))


def _faults(box: Box) -> Iterator[tuple[Place, str]]:
    for key, card in box.scenarios.items():
        if not 12 <= len(card.zone) <= 24:
            fault = f"{card.name} needs 12 to 24 hexes to deploy on, not {len(card.zone)}."
            yield ("scenarios", key, "front"), fault
    if not box.dash.exits or not box.dash.zone:
        yield ("dash", "exits"), "Dash needs exits, and hexes to deploy on."
    if len(box.command_deck()) < 2 * box.limits.command_offer + 2:
        yield ("commands",), "The command deck is too small to deal from."
    for faction in FACTIONS:
        if not any(army.faction == faction for army in box.armies.values()):
            yield ("armies",), f"{faction.title()} needs a ready army."
        if sum(kind.faction == faction for kind in box.units.values()) > 9:
            yield ("units",), f"{faction.title()} can have 9 kinds of unit at most."


PACKING = Packing(
    trials=tuple(Trial(2, {"scenario": each}) for each in ("skirmish", "campaign", "dash")),
    fixed=("terrain", "skirmish.sides"),
    ranges={
        "limits.command_hand": (1, 6),
        "limits.command_offer": (1, 8),
        "limits.lore_hand": (1, 6),
        "limits.lore_offer": (0, 6),
        "limits.lore_opening": (0, 4),
        "units.*.move": (1, 6),
        "units.*.dice": (1, 6),
        "units.*.health": (1, 8),
    },
    sheets={name: (name,) for name in ("units", "powers", "commands", "lore", "armies")},
    maps={
        "scenarios": TextMap(
            f"{_LEGEND}a digit for a banner's VP. Daqan has rows 5 to 9, and Uthuk 1 to 5.",
            ("terrain", "front", "rear", "banners"),
            _write,
            partial(_read, "banners"),
            lambda key: Trial(2, {"scenario": "campaign"}),
            chosen_by="scenario",
        ),
        "dash": TextMap(
            f"{_LEGEND}x in their place for an exit.",
            ("terrain", "front", "rear", "exits"),
            _write,
            partial(_read, "exits"),
            lambda key: Trial(2, {"scenario": "dash"}),
        ),
    },
    faults=_faults,
)
