"""Packs: files that change a game's data. `applying.apply` checks one and gives the packed game."""
