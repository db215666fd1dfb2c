import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from bot.store.migrate import migrate
from bot.store.upkeep import files


@pytest.mark.parametrize("command", ["doctor", "serve"])
def test_an_old_sqlite_is_named(turnkeeper, monkeypatch, command):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    monkeypatch.setattr("bot.terminal.serve._run", None)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    status, said = turnkeeper(command)
    assert (status, "SQLite 3.34.1, and Turnkeeper needs 3.35" in said) == (1, True)


def test_the_oldest_sqlite_that_will_do_is_accepted(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert files.sqlite_fault() is None


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a #1.db"), "file:////nas/games/a%20%231.db"),
        (PureWindowsPath(r"C:\games\a.db"), "file:///C:/games/a.db"),
        (PurePosixPath("/srv/100%?.db"), "file:///srv/100%25%3F.db"),
    ],
)
def test_a_path_becomes_a_uri_without_a_host(path, uri):
    assert files.uri_of(path) == uri


def test_sqlite_opens_the_uri_of_a_share(tmp_path):
    """Outside Windows, //tmp/x is /tmp/x."""
    migrate(tmp_path / "games.db")
    uri = files.uri_of(PureWindowsPath(f"/{tmp_path}/games.db"))
    with closing(sqlite3.connect(f"{uri}?mode=rw", uri=True)) as connection:
        assert files.version_of(connection)


def test_the_demo_is_installed_from_the_checkout(turnkeeper, monkeypatch):
    monkeypatch.setattr("bot.terminal.demo.find_spec", lambda _: None)
    status, said = turnkeeper("demo")
    assert (status, '".[demo]"' in said, "turnkeeper[" in said) == (1, True, False)
