"""`examples/pig` is built and installed into a folder of its own, and used from other processes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from turnkeeper import plugin

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/pig"
PYTEST = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "--disable-plugin-autoload"]

VARIANT = """
from turnkeeper.plugin import Plugin
from turnkeeper_pig import Pig, PigRenderer

def variant(renderer=PigRenderer(), **changed):
    return Plugin(type("Variant", (Pig,), {"key": "hog"} | changed)(), renderer)
"""
# By package: its code, and what the host is told.
FAULTY = {
    "absent": ("import no_such_library", "fails to load .*no_such_library"),
    "unparsable": ("def (", "fails to load .SyntaxError"),
    "exiting": ("raise SystemExit(3)", "exits as it loads"),
    "unnamed": ("", "has no attribute 'plugin'"),
    "bare": ("plugin = Pig()", "is not a `turnkeeper.plugin.Plugin`"),
    "a_class": ("plugin = Plugin(Pig, PigRenderer())", "not an instance of `Game`"),
    "undrawn": ("plugin = variant(PigRenderer)", "not an instance of `Renderer`"),
    "untitled": ("plugin = variant(title=None)", "no usable `title`"),
    "wordy": ("plugin = variant(title='x' * 101)", "title must have 1 to 60"),
    "uncounted": ("plugin = variant(player_counts=('2',))", "whole numbers"),
    "colon": ("plugin = variant(key='a:b')", "the key 'a:b' is not"),
    "built_in": ("plugin = variant(key='armadora')", "'armadora' is taken by a built-in game"),
    "zz_second": ("plugin = variant(key='pig')", r"'pig' is taken by pig \(turnkeeper-pig 1.0\)"),
    "unpackaged": ("plugin = variant(folder='lost')", "lost/help.md is missing"),
    "bad_dice": ("plugin = variant(dice=lambda self: 1 / 0)", "ZeroDivisionError"),
}


@pytest.fixture(scope="module")
def pig(tmp_path_factory):
    """The folder that the example is installed in."""
    folder = tmp_path_factory.mktemp("pig")
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    python(folder, [], "-m", "pip", "install", *offline, "--target", folder / "site", source)
    return folder / "site"


def python(folder, sites, *arguments, status=0):
    settings = {
        "PYTHONPATH": os.pathsep.join(map(str, [ROOT, *sites])),
        "DISCORD_TOKEN": "",
        "TURNKEEPER_DATABASE": str(folder / "games.db"),
    }
    command = [sys.executable, *map(str, arguments)]
    run = subprocess.run(
        command, cwd=folder, env=os.environ | settings, capture_output=True, text=True
    )
    assert run.returncode == status, run.stdout + run.stderr
    return run.stdout


def install(site, name, code, points=None):
    """Lay a package out as pip would."""
    about = site / f"{name}-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (about / "entry_points.txt").write_text(
        "\n".join(["[turnkeeper.games]", *(points or [f"game = {name}:plugin"])])
    )
    (site / f"{name}.py").write_text(VARIANT + code)


def test_the_examples_own_test_passes(pig, tmp_path):
    assert "1 passed" in python(tmp_path, [pig], *PYTEST, pig.parent / "source/tests")


def test_the_contract_fails_a_plugin_that_hides_something_or_was_skipped(pig, tmp_path):
    hiding = "see=lambda self, at, seat: type(at.state)([0] * at.players, at.state.at_stake)"
    install(tmp_path, "hiding", f"plugin = variant(open_scores=False, {hiding})")
    install(tmp_path, "sloppy", "plugin = variant(key='Sow')")
    program = """
import turnkeeper_pig  # before the rules, as a plug-in's own tests may
from turnkeeper.plugin import check_contract
for key in ("hog", "Sow"):
    try:
        check_contract(key)
    except AssertionError as error:
        print(error)
"""
    hidden, skipped = python(tmp_path, [pig], "-c", program).splitlines()
    assert hidden == "hog hides banked, but states no such secret."
    assert "the key 'Sow' is not" in skipped


def test_doctor_names_each_faulty_plugin_and_the_rest_load(pig, tmp_path):
    for name, (code, _) in FAULTY.items():
        install(tmp_path, name, code)
    lines = python(tmp_path, [pig], "-m", "bot", "doctor", status=1).splitlines()
    problems = "\n".join(line for line in lines if line.startswith("PROBLEM"))
    for name, (_, fault) in FAULTY.items():
        assert re.search(rf"game \({name} 1\) is skipped: .*{fault}", problems), name
    assert "ok      The plug-in pig (turnkeeper-pig 1.0) adds Pig." in lines
    assert "ok      Each game starts from its data files." in lines


def test_self_play_plays_it_whatever_another_plugin_prints(pig, tmp_path):
    install(tmp_path, "noisy", "print('hello')\nraise SystemExit")
    printed = python(tmp_path, [pig], "-m", "bot", "selfplay", "pig", "--games", "4", "--json")
    assert json.loads(printed)["hand_overs"] > 2


def test_the_bot_offers_it_among_thirty_more(pig, tmp_path):
    names = [f"sow{number:02}" for number in range(30)]
    code = "\n".join(f"{name} = variant(key='{name}', title='Sow {name[3:]}')" for name in names)
    install(tmp_path, "sows", code, [f"{name} = sows:{name}" for name in names])
    install(tmp_path, "exiting", "print('goodbye')\nraise SystemExit")
    tests = ROOT / "tests/discord/with_plugins.py"
    python(tmp_path, [pig, tmp_path], *PYTEST, "-p", "asyncio", "--basetemp", tmp_path / "t", tests)


def test_the_guide_shows_the_example_as_it_is():
    guide = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    shown = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", guide, re.M | re.S))
    files = [path for path in EXAMPLE.rglob("*.*") if path.suffix in (".py", ".toml", ".md")]
    assert shown == {path.relative_to(EXAMPLE).as_posix(): path.read_text() for path in files}


def test_the_public_face_lists_all_that_the_module_offers():
    page = (ROOT / "docs/public-face.md").read_text("utf-8")
    section = page.partition("## Plug-ins")[2].partition("\n## ")[0]
    rows = "\n".join(line for line in section.splitlines() if line.startswith("|"))
    assert set(re.findall(r"`(\w+)`", rows)) == set(plugin.__all__)
