"""The values in `data/freeform`, checked as they are read."""

from data import Entry, Source


class Box(Entry, frozen=True):
    source: Source
    most_monsters: int
    initiative_dice: tuple[int, ...]
    longest_name: int
    longest_note: int
    longest_orders: int
