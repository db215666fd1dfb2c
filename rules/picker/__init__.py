"""Choosing a move in few trips. Buttons and menus are made from these pages."""

from rules.picker.page import MOST_OFFERS, Confirming, Offer, Page, Preview, Section
from rules.picker.picker import Picker
from rules.picker.picks import Pick, key_after_move, key_of_picks, keys_in_run, move_with_key

__all__ = [
    "MOST_OFFERS",
    "Confirming",
    "Offer",
    "Page",
    "Pick",
    "Picker",
    "Preview",
    "Section",
    "key_after_move",
    "key_of_picks",
    "keys_in_run",
    "move_with_key",
]
