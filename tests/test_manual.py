"""The manual's examples are run, and its links followed."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_first_releases_example_game_keeps_the_contract(tmp_path):
    """A game written from the first release's page runs unchanged."""
    for part in ("data", "renderers", "rules", "tests", "turnkeeper"):
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    guide = (ROOT / "tests/released/adding-a-game-1.md").read_text("utf-8")
    for name, code in re.findall(r"^(?:Add to )?`(\S+)`\n\n```\w+\n(.*?)```", guide, re.M | re.S):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(code)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--disable-plugin-autoload",  # it needs none, and they are slow to load
        "tests/rules/engine/test_contract.py",
        "-k",
        "pig",
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_the_public_face_works_as_listed(tmp_path):
    page = (ROOT / "docs/public-face.md").read_text("utf-8")
    program = "\n".join(re.findall(r"```python\n(.*?)```", page, re.S))
    assert "Match.start" in program
    exec(program, {"path": tmp_path / "games.db"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
