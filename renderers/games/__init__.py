"""Each game's picture and text board."""
