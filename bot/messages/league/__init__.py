"""A league's cards: its sign-up, its standings and games, its news, and its organiser's panel."""
