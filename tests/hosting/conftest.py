import os
import shutil
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.discord.conftest import empty_database, server

__all__ = ["empty_database", "server"]


@pytest.fixture(autouse=True)
def _own_machine(tmp_path, monkeypatch):
    """No setting or folder of the developer's is seen, and neither is the state of their disk."""
    for name in os.environ:
        if name.startswith(("TURNKEEPER_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNKEEPER_DATABASE", str(tmp_path / "games.db"))


@pytest.fixture(autouse=True)
def disk(monkeypatch):
    usage = SimpleNamespace(free=10**10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return usage


@pytest.fixture
def turnkeeper():
    """Runs a command, and gives its exit status and output."""

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        return result.exit_code, result.output

    return run
