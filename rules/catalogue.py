"""The games that can be played, by key. `rules/__init__.py` fills it."""

from rules.game import AnyGame

GAMES: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    GAMES[game.key] = game
