"""Playing a game, and looking at it."""
