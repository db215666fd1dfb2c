import pytest

from rules import GAMES
from tests.rules.computer.stones import Stones


@pytest.fixture(autouse=True)
def register_stones(monkeypatch):
    monkeypatch.setitem(GAMES, "stones", Stones())
