"""The games that can be played, by key. `rules/__init__.py` fills it.

`GAMES` has each game under today's data, for new matches. A match or a view has its own.
"""

from functools import lru_cache

from data import DataError
from rules import data_sets
from rules.data_sets import DataSet
from rules.errors import UnusableData
from rules.game import AnyGame
from rules.view import AnyView

GAMES: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    GAMES[game.key] = game


def game_of(view: AnyView) -> AnyGame:
    """The view's game, under the data that its match began with."""
    return game_under(view.game, view.data_hash)


def game_under(key: str, data_hash: str) -> AnyGame:
    """Today's files are read last, so that a typo in them stops no game that has its own data."""
    game = GAMES[key]
    if vars(game).get("data_hash") == data_hash:
        return game
    if data_set := data_sets.find(data_hash):
        return _under(game, data_set)
    if data_hash in (game.data_hash, data_sets.first_release_hash(game.data)):
        return game
    raise UnusableData("The maps and cards that this game began with are missing.")


def has_todays_values(game: AnyGame) -> bool:
    try:
        return bool(game.data == GAMES[game.key].data)
    except DataError:
        return False


@lru_cache(maxsize=64)
def _under(game: AnyGame, data_set: DataSet) -> AnyGame:
    return game.under(data_set)
