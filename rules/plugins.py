"""Games that other installed packages offer, through the `turnkeeper.games` entry points."""

import re
import sys
from collections.abc import Collection, Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from typing import Any, Protocol, runtime_checkable

from data import DataError
from rules.game import AnyGame, Game

GROUP = "turnkeeper.games"

# A key goes into the ids of buttons and the names of files, and a title into Discord's menus.
_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,31}")
_LONGEST_TITLE = 60
_LONGEST_FAULT = 300
_REQUIRED = {
    **dict.fromkeys(("key", "title", "blurb", "credit"), str),
    **dict.fromkeys(("state_type", "board_type"), object),
    **dict.fromkeys(("player_counts", "steps"), Collection),
}


@runtime_checkable
class Drawing(Protocol):
    """A `Renderer`, which the rules may not import."""

    def draw(self, scene: Any) -> Any: ...
    def focuses(self, view: Any) -> Any: ...


@dataclass(frozen=True)
class Plugin:
    """What an entry point names: an instance of a `Game`, and one of its `Renderer`."""

    game: AnyGame
    renderer: Drawing


@dataclass(frozen=True)
class Loaded:
    source: str
    plugin: Plugin

    def __str__(self) -> str:
        return f"The plug-in {self.source} adds {self.plugin.game.title}."


@dataclass(frozen=True)
class Skipped:
    source: str
    fault: str

    def __str__(self) -> str:
        return f"The plug-in {self.source} is skipped: {self.fault.rstrip('.')}."


class _Unfit(Exception):
    """The plug-in could be imported, but cannot be offered."""


def load_all(used_keys: Collection[str]) -> Iterator[Loaded | Skipped]:
    """In the order of their packages' names, so that every process settles a clash alike."""
    holders = dict.fromkeys(used_keys, "a built-in game")
    for point in sorted(entry_points(group=GROUP), key=_source_order):
        package = f" ({point.dist.name} {point.dist.version})" if point.dist else ""
        found = _load(point, point.name + package, holders)
        if isinstance(found, Loaded):
            holders[found.plugin.game.key] = found.source
        yield found


def _source_order(point: EntryPoint) -> tuple[str, str]:
    return point.dist.name if point.dist else "", point.name


def _load(point: EntryPoint, source: str, holders: dict[str, str]) -> Loaded | Skipped:
    try:
        # What it prints must not end up in a worker's answer, or in `selfplay --json`.
        with redirect_stdout(sys.stderr):
            plugin = point.load()
            _check_parts(plugin, point)
            _check_names(plugin.game, holders)
            _check_files(plugin.game)
            _try_what_lists_ask(plugin.game)
    except _Unfit as fault:
        return Skipped(source, str(fault))
    except SystemExit as error:
        return Skipped(source, f"it exits as it loads ({_one_line(error)})")
    except Exception as error:
        return Skipped(source, f"it fails to load ({_one_line(error)})")
    return Loaded(source, plugin)


def _check_parts(plugin: object, point: EntryPoint) -> None:
    if not isinstance(plugin, Plugin):
        raise _Unfit(f"{point.value} is not a `turnkeeper.plugin.Plugin`")
    if not isinstance(plugin.game, Game):
        raise _Unfit("its game is not an instance of `Game`")
    if isinstance(plugin.renderer, type) or not isinstance(plugin.renderer, Drawing):
        raise _Unfit("its renderer is not an instance of `Renderer`")
    for name, kind in _REQUIRED.items():
        value = getattr(plugin.game, name, None)
        if not value or not isinstance(value, kind):
            raise _Unfit(f"its game has no usable `{name}`")


def _check_names(game: AnyGame, holders: dict[str, str]) -> None:
    if not _KEY.fullmatch(game.key):
        raise _Unfit(f"the key {game.key[:40]!r} is not up to 32 of a-z, 0-9 and hyphens")
    if game.key in holders:
        raise _Unfit(f"the key {game.key!r} is taken by {holders[game.key]}")
    if len(game.title) > _LONGEST_TITLE or not game.title.strip():
        raise _Unfit(f"its title must have 1 to {_LONGEST_TITLE} characters")
    if not all(isinstance(count, int) and count > 0 for count in game.player_counts):
        raise _Unfit("its `player_counts` are not all whole numbers above 0")


def _check_files(game: AnyGame) -> None:
    """A typo inside them is no reason to skip it: games in play have their own data."""
    if not (files(game.package) / game.folder / "help.md").is_file():
        raise _Unfit(f"{game.package}/{game.folder}/help.md is missing")


def _try_what_lists_ask(game: AnyGame) -> None:
    """`/roll`, `/rules` and `/tables` ask these of every game, so one must not fail them all."""
    options = game.lobby_options({})
    with suppress(DataError):
        dict(game.dice())
        dict(game.glossary())
    for players in game.player_counts:
        with suppress(ValueError):
            game.typical_turns(players, game.full_options(players, options))


def _one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST_FAULT].rstrip(":")
