"""Choosing a seat in the lobby, and with it a side or a partner. The rest are shuffled."""

from collections.abc import Sequence

from bot.store.tables import Seat
from bot.tables.loaded import LoadedTable
from bot.tables.options import playable_counts
from rules import Match


def partners(loaded: LoadedTable) -> dict[int, list[int]]:
    """Each seat's partners, once the table is full."""
    game = loaded.game
    options = game.lobby_options(loaded.table.options)
    at = Match.start(game, max(playable_counts(loaded)), options, seed=b"seating").position
    return {
        seat: [other for other in side if other != seat] for side in game.sides(at) for seat in side
    }


def as_chosen(shuffled: Sequence[Seat]) -> list[Seat]:
    """A choice of a seat that this game turns out not to have counts as none."""
    places = range(len(shuffled))
    chosen = {seat.wants_seat: seat for seat in shuffled if seat.wants_seat in places}
    rest = (seat for seat in shuffled if seat.wants_seat not in places)
    return [chosen.get(place) or next(rest) for place in places]
