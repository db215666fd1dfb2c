"""Decks, bags, hands and the cards on the table."""
