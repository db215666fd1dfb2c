"""How tiles are offered and refused, and how armies are counted in words."""

from rules.games.border_reivers import forces, island
from rules.games.border_reivers.state import At
from rules.record import counted
from rules.steps import Word, Words


def tile_word(tile: str, note: str = "") -> Word:
    return Word(f"{tile} · {note}" if note else tile, group=f"Row {tile[0]}")


def unknown_tile(at: At, words: Words) -> str:
    """The refusal for words that name a tile which the island lacks."""
    for part in (part for word in words for part in word.split("-")):
        if part[:1].isalpha() and part[1:].isdigit() and part not in at.state.land:
            tiles = island.tiles(island.map_of(at))
            return f"There is no tile {part}: they run from {tiles[0]} to {tiles[-1]}."
    return ""


def armies_in_words(number: int) -> str:
    return counted(number, "army", "armies")


def forces_in_words(at: At, seat: int, tile: str) -> str:
    """What the seat has on a tile: `2 armies and a city`."""
    number, settlement = len(forces.armies(at, seat, tile)), forces.settlement_of(at, seat, tile)
    if not settlement:
        return armies_in_words(number)
    return (
        f"{armies_in_words(number)} and a {settlement.kind}" if number else f"a {settlement.kind}"
    )
