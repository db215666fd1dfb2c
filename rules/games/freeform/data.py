"""The values in `data/freeform`, checked as they are read."""

from data import Entry, Source


class Box(Entry, frozen=True):
    """The defaults serve games that began with the first release's data."""

    source: Source
    most_monsters: int
    initiative_dice: tuple[int, ...]
    longest_name: int
    longest_note: int
    longest_orders: int
    # Those games must replay as they began: the game master is always ranked, every sort starts a
    # round, and each place in a long order is a listed move.
    first_rulings: bool = True

    most_decks: int = 8
    most_cards: int = 600
    most_in_hand: int = 80
    most_on_table: int = 80
    longest_card_name: int = 40
    longest_card_text: int = 300
    most_card_characters: int = 30_000
    most_counters: int = 6
    most_conditions: int = 6
    most_markers: int = 24
    longest_side: int = 26
    most_saved_rolls: int = 20
