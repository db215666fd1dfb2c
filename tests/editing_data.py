"""Editing the files in data/, as a host or a later release would."""

import shutil
from importlib.resources import files
from pathlib import Path

import data
from rules import GAMES, catalogue, data_sets

# By folder: what is replaced in each of its files, the help included.
EDITS = {
    "armadora": {"2, 2, 3, 4, 5]": "2, 2, 3, 4, 6]", "from 1 to 5": "from 1 to 6", '"d1"': '"e1"'},
    "battlelore": {
        "Citadel Guard": "Gate Guard",
        "citadel-guard": "gate-guard",
        "move = 2": "move = 3",
    },
    "border_reivers": {
        'mine = "b6"': 'mine = "c6"',
        "winning_gold = 40": "winning_gold = 30",
        '"plains", cost = 2': '"plains", cost = 3',
    },
    "fifty_first_state": {
        "Quarry": "Stone Pit",
        "quarry": "stone-pit",
        "distance = 1": "distance = 2",
    },
    "freeform": {"longest_note = 1800": "longest_note = 5"},
    "north_river": {
        "points = 3": "points = 7",
        "starting_coins = 5": "starting_coins = 9",
        "road = 1": "road = 3",
    },
}


def edited_copy(root, edits=EDITS):
    """Make `root`/data. A process that has `root` first on its path reads that instead."""
    copy = Path(root) / "data"
    shutil.copytree(str(files("data")), copy, dirs_exist_ok=True)
    for folder, changes in edits.items():
        for old, new in changes.items():
            holders = [f for f in (copy / folder).glob("*.*") if old in f.read_text("utf-8")]
            assert holders, f"data/{folder} lacks {old!r}"
            for file in holders:
                file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    return copy


def restart_with(monkeypatch, root, edits=EDITS):
    """Leave this process as a new one would be after the edits. New workers get them too."""
    copy = edited_copy(root, edits)
    monkeypatch.syspath_prepend(root)
    monkeypatch.setattr(data, "files", lambda package: copy)
    monkeypatch.setattr(data_sets, "_known", {})
    catalogue._under.cache_clear()
    for key, game in GAMES.items():
        monkeypatch.setitem(GAMES, key, type(game)())
