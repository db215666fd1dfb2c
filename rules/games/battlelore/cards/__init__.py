"""Decks, lore cards and their effects."""
