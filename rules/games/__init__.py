"""The games, one package each. None imports another."""
