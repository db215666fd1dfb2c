"""The games that can be played, by key. `rules/__init__.py` and plug-ins fill it.

`GAMES` has each game under today's data, for new matches. A match or a view has its own.
"""

from collections import UserDict
from collections.abc import Iterator
from functools import lru_cache
from threading import RLock

from data import DataError
from rules import data_sets
from rules.data_sets import DataSet
from rules.errors import UnusableData
from rules.game import AnyGame
from rules.plugins import Loaded, Skipped, load_all
from rules.view import AnyView


class Catalogue(UserDict[str, AnyGame]):
    """Plug-ins are loaded when the games are first listed, or a key is first missed.

    It cannot happen on import, since a plug-in's own import may be what imports the rules.
    """

    _lock = RLock()
    _plugins: list[Loaded | Skipped] | None = None

    def plugins(self) -> list[Loaded | Skipped]:
        """What became of each plug-in that is installed."""
        with self._lock:
            if self._plugins is None:
                self._plugins = []  # first, as a plug-in may itself look a game up
                for found in load_all(self.data):
                    self._plugins.append(found)
                    if isinstance(found, Loaded):
                        self.data[found.plugin.game.key] = found.plugin.game
            return self._plugins

    def __contains__(self, key: object) -> bool:
        if key not in self.data:
            self.plugins()
        return key in self.data

    def __missing__(self, key: str) -> AnyGame:
        self.plugins()
        return self.data[key]

    def __iter__(self) -> Iterator[str]:
        self.plugins()
        return iter(self.data)

    def __len__(self) -> int:
        self.plugins()
        return len(self.data)


GAMES = Catalogue()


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
