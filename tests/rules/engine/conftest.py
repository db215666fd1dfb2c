import pytest

from rules import GAMES
from tests.rules.engine.skirmish import Skirmish


@pytest.fixture
def skirmish(monkeypatch):
    """The test game, in the catalogue for one test only."""
    monkeypatch.setitem(GAMES, "skirmish", Skirmish())
    return GAMES["skirmish"]
