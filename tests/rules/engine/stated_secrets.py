"""A game in `rules/games/NAME` states its secrets in `tests/rules/games/NAME/secrecy.py`."""

from importlib import import_module
from pathlib import Path

from rules import GAMES
from turnkeeper.testing.secrecy import Secret

ROOT = Path(__file__).parents[3]


def stated_secrets(key):
    name = f"tests.{type(GAMES[key]).__module__}.secrecy"
    if not ROOT.joinpath(*name.split(".")).with_suffix(".py").exists():
        return []
    return [each for each in vars(import_module(name)).values() if isinstance(each, Secret)]
