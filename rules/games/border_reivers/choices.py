"""What all of this game's decisions share."""

from rules.games.border_reivers import island
from rules.games.border_reivers.data import Box
from rules.games.border_reivers.state import At, State
from rules.steps import SeatDecision, Word, Words

Choice = SeatDecision[State, Box]


def tile_word(tile: str, note: str = "") -> Word:
    return Word(f"{tile} · {note}" if note else tile, group=f"Row {tile[0]}")


def unknown_tile(at: At, words: Words) -> str:
    """The refusal for words that name a tile which the island lacks."""
    for part in (part for word in words for part in word.split("-")):
        if part[:1].isalpha() and part[1:].isdigit() and part not in at.state.land:
            tiles = island.tiles(island.map_of(at))
            return f"There is no tile {part}: they run from {tiles[0]} to {tiles[-1]}."
    return ""
